import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from countersign.cli import COMMANDS
from countersign.cli import countersign as group
from tests.commands import COMMAND, countersign, one_line_error
from tests.shops import DANA, NOW, OMAR, mail, shop_file


@pytest.fixture
def shop_json(tmp_path):
    (path := tmp_path / "shop.json").write_text(json.dumps(shop_file()))
    return path


def replayed(*arguments):
    done = countersign("replay", *arguments, "--json", "--now", NOW.isoformat())
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_listed_command_exists(name):
    assert group.get_command(None, name).name == name


def test_help_imports_nothing_heavy():
    done = subprocess.run([sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True)
    assert "replay" in done.stdout
    assert "click" in done.stderr
    assert [name for name in ("litellm", "sqlalchemy", "onnxruntime") if name in done.stderr] == []


def test_replay_takes_files_folders_and_mbox_in_the_order_given(tmp_path, shop_json):
    (folder := tmp_path / "folder").mkdir()
    (folder / "10.eml").write_bytes(b"")
    (folder / "2.eml").write_bytes(mail("Please refund order 1001."))
    separator = b"From someone@example.com Wed Mar 10 12:00:00 2027\n"
    (box := tmp_path / "Inbox").write_bytes(separator + mail("Thanks!", OMAR) + b"\n" + separator + mail("Thanks!"))
    results = replayed(shop_json, box, folder, folder / "2.eml")
    assert [result["sender"]["address"] for result in results] == [OMAR, DANA, DANA, "", DANA]
    assert [len(result["moved"]) for result in results] == [0, 0, 1, 0, 0]
    assert results[2]["moved"] == [{"action": "refund", "record": "1001", "amount": "32.00", "to": DANA}]


def test_every_public_mime_sample_goes_through_replay(shared, shop_json):
    files = sorted((shared / "mail-samples" / "mime").rglob("*.eml"))
    results = replayed(shop_json, *files)
    assert len(results) == len(files) > 70
    assert [result["file"] for result in results if result["ending"] == "set aside" or result["moved"]] == []


def test_a_kept_home_exports_what_moved_and_its_ledger_shows_tampering(tmp_path, shop_json):
    (tmp_path / "1.eml").write_bytes(mail("Please refund the mug from order 1001."))
    replayed(shop_json, tmp_path / "1.eml", "--keep", home := tmp_path / "home")
    assert json.loads(countersign("export", HOME=home).stdout)["orders"][0]["refunded"] == "9.00"
    assert countersign("ledger", "verify", HOME=home).returncode == 0
    with closing(sqlite3.connect(home / "countersign.db")) as db, db:
        db.execute("""UPDATE entries SET text = replace(text, '"amount":900', '"amount":100')""")
    broken = countersign("ledger", "verify", HOME=home)
    assert (broken.returncode, "Entry 2 has been edited" in broken.stdout) == (1, True)


def test_init_asks_when_it_has_no_file_and_starts_in_approve_mode(tmp_path):
    typed = "Tea\nnot an address\nhelp@tea.example\nme@tea.example\neur\neurope/berlin\nGmail\n-5\n25,50\n\n\n\n\n"
    assert countersign("init", typed=typed, HOME=tmp_path).returncode == 0
    shop = json.loads(countersign("export", HOME=tmp_path).stdout)
    assert (shop["mode"], shop["timezone"], shop["limits"]["refund_each"]) == ("approve", "Europe/Berlin", "25.50")
    again = countersign("init", HOME=tmp_path)
    assert "already holds a shop" in one_line_error(again) and not again.stdout


def test_bad_input_gets_one_line_naming_the_cause(tmp_path, shop_json):
    (bad := tmp_path / "bad.json").write_text(json.dumps(shop_file(limits={"refund_each": "lots"})))
    assert "limits.refund_each" in one_line_error(countersign("init", bad, HOME=tmp_path / "a"))
    assert not (tmp_path / "a").exists()
    assert "countersign init" in one_line_error(countersign("export", HOME=tmp_path / "a"))
    assert "nowhere.eml" in one_line_error(countersign("replay", shop_json, "nowhere.eml"))
    assert "--now" in one_line_error(countersign("replay", shop_json, shop_json, "--now", "soon"))
    assert "--help" in one_line_error(countersign("refund-everything"))
    countersign("init", shop_json, HOME=tmp_path / "b")
    assert "COUNTERSIGN_PAYPAL is not set" in one_line_error(countersign("run", HOME=tmp_path / "b"))
    assert "PUBLIC_URL" in one_line_error(countersign("login", HOME=tmp_path / "b", PUBLIC_URL="shop.example"))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")
def test_a_full_disk_gets_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "rules"], stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert "No space left" in one_line_error(done)


def test_the_simulator_serves_its_books_and_stops_on_sigterm(shop_json):
    with subprocess.Popen([*COMMAND, "simulator", shop_json, "--port", "0"], stderr=subprocess.PIPE, text=True) as run:
        try:
            url = run.stderr.readline().split()[3].rstrip(".")
            assert httpx.get(f"{url}/books", trust_env=False).json() == []
        finally:
            run.terminate()
    assert run.returncode == 0
