"""The one kind of error that users are meant to read."""

from collections.abc import Collection


class MweError(ValueError):
    """Bad input or settings. The message is one line: where, what, and what to do about it."""


def require_choice(setting: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise MweError(f"Unknown {setting} {value!r}. Choose one of: {', '.join(choices)}.")


def require_version(what: object, found: object, newest: int) -> None:
    """Refuse stored data that this release cannot be sure to read whole."""
    if not isinstance(found, int) or found < 1:
        raise MweError(f"{what} is damaged: it has no format version. Make it again.")
    if found > newest:
        raise MweError(
            f"{what} has format version {found}, and this release reads up to {newest}. Upgrade spacy-mwe."
        )
