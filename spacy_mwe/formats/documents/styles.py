"""What the built-in styles of word processors say about a block."""

import re

from .blocks import Role

# Files hold these names in English, whatever the language of the program.
_STYLES = {
    Role.CONTENTS: r"toc|contents|index|table ?of ?(figures|authorities)",
    Role.BIBLIOGRAPHY: r"(endnote ?)?bibliography",
    Role.HEADING: r"heading|(sub)?title|caption",
    Role.CODE: r"(source|html)? ?code|html ?preformatted|source ?text|verbatim|listing|teletype",
    Role.NAVIGATION: r"(header|footer)$",
}


def role_of_style(name: str) -> Role | None:
    return next((role for role, start in _STYLES.items() if re.match(start, name, re.IGNORECASE)), None)
