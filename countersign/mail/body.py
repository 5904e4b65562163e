"""A mail's parts as labelled passages and attachments."""

import re
from dataclasses import dataclass, field

from countersign.domain.email import Attachment, Label, Passage
from countersign.mail.headers import last, readable
from countersign.mail.invisible import concealed, visible
from countersign.mail.limits import ATTACHED_TEXT_BYTES_MAX, TEXT_BYTES_MAX, TEXT_LINES_MAX, Budget
from countersign.mail.mime import Part
from countersign.mail.quoting import label_quotes, labelled_lines, unflowed, with_mark

_BODY_TYPES = ("text/plain", "text/html")
_WORD = re.compile(r"[^\W_]++")
# What a mail program adds when it writes the plain twin of its HTML: link targets, image names, list numbers.
_ADDED_TO_PLAIN = re.compile(r"(?:https?://|mailto:|tel:)[^\s>]*+|\[(?:image|cid):[^\[\]]*+\]|^[> \t]*+\d++\.\s")


def read_body(root: Part, *, forwarded: bool) -> tuple[tuple[Passage, ...], tuple[Attachment, ...]]:
    content = _Content(Budget())
    content.read(root)
    passages = label_quotes(content.shown_text())
    if forwarded:
        passages = _as_forward(passages, original_is_attached=content.has_attached_mail)
    for label, texts in ((Label.HIDDEN, content.hidden), (Label.ATTACHED, content.attached)):
        passages += [Passage(label, text.strip()) for text in texts if text.strip()]
    return tuple(passages), tuple(content.attachments)


def _as_forward(passages: list[Passage], *, original_is_attached: bool) -> list[Passage]:
    """Only what stands above the forwarded words is own. If nothing says where they start, they may be all of it."""
    unmarked_start = len(passages) if original_is_attached else 0
    start = next((place for place, each in enumerate(passages) if each.label is Label.QUOTED), unmarked_start)
    return passages[:start] + [Passage(Label.QUOTED, passage.text) for passage in passages[start:]]


@dataclass
class _Content:
    budget: Budget
    shown: list[str] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    attached: list[str] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    has_attached_mail: bool = False
    has_html: bool = False

    def shown_text(self) -> str:
        """As one text, since a quote runs on past an inline picture."""
        return "\n\n".join(self.shown)

    def read(self, part: Part) -> None:
        if part.is_attached or not (part.media_type in _BODY_TYPES or part.media_type.startswith("multipart/")):
            self._attach(part)
        else:
            self._read_inline(part)

    def _read_inline(self, part: Part) -> None:
        if part.media_type == "multipart/alternative":
            self._read_alternatives([self._apart(child) for child in part.children])
        elif part.media_type == "multipart/related":
            self.read(part.children[0])
            for resource in part.children[1:]:
                self._attach(resource)
        elif part.children:
            for child in part.children:
                self.read(child)
        else:
            self._read_text(part)

    def _read_text(self, part: Part) -> None:
        self.budget.spend(len(part.content), TEXT_BYTES_MAX, "bytes of text")
        text = part.text()
        self.budget.spend(text.count("\n"), TEXT_LINES_MAX, "lines of text")
        if part.media_type == "text/html":
            from countersign.mail.markup import read_markup

            text, unseen = read_markup(text, self.budget)
            self.hidden += [visible(unseen), *concealed(unseen)]
            self.has_html = True
        elif part.parameters.get("format", "").lower() == "flowed":
            text = unflowed(text, delete_space=part.parameters.get("delsp", "").lower() == "yes")
        self.shown.append(visible(text))
        self.hidden += concealed(text)

    def _attach(self, part: Part) -> None:
        if not part.media_type.startswith("multipart/"):
            self.attachments.append(Attachment(part.filename(), part.media_type, part.content))
        inner = _Content(self.budget)
        if part.is_mail:
            self.has_attached_mail = True
            inner.shown.append(_heading(part.children[0]))
            inner.read(part.children[0])
        elif part.children or (part.is_text and len(part.content) <= ATTACHED_TEXT_BYTES_MAX):
            inner._read_inline(part)
        self.attached.append(inner.shown_text())
        self._take_extras(inner)

    def _apart(self, part: Part) -> "_Content":
        content = _Content(self.budget)
        content.read(part)
        return content

    def _take_extras(self, other: "_Content") -> None:
        self.hidden += other.hidden
        self.attached += other.attached
        self.attachments += other.attachments
        self.has_attached_mail |= other.has_attached_mail

    def _read_alternatives(self, alternatives: list["_Content"]) -> None:
        """A mail program shows the last alternative, so what only another says is hidden. A blank one is none."""
        for alternative in alternatives:
            self._take_extras(alternative)
            self.has_html |= alternative.has_html
        written = [each for each in alternatives if "".join(each.shown + each.hidden).strip()]
        *others, chosen = written or alternatives[:1]
        lines = chosen.shown_text().split("\n")
        for other in others:
            self.hidden.append("\n".join(_partition(other.shown_text().split("\n"), chosen.shown_text())[1]))
            if other.has_html:  # Some programs take the first HTML wherever it stands, so both must agree.
                lines, unseen = _partition(lines, other.shown_text())
                self.hidden.append("\n".join(unseen))
            lines = _with_quotes_of(other.shown_text(), lines)
        self.shown.append("\n".join(lines))


def _heading(mail: Part) -> str:
    stated = {name: readable(last(mail.headers, name)) for name in ("from", "to", "date", "subject")}
    return "\n".join(f"{name.title()}: {value}" for name, value in stated.items() if value)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(_ADDED_TO_PLAIN.sub(" ", text).casefold()))


def _partition(lines: list[str], other: str) -> tuple[list[str], list[str]]:
    """The lines whose words the other text has too, and the rest."""
    known = set(_WORD.findall(other.casefold()))
    shared: list[str] = []
    rest: list[str] = []
    for line in lines:
        (shared if _words(line) <= known else rest).append(line)
    return shared, rest


def _with_quotes_of(other: str, lines: list[str]) -> list[str]:
    """Mark the lines that the other alternative has only as a quote."""
    passages = label_quotes(other)
    quoted = _words("\n".join(passage.text for passage in passages if passage.label is Label.QUOTED))
    if not quoted:
        return lines
    own = _words("\n".join(passage.text for passage in passages if passage.label is Label.OWN))
    # Known quotes get marks too: below a marked introduction, unmarked lines would be read as an answer.
    return [
        with_mark(line) if is_quoted or ((words := _words(line)) <= quoted and not words <= own) else line
        for is_quoted, line in labelled_lines("\n".join(lines))
    ]
