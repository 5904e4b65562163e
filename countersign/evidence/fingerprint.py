"""Saved results carry a fingerprint of the rules, the reader and the prompt. Stale ones are not shown."""

import json
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from countersign.bundled import DATA
from countersign.domain.errors import CountersignError
from countersign.guard.rules import RULES

RESULTS = DATA / "results"
PARTS = ("rules", "reader", "prompt")

_PACKAGE = Path(__file__).parent.parent


@cache
def fingerprint() -> Mapping[str, str]:
    """One short digest for each part, so that it can be seen which has changed."""
    # The examples reach the reader only through its weights.
    learned = (DATA / "reader").glob("*/model.onnx*"), (DATA / "reader").glob("*/tokenizer.json")
    return {
        "rules": _digest([json.dumps([(rule.name, rule.effect, rule.when.tree) for rule in RULES]).encode()]),
        "reader": _of_files((_PACKAGE / "reading").rglob("*.py"), *learned, (DATA / "languages").iterdir()),
        "prompt": _of_files([_PACKAGE / "agent" / "prompt.py", _PACKAGE / "agent" / "tools.py"]),
    }


def save_results(file: Path, results: Mapping[str, Any], parts: Collection[str] = PARTS) -> None:
    """`parts` are those that bear on them. In one step, so that a run that is cut short leaves the last whole file."""
    draft, mark = file.with_name(f".{file.name}.draft"), {part: fingerprint()[part] for part in parts}
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(json.dumps({**results, "fingerprint": mark}, indent=1) + "\n", encoding="utf-8")
        draft.replace(file)
    except OSError as error:
        raise CountersignError(f"{file} cannot be written: {error.strerror}. Choose another file.") from None


def current_results(file: Path) -> dict[str, Any] | None:
    """None if there are none, or if they were measured on other rules, another reader or another prompt."""
    try:
        results = json.loads(file.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValueError):
        results = None
    if not isinstance(results, dict) or not isinstance(mark := results.get("fingerprint"), dict):
        raise CountersignError(f"{file} does not hold saved results. Move it away, or choose another file.")
    return results if mark and mark.items() <= fingerprint().items() else None


def _of_files(*groups: Iterable[Path]) -> str:
    files = (file for group in groups for file in sorted(group) if file.is_file() and file.suffix != ".md")
    return _digest(file.read_bytes() for file in files)


def _digest(parts: Iterable[bytes]) -> str:
    return sha256(b"".join(sha256(part).digest() for part in parts)).hexdigest()[:12]
