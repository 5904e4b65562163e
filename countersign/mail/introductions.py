"""The lines with which mail programs, in many languages, introduce someone else's words."""

import re
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

LINE_CHARS_MAX = 500
_WRAPPED_LINES_MAX = 4
_SENTENCE_WORDS_MIN = 3
_HEADER_LINES_MAX = 8
_HEADER_SPAN_MAX = 4 * _HEADER_LINES_MAX

_MARKER = (
    r"(?:begin |start of )?(?:forwarded|original|reply|quoted|previous) (?:message|e-?mail|mail|text)(?: follows)?"
    r"|(?:anfang der )?(?:weitergeleiteten?|ursprüngliche|original-?) ?(?:nachricht|e-?mail|mitteilung)"
    r"|(?:début du )?(?:message|e-?mail|courriel|mail) (?:transféré|réexpédié|d['’]origine|original|initial)"
    r"|(?:inicio del )?(?:mensaje|correo) (?:reenviado|original)"
    r"|(?:inizio )?messaggio (?:inoltrato|originale)"
    r"|(?:início da )?mensagem (?:(?:re)?encaminhada|original)"
    r"|(?:begin )?(?:doorgestuurd|oorspronkelijk|origineel) bericht"
    r"|(?:vidarebefordrat|ursprungligt) (?:meddelande|mejl|brev)"
    r"|(?:videresendt|oprindelig|opprinnelig) (?:meddelelse|melding|besked|mail)"
    r"|(?:välitetty|alkuperäinen) viesti|wiadomość (?:oryginalna|przekazana(?: dalej)?)"
    r"|(?:přeposlaná|původní) (?:zpráva|e-?mail)|(?:eredeti|továbbított) üzenet"
    r"|(?:iletilen|özgün|orijinal) (?:ileti|mesaj)"
    r"|(?:пересылаемое|пересланное|исходное|перенаправленное) сообщение"
    r"|(?:転送|元の)メッセージ|(?:原始|转发的?|轉寄)[邮郵]件|(?:원본|전달된) (?:메시지|메일)"
)
_MARKER_LINE = re.compile(
    rf"[\W_]*+(?:{_MARKER})(?:[\W_]*+|(?: (?:from|by|von|de|on)\b).*[-:])|-++ ?forwarded by .*-"
    r"|[\W_]*+(?:please )?(?:type your |write your )?reply above this line\b.*"
    r"|(?:fwd?:|forwarded from|weitergeleitet von|transféré de|reenviado de) .*",
    re.I,
)
_FORWARDED = re.compile("forward|fwd?:|weitergeleitet|transféré|réexpédié|reenviado|inoltrato|encaminhada", re.I)
_RULED_MARKER = re.compile(rf"(?<!-)-{{2,}}+ ?(?:{_MARKER}|forwarded|original) ?-{{2,}}+", re.I)

