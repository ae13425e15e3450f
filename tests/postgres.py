"""A scratch PostgreSQL server on loopback, for tests and benchmarks."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests import extras
from tests.databases import run_sql

PASSWORD = "scratch-password"
POOLER = Path("/usr/sbin/pgbouncer")
MISSING = "PostgreSQL's server programs are not installed (Debian: apt-get install postgresql)"


def programs():
    """The folder that holds initdb, or None. Debian keeps it off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = extras.find_program("initdb") or (debian[-1] if debian else None)
    return Path(found).resolve().parent if found else None


@contextmanager
def scratch_postgres(*, durable=True):
    """A running server, which is deleted afterwards. A durable one has the default settings."""
    if programs() is None:
        raise SystemExit(MISSING)
    with tempfile.TemporaryDirectory(prefix="freecell-postgres-") as folder:
        server = PostgresServer(Path(folder), durable)
        try:
            server.start()
            yield server
        finally:
            server.crash()


class PostgresServer:
    def __init__(self, folder, durable):
        self.folder = folder
        self._numbers = itertools.count()
        self._process = None
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(folder, self._user)
            shutil.chown(folder / "password", self._user)
        # Checking a SCRAM password costs each connection several milliseconds.
        access = "scram-sha-256" if durable else "trust"
        options = f"-D data -U freecell -A {access} --pwfile=password -E UTF8 --no-locale --no-sync"
        if self._run("initdb", *options.split()).wait():
            raise RuntimeError(self.log())
        settings = [f"port = {self.port}", "listen_addresses = '127.0.0.1'"]
        settings += ["unix_socket_directories = ''"]
        if not durable:
            settings += ["fsync = off", "autovacuum = off", "shared_buffers = 32MB", "jit = off"]
        with (folder / "data/postgresql.conf").open("a") as file:
            file.write("\n".join(settings) + "\n")
        rules = folder / "data/pg_hba.conf"
        rules.write_text("host all guarded 127.0.0.1/32 scram-sha-256\n" + rules.read_text())

    def url(self, query="", *, port=None):
        return f"postgresql://freecell:{PASSWORD}@127.0.0.1:{port or self.port}/postgres?{query}"

    def fresh_url(self):
        """The address of a new, empty schema."""
        schema = f"saves{next(self._numbers)}"
        self.sql(f"CREATE SCHEMA {schema}")
        return self.url(f"options=-csearch_path%3D{schema}")

    def sql(self, script):
        run_sql(self.url(), script)

    def start(self):
        self._process = self._run("postgres", "-D", "data")
        status = self.folder / "data/postmaster.pid"
        while self._process.poll() is None:
            with suppress(FileNotFoundError):
                lines = status.read_text().split()
                if lines[:1] == [str(self._process.pid)] and lines[-1] == "ready":
                    return
            time.sleep(0.01)
        raise RuntimeError(self.log())

    def stop(self):
        """As a restart by the host does: sessions are told, and ended."""
        self._end(signal.SIGINT)

    def crash(self):
        """Nothing more is written, and the next start recovers from the log."""
        self._end(signal.SIGQUIT)

    @contextmanager
    def frozen(self):
        """Connections stay open, and nothing is answered."""
        main = psutil.Process(self._process.pid)
        main.suspend()
        processes = [main, *main.children()]
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    @contextmanager
    def pooler(self):
        """PgBouncer's port. Behind it, `postgres` is this server, and `down` is none."""
        extras.require(POOLER.exists(), "PgBouncer is not installed")
        with (
            socket.create_server(("127.0.0.1", 0)) as one,
            socket.create_server(("127.0.0.1", 0)) as other,
        ):
            port, unused = one.getsockname()[1], other.getsockname()[1]
        (self.folder / "users").write_text(f'"freecell" "{PASSWORD}"\n')
        (self.folder / "pooler.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={self.port}\n"
            f"down = host=127.0.0.1 port={unused}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\npool_mode = transaction\n"
        )
        with self._run(POOLER, "pooler.ini") as process:
            try:
                while process.poll() is None and f"listening on 127.0.0.1:{port}" not in self.log():
                    time.sleep(0.01)
                yield port
            finally:
                process.kill()

    def log(self):
        return (self.folder / "log").read_text()

    def _end(self, how):
        if self._process:
            self._process.send_signal(how)
            self._process.wait()

    def _run(self, program, *arguments):
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                [programs() / program, *arguments],
                cwd=self.folder,
                user=self._user,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
