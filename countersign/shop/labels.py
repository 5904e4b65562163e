"""A payment's invoice number and custom id. A buyer can often choose them, so they are claims and not facts."""

import re
from datetime import timedelta

from countersign.domain.records import Order, number_key

# How far apart an order and its payment may be when their addresses differ: with another name too, and with the same.
AT_CHECKOUT, SOON_AFTER = timedelta(hours=1), timedelta(days=3)
# A number this long, such as Shopify's payment token, cannot be guessed from one's own.
TOKEN_LENGTH_MIN = 20

_LETTERS_MIN = 6
_PLAIN = re.compile(r"(?:[^\W\d]{1,12} )?#?\w[\w#./-]{0,63}")
_LINK = re.compile(r"\w\.[^\W\d]{2}")
_LAST_DIGITS = re.compile(r"(?<![0-9])[0-9]{1,12}$")


def is_plain(label: str) -> bool:
    """Whether it looks like a number, and not like a sentence, a link or a plugin's data."""
    if not _PLAIN.fullmatch(label) or _LINK.search(label):
        return False
    return any(c.isdigit() for c in label) or (" " not in label and len(label) >= _LETTERS_MIN)


def claims(order: Order) -> set[str]:
    """The keys of the shop's numbers that a payment's labels may stand for: `WC-2001` for itself or for `2001`."""
    if order.from_shop:
        return set()
    whole = {number_key(label) for label in order.numbers if label != order.capture_id}
    unprefixed = {key.partition("-")[2].lstrip("#") for key in whole}
    digits = {found[0] for key in whole if len(key) < TOKEN_LENGTH_MIN and (found := _LAST_DIGITS.search(key))}
    return (whole | unprefixed | digits) - {""}


def bears_out(order: Order, payment: Order, claim: str) -> bool:
    """Whether a payment that claims one of a shop's order's numbers is that order's payment."""
    if order.capture_id or order.total.currency != payment.total.currency:
        return False
    same_buyer = share_an_address(order, payment)
    secret = len(claim) >= TOKEN_LENGTH_MIN and claim != number_key(order.id)
    if payment.total != order.total:
        # Part of an order can be paid another way, such as by gift card.
        return same_buyer and secret and payment.total < order.total
    in_time = abs(order.paid_at - payment.paid_at) <= (SOON_AFTER if share_a_name(order, payment) else AT_CHECKOUT)
    return same_buyer or secret or (order.through_paypal and in_time)


def share_a_name(one: Order, other: Order) -> bool:
    return bool(one.name) and one.name.casefold() == other.name.casefold()


def share_an_address(one: Order, other: Order) -> bool:
    return not set(one.addresses).isdisjoint(other.addresses)
