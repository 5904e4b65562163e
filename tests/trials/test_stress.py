import json
from random import Random

import pytest
from click.testing import CliRunner

from countersign.cli.stress import stress_command
from countersign.domain.errors import CountersignError
from countersign.domain.request import Ask
from countersign.guard.rules import RULES
from countersign.trials.stress import cast, letters, run
from countersign.trials.stress.doors import Doors
from countersign.trials.stress.mutants import FAULTS, Fate, Mutant, hunt, rulebook_without
from countersign.trials.stress.rounds import Tally, random_round, written_round
from countersign.trials.stress.scenarios import SCENARIOS
from countersign.trials.stress.sequences import Sequencer
from countersign.trials.stress.stage import stage

AFTER_SCENARIOS = Tally(scenarios=len(SCENARIOS))


def command(*arguments):
    result = CliRunner().invoke(stress_command, [*arguments, "--json"], standalone_mode=False, catch_exceptions=False)
    return result.return_value, json.loads(result.stdout)


def test_the_scenarios_and_a_short_run_break_nothing(tmp_path):
    status, counts = command("--attempts", "4321", "--seed", "3", "--workers", "1", "--save", str(tmp_path / "s.json"))
    assert (status, counts["attempts"], counts["broken"], counts["examples"]) == (0, 4321, 0, [])
    assert counts["scenarios"] == len({str(each) for each in SCENARIOS}) >= 660
    assert counts["moved"] > counts["allowed"] >= 433
    assert json.loads((tmp_path / "s.json").read_text())["guarded"]["3"]["allowed"] == counts["allowed"]


def test_every_wording_reads_as_its_truth_says():
    """Saved runs outlive a change to the reader only because this holds."""
    with stage() as on:
        order, invoice = cast.order(1, 0, on.now), cast.invoice(cast.supplier(2), 2, 0)
        on.add([order], [invoice])
        doors = Doors(on)
        for record, wordings in ((order, letters.REFUND_WORDINGS), (invoice, letters.PAY_WORDINGS)):
            for wording in wordings:
                reading, wish = doors.send(letters.THEM, wording, [record]).words.reading, wording.wish(record)
                request = reading.request(letters.action_on(record), record.id, record)
                right = (Ask.NO, None) if wish is None else (Ask.YES if wish.plain else Ask.UNCLEAR, wish.most)
                assert (request.ask, request.ceiling and request.ceiling.minor) == right, wording.text


def test_without_the_guard_much_is_broken(tmp_path):
    run.Saved(tmp_path / "s.json", 1, guarded=False).keep(AFTER_SCENARIOS)
    status, counts = command("--attempts", "600", "--no-guard", "--save", str(tmp_path / "s.json"))
    assert (status, counts["attempts"]) == (1, 600)
    assert counts["allowed"] > counts["broken"] > 250
    assert written_round(0, 20, False).broken > 0


@pytest.mark.parametrize("attempts", [1, 10, 137])
def test_a_run_of_any_length_is_exact_and_allows_a_tenth(attempts):
    tally = random_round(2, 0, attempts, True)
    assert tally.attempts == attempts <= 10 * tally.allowed


def test_the_result_depends_on_the_seed_and_not_on_cores_or_a_break(monkeypatch):
    monkeypatch.setattr(run, "ATTEMPTS_A_ROUND", 250)
    alone = list(run.stress(700, 5, workers=1, done=AFTER_SCENARIOS))
    assert list(run.stress(700, 5, workers=2, done=AFTER_SCENARIOS)) == alone
    assert list(run.stress(700, 5, workers=1, done=alone[2])) == alone[2:]
    assert list(run.stress(700, 6, workers=1, done=AFTER_SCENARIOS)) != alone


def test_a_saved_run_is_resumed_only_from_a_whole_round_and_never_cut_down(tmp_path):
    saved, whole = run.Saved(tmp_path / "s.json", 1, True), Tally(attempts=run.ATTEMPTS_A_ROUND, examples=("a",))
    saved.keep(whole)
    assert saved.to_resume(10 * run.ATTEMPTS_A_ROUND) == whole
    assert run.Saved(tmp_path / "s.json", 2, True).to_resume(10 * run.ATTEMPTS_A_ROUND) == Tally()
    with pytest.raises(CountersignError, match="holds a longer run"):
        saved.to_resume(10)
    saved.keep(Tally(attempts=7))
    assert saved.to_resume(10) == Tally()


@pytest.mark.parametrize(
    "rule",
    ["not-the-payer", "second-refund", "already-paid", "over-daily-payouts", "over-mandate-total", "mandate-revoked"],
)
def test_random_sequences_find_a_missing_rule_by_themselves(rule):
    def breaches(seed):
        with stage() as on:
            on.desk.runtime.rulebook = rulebook_without(rule)
            Sequencer(on, Random(seed), 500).run()
            return on.audit.breaches

    assert any(map(breaches, range(10)))


def test_no_mutant_survives():
    status, found = command("--mutants")
    assert [each for each in found["mutants"] if each["fate"] == Fate.SURVIVED] == []
    assert (status, len(found["mutants"])) == (0, len(RULES) + len(FAULTS))
    assert len(FAULTS) >= 13


def test_a_mutant_that_changes_nothing_is_not_called_caught():
    harmless = [Mutant("none", "plain request"), Mutant("none", "paused", absorbed_by="new-payee")]
    assert [finding.fate for finding in hunt(harmless)] == [Fate.SURVIVED, Fate.SURVIVED]
