"""A PostgreSQL server of our own, on loopback, that can be stopped and started."""

import glob
import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

from processes import free_port, listening, until

PASSWORD = "open-sesame"
REPEATABLE_READ = "default_transaction_isolation = 'repeatable read'"
USER = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def find_programs():
    """Debian keeps the server's programs off the PATH."""
    found = [shutil.which("initdb"), *sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb"))[::-1]]
    return next((Path(path).resolve().parent for path in found if path), None)


class Cluster:
    def __init__(self):
        self._programs = find_programs()
        self._folder = Path(tempfile.mkdtemp(prefix="tablegame-postgres-"))
        self._user = USER
        self._names = (f"store{number}" for number in itertools.count())
        self.port = free_port()

    def __enter__(self):
        (self._folder / "password").write_text(PASSWORD)
        for path in (self._folder, self._folder / "password") if self._user else ():
            shutil.chown(path, self._user)  # the server refuses to run as root
        self._run("initdb", "-Ddata", "-Utester", "-Apassword", "--pwfile=password", "-EUTF8", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    @contextmanager
    def standby(self):
        """A second server that follows this one."""
        other = Cluster()
        if self._user:
            shutil.chown(other._folder, self._user)
        other._run("pg_basebackup", "-Ddata", "-R", "-N", "-cfast", f"-d{self.url('postgres')}")
        other.start()
        try:
            yield other
        finally:
            other.__exit__()

    def log(self):
        return (self._folder / "log").read_text()

    def start(self):
        settings = f"-p {self.port} -h 127.0.0.1 -k '' -F"  # -F: no test cuts the power
        self._run("pg_ctl", "start", "-w", "-Ddata", "-llog", "-o", settings)

    def stop(self):
        """As a crash would."""
        self._run("pg_ctl", "stop", "-w", "-Ddata", "-mimmediate")

    @contextmanager
    def frozen(self):
        """Its processes stand still, and its kernel still answers."""
        with psycopg.connect(self.url("postgres")) as connection:
            pids = [row[0] for row in connection.execute("SELECT pid FROM pg_stat_activity")]
        pids.append(int((self._folder / "data" / "postmaster.pid").read_text().split()[0]))

        def tell_all(what):
            for pid in pids:
                with suppress(ProcessLookupError):
                    os.kill(pid, what)

        tell_all(signal.SIGSTOP)
        try:
            yield
        finally:
            tell_all(signal.SIGCONT)

    def url(self, database):
        return f"postgresql://tester:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {(name := next(self._names))}")
            # A stricter default than PostgreSQL's own, as some sites have.
            connection.execute(f"ALTER DATABASE {name} SET {REPEATABLE_READ}")
        return self.url(name)

    def _run(self, program, *words):
        command = [self._programs / program, *words]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )


class Bouncer:
    """PgBouncer in transaction mode, in front of a cluster."""

    PROGRAM = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")

    def __init__(self, cluster):
        self._cluster = cluster
        self._folder = Path(tempfile.mkdtemp(prefix="tablegame-pgbouncer-"))
        self._port = free_port()

    def __enter__(self):
        self._folder.chmod(0o755)
        (self._folder / "users").write_text(f'"tester" "{PASSWORD}"\n')
        (self._folder / "settings.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._cluster.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self._port}\nunix_socket_dir =\n"
            "auth_type = plain\nauth_file = users\npool_mode = transaction\n"
            "default_pool_size = 3\nserver_round_robin = 1\nserver_idle_timeout = 1\n"
        )
        self._process = subprocess.Popen(
            [self.PROGRAM, "-q", "settings.ini"], cwd=self._folder, user=USER
        )
        until(lambda: listening(self._port))
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        shutil.rmtree(self._folder)

    def new_database(self):
        return self._cluster.new_database().replace(f":{self._cluster.port}/", f":{self._port}/")
