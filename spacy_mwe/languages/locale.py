"""What a user has said about the language and the encoding of their files."""

import re
from typing import NamedTuple

_WINDOWS_CODE_PAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
}


def primary_language(tag: str) -> str:
    """*pt* for *pt-BR* and *PT_br*."""
    return re.split("[-_]", tag.lower())[0]


class Locale(NamedTuple):
    tag: str | None = None  # such as "pt" or "pt-BR"
    encoding: str | None = None

    @property
    def lang(self) -> str | None:
        """The code that spaCy knows the language by."""
        return primary_language(self.tag) if self.tag else None

    @property
    def code_pages(self) -> list[str]:
        """What a file may be in if it is not Unicode."""
        if self.encoding:
            return [self.encoding]
        if self.lang in (None, "xx"):
            return ["cp1252", *_WINDOWS_CODE_PAGES]
        own = [page for page, langs in _WINDOWS_CODE_PAGES.items() if self.lang in langs.split()]
        return own or ["cp1252"]

    def or_in(self, lang: str | None) -> "Locale":
        """The same, but in `lang` if the user has named no language."""
        return self._replace(tag=self.tag or lang)


UNSTATED = Locale()
