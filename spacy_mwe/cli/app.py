"""The list of commands, and how their failures reach the user."""

import logging
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from ..support.errors import MweError
from ..support.progress import log
from .options import with_option_groups

# In the order of the work. Each is a function of that name, in the module given.
COMMANDS = {
    "index": "index",
    "count": "index",
    "kwic": "index",
    "discover": "discover",
    "review": "review",
    "learn": "learn",
    "agree": "agree",
    "inflect": "inflect",
    "annotate": "annotate",
    "train": "train",
    "evaluate": "evaluate",
    "convert": "convert",
}


def make_app() -> typer.Typer:
    app = typer.Typer(
        help="Discover multiword expressions in a corpus, and tag them in text.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, module in COMMANDS.items():
        app.command(name)(with_option_groups(getattr(import_module(f"{__package__}.{module}"), name)))
    return app


def _spread_labels(arguments: Sequence[str]) -> list[str]:
    """Lets `--labels A B` mean `--labels A --labels B`, when it follows the input."""
    spread: list[str] = []
    for argument in arguments:
        follows_labels = spread[-2:-1] == ["--labels"] and not spread[1].startswith("-")
        spread += ["--labels", argument] if follows_labels and not argument.startswith("-") else [argument]
    return spread


def run(arguments: Sequence[str] | None, program: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    # Being told to stop then cleans up drafts, as Ctrl-C does.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        typer.main.get_command(make_app()).main(
            _spread_labels(sys.argv[1:] if arguments is None else arguments), program
        )
    except MweError as error:
        sys.exit(f"Error: {error}")
    except UnicodeError:
        sys.exit(
            "Error: an argument, or the terminal, is not in UTF-8. Set PYTHONUTF8=1, or use a UTF-8 locale."
        )
    except MemoryError:
        sys.exit("Error: out of memory. Try a smaller --shard-size, fewer --jobs or a higher --min-count.")
    except OSError as error:
        where = (
            f"{os.fsdecode(error.filename)}: "
            if isinstance(error.filename, str | bytes | os.PathLike)
            else ""
        )
        sys.exit(f"Error: {where}{error.strerror or error}.")
    finally:
        signal.signal(signal.SIGTERM, previous)
        log.removeHandler(handler)
