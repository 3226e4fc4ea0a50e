"""Adds `python -m spacy mwe`, which hands its arguments to the same program."""

import typer
from spacy.cli import app

from . import main


@app.command(
    "mwe", add_help_option=False, context_settings={"allow_extra_args": True, "ignore_unknown_options": True}
)
def run(context: typer.Context) -> None:
    """Discover and tag multiword expressions."""
    main(context.args, "python -m spacy mwe")
