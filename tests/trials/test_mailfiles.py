import os
from pathlib import Path

from countersign.trials.mailfiles import mail_files

SEPARATOR = b"From dana@buyer.example Wed Mar 10 12:00:00 2027\n"


def contents(path):
    return [mail.read() for mail in mail_files([path])]


def test_an_mbox_makes_no_quote_of_a_line_that_starts_with_from(tmp_path):
    (box := tmp_path / "in.mbox").write_bytes(SEPARATOR + b"To: a\n\n>From the start\n>>From us\n>From: Sam\n")
    assert contents(box) == [b"To: a\n\nFrom the start\n>From us\n>From: Sam\n"]


def test_a_mail_from_a_pipe_is_read_whole():
    reading, writing = os.pipe()
    os.write(writing, b"To: a\n\nHi")
    os.close(writing)
    assert contents(Path(f"/dev/fd/{reading}")) == [b"To: a\n\nHi"]
    os.close(reading)
