"""Cuts a text into sentences, and each sentence into clauses of plain words."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from countersign.reading.figures import Figure, find_figures
from countersign.reading.languages import FIGURE, NUMBER, Language, detect, fold, in_any_language
from countersign.reading.numbers import ADDRESS, Number, find_numbers

SENTENCE_CHARS_MAX = 600
_TAG = re.compile(r"^\[[^\W\d][^\d\s]{0,30}\] | ?\((?:ref|ticket|case)\b[^()\d]{0,30}\)", re.IGNORECASE)
# Mail programs wrap lines at 60 to 80 characters; a shorter line was ended by its writer.
_WRAPPED_FROM = 58
_LEAD_CHARS = 120

_INVISIBLE = dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF])
# As in "$ 5 . 50". A sentence's own full stop has no space before it.
_SPACED_POINT = re.compile(r"(?<![\w#-])([0-9]{1,3}) \. ?(?=[0-9]{2}\b)")
# On a form, what stands beside an empty box is not said.
_UNTICKED = re.compile(r"[\s*•-]{0,8}(?:\[ {0,2}\]|\( {1,2}\)|[☐□])")
_END = re.compile(r"(?<![.!?])[.!?]+[\"'”»)]*(?: |(?=[A-ZÀ-Ý¿¡][a-zà-ÿ]))")
_PAUSE = re.compile(r"[,;:()–—.!]| -+ ")
_QUOTATION = re.compile(r'(?<!\S)["“„«][^"“”„«»]+["“”»]')
_GAP = r"[\s,'’]{1,4}"
# A currency's sign that made no figure stays on its digits, so that "75¢" is not read as 75.
_TOKEN = re.compile(r"[0-9]+/[0-9]+(?= %)|(?:[^\W_]|(?<=[0-9])[¢-¥₠-₿]|[¢-¥₠-₿](?=[0-9]))+|[,?%]")


@dataclass(frozen=True, slots=True)
class Clause:
    """Plain words with one space between them. `#0` stands for `numbers[0]`, and `$0` for `figures[0]`."""

    text: str
    language: Language
    numbers: tuple[Number, ...]
    figures: tuple[Figure, ...]

    def has(self, cue: str) -> bool:
        return self.language.has(cue, self.text)

    def opens(self, cue: str) -> bool:
        return self.language.opens(cue, self.text)

    def saying(self, text: str) -> "Clause":
        return Clause(text, self.language, self.numbers, self.figures)

    def without(self, cue: str) -> "Clause":
        return self.saying(self.language.without(cue, self.text))

    def without_after(self, cue: str, anchor: str) -> "Clause":
        """Leaves alone all up to the anchor's end, and so all of a clause that lacks the anchor."""
        found = self.language.pattern(anchor).search(self.text)
        later = found and self.language.pattern(cue).search(self.text, found.end())
        return self.saying(f"{self.text[: later.start()]}{self.text[later.end() :]}".strip()) if later else self

    def only(self, cue: str) -> "Clause":
        return self.saying(" , ".join(match[0] for match in self.language.pattern(cue).finditer(self.text)))

    def cut(self, cue: str) -> list["Clause"]:
        """The pieces between the places where the cue is found."""
        pieces = self.language.pattern(cue).sub("\n", self.text).split("\n")
        return [self.saying(piece.strip()) for piece in pieces if piece.strip()]

    @property
    def named(self) -> list[Number]:
        return [self.numbers[int(mark[1:])] for mark in re.findall(NUMBER, self.text)]

    @property
    def sums(self) -> list[Figure]:
        return [self.figures[int(mark[1:])] for mark in re.findall(FIGURE, self.text)]


def any_has(clauses: Iterable[Clause], cue: str) -> bool:
    return any(clause.has(cue) for clause in clauses)


def tidy(text: str) -> str:
    even = unicodedata.normalize("NFKC", text.replace("º", "°").replace("´", "'")).translate(_INVISIBLE)
    return _SPACED_POINT.sub(r"\1.", even)


def split_sentences(text: str) -> Iterator[str]:
    for passage in _passages(text):
        start = 0
        for end in _END.finditer(passage):
            if not _abbreviation().search(fold(passage[max(0, end.start() - 12) : end.end() + 1])):
                yield passage[start : end.end()].strip()
                start = end.end()
        if start < len(passage):
            yield passage[start:]


def shorten(sentence: str) -> list[str]:
    return textwrap.wrap(sentence, SENTENCE_CHARS_MAX) if len(sentence) > SENTENCE_CHARS_MAX else [sentence]


