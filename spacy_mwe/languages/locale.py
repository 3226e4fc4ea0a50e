"""What a user has said about the language of their files."""

import re
from typing import NamedTuple


def primary_language(tag: str) -> str:
    """*pt* for *pt-BR* and *PT_br*."""
    return re.split("[-_]", tag.lower())[0]


class Locale(NamedTuple):
    tag: str | None = None  # such as "pt" or "pt-BR"

    @property
    def lang(self) -> str | None:
        """The code that spaCy knows the language by."""
        return primary_language(self.tag) if self.tag else None

    def or_in(self, lang: str | None) -> "Locale":
        """The same, but in `lang` if the user has named no language."""
        return self._replace(tag=self.tag or lang)


UNSTATED = Locale()
