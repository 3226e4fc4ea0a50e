"""`agree`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..support.progress import log
from .printing import print_lines, print_table


def agree(
    labels: Annotated[list[Path], Argument(metavar="LABELS...", help="A label file from each person.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="The merged labels to write.")
    ] = None,
    lang: Annotated[str | None, Option(help="The language, for files that are not in Unicode.")] = None,
) -> None:
    """Merge several people's labels by majority, and show how far they agree."""
    from ..tasks.agree import agree

    result = agree(labels, output, lang=lang)
    kappas = {"Fleiss' kappa": result.fleiss}
    kappas |= {f"Cohen's kappa, {one} and {other}": kappa for (one, other), kappa in result.cohen.items()}
    rows = (
        [name, *("undefined" if value is None else f"{value:.3f}" for value in kappa)]
        for name, kappa in kappas.items()
    )
    width = 2 if result.fleiss.category is None else 3
    print_table(["", "Yes or no", "Categories"][:width], (row[:width] for row in rows))
    disputed = result.disputed
    print_lines(["", f"{len(disputed):,} of {len(result.table):,} entries are disputed."])
    if len(disputed):
        print_table(
            ["Term", "Majority", "Votes"],
            (
                [term, category or label or "none", ", ".join(votes)]
                for term, label, category, votes in disputed.select(
                    "term", "label", "category", "votes"
                ).rows()
            ),
        )
    if output:
        log.info("Wrote the merged labels to %s.", output)
