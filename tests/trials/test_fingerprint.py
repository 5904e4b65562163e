import json

import pytest

from countersign.domain.errors import CountersignError
from countersign.evidence.fingerprint import RESULTS, current_results, save_results


@pytest.mark.parametrize("part", ["rules", "reader", "prompt"])
def test_stale_results_are_not_shown(tmp_path, part):
    file = tmp_path / "results" / "stress.json"
    assert current_results(file) is None
    save_results(file, {"broken": 0})
    saved = current_results(file)
    assert saved["broken"] == 0
    saved["fingerprint"][part] = saved["fingerprint"][part][::-1]
    file.write_text(json.dumps(saved))
    assert current_results(file) is None


def test_results_outlive_a_change_to_a_part_that_does_not_bear_on_them(tmp_path):
    save_results(tmp_path / "stress.json", {"broken": 0}, ["rules"])
    assert list(current_results(tmp_path / "stress.json")["fingerprint"]) == ["rules"]


@pytest.mark.parametrize("text", ["notes", "[]", '{"name": "a shop file"}'])
def test_another_file_is_not_taken_for_results(tmp_path, text):
    (tmp_path / "other").write_text(text)
    with pytest.raises(CountersignError, match="does not hold saved results"):
        current_results(tmp_path / "other")


def test_the_results_that_ship_are_current():
    files = sorted(RESULTS.rglob("*.json"))
    stale = [file.name for file in files if current_results(file) is None]
    assert files and not stale, "Renew them as docs/evaluation.md says, or delete those that you cannot."