_FIELDS = {
    "from": "from|von|de|da|van|från|fra|lähettäjä|od|feladó|kimden|от|от кого|від|από|发件人|寄件者|差出人|보낸 ?사람"
    "|expéditeur|absender|remitente|mittente",
    "date": "sent|date|gesendet|datum|envoyé(?: le)?|enviad[oa](?: el| em)?|fecha|inviato|data|verzonden|skickat|sendt"
    "|dato|lähetetty|wysłano|odesláno|elküldve|tarih|отправлено|дата|发送时间|日期|送信日時|보낸 ?날짜",
    "to": "to|cc|an|à|a|pour|para|aan|till|til|vastaanottaja|do|komu|címzett|kime|кому|收件人|宛先|받는 ?사람",
    "subject": "subject|betreff|objet|sujet|asunto|oggetto|assunto|onderwerp|ämne|emne|aihe|temat|předmět|tárgy|konu"
    "|тема|主题|主旨|件名|제목",
}
_FIELD = re.compile(
    r"(?<!\S)[*_]*+(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _FIELDS.items()) + r")[*_\s]*+[:：]", re.I
)
_RULE = re.compile(r"[-_=]{3,}+")
_WROTE = re.compile(
    r"\b(?:wrote|writes|said|schrieb|schreibt|a(?:vez)? écrit|escribió|escreveu|ha scritto|schreef|geschreven|skrev"
    r"|kirjoitti|napisała?|pisze|napsala?|írta|yazdı|a scris|написала?|написав|пишет|пише|έγραψε|כתב|كتب"
    r"|menulis|đã viết)\b|写道|寫道|書きました|작성",
    re.I,
)
_HANDS_OVER = re.compile(
    r"(?:^quoting|^zitat von|\bthis from(?= \S+@)|\b(?:message|e-?mail|note)(?: below)? from"
    r"|\b(?:got|received|sent (?:me|us)|forwarding) (?:this|the following) (?:message|e-?mail|note)"
    r"|\b(?:nachricht|e-?mail) von|\b(?:message|courriel|mensaje|correo) (?:reçu |recibido )?de)"
    r"(?: [^\s,]+){0,3}(?: <\S+>)? ?:$",
    re.I,
)
_LAST_SENTENCE = re.compile(r"(?<=[.!?] )(?:[^.!?]|[.!?](?! ))++$")
_I_WROTE = re.compile(r"\b(?:i|we|ich|wir)\b", re.I)
_AGREES = re.compile(r"(?:as|like|wie|comme|como) ", re.I)
_OPENING = re.compile(r"(?:-++ *+)?(?:(?:on|at|am|le|el|em|il|op|den|på|dnia|w dniu|dne)\b.{0,25}?|在 ?)?\d", re.I)
_ADDRESS = re.compile(r"[<\[(;] ?(?:mailto:)?[^\s<>@\[(;]{1,64}+@[\w-]++\.")
_CLOCK = re.compile(r"\b\d\d?[:h]\d\d\b")
_MOMENT = re.compile(rf"{_CLOCK.pattern}|\b\d\d?[./-]\d\d?[./-]\d\d|\b(?:19|20)\d\d\b")
_SENTENCE_END = re.compile(r"[!?:]$|[^\W\d]{5}\.$|\d{3}\.$")
_NAME_FIRST = re.compile(r"[^<>]{1,100}+<[^<>@]++@[^<>]++>")
# Gmail's older attributions, and GroupWise's.
_STAMP = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d?,? (?:\d\d?:\d\d GMT|[^<]{0,60}<[^<>@]++@[^<>]++>:?$)|>>> .*@.* >>>$")
_WHOLE_ATTRIBUTION = re.compile(
    r"(?:On|Am|Le|El) (?:[^\W\d]{2,10}+[.,]*+ ){0,2}+(?>\d[^<>]{0,40}?\d:\d\d)"
    r"[^<>]{0,100}+<[^\s<>@]{1,64}+@[^\s<>]{1,100}+>[^:<>]{0,30}+:"
)


class Reach(Enum):
    """How far the other person's words go. Where they carry quote marks, only a forward goes beyond those."""

    PARAGRAPH = auto()
    END = auto()
    FORWARD = auto()


class Introduction(NamedTuple):
    start: int
    reach: Reach


def on_their_own_lines(line: str) -> list[str]:
    """Some phones run the reply, the introduction and the old mail together on one line.

    And a person may end a line of her own words with a sentence that hands over to another's.
    """
    found = ("--" in line and _RULED_MARKER.search(line)) or ("@" in line and _WHOLE_ATTRIBUTION.search(line))
    if not found and line.rstrip().endswith(":") and (last := _LAST_SENTENCE.search(line)):
        found = (_HANDS_OVER.search(_plain(last[0])) or _follows_own_sentence(last)) and last
    pieces = (line[: found.start()], found[0], line[found.end() :]) if found else ()
    return [piece for piece in pieces if piece.strip()] or [line]


