"""A real PostgreSQL on a loopback port, from the Debian package, with its data in a temporary folder."""

import itertools
import os
import shutil
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from countersign.store.database import Store
from countersign.trials.loopback import free_port

# Debian keeps the server's programs off the path.
PROGRAM = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)

RAM_DISK, ROOM_NEEDED = Path("/dev/shm"), 2 * 1024**3


class Postgres:
    def __init__(self, folder, durable):
        self.port, self._folder, self._numbers = free_port(), folder, itertools.count()
        self._options = f"-h 127.0.0.1 -p {self.port} -k ''"
        if not durable:
            self._options += " -c fsync=off -c full_page_writes=off -c max_wal_size=128MB"
        # It will not run as root.
        self._user = "postgres" if os.getuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._control("initdb", "-o", "--no-sync --auth=trust --username=shop --encoding=UTF8 --locale=C.UTF-8")

    def start(self):
        self._control("start", "-o", self._options, "-l", f"{self._folder}/log")

    def stop(self):
        """As a crash would: with no checkpoint and no goodbye."""
        self._control("stop", "-m", "immediate")

    def url(self, name):
        return f"postgresql://shop@127.0.0.1:{self.port}/{name}"

    def run(self, statement, database="postgres"):
        with psycopg.connect(self.url(database), autocommit=True) as db:
            cursor = db.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, with_tables=False):
        """Its URL. Copying the tables is much quicker than making them."""
        name = f"shop{next(self._numbers)}"
        if with_tables and not self.run("SELECT 1 FROM pg_database WHERE datname = 'tables'"):
            self.run("CREATE DATABASE tables")
            with closing(Store(self.url("tables"))):
                pass
        self.run(f"CREATE DATABASE {name} TEMPLATE {'tables' if with_tables else 'template0'} STRATEGY FILE_COPY")
        return self.url(name)

    @contextmanager
    def passing_database(self):
        """One with tables, dropped afterwards: each takes 10 MB, and a run makes thousands."""
        url = self.new_database(with_tables=True)
        try:
            yield url
        finally:
            self.run(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _control(self, *arguments):
        command = [str(PROGRAM), "--silent", "-D", f"{self._folder}/data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def postgres_server(durable=False):
    in_memory = not durable and RAM_DISK.is_dir() and shutil.disk_usage(RAM_DISK).free > ROOM_NEEDED
    with TemporaryDirectory(prefix="countersign-postgres-", dir=RAM_DISK if in_memory else None) as folder:
        server = Postgres(folder, durable)
        server.start()
        try:
            yield server
        finally:
            server.stop()
