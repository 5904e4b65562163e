"""How to start one of our modules in a process of its own, which finds its code and is given no setting or secret."""

import os
import sys

_INHERITED = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "SYSTEMROOT")


def command(module: str) -> list[str]:
    return [sys.executable, "-P", "-m", module]


def environment() -> dict[str, str]:
    return {name: os.environ[name] for name in _INHERITED if name in os.environ}
