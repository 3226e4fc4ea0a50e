"""Makes the commands into a program, and shows their failures as one line."""

import gc
import inspect
import logging
import os
import re
import signal
import sys
from collections.abc import Callable, Sequence
from functools import partial
from inspect import Parameter
from typing import NoReturn

import typer

from ..support.errors import MweError
from ..support.progress import log
from ..support.workers import RARE_COLLECTIONS
from .commands import COMMANDS, public
from .flags import FLAGS

_ARGUMENT = re.compile(r"`([a-z_]+)(?:=([^`]+))?`")


def make_app(chosen: str | None) -> typer.Typer:
    """Only the `chosen` command gets its flags, since finding them means importing its function."""
    app = typer.Typer(
        help="Discover multiword expressions in a corpus, and tag them in text.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, command in COMMANDS.items():
        app.command(name, help=command.__doc__)(_with_flags(name) if name == chosen else lambda: None)
    return app


def _with_flags(name: str) -> Callable[..., None]:
    from ..tasks.shared.checks import parameters_of

    def command(**values: object) -> None:
        # Flags that were not given are left out, so that each default is stated once.
        COMMANDS[name](**{key: value for key, value in values.items() if value is not None})

    own = dict(inspect.signature(COMMANDS[name]).parameters)
    del own["options"]
    defaults = {
        key: None if value is Parameter.empty else value for key, value in parameters_of(public(name)).items()
    }
    defaults |= {key: parameter.default for key, parameter in own.items()}
    positional = [key for key, parameter in own.items() if parameter.kind is not Parameter.KEYWORD_ONLY]
    parameters = [_parameter(name, key, default, key in positional) for key, default in defaults.items()]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def _parameter(command: str, name: str, default: object, is_positional: bool) -> Parameter:
    flag = FLAGS.get(f"{command}.{name}") or FLAGS[name]
    text = f"{flag.help} Default: {default}." if type(default) is int else flag.help
    spelling = as_flags(f"`{name}`/`{name}=False`" if flag.has_negative else f"`{name}`")
    spellings = filter(None, [spelling, flag.also])
    make = typer.Argument if is_positional else partial(typer.Option, ..., *spellings)
    described = make(help=text, metavar=flag.metavar, show_default=False)
    described.default = ... if default is Parameter.empty else None
    return Parameter(name, Parameter.KEYWORD_ONLY, default=described, annotation=flag.kind | None)


def as_flags(message: str) -> str:
    """Messages name Python's arguments, as in `min_count=1`. Here they are written as they are typed."""

    def flag(found: re.Match[str]) -> str:
        name, value = found[1].replace("_", "-"), found[2]
        if not any(key.rpartition(".")[2] == found[1] for key in FLAGS):
            return found[0]
        if value == "False":
            return f"--no-{name}"
        return f"--{name}" if value in (None, "True") else f"--{name} " + value.strip('"')

    return _ARGUMENT.sub(flag, message)


class _WithFlags(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return as_flags(record.getMessage())


def _spread_labels(arguments: Sequence[str]) -> list[str]:
    """Lets `--labels A B` mean `--labels A --labels B`, when it follows the input."""
    spread: list[str] = []
    for argument in arguments:
        follows_labels = spread[-2:-1] == ["--labels"] and not spread[1].startswith("-")
        spread += ["--labels", argument] if follows_labels and not argument.startswith("-") else [argument]
    return spread


def run(arguments: Sequence[str] | None, program: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_WithFlags())
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    # Being told to stop then cleans up drafts, as Ctrl-C does.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    thresholds = gc.get_threshold()
    gc.set_threshold(RARE_COLLECTIONS)
    typed = _spread_labels(sys.argv[1:] if arguments is None else arguments)

    def fail(message: str) -> NoReturn:
        print(f"Error: {message}", file=sys.stderr)
        sys.exit(2 if typed[:1] == ["check"] else 1)  # For `check`, 1 means findings.

    try:
        typer.main.get_command(make_app(typed[0] if typed else None)).main(typed, program)
    except MweError as error:
        fail(as_flags(str(error)))
    except UnicodeError:
        fail("an argument, or the terminal, is not in UTF-8. Set PYTHONUTF8=1, or use a UTF-8 locale.")
    except MemoryError:
        fail("out of memory. Try a smaller --shard-size, fewer --jobs or a higher --min-count.")
    except OSError as error:
        where = (
            f"{os.fsdecode(error.filename)}: "
            if isinstance(error.filename, str | bytes | os.PathLike)
            else ""
        )
        fail(f"{where}{error.strerror or error}.")
    finally:
        signal.signal(signal.SIGTERM, previous)
        log.removeHandler(handler)
        gc.set_threshold(*thresholds)
