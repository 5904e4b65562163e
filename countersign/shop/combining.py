"""Makes one order of two reports of it. The shop knows what was sold; PayPal knows who paid, and when."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from html import unescape

from countersign.domain.records import Order, number_key
from countersign.domain.text import ERASED, one_line
from countersign.shop import labels

# An eCheck is paid days after it was ordered.
_SAME_SALE_WITHIN = timedelta(days=10)
# Some exports leave out the seconds.
_SAME_MOMENT_WITHIN = timedelta(minutes=1)
_MARKUP = re.compile(r"</?[A-Za-z!][^<>]*>|[<>]|\x1b\[[0-9;]*m")
_ENTITY = re.compile(r"&#?\w{1,10};")


def tidied(order: Order) -> Order:
    """With plain text wherever a buyer may have written, and without labels that are no numbers."""
    numbers = map(_plain, order.numbers) if order.from_shop else filter(labels.is_plain, map(str.strip, order.numbers))
    return replace(
        renumbered(order, numbers),
        name=_plain(order.name),
        tracking=_plain(order.tracking),
        lines=tuple(replace(line, name=_plain(line.name) or "Item") for line in order.lines),
        refunded=min(order.refunded, order.total),
    )


def renumbered(order: Order, numbers: Iterable[str]) -> Order:
    """The first number becomes its id. With none, it goes by its capture id."""
    distinct: dict[str, str] = {}
    for number in numbers:
        distinct.setdefault(number_key(number), number)
    distinct.pop("", None)
    first, *rest = distinct.values() or [order.capture_id]
    others = tuple(sorted(number for number in rest if number != order.capture_id))
    return order if (first, *others) == order.numbers else replace(order, id=first, other_numbers=others)


def is_another_sale(known: Order, new: Order) -> bool:
    """Only the number is the same, as when a shop has moved to a platform that counts from 1001 again.

    A correction leaves a sale's time alone, so the further apart two reports are, the less else may differ.
    """
    if not (known.from_shop and new.from_shop) or (new.capture_id and new.capture_id == known.capture_id):
        return False
    apart, other_total = abs(known.paid_at - new.paid_at), known.total != new.total
    same_buyer = labels.share_an_address(known, new) or labels.share_a_name(known, new)
    if apart > _SAME_SALE_WITHIN:
        return other_total or not same_buyer or _other_goods(known, new)
    if same_buyer or not (known.addresses and new.addresses):
        return False
    # Once PayPal has told of it, the time on record is no longer the shop's.
    if apart > _SAME_MOMENT_WITHIN and not known.from_paypal:
        return True
    return _other_goods(known, new) or (other_total and (apart > _SAME_MOMENT_WITHIN or bool(known.name and new.name)))


def _other_goods(known: Order, new: Order) -> bool:
    before, now = ({line.name.casefold() for line in order.lines} for order in (known, new))
    return bool(before and now) and before.isdisjoint(now)


def combined(known: Order, new: Order) -> Order:
    """Of two reports from the same side the newer leads, but nothing that guards money is ever taken back."""
    sold, other = (new, known) if new.from_shop or not known.from_shop else (known, new)
    paid = new if new.from_paypal or not known.from_paypal else known
    itemised = sold if sold.lines or sold.total != other.total or not other.lines else other
    first, second = (known, new) if known.from_shop or not new.from_shop else (new, known)
    capture_id = known.capture_id or new.capture_id
    payer, *others = _addresses(known, new, paid) or [""]
    order = Order(
        key=known.key,
        id=first.id,
        payer=payer,
        other_addresses=tuple(others),
        paid_at=paid.paid_at,
        total=sold.total,
        lines=itemised.lines,
        shipping=sold.shipping or itemised.shipping,
        refunded=max(known.refunded, new.refunded),
        name=sold.name or other.name,
        tracking=sold.tracking or other.tracking,
        capture_id=capture_id,
        through_paypal=(known.through_paypal or new.through_paypal) if capture_id else new.through_paypal,
        shipped=other.shipped if sold.shipped is None else sold.shipped or bool(other.shipped),
        disputed=known.disputed or new.disputed,
        return_received=known.return_received or new.return_received,
        test=known.test or new.test,
        from_shop=known.from_shop or new.from_shop,
        from_paypal=known.from_paypal or new.from_paypal,
    )
    if ERASED in (known.name, new.name):
        # The next export or look at PayPal must not bring an erased person back.
        order = replace(order, payer="", other_addresses=(), name=ERASED, tracking="")
    return renumbered(order, (*_own_numbers(first), *_own_numbers(second)))


def _addresses(known: Order, new: Order, paid: Order) -> list[str]:
    """PayPal's first. An address that the shop has corrected gives way to the new one."""
    corrected = new.from_shop and not set(new.addresses) <= set(known.addresses)
    paypals = (paid.payer,) if paid.from_paypal else ()
    return [each for each in dict.fromkeys((*paypals, *(() if corrected else known.addresses), *new.addresses)) if each]


def _own_numbers(order: Order) -> Iterable[str]:
    """A payment with no label goes by its capture id only until it has a better number."""
    return (number for number in order.numbers if order.from_shop or number != order.capture_id)


def _plain(text: str) -> str:
    if not text:
        return ""
    return one_line(_MARKUP.sub(" ", _ENTITY.sub(lambda found: unescape(found[0]), text[:1000])))
