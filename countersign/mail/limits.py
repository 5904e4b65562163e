"""The most that one mail may bring. Each is well above what real mail has."""

from collections import Counter

from countersign.domain.errors import Unreadable

BYTES_MAX = 75 * 1024 * 1024  # Gmail takes 50 MB of attachments, which base64 makes 68.
NESTED_BYTES_MAX = 5 * BYTES_MAX  # A part counts once for each part that it is in.
TEXT_BYTES_MAX = 10 * 1024 * 1024
TEXT_LINES_MAX = 50_000
PARTS_MAX = 500
BOUNDARY_LINES_MAX = 5_000
MIME_DEPTH_MAX = 20
HEADERS_MAX = 1_000
HEADER_BYTES_MAX = 512 * 1024
ALL_HEADER_CHARS_MAX = 2 * HEADER_BYTES_MAX
PARAMETERS_MAX = 10_000
REFERENCES_MAX = 200
FIELD_CHARS_MAX = 8_192
HTML_TAGS_MAX = 40_000
HTML_DEPTH_MAX = 300
HTML_TAG_WORDS_MAX = 2_000
HTML_COPIES_MAX = 3_000_000
STYLE_STEPS_MAX = 20_000_000
STYLE_CHARS_MAX = 500_000
STYLE_RULES_MAX = 2_000
STYLE_DEPTH_MAX = 20
SELECTOR_CHARS_MAX = 500
STYLE_MATCHES_MAX = 500_000
ATTACHED_TEXT_BYTES_MAX = 256 * 1024


def within(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Unreadable(f"The mail has more than {limit:,} {what}. Read it in your mail program and answer it there.")


class Budget:
    """Counts across all the parts of one mail, so that many small parts cost no more than one large one."""

    def __init__(self) -> None:
        self._spent: Counter[str] = Counter()

    def spend(self, count: int, limit: int, what: str) -> None:
        self._spent[what] += count
        within(self._spent[what], limit, what)
