"""Four programs that share no evaluator give the same verdicts."""

import json
import random
from collections import Counter

import clingo
import pytest

from countersign.domain.facts import Facts
from countersign.evidence import verifier
from countersign.guard import datalog
from countersign.guard.rules import RULEBOOK
from tests.receipts import ask_refund, open_receipt, receipt_of
from tests.shops import SUPPLIER, Scripted, payout

NAMES = [rule.name for rule in RULEBOOK.rules]
RULES = json.loads(json.dumps(RULEBOOK.to_json()))["rules"]
IN_BROWSER = """async (given) => {
    const { derive } = await import("/static/verifier.js");
    const [rules, cases] = JSON.parse(given);
    return JSON.stringify(cases.map(([facts, lifted]) => derive(rules, facts, lifted)));
}"""


def random_cases(shop, count, largest):
    """Facts drawn evenly are nearly all refused, so most cases start from an allowed decision and stray from it."""
    paid = shop.decision(shop.write("Please pay invoice KW-77.", SUPPLIER, agent=Scripted(payout())))
    starts = [receipt_of(shop, each)["entries"][1]["entry"]["body"]["facts"] for each in (ask_refund(shop), paid)]
    chance = random.Random(7)
    for _ in range(count):
        facts = dict(chance.choice(starts))
        for name in chance.sample(Facts._fields, chance.choice([1, 2, 4, 8, 16, len(facts)])):
            near = chance.choice([value for value in facts.values() if type(value) is int]) + chance.randint(-1, 1)
            number = chance.choice([near, near, chance.randint(-2, 40), chance.randint(0, largest)])
            facts[name] = chance.random() < 0.5 if isinstance(facts[name], bool) else number
        yield facts, chance.sample(NAMES, chance.choice([0, 0, 5, len(NAMES)]))


def by_guard(cases):
    verdicts = [RULEBOOK.judge(Facts(**facts), lifted) for facts, lifted in cases]
    return [[verdict.ruling.value, list(verdict.rules)] for verdict in verdicts]


def by_clingo(cases):
    control = clingo.Control(["--models=0", "--warn=none"])
    control.add(datalog.program(RULEBOOK))
    control.add("\n".join(line for number, case in enumerate(cases) for line in datalog.case(number, *case)))
    control.ground()
    with control.solve(yield_=True) as models:
        [atoms] = [model.symbols(shown=True) for model in models]
    verdicts, fired = [[] for _ in cases], [[] for _ in cases]
    for atom in atoms:
        number, value = atom.arguments
        (verdicts if atom.name == "verdict" else fired)[number.number].append(str(value).strip('"'))
    return [[*said, sorted(names, key=NAMES.index)] for said, names in zip(verdicts, fired, strict=True)]


@pytest.mark.sqlite
def test_guard_verifier_browser_and_clingo_agree(open_shop, browser):
    # clingo's integers have 32 bits. The other three are also tried up to the largest amount that can be written.
    shop = open_shop()
    cases = list(random_cases(shop, 10_000, 10**9))
    large = list(random_cases(open_shop(), 1000, 10**14))
    wanted = by_guard(cases + large)
    assert min(Counter(verdict for verdict, _ in wanted)[each] for each in ("allow", "hold", "refuse")) > 1000
    assert {name for _, fired in wanted for name in fired} == set(NAMES)

    assert [list(verifier.derive(RULES, *case)) for case in cases + large] == wanted
    assert [said for at in range(0, len(cases), 250) for said in by_clingo(cases[at : at + 250])] == wanted[
        : len(cases)
    ]
    with open_receipt(browser, shop, ask_refund(shop)) as page:
        assert json.loads(page.evaluate(IN_BROWSER, json.dumps([RULES, cases + large]))) == wanted
