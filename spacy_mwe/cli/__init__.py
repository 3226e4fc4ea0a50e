"""The command line: arguments, progress and messages. Each command imports its task only when it runs."""

from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None, program: str = "spacy-mwe") -> None:
    from .app import run

    run(arguments, program)
