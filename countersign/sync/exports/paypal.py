"""PayPal's activity download and monthly statement, in English, German and French."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from countersign.domain.errors import CountersignError
from countersign.domain.money import Money
from countersign.domain.outcome import Outcome, Refund
from countersign.domain.records import Order
from countersign.domain.text import one_line
from countersign.shop import spelling
from countersign.shop.merging import Source
from countersign.sync.exports.contents import Contents
from countersign.sync.exports.dates import Calendar
from countersign.sync.exports.table import Layout, Row, Table

LAYOUT = Layout(
    "PayPal activity file",
    {
        "date": ["Date", "Datum"],
        "time": ["Time", "Uhrzeit", "Zeit", "Heure"],
        "zone": ["TimeZone", "Zeitzone", "Fuseau horaire"],
        "buyer": ["Name", "Nom"],
        "type": ["Type", "Typ", "Description", "Beschreibung"],
        "status": ["Status", "État"],
        "currency": ["Currency", "Währung", "Devise"],
        "total": ["Gross", "Brutto", "Avant commission", "Brut"],
        "shipping": [
            "Shipping and Handling Amount",
            "Postage and Packaging Amount",
            "Versand- und Bearbeitungsgebühr",
            "Montant des frais d'expédition et de traitement",
            "Montant des frais de livraison et de traitement",
        ],
        "email": [
            "From Email Address",
            "Absender E-Mail-Adresse",
            "De l'adresse email",
            "Adresse email de l'expéditeur",
        ],
        "id": ["Transaction ID", "Transaktionscode", "Numéro de transaction"],
        "parent": ["Reference Txn ID", "Zugehöriger Transaktionscode", "Numéro de la transaction de référence"],
        "invoice": ["Invoice Number", "Invoice ID", "Rechnungsnummer", "Numéro de facture", "Identifiant de facture"],
        "custom": ["Custom Number", "Zollnummer", "Numéro de client"],
        "impact": ["Balance Impact", "Auswirkung auf Guthaben", "Impact sur le solde"],
    },
    required=("date", "type", "currency", "total", "id"),
)

# PayPal has some hundred types of row in each language, so they are told apart by their words, in folded form.
_PAYMENT = re.compile("payment|checkout|zahlung|paiement")
_GOES_BACK = re.compile("refund|reversal|chargeback|ruckzahlung|erstattung|ruckbuchung|rembours|retrofactur|annulation")
_BOOKKEEPING = re.compile(
    "hold|release|authori[sz]|conversion|deposit|withdraw|fee|mass"
    "|einbehalt|freigabe|autorisierung|umrechnung|einzahlung|auszahlung|gebuhr|storn|sammel"
    "|suspen|retenu|blocage|autorisation|virement|frais|commission|groupe"
)
_REFUNDED = frozenset({"refunded", "reversed", "zuruckgezahlt", "erstattet", "rembourse"})
_RECEIVED = _REFUNDED | {
    "", "completed", "cleared", "partiallyrefunded", "abgeschlossen", "teilweisezuruckgezahlt", "teilweiseerstattet",
    "termine", "effectue", "partiellementrembourse",
}  # fmt: skip
_FAILED = re.compile("denied|cancel|failed|removed|abgelehnt|storniert|fehlgeschlagen|entfernt|refuse|annule|echec")
_TRANSACTION_ID = re.compile(r"[0-9A-Za-z]{17}")
_ID = re.compile(r"[0-9A-Za-z_-]{1,64}")


def is_transaction_id(text: str) -> bool:
    return _TRANSACTION_ID.fullmatch(text) is not None


def transaction_id(text: str) -> str:
    if not _ID.fullmatch(text):
        raise CountersignError(f"{text[:40]!r} is not a PayPal transaction id. Import the file as it was downloaded.")
    return text.upper()


def read(table: Table, calendar: Calendar, _shop_currency: str) -> Contents:
    payments: dict[str, Order] = {}
    refunds: defaultdict[str, dict[str, Refund]] = defaultdict(dict)
    passed_over: Counter[str] = Counter()
    for row in table:
        kind, status = row.read("type", lambda text: spelling.folded(text[:200])), row.word("status")
        goes_back = _GOES_BACK.search(kind)
        if _BOOKKEEPING.search(kind) or not (goes_back or _PAYMENT.search(kind)) or row.word("impact") == "memo":
            passed_over[_described(row)] += 1
            continue
        gross = row.money("total", row.read("currency", spelling.currency))
        if goes_back and gross.minor < 0 and not _FAILED.search(status):
            refund = _refund(row, calendar, gross * -1)
            refunds[row.read("parent", transaction_id)][refund.reference] = refund
        elif not goes_back and gross.minor > 0 and status in _RECEIVED:
            order = _order(row, calendar, gross)
            if payments.setdefault(order.capture_id, order).total != gross:
                raise row.fault("id", "An earlier row has this payment with another amount. Keep one of them.")
        else:
            passed_over[_described(row) + (", outgoing" if gross.minor < 0 else "")] += 1
    listed = {capture_id: list(each.values()) for capture_id, each in refunds.items()}
    orders = [_refunded(order, listed.get(order.capture_id, [])) for order in payments.values()]
    return Contents(Source.PAYPAL, sorted(orders, key=lambda order: order.paid_at), listed, passed_over)


def _order(row: Row, calendar: Calendar, gross: Money) -> Order:
    # No lines: a row joins its items' titles and has no price for any of them.
    return Order(
        id=row.number("invoice"),
        payer=row.address("email"),
        paid_at=calendar.moment(row, "date"),
        total=gross,
        shipping=min(row.size("shipping", gross.currency), gross),
        refunded=gross if row.word("status") in _REFUNDED else gross * 0,
        name=row.text("buyer"),
        capture_id=row.read("id", transaction_id),
        other_numbers=(row.number("custom"),),
    )


def _refund(row: Row, calendar: Calendar, amount: Money) -> Refund:
    reference = row.read("id", transaction_id)
    return Refund(reference, amount, Outcome.DONE, calendar.moment(row, "date"), key=row.text("invoice"))


def _refunded(order: Order, refunds: list[Refund]) -> Order:
    minor = sum(refund.amount.minor for refund in refunds if refund.amount.currency == order.total.currency)
    return replace(order, refunded=Money(minor, order.total.currency)) if minor > order.refunded.minor else order


def _described(row: Row) -> str:
    status = "" if row.word("status") in _RECEIVED else f", {row.text('status')}"
    return one_line(row.text("type") + status, 80)