def _passages(text: str) -> Iterator[str]:
    """Lines, with those that a mail program wrapped joined up again."""
    passage: list[str] = []
    for line in (" ".join(line.split()) for line in text.splitlines() if not _UNTICKED.match(line)):
        goes_on = line and passage and (line[0].islower() or line[0].isdigit() or len(passage[-1]) >= _WRAPPED_FROM)
        if passage and not goes_on:
            yield " ".join(passage)
            passage = []
        if line:
            passage.append(line)
    if passage:
        yield " ".join(passage)


@cache
def _abbreviation() -> re.Pattern[str]:
    short = in_any_language("abbreviation")
    return re.compile(rf"(?:\b{short}\. ?.|\b(?:no|n|ref)\. [0-9#]|\b(?:am|vom|den|dem|zum) [0-9.]{{1,5}}\. .)$")


def quotations(text: str) -> str:
    """What stands in quotation marks, as when a customer's mail is pasted in. One to a line."""
    return "\n".join(" ".join(quotation.split()) for quotation in _QUOTATION.findall(text))


def payees_in(sentence: str) -> list[str]:
    """Its addresses, but for those to write to, as in "please pay, and send any questions to …"."""
    return [address[0].lower() for address in ADDRESS.finditer(sentence) if _may_be_paid(address)]


def _may_be_paid(address: re.Match[str]) -> bool:
    lead = address.string[max(0, address.start() - _LEAD_CHARS) : address.start()]
    return not plain(lead, detect(lead)).has("corresponding")


def unpadded(text: str) -> str:
    """Without what only sways the learned reader: threats, small print, a help desk's tag, an address's spelling."""
    text = ADDRESS.sub(lambda address: "accounts@shop.example" * _may_be_paid(address), _TAG.sub("", text))
    kept, done = [], 0
    for padding in _padding().finditer(fold(text)):
        kept.append(text[done : padding.start()])
        done = padding.end()
    return "".join([*kept, text[done:]])


@cache
def _padding() -> re.Pattern[str]:
    # A cue's space stands for any gap between words, as it does in plain text.
    return re.compile(rf"\b{in_any_language('padding').replace(' ', _GAP)}\b")


def plain(sentence: str, language: Language) -> Clause:
    """The whole sentence as one clause."""
    numbers, figures = tuple(find_numbers(sentence)), tuple(find_figures(sentence))
    marks = [(number.start, number.end, f"#{place}") for place, number in enumerate(numbers)]
    marks += [(figure.start, figure.end, f"${place}") for place, figure in enumerate(figures)]
    tokens: list[str] = []
    done = 0
    for start, end, mark in sorted(marks):
        tokens += [*_tokens(sentence[done:start].rstrip(" .:")), mark]
        done = end
    tokens += _tokens(sentence[done:])
    return Clause(language.respell(" ".join(tokens).strip(", ")), language, numbers, figures)


def _tokens(text: str) -> list[str]:
    folded = fold(ADDRESS.sub(" ", text)).replace("ß", "ss").replace("&", ",").replace("+", " plus ")
    return _TOKEN.findall(_PAUSE.sub(",", _uneven_share().sub(_as_percentage, folded)))


@cache
def _uneven_share() -> re.Pattern[str]:
    """Such as "12,5 %", and "1/3" where what follows shows it to be no date or size."""
    return re.compile(
        rf"(?<![\w/.,-])(?:(?P<decimal>[0-9]{{1,2}}[.,][0-9]{{1,2}}) ?(?:%|{in_any_language('percent')}\b)"
        rf"|(?P<above>[1-9])[/⁄](?P<below>[2-9]|10)(?= {in_any_language('after_a_fraction')}\b))"
    )


def _as_percentage(share: re.Match[str]) -> str:
    if share["decimal"]:
        return f"{Fraction(share['decimal'].replace(',', '.'))} %"
    above, below = int(share["above"]), int(share["below"])
    return f"{Fraction(100 * above, below)} %" if above < below else share[0]


def split_clauses(sentence: Clause) -> list[Clause]:
    """Cut at commas and conjunctions, but keep a list such as "the mug, the lid and the postage" in one piece."""
    language, text = sentence.language, sentence.text
    cuts = sorted({0, *(joint.start() for joint in language.pattern("joint").finditer(text))})
    clauses: list[str] = []
    for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
        piece = text[start:end].strip()
        if not clauses or _stands_alone(sentence.saying(piece)):
            clauses.append(piece.lstrip(", "))
        else:
            clauses[-1] += " " + piece
    return [sentence.saying(clause.strip(", ")) for clause in clauses if clause.strip(", ?")]


def _stands_alone(piece: Clause) -> bool:
    if piece.without("relative").has("statement"):
        return True
    return not piece.opens("and") and any(map(piece.has, ("refund", "pay", "withdrawing", "keeping")))
