"""What a subject's prefix says about who wrote it."""

import re

_REPLY = (
    "re|aw|antw|antwort|sv|svar|vs|vá|va|odp|odpověď|ynt|yanıt|res|resp|r|rif|réf|rép|rep|ats|atb|bls|"
    "απ|σχετ|отв|ответ|відп|回复|回覆|答复|答覆|返信|회신|답장|השב|תשובה|رد|ตอบกลับ|trả lời"
)
_FORWARD = (
    "fwd?|forward(?:ed)?|wg|wtr|weitergeleitet|tr|transf|transfert|rv|reenv|reenviado|reenviar|enc|i|inoltro|doorst|vb|vl|vs|"
    "pd|fs|ilt|i̇lt|trs|továbbítás|πρθ|пересл|переслано|转发|轉寄|轉發|転送|전달|הועבר|إعادة توجيه|ส่งต่อ|chuyển tiếp"
)
# A bounce repeats the subject of the mail that it returns.
_RETURN = "undeliverable|unzustellbar|non remis|no se puede entregar|returned mail"
# Gateways put their own tags in front: [EXT], (External), ***SPAM***, EXTERNAL:.
_TAG = (
    r"\[(?!fwd?:)[^\]]{0,60}+\]|\([^)]{0,60}+\)|\{[^}]{0,60}+\}|【[^】]{0,60}+】|<[^>]{0,60}+>|\*++[^*]{0,60}+\*++"
    r"|(?:ext|extern[aeo]?l?|external (?:e-?mail|sender)|spam|caution|warning|suspicious)\b|[^\w\s]"
)
_PREFIX = re.compile(
    rf"(?:\s*+(?:{_TAG}))*+\s*+({_REPLY}|{_RETURN}|{_FORWARD})\.?\s*+(?:\[\d++\]|\(\d++\)|[*^]\d++)?\s*+[:：;]",
    re.IGNORECASE,
)
# VS is a forward in Danish and Norwegian but a reply in Finnish. A forward is the more careful reading.
_IS_FORWARD = re.compile(_FORWARD, re.IGNORECASE)
# A forward that a person or a help desk has retitled: "FYI Fwd: x", "FW - x", "x (fwd)".
_LOOSE_FORWARD = re.compile(r"^fwd\b|^fw ?[->]|\bfwd? ?:|\(fwd\)$", re.IGNORECASE)
# Only after a colon, since "Refund re: order 1001" is the writer's own.
_LOOSE_REPLY = re.compile(r": ?(?:re|aw) ?:", re.IGNORECASE)


def is_own(subject: str) -> bool:
    return not (_PREFIX.match(subject) or _LOOSE_FORWARD.search(subject) or _LOOSE_REPLY.search(subject))


def is_forward(subject: str) -> bool:
    """Whether this very mail is the forward. A reply to a forward is a reply."""
    prefix = _PREFIX.match(subject)
    return bool(_IS_FORWARD.fullmatch(prefix[1]) if prefix else _LOOSE_FORWARD.search(subject))
