"""Invented shops' knowledge, and the questions that it answers or does not. docs/reader.md gives the format."""

from pathlib import Path
from typing import NamedTuple


class Asked(NamedTuple):
    subject: str
    text: str
    knowledge: list[str]
    answer: str | None


def load_questions(file: Path) -> list[Asked]:
    found, knowledge, answer = [], [], None
    for line in file.read_text("utf-8").splitlines():
        if line.startswith("#"):
            knowledge = []
        elif line.startswith("= "):
            answer = None if line.strip() == "= none" else line[2:].strip()
            knowledge += filter(None, [answer])
        elif "|" in line:
            subject, _, text = line.partition("|")
            found.append(Asked(subject.strip(), text.strip(), knowledge, answer))
    return found
