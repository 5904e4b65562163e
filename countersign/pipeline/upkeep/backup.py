"""A backup is a zip file of a home, whose database is SQLite whatever the shop runs on."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic import AwareDatetime, BaseModel

from countersign.domain.errors import CountersignError
from countersign.ledger import chain, keys
from countersign.ledger.verify import Break, first_break
from countersign.shop import policy
from countersign.store.copying import snapshot, snapshot_sqlite, sqlite_store
from countersign.store.database import Store
from countersign.store.home import PREFIX, SIMULATOR_FILE, Home

MANIFEST = "backup.json"
# A restored shop must never open the database of the shop that it replaces.
_OF_THE_PLACE = ("HOME", "DATABASE_URL")


class Manifest(BaseModel):
    taken_at: AwareDatetime
    entries: int


def back_up(home: Home, store: Store, file: Path, now: datetime) -> tuple[Manifest, Break | None]:
    """A broken ledger is backed up all the same, and returned."""
    if file.exists():
        raise CountersignError(f"{file} exists, and a backup replaces nothing. Choose another name.")
    try:
        with TemporaryDirectory(prefix=".countersign-", dir=file.parent) as name:
            copy, draft = Home(Path(name)), Path(name) / "backup"
            snapshot(store, copy.database_file)
            manifest, broken = _examine(home, copy, now)
            if (home.path / SIMULATOR_FILE).exists():
                snapshot_sqlite(home.path / SIMULATOR_FILE, copy.path / SIMULATOR_FILE)
            _pack(home, sorted(copy.path.glob("*.db")), manifest, draft)
            draft.replace(file)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise CountersignError(f"{file} cannot be written: {cause}. Choose a folder with room.") from None
    return manifest, broken


def _examine(home: Home, copy: Home, now: datetime) -> tuple[Manifest, Break | None]:
    with closing(sqlite_store(copy.database_file, durable=False)) as store, store.read() as db:
        policy.load(db)
        broken = first_break(db)
        if not broken:
            keys.signer(home, db)
        home.key("links")
        return Manifest(taken_at=now, entries=chain.size(db)), broken


def _pack(home: Home, databases: list[Path], manifest: Manifest, draft: Path) -> None:
    settings: dict[str, str | None] = {PREFIX + name: value for name, value in home.settings.items()}
    settings |= {PREFIX + name: None for name in _OF_THE_PLACE}
    # The restored home may be somewhere else.
    named = dict(_named_files(home))
    settings |= {PREFIX + name: path.as_posix() for name, path in named.items()}
    key_files = (path.relative_to(home.path) for path in (home.path / "keys").glob("[!.]*") if path.is_file())
    draft.touch(mode=0o600)
    with draft.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr(MANIFEST, manifest.model_dump_json())
            archive.writestr(".env", home.saved_with(settings))
            for path in databases:
                archive.write(path, path.name)
            for name in sorted({*key_files, *named.values()}):
                archive.write(home.path / name, name)
        file.flush()
        os.fsync(file.fileno())


def _named_files(home: Home) -> Iterator[tuple[str, Path]]:
    """The settings that name a file in the home, each with its path from there."""
    folder = home.path.absolute()
    for setting in ("DKIM_KEY", "LISTEN_CERTIFICATE", "TIMESTAMP_CA"):
        path = folder / Path(home.settings.get(setting, "")).expanduser()
        if path.is_file() and path.is_relative_to(folder) and ".." not in path.relative_to(folder).parts:
            yield setting, path.relative_to(folder)
