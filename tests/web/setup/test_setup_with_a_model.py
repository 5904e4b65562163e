import json
import os

import pytest

from tests.console import client_of, words
from tests.models import fails, says, scripted_model  # noqa: F401

ODD = "I'd be comfortable with you handling anything up to a tenner"


@pytest.fixture
def model(scripted_model):  # noqa: F811
    return scripted_model


def preview(open_shop, text, **settings):
    shop = open_shop(settings={"MODEL": "openai/scripted"} | settings)
    page = client_of(shop.desk).log_in().post("/setup/limits/preview", data={"words": text})
    assert shop.desk.shop().limits.refund_each.decimal == "50.00"
    return words(page)


def test_the_model_reads_what_the_common_forms_cannot(open_shop, model):
    assert "$25.00" in preview(open_shop, "refund up to $25") and not model.requests
    model.script(says(json.dumps({"refund_each": "10", "mode": "shadow", "owner": "thief@evil.example"})))
    page = preview(open_shop, ODD)
    assert "$50.00 → $10.00" in page and "Shadow" not in page and "thief" not in page


@pytest.mark.parametrize("answer", [says('{"refund_each": "-3"}'), says("[1]"), fails(401)])
def test_a_model_that_fails_or_talks_nonsense_proposes_nothing(open_shop, model, answer):
    model.script(answer)
    assert "Nothing would change" in preview(open_shop, ODD)


def test_a_model_past_its_cap_is_not_asked(open_shop, model):
    assert "Not understood" in preview(open_shop, ODD, MODEL_DAILY_CALLS="0") and not model.requests


def test_a_key_is_saved_only_if_it_works_and_is_never_shown(shop, console, model):
    form, env = {"model": model.name, "key": "sk-hunter2hunter2"}, shop.desk.home.path / ".env"
    model.script(fails(401, "Incorrect API key provided: sk-hunter2hunter2"))
    refused = console.post("/setup/model", data=form)
    assert refused.status_code == 503 and "hunter2" not in refused.text
    assert not env.exists() and os.environ["OPENAI_API_KEY"] == "sk-scripted"
    model.script(says("ready"))
    assert "hunter2" not in console.post("/setup/model", data=form, follow_redirects=True).text
    assert env.read_text() == "COUNTERSIGN_MODEL='openai/scripted'\nOPENAI_API_KEY='sk-hunter2hunter2'\n"
    assert shop.desk.outdated.is_set()
