"""Which lines of a text are the writer's own, and which are someone else's."""

import re
from itertools import groupby

from countersign.domain.email import Label, Passage
from countersign.mail.introductions import Reach, introduction, on_their_own_lines

_QUOTE_MARK = re.compile(r"\s*+(?:[>＞│]|\|(?!.*\|)|[A-Z][A-Za-z]{0,11}+>(?!\S))")
# GroupWise's attribution, and one that is wrapped at the end of its address, look like quotes.
_ATTRIBUTION_WITH_MARK = re.compile(r"> ?(?:wrote|schrieb|a écrit|escribió)? ?:\s*$|>>> [^@]{1,200}@.{1,200} >>>\s*$")
_CLOSING_QUOTES = ('"', "”", "“", "»")
_WRAP_COLUMN_MIN = 60


def labelled_lines(text: str) -> list[tuple[bool, str]]:
    """Every line, in order, and whether it is quoted."""
    lines = [piece for line in text.split("\n") for piece in ([line] if _marked(line) else on_their_own_lines(line))]
    return list(zip(_quoted(lines), lines, strict=True))


def with_mark(line: str) -> str:
    return line if _marked(line) else f"> {line}"


def label_quotes(text: str) -> list[Passage]:
    runs = groupby(labelled_lines(text), key=lambda pair: pair[0])
    passages = ((quoted, "\n".join(line for _, line in run).strip()) for quoted, run in runs)
    return [Passage(Label.QUOTED if quoted else Label.OWN, words) for quoted, words in passages if words]


def unflowed(text: str, *, delete_space: bool) -> str:
    """Undo the soft line breaks of format=flowed (RFC 3676)."""
    paragraphs: list[tuple[str, list[str]]] = []
    flowing = False
    for line in text.split("\n"):
        words = line.lstrip(">")
        marks, words = line[: len(line) - len(words)], words.removeprefix(" ")
        if not (flowing and paragraphs[-1][0] == marks) or words == "-- ":
            paragraphs.append((marks, []))
        flowing = words.endswith(" ") and words != "-- "
        paragraphs[-1][1].append(words[:-1] if flowing and delete_space else words)
    return "\n".join((marks + " " if marks else "") + "".join(words) for marks, words in paragraphs)


def _marked(line: str) -> bool:
    return _QUOTE_MARK.match(line) is not None


def _quoted(lines: list[str]) -> list[bool]:
    marked = [_marked(line) for line in lines]
    for place in range(1, len(lines)):
        if not marked[place - 1] and _ATTRIBUTION_WITH_MARK.match(lines[place]):
            marked[place] = False
    quoted = marked.copy()
    floor = 0
    for place, line in enumerate(lines):
        if quoted[place] or _is_spill(lines, marked, place):
            quoted[place], floor = True, place + 1
        elif line.strip() and (found := introduction(lines, place, floor)):
            end = _quote_end(lines, marked, place + 1, found.reach)
            quoted[found.start : end] = [True] * (end - found.start)
            floor = end
    return quoted


def _quote_end(lines: list[str], marked: list[bool], start: int, reach: Reach) -> int:
    first = next((place for place in range(start, len(lines)) if lines[place].strip()), len(lines))
    if reach is not Reach.FORWARD and first < len(lines) and marked[first]:
        return first  # The marks say where the quote ends, so answers between and below stay the writer's.
    if reach is Reach.PARAGRAPH:
        for place in range(first, len(lines)):
            if not lines[place].strip() or lines[place].rstrip(" .").endswith(_CLOSING_QUOTES):
                return place + 1
    return len(lines)


def _is_spill(lines: list[str], marked: list[bool], place: int) -> bool:
    """The tail of a long quoted line that a mail program wrapped without marking it."""
    if not 0 < place < len(lines) - 1 or not (marked[place - 1] and marked[place + 1]):
        return False
    above = lines[place - 1].rstrip()
    return len(above) >= _WRAP_COLUMN_MIN and not above.endswith((".", "?", "!", ":")) and lines[place][:1].islower()