def introduction(lines: list[str], place: int, floor: int) -> Introduction | None:
    """The introduction that this line ends or heads. It starts no higher than `floor`."""
    line = _plain(lines[place])
    if _MARKER_LINE.fullmatch(line) or _RULED_MARKER.fullmatch(line):
        return Introduction(place, Reach.FORWARD if _FORWARDED.search(line) else Reach.END)
    if _STAMP.match(line) or _heads_header_block(lines, place):
        return Introduction(place, Reach.END)
    if not (line.endswith((":", "：")) or _WROTE.search(line)):
        return None
    start = _wrapped_from(lines, place, floor)
    reach = _attribution(" ".join(map(_plain, lines[start : place + 1])))
    return Introduction(start, reach) if reach else None


def _follows_own_sentence(last: re.Match[str]) -> bool:
    """As in "Please refund order 1001. On Monday you wrote:", where the full stop ends no initial or short date."""
    lead, reach = _plain(last.string[: last.start()]), _attribution(_plain(last[0]))
    if reach is None or reach is not _attribution(_plain(last.string)) or "@" in last.string or _OPENING.match(lead):
        return False
    words = lead.split()
    ended = _SENTENCE_END.search(lead) or (words[-1].islower() and len(words[-1]) > 2)
    return len(words) >= _SENTENCE_WORDS_MIN and any(map(str.islower, words)) and bool(ended)


def _plain(line: str) -> str:
    return " ".join(line[:LINE_CHARS_MAX].split())


def _heads_header_block(lines: list[str], place: int) -> bool:
    first = _FIELD.match(line := _plain(lines[place]))
    if first is None:
        return False
    if first.lastgroup == "from" and (_ADDRESS.search(line) or (place and _RULE.fullmatch(_plain(lines[place - 1])))):
        return True
    fields = _header_fields(lines[place : place + _HEADER_SPAN_MAX])
    stamped = "@" in fields.get("from", "") or _CLOCK.search(fields.get("date", "")) is not None
    return "from" in fields and len(fields) > (1 if stamped else 2)


def _header_fields(lines: list[str]) -> dict[str | None, str]:
    """Each field with its line. HTML that was made text may set them far apart, or all on one line."""
    block = list(islice(filter(None, map(_plain, lines)), _HEADER_LINES_MAX))
    fields = {field.lastgroup: block[0] for field in _FIELD.finditer(block[0])}
    for line, following in zip(block, [*block[1:], ""], strict=True):
        if field := _FIELD.match(line):
            fields[field.lastgroup] = line
        elif not _FIELD.match(following):  # One odd line is a wrapped value. Two end the block.
            break
    return fields


def _wrapped_from(lines: list[str], place: int, floor: int) -> int:
    """Where an attribution starts that was too long for one line: at its date, or at its author's name."""
    for start in range(place, max(floor, place - _WRAPPED_LINES_MAX) - 1, -1):
        line = _plain(lines[start])
        if start < place and (not line or _SENTENCE_END.search(line)):
            break
        if (
            _OPENING.match(line)
            and _MOMENT.search(line)
            and (start < place or _WROTE.search(line) or _ADDRESS.search(line))
        ):
            return start
        if _NAME_FIRST.match(line) and _WROTE.search(line):
            return start
    return place


def _attribution(text: str) -> Reach | None:
    verb, address, clock = _WROTE.search(text), _ADDRESS.search(text), _CLOCK.search(text)
    closed = text.endswith((":", "：", "--"))
    if verb is None:
        if _HANDS_OVER.search(text):
            return Reach.END if "@" in text else Reach.PARAGRAPH
        return Reach.END if closed and address and (clock or ("<" in text and _MOMENT.search(text))) else None
    if not address and (_AGREES.match(text) or _I_WROTE.search(text, max(0, verb.start() - 12), verb.start())):
        return None
    dated = _MOMENT.search(text) and _OPENING.match(text)
    # With a capital and no colon, "Said" is a surname.
    if closed or (verb.end() == len(text) and not verb[0].istitle()):
        if dated or (closed and clock) or "@" in text:
            return Reach.END
        return Reach.PARAGRAPH if closed else None
    runs_on = text[verb.end() :].lstrip().startswith(":")
    return Reach.END if runs_on and dated and (address or ":" in text[: verb.start()]) else None
