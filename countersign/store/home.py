"""The folder that holds a shop's database, keys and settings."""

import io
import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from platformdirs import user_data_path

from countersign.domain.errors import BadSetting, CountersignError

if TYPE_CHECKING:
    from countersign.store.database import Store

PREFIX = "COUNTERSIGN_"
KEY_BYTES = 32
SIMULATOR_FILE = "simulator.db"
# `links` signs the tokens in mail; `ledger` is the seed of the Ed25519 key that signs the ledger's heads.
KEYS = ("links", "ledger")
MOVED_TO = "moved to"
"""The mark that a SQLite file gets when its shop leaves for PostgreSQL."""


@dataclass(frozen=True)
class Home:
    path: Path
    settings: Mapping[str, str] = field(default_factory=dict, repr=False)
    """By their names without the prefix."""

    @classmethod
    def from_environment(cls) -> "Home":
        path = Path(os.environ.get(f"{PREFIX}HOME") or user_data_path("countersign", appauthor=False)).expanduser()
        try:
            saved = dotenv_values(path / ".env", encoding="utf-8-sig", interpolate=False)
        except (OSError, UnicodeError) as error:
            raise CountersignError(f"{path / '.env'} cannot be read ({error}). Save it as UTF-8 text.") from None
        for name, value in saved.items():
            # Model providers' libraries look for their keys in the environment.
            if value and not name.startswith(PREFIX):
                os.environ.setdefault(name, value)
        merged = {**saved, **{name: value for name, value in os.environ.items() if value}}
        return cls(path, {k.removeprefix(PREFIX): v.strip() for k, v in merged.items() if v and k.startswith(PREFIX)})

    def require(self, name: str, what: str) -> str:
        if name not in self.settings:
            raise CountersignError(
                f"{PREFIX}{name} is not set. Set it to {what}, in the environment or in {self.path / '.env'}."
            )
        return self.settings[name]

    def number(self, name: str, default: int, least: int = 0, most: int = 10**9) -> int:
        text = self.settings.get(name, str(default))
        if not (text.isascii() and text.isdecimal() and len(text) < 12 and least <= int(text) <= most):
            raise BadSetting(name, f"a whole number from {least} to {most:,}")
        return int(text)

    def saved_with(self, variables: Mapping[str, str | None]) -> str:
        """The text of `.env` with these set, or for None removed, and all else as the owner wrote it."""
        path = self.path / ".env"
        saved = parse_stream(io.StringIO(path.read_text("utf-8-sig") if path.exists() else ""))
        lines = ["".join(line.original.string for line in saved if line.key not in variables).rstrip()]
        for name, value in variables.items():
            if value is not None:
                escaped = value.replace("\\", "\\\\").replace("'", "\\'")
                lines.append(f"{name}='{escaped}'")
        return "\n".join(lines).lstrip() + "\n"

    def save(self, variables: Mapping[str, str | None]) -> None:
        try:
            write_secret(self.path / ".env", self.saved_with(variables))
        except OSError as error:
            raise CountersignError(
                f"{self.path / '.env'} cannot be written: {error.strerror}. Put the settings there by hand."
            ) from None

    @property
    def database_file(self) -> Path:
        return self.path / "countersign.db"

    def create(self, durable: bool = True) -> "Store":
        """Make whatever is missing, readable by this user alone."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.path / "keys").mkdir(mode=0o700, exist_ok=True)
            for name in KEYS:
                # Of two commands that make one home at once, both must end up with the first's keys.
                with suppress(FileExistsError):
                    write_secret(self.key_file(name), secrets.token_hex(KEY_BYTES) + "\n", replace=False)
            if "DATABASE_URL" not in self.settings:
                self.database_file.touch(mode=0o600)
        except OSError as error:
            raise CountersignError(f"No home can be made in {self.path}: {error.strerror}. Choose another.") from None
        return self.open(durable)

    def require_shop(self) -> None:
        if "DATABASE_URL" in self.settings or self.database_file.exists():
            return
        if self.key_file("ledger").exists():
            raise CountersignError(
                f"{self.path} has a shop's keys but no database. If the shop is on PostgreSQL, set "
                f"{PREFIX}DATABASE_URL. If not, restore a backup into a new home."
            )
        raise CountersignError(f"There is no shop in {self.path}. Run `countersign init`, or set {PREFIX}HOME.")

    def open(self, durable: bool = True) -> "Store":
        # The hook reads a home before each of an agent's tool calls, and should not wait for these.
        from sqlalchemy import URL

        from countersign.store import marks
        from countersign.store.database import Store

        self.require_shop()
        store = Store(
            self.settings.get("DATABASE_URL") or URL.create("sqlite", database=str(self.database_file)), durable
        )
        with store.read() as db:
            moved_to = marks.get(db, MOVED_TO)
        if moved_to:
            store.close()
            raise CountersignError(
                f"This shop has been moved to PostgreSQL at {moved_to}. Set {PREFIX}DATABASE_URL to that or, "
                "if the move was cut short, run `countersign move-database` again."
            )
        return store

    def key(self, name: str) -> bytes:
        try:
            key = bytes.fromhex(self.key_file(name).read_text())
        except (OSError, ValueError):
            key = b""
        if len(key) != KEY_BYTES:
            other = ", or copy another worker's home here" if "DATABASE_URL" in self.settings else ""
            raise CountersignError(f"{self.key_file(name)} is missing or damaged. Restore it from a backup{other}.")
        return key

    def key_file(self, name: str) -> Path:
        return self.path / "keys" / f"{name}.key"


def write_secret(path: Path, text: str, replace: bool = True) -> None:
    """Write a file in one step, never letting another user read it."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    with open(draft, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    try:
        (os.replace if replace else os.link)(draft, path)
    finally:
        draft.unlink(missing_ok=True)
