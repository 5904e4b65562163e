import gc
import sys

import click

from countersign.mcp import hook


@click.command("hook")
def hook_command() -> None:
    """A PreToolUse hook: reads the event on standard input, and exits 0 to allow the call or 2 to block it."""
    # It lives for a moment, most of it spent on imports, which leave no garbage.
    gc.disable()
    hook.check(sys.stdin.buffer)
