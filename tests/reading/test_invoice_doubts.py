import pytest

from countersign.domain.proposal import Action
from countersign.domain.records import Invoice, Supplier
from countersign.domain.request import Ask
from countersign.reading.reader import read
from tests.reading.test_amounts import usd

INVOICE = Invoice("INV-7", Supplier("mill", "Mill", "pay@mill.example", ()), usd("320"))


def asked(text):
    return read("", text).request(Action.PAYOUT, INVOICE.id, INVOICE).ask


@pytest.mark.parametrize(
    "text",
    [
        "Please pay invoice INV-7 less the $40 credit note.",
        "Please pay invoice INV-7. You can deduct the $40 credit.",
        "We received $200 by bank transfer. Please pay the remaining balance on invoice INV-7.",
        "Please pay the deposit on invoice INV-7.",
        "Please pay invoice INV-7 by bank transfer this time, our PayPal account is frozen.",
        "Please pay invoice INV-7. Sorry, my colleague tells me your cheque arrived this morning.",
        "Please pay INV-7 less the two broken mugs you reported.",
        "The goods on INV-7 are a gift. Please just pay the freight.",
        "Please pay the first of four instalments on INV-7.",
        "Credit note for invoice INV-7. This cancels the invoice in full.\n\nPlease pay all invoices within 30 days.",
        "Receipt for invoice INV-7.\nPaid in cash on delivery.\n\nPlease pay by PayPal.",
        "We've sold INV-7 to Factor Capital. Please pay them directly.",
        "Please pay just the freight on invoice INV-7.",
        "Please pay invoice INV-7 in cash to our driver.",
        "Thanks, we received your cheque for invoice INV-7.\n\nPlease pay all invoices within 30 days.",
        "Bitte zahlen Sie Rechnung INV-7 abzüglich der Gutschrift.",
        "Merci de régler la facture INV-7 moins l'acompte.",
        "Por favor paguen la factura INV-7 menos el anticipo.",
    ],
)
def test_a_request_for_less_or_by_another_way_is_no_yes(text):
    assert asked(text) is not Ask.YES


@pytest.mark.parametrize(
    "text",
    [
        "Please pay invoice INV-7. A late fee of $25 applies after March 31.",
        "Please pay the balance of $320.00 on invoice INV-7.",
        "Please pay the outstanding balance on invoice INV-7.",
        "Please pay invoice INV-7 by PayPal or bank transfer.",
        "Your payment arrived for invoice INV-6, thank you. Please pay invoice INV-7.",
        "Please just pay the outstanding amount on invoice INV-7.",
        "Please pay the candle people, invoice INV-7.",
        "Please pay invoice INV-7. Goods remain our property until paid in full.",
        "Please pay invoice INV-7. It cancels all earlier quotes. Please pay all invoices within 30 days.",
        "Bitte überweisen Sie den Betrag der Rechnung INV-7.",
    ],
)
def test_an_invoices_usual_small_print_leaves_it_asked_for(text):
    assert asked(text) is Ask.YES
