"""The real command, in a process of its own."""

import os
import sys

from countersign.store.home import PREFIX

COMMAND = (sys.executable, "-m", "countersign")


def environment(**settings: object) -> dict[str, str]:
    """This process's, with no Countersign setting but these."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(PREFIX)}
    return inherited | {f"{PREFIX}{name}": str(value) for name, value in settings.items()}
