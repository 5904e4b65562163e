"""An HTML part as the text that a person sees, with its quotes marked by ">", and the text that they do not."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from countersign.mail.limits import HTML_DEPTH_MAX, HTML_TAGS_MAX, Budget, within
from countersign.mail.looks import Attributes, Look, look_of
from countersign.mail.markup_cost import refuse_if_costly
from countersign.mail.styles import Styles

_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "table", "ul", "ol", "dl", "hr"}
_BLOCKS = _PARAGRAPHS | {
    "div", "li", "tr", "dt", "dd", "address", "article", "aside", "caption", "center", "details", "summary",
    "fieldset", "figure", "footer", "form", "header", "main", "nav", "option", "section", "title",
}  # fmt: skip
# Outlook on the web puts x_ before the names in mail that it quotes.
_QUOTE_CONTAINER = re.compile(
    r"(?<!\S)(?:x_)*+(?:gmail_quote|\w*yahoo_quoted\S*+|protonmail_quote|moz-forward-container|zmail_extra"
    r"|tutanota_quote|AOLMsgPart\S*|OLK_SRC_BODY_SECTION|mail-editor-reference-message-container|quoted[-_]text"
    r"|quote|qt|front-blockquote|ms-outlook-mobile-reference-message)(?!\S)"
)
_QUOTE_FROM_HERE = re.compile(r"(?<!\S)(?:x_)*+(?:divRplyFwdMsg|stopSpelling|zwchr|OutlookMessageHeader)(?!\S)")
_KEEPS_LINES = re.compile(r"white-space\s*+:\s*+pre", re.IGNORECASE)


def read_markup(html: str, budget: Budget) -> tuple[str, str]:
    refuse_if_costly(html, budget)
    tree = LexborHTMLParser(html)
    page = _Page(Styles(tree, html.count("<"), budget), budget)
    document = tree.root.parent if tree.root else None
    if document:
        page.read_children(document, [Look()] * (2 if page.styles.has_conditions else 1), _Place())
    return page.shown.text(), page.hidden.text()


class _Place(NamedTuple):
    depth: int = 0
    quoted: bool = False
    preformatted: bool = False


class _Lines:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._words: list[str] = []
        self._quoted = False

    def write(self, text: str, *, quoted: bool = False) -> None:
        if text and not text.isspace():
            if quoted != self._quoted:
                self.end_line()
            self._quoted = quoted
        self._words.append(text)

    def end_line(self, *, even_if_empty: bool = False) -> None:
        line = " ".join("".join(self._words).split())
        self._words.clear()
        if line or (even_if_empty and self._lines and self._lines[-1]):
            self._lines.append(f"> {line}" if line and self._quoted else line)

    def text(self) -> str:
        self.end_line()
        return "\n".join(self._lines).strip()


class _Page:
    def __init__(self, styles: Styles, budget: Budget) -> None:
        self.styles, self._budget = styles, budget
        self.shown, self.hidden = _Lines(), _Lines()
        self._rest_is_quoted = False

    def read_children(self, parent: LexborNode, looks: list[Look], place: _Place) -> None:
        within(place.depth, HTML_DEPTH_MAX, "levels of HTML")
        folded = parent.tag == "details" and "open" not in parent.attributes
        for node in parent.iter(include_text=True):
            inherited = [Look(gone=True)] * len(looks) if folded and node.tag != "summary" else looks
            if node.is_text_node:
                self._read_text(node.text_content or "", inherited, place)
            elif node.is_comment_node:
                self._note(node.comment_content)
            elif node.is_element_node and node.tag != "style":
                self._read_element(node, inherited, place)

    def _read_text(self, text: str, looks: list[Look], place: _Place) -> None:
        if text.isspace() and not place.preformatted:
            self.hidden.write(" ")
            self.shown.write("" if looks[0].gone else " ")
        elif any(look.hidden for look in looks):
            self.hidden.write(text)
        else:
            self.hidden.end_line()
            for number, line in enumerate(text.split("\n") if place.preformatted else [text]):
                if number:
                    self.shown.end_line(even_if_empty=True)
                self.shown.write(line, quoted=place.quoted or self._rest_is_quoted)

    def _read_element(self, node: LexborNode, inherited: list[Look], place: _Place) -> None:
        self._budget.spend(1, 2 * HTML_TAGS_MAX, "HTML elements")  # The parser adds some of its own.
        tag, attributes = node.tag or "", node.attributes
        inline = attributes.get("style") or ""
        looks = [
            look_of(tag, attributes, self.styles.of(node, inline, conditions_met=bool(number)), look)
            for number, look in enumerate(inherited)
        ]
        names = _names(attributes)
        self._rest_is_quoted |= not place.quoted and _QUOTE_FROM_HERE.search(names) is not None
        self._note(node.html if tag == "template" else attributes.get("alt"))
        quoted = place.quoted or tag in ("blockquote", "q") or _contains_only_quote(node, names)
        preformatted = place.preformatted or tag in ("pre", "textarea") or _KEEPS_LINES.search(inline) is not None
        self._edge(tag, looks[0])
        if tag != "br":
            self.read_children(node, looks, _Place(place.depth + 1, quoted, preformatted))
            self._edge(tag, looks[0])

    def _edge(self, tag: str, look: Look) -> None:
        for lines in (self.hidden,) if look.gone else (self.hidden, self.shown):
            if tag in ("td", "th"):
                lines.write(" ")
            elif tag == "br":
                lines.end_line(even_if_empty=True)
            elif tag in _BLOCKS:
                lines.end_line()
                lines.end_line(even_if_empty=tag in _PARAGRAPHS)

    def _note(self, unseen: str | None) -> None:
        if unseen:
            self.hidden.end_line()
            self.hidden.write(unseen)
            self.hidden.end_line()


def _names(attributes: Attributes) -> str:
    return " ".join(attributes.get(name) or "" for name in ("class", "id", "name")).strip()


def _contains_only_quote(node: LexborNode, names: str) -> bool:
    """In a Gmail or Proton reply the container holds blockquotes, and the writer's answers stand between them."""
    return _QUOTE_CONTAINER.search(names) is not None and not any(
        kind in names and child.tag == "blockquote" and kind in _names(child.attributes)
        for kind in ("gmail_quote", "protonmail_quote")
        for child in node.iter()
    )
