"""`convert`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from ..support.progress import log
from .options import Options, TbxVersionOption, input_options


def convert(
    source: Annotated[Path, Argument(metavar="INPUT", help="A corpus, or a list of terms.")],
    output: Annotated[Path, Argument(metavar="OUTPUT", help="Its extension picks the format.")],
    reading: Annotated[Options, input_options],
    tbx_version: TbxVersionOption = None,
) -> None:
    """Convert a corpus or a list to another format."""
    from ..tasks.convert import convert

    convert(source, output, tbx_version=tbx_version, **reading)
    log.info("Wrote %s.", output)
