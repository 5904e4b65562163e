"""A mail in a shop with years of history, beside the same mail in a new one."""

from countersign.domain.clock import system_clock
from countersign.reading.reader import warm
from countersign.trials.bench.figures import Figure, side_by_side
from countersign.trials.bench.ledger import LARGE, SMALL, lengthen
from countersign.trials.bench.mail import MAILS, REFUND, busy_shop, check_refunds, handle, mail_from
from countersign.trials.throwaway import throwaway

ORDERS = 100_000


def measure(entries: int = LARGE, orders: int = ORDERS, mails: int = MAILS) -> list[Figure]:
    now = system_clock()
    few, many = busy_shop(SMALL, now), busy_shop(orders, now)
    warm()
    with throwaway(few, durable=True) as new, throwaway(many, durable=True) as old:
        lengthen(new.desk, SMALL)
        lengthen(old.desk, entries)
        # Each shop gets mail of its own, from all over its orders, so that no cache of sentences or pages helps.
        step = (orders - SMALL) // mails
        pairs = [(mail_from(SMALL + n * step, REFUND, many, now), mail_from(n, REFUND, few, now)) for n in range(mails)]
        slow, quick = side_by_side(pairs, lambda two: handle(old.desk, two[0]), lambda two: handle(new.desk, two[1]))
        for shop in (new, old):
            check_refunds(shop, mails)
    name = f"A refund mail at {entries:,} entries and {orders:,} orders"
    return [Figure(name, slow * 1e3, "ms", f"at {SMALL:,} of each", quick * 1e3, target=1.2)]
