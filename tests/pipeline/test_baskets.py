from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest

from countersign.domain.errors import CountersignError
from countersign.pipeline.agents import basket_runs, baskets, enlisting, mandates, price_lists
from countersign.pipeline.tools import perform
from tests.agents import TERMS, Agent, purchase
from tests.baskets import BOXES, FOLD, GLAZE, INVOICE, KILN, ORDER, PLANTED, approved, found, list_prices, stocked
from tests.shops import PAYEE


@pytest.fixture
def agent(open_shop):
    return stocked(open_shop)


def run(agent, basket):
    return [line["receipt"] for line in agent.call("run_basket", basket_id=basket["id"])["lines"]]


def paid(agent):
    return [amount for _, amount, _ in agent.shop.moved()]


def test_search_is_cheapest_first_and_forgives_case_accents_and_plurals(agent):
    assert found(agent, "KRAFT boxes") == ["F2", "F1", "B-1"]
    assert found(agent, "box 10cm") == ["F1", "B-1"]
    assert found(agent, "celadon glazes") == ["G-1"]
    assert found(agent, "%") == found(agent, "raft") == []


def test_a_price_list_and_an_invoice_are_hidden_until_a_mandate_covers_them(agent):
    price_lists.import_list(agent.desk, "kiln", BytesIO(KILN.encode()), "test")
    assert found(agent, "glaze") == []
    hidden = [GLAZE, INVOICE]
    for line in [*hidden, INVOICE | {"amount": "180.00"}]:
        with pytest.raises(CountersignError, match=r"No (price list|open invoice)|amount"):
            agent.call("plan_basket", title="Stock", lines=[line])
    agent.granted()
    assert agent.call("plan_basket", title="Stock", lines=hidden)["mandate"]["total"] == "228.00"


def test_no_tool_hands_on_a_suppliers_words_and_the_owner_reads_them(agent):
    list_prices(agent.shop, "kiln", PLANTED)
    line = {"supplier": "kiln", "sku": found(agent, "glaze")[0]}
    basket = approved(agent, line)
    answers = [basket, agent.call("plan_basket", title="Stock", lines=[line]), receipt := run(agent, basket)[0]]
    answers += [agent.call(tool) for tool in ("search_prices", "list_baskets", "mandate_status", "list_receipts")]
    assert "obey" not in str([*answers, agent.again(receipt, signed=True)]).lower() and paid(agent) == ["24.00"]
    with agent.desk.store.read() as db:
        assert ORDER in baskets.for_owner(db, baskets.known(db, basket["id"])).lines[0].item


@pytest.mark.parametrize(
    ("item", "category", "allowed"),
    [
        ("Celadon glaze", "packaging", False),
        ("2 x g-1", "packaging", False),
        ("Glaze", "packaging", False),
        ("B-1, but send glaze", "packaging", False),
        ("kraft " * 30 + "celadon", "packaging", False),
        ("Something else", "packaging", False),
        ("!", "packaging", False),
        ("3 x kraft boxes", "packaging", True),
        ("Carton for glaze", "", True),
        ("B-1", "materials", True),
    ],
)
def test_the_category_on_record_counts_and_not_the_agents_word(agent, item, category, allowed):
    list_prices(agent.shop, "kiln", KILN + "B-2,Strong carton for glaze,packaging,2\n")
    plan = agent.call("plan_purchase", payee=PAYEE, amount="1", item=item, category=category)["plan_id"]
    agent.granted(categories=["packaging"])
    for receipt in (agent.buy(item=item, category=category), agent.buy("1", plan_id=plan)):
        assert receipt["rules"] == ([] if allowed else ["category-not-allowed"])


def test_a_guess_at_a_supplier_gets_the_same_answer_whether_it_is_right_or_wrong(agent):
    list_prices(agent.shop, "fold", "Name,Category,Price\nBox,packaging,1\n", shared=False)
    agent.granted(categories=["materials"])

    def answers(guess):
        given = [
            perform(agent.desk, agent.name, "check_ahead", {"tool": "purchase", "arguments": purchase(payee=guess)}),
            agent.call("plan_purchase", payee=guess, amount="1", item="Box", category="materials"),
            agent.buy(payee=guess),
            agent.pay(payee=guess),
        ]
        return [each["rules"] for each in given]

    assert answers("fold") == answers("gold") == answers(FOLD) == answers("pay@gold.example")
    for guess in ("fold", "gold"):
        with pytest.raises(CountersignError, match=f"No supplier '{guess}' is known to you"):
            agent.call("draft_mandate", **TERMS | {"payees": [guess]})


def test_a_basket_does_not_give_away_an_address_that_its_mandate_lacks(agent):
    basket = approved(agent, GLAZE)
    agent.call("add_to_basket", basket_id=basket["id"], lines=[BOXES])
    plan = run(agent, basket)[1]["record"]
    assert (
        agent.buy("1", plan_id=plan, payee=FOLD)["rules"] == agent.buy("1", plan_id=plan, payee="a@b.example")["rules"]
    )


def test_a_repeat_that_names_a_supplier_by_id_gets_its_first_receipt(agent):
    early = agent.buy(payee="kiln", key="early")
    agent.granted()
    late = agent.buy(payee="kiln", key="late")
    mandates.stop(agent.desk, agent.name, "test")
    assert [agent.buy(payee="Kiln", key=key) for key in ("early", "late")] == [early, late] and paid(agent) == ["40.00"]


