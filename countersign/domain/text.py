"""Making other people's text safe to store and to put on one line."""

ERASED = "[erased]"
"""Stands where a name or a subject was."""


def one_line(text: str, length: int = 200) -> str:
    """Without line breaks, control characters or invisible ones, and cut to a length."""
    start = text[: 4 * length]
    printable = start if start.isprintable() else "".join(c if c.isprintable() else " " for c in start)
    return " ".join(printable.split())[:length]


def storable(text: str) -> str:
    """Without NUL, which PostgreSQL refuses, or lone surrogates, which UTF-8 does."""
    return text.encode(errors="replace").decode().replace("\0", "")


def plural(number: int, one: str, many: str | None = None) -> str:
    """As in "1 order" and "1,200 orders"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"
