"""A real PostgreSQL of the tests' own. It listens only on a socket in its own folder."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from programs import PATIENCE_S, wait_for

NOBODY = 65534


def command(program: str, *words: str) -> list[str]:
    """PostgreSQL refuses to run as root, and must not outlive a test that crashes."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    path = shutil.which(program, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    assert path, "PostgreSQL is not installed; ./run test installs it"
    user = [f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"] if os.geteuid() == 0 else []
    return ["setpriv", "--pdeathsig=QUIT", *user, path, *words]


class Postgres:
    def __init__(self, folder: str) -> None:
        self._folder, self._databases = folder, 0
        self._server: subprocess.Popen[bytes] | None = None
        if os.geteuid() == 0:
            os.chown(folder, NOBODY, NOBODY)
        settings = ["--auth=trust", "--username=chicane", "--locale=C", "--encoding=UTF8"]
        self._run("initdb", "--no-sync", *settings, f"{folder}/data").check_returncode()

    def _run(self, *words: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command(*words), input=stdin, capture_output=True, encoding="utf-8", cwd=self._folder
        )

    def url_of(self, database: str) -> str:
        return f"postgresql://chicane@/{database}?host={self._folder}&port=5432"

    def query(self, url: str, sql: str) -> list[list[str]]:
        done = self._run("psql", "--no-psqlrc", "-qAtF\t", f"--command={sql}", url)
        assert done.returncode == 0, done.stderr
        return [line.split("\t") for line in done.stdout.splitlines()]

    def restore(self, url: str, dump: Path) -> None:
        sql = dump.read_text(encoding="utf-8")
        done = self._run("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", url, stdin=sql)
        assert done.returncode == 0, done.stderr

    def create_database(self) -> str:
        self._databases += 1
        self.query(self.url_of("postgres"), f"CREATE DATABASE fleet{self._databases}")
        return self.url_of(f"fleet{self._databases}")

    def start(self) -> None:
        if self._server is None:
            place = ["-D", f"{self._folder}/data", "-k", self._folder, "-p", "5432"]
            # No test cuts the power, so what is written need not reach the disk.
            words = command("postgres", *place, "--listen_addresses=", "--fsync=off")
            self._server = subprocess.Popen(words, stderr=subprocess.DEVNULL, cwd=self._folder)
            wait_for(lambda: self._run("pg_isready", "-d", self.url_of("postgres")).returncode == 0)

    def crash(self) -> None:
        if self._server is not None:
            self._server.send_signal(signal.SIGQUIT)
            self._server.wait(PATIENCE_S)
            self._server = None


@contextmanager
def running_postgres() -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory() as folder:
        postgres = Postgres(folder)
        try:
            postgres.start()
            yield postgres
        finally:
            postgres.crash()