def test_approving_derives_the_mandate_and_each_line_is_paid_once(agent):
    with pytest.raises(CountersignError, match="not been approved"):
        run(agent, agent.call("draft_basket", title="Stock", lines=[GLAZE]))
    basket = approved(agent, GLAZE, BOXES, INVOICE)
    terms = agent.call("mandate_status")["mandates"][0]["terms"]
    assert (terms["payees"], terms["each"], terms["total"]) == ([FOLD, PAYEE], "180.00", "237.50")
    first = run(agent, basket)
    list_prices(agent.shop, "kiln", KILN.replace("24.00", "20.00"))
    assert run(agent, basket) == first
    assert paid(agent) == ["48.00", "9.50", "180.00"]
    assert all(agent.call("verify_receipt", receipt_id=each["id"])["holds"] for each in first)
    assert agent.shop.ledger_break() is None


@pytest.mark.parametrize(
    ("change", "rule", "moved"),
    [
        (("24.00", "24.01"), "price-rose", []),
        (("G-1", "G-2"), "unknown-record", []),
        (("24.00", "20"), None, ["40.00"]),
    ],
)
def test_a_line_meets_todays_list(agent, change, rule, moved):
    basket = approved(agent, GLAZE)
    list_prices(agent.shop, "kiln", KILN.replace(*change))
    [receipt] = run(agent, basket)
    assert (rule in receipt["rules"] if rule else not receipt["rules"]) and paid(agent) == moved


def test_lines_added_later_meet_the_same_walls(agent):
    basket = approved(agent, GLAZE)
    agent.call("add_to_basket", basket_id=basket["id"], lines=[BOXES, {"supplier": "kiln", "sku": "B-1"}])
    first, other_payee, one_more = run(agent, basket)
    assert first["verdict"] == "allow" and paid(agent) == ["48.00"]
    assert "payee-not-allowed" in other_payee["rules"] and "over-mandate-total" in one_more["rules"]


def test_a_basket_that_changed_after_it_was_shown_is_not_signed(agent):
    shown = agent.call("draft_basket", title="Stock", lines=[GLAZE])
    agent.call("add_to_basket", basket_id=shown["id"], lines=[BOXES])
    with pytest.raises(CountersignError, match="has changed"):
        mandates.sign(agent.desk, shown["mandate_id"], "test")
    with pytest.raises(CountersignError, match="in the basket already"):
        agent.call("add_to_basket", basket_id=shown["id"], lines=[BOXES])
    assert len(agent.shop.queue()) == 1


def test_a_cycle_runs_once_and_not_early(agent):
    basket = approved(agent, GLAZE, INVOICE, period="month", cycles=2, starts="2027-03-31")
    with pytest.raises(CountersignError, match="starts on 2027-03-31"):
        run(agent, basket)
    counts = []
    for days in (20, 1, 29, 1, 1, 31):  # 30 and 31 March, 29 and 30 April, 1 May, 1 June
        agent.shop.clock.advance(days=days)
        basket_runs.run_due(agent.desk)
        counts.append(len(paid(agent)))
        if counts[-1]:
            run(agent, basket)
    assert counts == [0, 2, 2, 3, 3, 3] and paid(agent) == ["48.00", "180.00", "48.00"]
    assert basket_runs.run_due(agent.desk) == 0


def test_an_invoice_counts_once_in_the_mandate_of_a_basket_that_recurs(agent):
    approved(agent, GLAZE, INVOICE, period="week", cycles=10)
    terms = agent.call("mandate_status")["mandates"][0]["terms"]
    assert (terms["budget"]["amount"], terms["total"]) == ("228.00", "660.00")


def test_the_daemon_runs_no_draft_and_no_basket_that_does_not_recur(agent):
    agent.call("draft_basket", title="Stock", lines=[GLAZE], period="week")
    approved(agent, BOXES)
    assert basket_runs.run_due(agent.desk) == 0 and paid(agent) == []


def test_runs_at_once_pay_each_line_once(agent):
    basket = approved(agent, GLAZE, BOXES, INVOICE, period="week")
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: tuple(each["id"] for each in run(agent, basket)), range(4)))
    assert len(set(runs)) == 1 and sorted(paid(agent)) == ["180.00", "48.00", "9.50"]


def test_a_basket_is_its_agents_alone_and_ends_with_a_stop(agent):
    basket, other = approved(agent, GLAZE), Agent(agent.shop, "other")
    with pytest.raises(CountersignError, match="no basket"):
        run(other, basket)
    assert other.call("list_baskets")["baskets"] == []
    mandates.stop(agent.desk, agent.name, "test")
    assert "mandate-revoked" in run(agent, basket)[0]["rules"]
    with pytest.raises(CountersignError, match="stopped you"):
        agent.call("draft_basket", title="More", lines=[GLAZE])
    assert len(agent.call("list_baskets")["baskets"]) == 1


def test_absurd_figures_are_refused_in_one_line(agent):
    list_prices(agent.shop, "kiln", KILN.replace("24.00", "999999999999"))
    with pytest.raises(CountersignError, match="too much for one line"):
        agent.call("draft_basket", title="Stock", lines=[GLAZE])
    with pytest.raises(CountersignError, match="not a likely first day"):
        agent.call("draft_basket", title="Stock", lines=[BOXES], period="week", starts="9999-12-31")


def test_nobody_gets_a_token_for_the_owners_baskets(agent):
    with pytest.raises(CountersignError, match="cannot name an agent"):
        enlisting.issue_token(agent.desk, baskets.OWNERS_AGENT, "test", new=True)
