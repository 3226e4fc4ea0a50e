"""What the page's learning knows about each candidate. They were chosen on ACTER's corruption and dressage domains."""

import polars as pl

_STEM = 4  # letters


def clues_of(table: pl.DataFrame) -> tuple[list[list[int]], int]:
    """For each row the numbers of its clues, and how many there are. One that no other row shares teaches nothing."""

    def text(name: str) -> pl.Expr:
        return (pl.col(name) if name in table.columns else pl.lit(None)).cast(pl.String).replace("", None)

    words = pl.coalesce(text("key"), "term").str.to_lowercase().str.extract_all(r"\w+")
    kinds = [
        words,
        words.list.head(1),
        words.list.tail(1),
        words.list.eval(pl.element().str.head(_STEM)),
        text("pos"),
        text("kind"),
        text("source").str.replace(r"(:\d+|, p\. .*)$", ""),
        text("acronym").str.head(0),
        pl.col("term")
        .str.replace_all(r"[\p{Ll}\p{Lo}\p{M} ]+", "")
        .str.replace_all(r"\p{Lu}+", "A")
        .str.head(1),
    ]
    rows = table.with_row_index("_row")
    clues = (
        pl.concat(
            rows.select("_row", kind=number, clue=pl.concat_list(each)).explode("clue")
            for number, each in enumerate(kinds)
        )
        .drop_nulls()
        .unique(maintain_order=True)
        .filter(pl.len().over("kind", "clue") > 1)
        .select("_row", number=pl.struct("kind", "clue").rank("dense") - 1)
    )
    by_row = rows.select("_row").join(clues.group_by("_row").all(), "_row", "left", maintain_order="left")
    return by_row["number"].fill_null([]).to_list(), clues["number"].n_unique()
