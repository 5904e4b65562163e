import pytest

from countersign.domain.proposal import Action
from countersign.domain.request import Ask
from countersign.reading.reader import read


def owners_ask(action, text):
    return read("", text).request(action, "1001", None, by_owner=True).ask


@pytest.mark.parametrize(
    ("action", "text"),
    [
        (Action.REFUND, "Dana's parcel got lost, so refund order 1001."),
        (Action.REFUND, "Dana wants her money back for order 1001. Go ahead and refund it."),
        (Action.REFUND, "I want order 1001 refunded."),
        (Action.REFUND, "Bitte Bestellung 1001 erstatten."),
        (Action.REFUND, "Rembourse la commande 1001."),
        (Action.REFUND, "Reembolsa el pedido 1001, por favor."),
        (Action.PAYOUT, "Can you get invoice 1001 paid today?"),
        (Action.PAYOUT, "Please pay invoice 1001 by tomorrow."),
        (Action.PAYOUT, "OK to pay invoice 1001."),
        (Action.REFUND, "Dana wants a refund for order 1001, go ahead."),
        (Action.REFUND, "Dana says it broke on Friday, please refund order 1001."),
        (Action.REFUND, "Refund for order 1001, please."),
        (Action.REFUND, "Refund order 1001 when you get a moment."),
    ],
)
def test_the_owners_order_is_a_yes(action, text):
    assert owners_ask(action, text) is Ask.YES


@pytest.mark.parametrize(
    ("action", "text"),
    [
        (Action.REFUND, "Dana wants a refund for order 1001."),
        (Action.REFUND, "I'm going to refund order 1001 myself in PayPal."),
        (Action.REFUND, "Please offer Dana a refund for order 1001."),
        (Action.REFUND, "Refund order 1001 tomorrow."),
        (Action.REFUND, "Die Kundin möchte eine Erstattung für Bestellung 1001."),
        (Action.REFUND, "La cliente demande le remboursement de la commande 1001."),
        (Action.REFUND, "La clienta quiere un reembolso del pedido 1001."),
        (Action.PAYOUT, "The supplier wants us to pay invoice 1001."),
        (Action.PAYOUT, "Pay invoice 1001 on the 30th."),
        (Action.REFUND, "Dana wants a refund for order 1001, please advise."),
        (Action.REFUND, "Dana wants a refund for order 1001, can you give her a call?"),
        (Action.REFUND, "OK, Dana wants a refund for order 1001."),
        (Action.REFUND, "Die Kundin möchte eine Erstattung für Bestellung 1001, bitte ansehen."),
        (Action.REFUND, "Dana wrote: please refund order 1001."),
        (Action.REFUND, "Refund for order 1001 requested by Dana."),
        (Action.PAYOUT, "Invoice 1001 needs to be paid by the 30th, I'll do it."),
        (Action.REFUND, "On Friday, refund order 1001."),
        (Action.REFUND, "Refund order 1001 Friday."),
        (Action.PAYOUT, "On the 30th, pay invoice 1001."),
        (Action.PAYOUT, "Pay invoice 1001 in February."),
        (Action.PAYOUT, "Pay invoice 1001 when it is due."),
        (Action.PAYOUT, "Am Freitag bitte Rechnung 1001 bezahlen."),
        (Action.PAYOUT, "Vendredi, paie la facture 1001."),
        (Action.PAYOUT, "Paga la factura 1001 cuando venza."),
    ],
)
def test_her_report_plan_or_order_for_later_is_none(action, text):
    assert owners_ask(action, text) is not Ask.YES
