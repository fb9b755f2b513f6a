"""The real programs."""

import ctypes
import ctypes.util
import hashlib
import json
import os
import shlex
import signal
import subprocess
import tempfile
import threading
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("CHICANE_BUILD", ROOT / "build"))

# Only ends a test that hangs, so it leaves room for a very busy machine.
PATIENCE_S = float(os.environ.get("CHICANE_PATIENCE_S", 180))

Found = TypeVar("Found")


def words_of(command: str) -> list[str]:
    program, *words = shlex.split(command)
    return [str(BUILD / "bin" / program), *words]


def run(command: str, status: int = 0) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        words_of(command), capture_output=True, encoding="utf-8", timeout=PATIENCE_S
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def ask(command: str, status: int = 0) -> list[dict[str, Any]]:
    return [json.loads(line) for line in run(f"{command} --json", status).stdout.splitlines()]


def columns(rows: list[dict[str, Any]], *keys: str) -> list[tuple[Any, ...]]:
    return [tuple(row[key] for key in keys) for row in rows]


def wait_for(find: Callable[[], Found | None]) -> Found:
    deadline = time.monotonic() + PATIENCE_S
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return found


@contextmanager
def running(command: str) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(words_of(command), stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def member_token(challenge: str, password: str) -> str:
    """As docs/privacy.md lays it out."""
    secret = hashlib.blake2b(password.encode(), digest_size=32).digest()
    seed = hashlib.blake2b(b"chicane member key 1\0", key=secret, digest_size=32).digest()
    sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
    key, pair, signature = (ctypes.create_string_buffer(size) for size in (32, 64, 64))
    sodium.crypto_sign_seed_keypair(key, pair, seed)
    text = b"chicane member 1\0" + challenge.encode()
    sodium.crypto_sign_detached(signature, None, text, ctypes.c_ulonglong(len(text)), pair)
    return f"{challenge}.{key.raw.hex()}.{signature.raw.hex()}"


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Message
    body: bytes


class Server:
    def __init__(self, process: subprocess.Popen[str], log: Path) -> None:
        assert process.stdout
        self.process, self._log = process, log
        listening = json.loads(process.stdout.readline() or "null")
        assert listening, self.log
        self.url: str = listening["url"]
        self.key: str = listening["key"]
        self.address = f"127.0.0.1:{listening['port']}"
        self.results: list[dict[str, Any]] = []
        events = map(json.loads, process.stdout)
        self._reader = threading.Thread(target=lambda: self.results.extend(events))
        self._reader.start()

    @property
    def log(self) -> str:
        return self._log.read_text(encoding="utf-8")

    def fetch(self, path: str, password: str = "", token: str = "") -> Answer:
        if password:
            token = member_token(self.get("server").get("challenge", ""), password)
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        request = urllib.request.Request(self.url + path, headers=headers)
        try:
            response = direct.open(request, timeout=PATIENCE_S)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return Answer(response.status, response.headers, response.read())

    def get(self, route: str, password: str = "") -> Any:  # noqa: ANN401
        answer = self.fetch(f"api/v1/{route}", password)
        assert answer.status == 200, answer.body
        return json.loads(answer.body)

    def metric(self, name: str, token: str = "") -> float | None:
        lines = self.fetch("metrics", token=token).body.decode().splitlines()
        values = dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return float(values[f"chicane_{name}"]) if f"chicane_{name}" in values else None

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        self.process.send_signal(how)
        self._reader.join(PATIENCE_S)
        return self.process.wait(PATIENCE_S)


@contextmanager
def hosting(config: str, flags: str = "") -> Iterator[Server]:
    """Kills the server at the end, unless the test has stopped it."""
    command = words_of(f"chicane-server --config {config} --json {flags}")
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, encoding="utf-8") as process,
    ):
        try:
            server = Server(process, Path(log.name))
            try:
                yield server
            finally:
                print(server.log)
                server.stop(signal.SIGKILL)
        finally:
            process.kill()
