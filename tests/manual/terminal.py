"""A reader's terminal, in a copy of a checkout that has been built.

The pages use the default ports, so each terminal has a loopback address of its own, which it puts
in place of any other. Its PATH holds nothing that could install or change anything outside it.
"""

import os
import re
import secrets
import shlex
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from pages import BUILD, ROOT

# Only ends a test that hangs, so it leaves room for a very busy machine.
PATIENCE_S = 180

SOURCES = ["client", "docker", "server", "shared", "tests/golden"]
TOOLS = "as base64 bash cat cc cp dirname env grep head ld ls mkdir sed sleep touch"

# Each of these prints nothing until it is listening, and then stays.
SERVER = r"(?:\bchicane-server|^\./run(?= -|$))(?!.* --(?:check|help|version))"
GATEWAY = r"\bchicane scr"


@dataclass
class Job:
    command: str
    process: subprocess.Popen[bytes]
    stdout: Path
    stderr: Path

    def await_output(self) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while self.stdout.stat().st_size == 0:
            assert self.process.poll() is None, self.report()
            assert time.monotonic() < deadline, self.report()
            time.sleep(0.01)

    def finish(self) -> None:
        assert self.process.wait(PATIENCE_S) == 0, self.report()

    def report(self) -> str:
        return f"$ {self.command}\n{self.stdout.read_text()}{self.stderr.read_text()}"


class Terminal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.checkout = folder / "chicane"
        self.address = ".".join(["127", *(str(1 + secrets.randbelow(254)) for _ in range(3))])
        self.jobs: list[Job] = []
        self.listeners: dict[str, Job] = {}
        self._copy_checkout()
        self.environment = {
            "HOME": str(folder),
            "PWD": str(self.checkout),
            "PATH": f"{self._gather_tools()}:{self.checkout}/build/bin",
            "CHICANE_LIBRARY": str(BUILD / "lib/libchicane.so"),
            "PYTHONPATH": str(self.checkout / "client/python"),
        }

    def save(self, name: str, text: str) -> None:
        (self.checkout / name).write_text(self._localised(text), encoding="utf-8")

    def enter(self, command: str) -> None:
        """Runs a command to its end, or leaves it running if it listens."""
        command = self._localised(command)
        listener = next((kind for kind in (SERVER, GATEWAY) if re.search(kind, command)), None)
        if listener:
            self._listen(listener, command.removesuffix("&").rstrip())
        elif command == "kill $!; wait":
            self.interrupt(SERVER)
        elif command == "wait":
            while self.listeners:
                self.listeners.popitem()[1].finish()
        else:
            kept = self.folder / "environment"
            self._start(
                f"{command}\nstatus=$?; env -0 > {shlex.quote(str(kept))}; exit $status"
            ).finish()
            variables = [variable.partition("=") for variable in kept.read_text().split("\0")[:-1]]
            self.environment = {name: value for name, _, value in variables}

    def interrupt(self, *listeners: str) -> None:
        """Presses Ctrl-C."""
        for listener in listeners:
            if job := self.listeners.pop(listener, None):
                job.process.send_signal(signal.SIGINT)
                job.finish()

    def lines_not_printed(self, text: str) -> list[str]:
        """The lines that no command has printed so far. An ellipsis stands for any text."""
        printed = "".join(job.stdout.read_text(encoding="utf-8") for job in self.jobs)

        def is_printed(line: str) -> bool:
            pattern = ".*".join(map(re.escape, self._localised(line).split("…")))
            return re.search(f"^{pattern}$", printed, re.MULTILINE) is not None

        return [line for line in text.splitlines() if not is_printed(line)]

    def return_to_checkout(self) -> None:
        self.environment["PWD"] = str(self.checkout)

    def close(self) -> None:
        for job in self.jobs:
            if job.process.poll() is None:
                os.killpg(job.process.pid, signal.SIGKILL)
                job.process.wait()

    def _localised(self, text: str) -> str:
        return re.sub(r"\b(127\.0\.0\.1|0\.0\.0\.0|localhost)\b", self.address, text)

    def _listen(self, listener: str, command: str) -> None:
        self.interrupt(listener)
        if "--listen" not in command:
            command = re.sub(listener, rf"\g<0> --listen {self.address}", command)
        self.listeners[listener] = self._start(f"exec env {command}")
        self.listeners[listener].await_output()

    def _start(self, command: str) -> Job:
        stdout, stderr = (self.folder / f"{len(self.jobs)}.{name}" for name in ("out", "err"))
        with stdout.open("w") as out, stderr.open("w") as err:
            process = subprocess.Popen(
                ["bash", "-o", "pipefail", "-c", command],
                cwd=self.environment["PWD"],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                start_new_session=True,
            )
        self.jobs.append(Job(command, process, stdout, stderr))
        return self.jobs[-1]

    def _copy_checkout(self) -> None:
        left_out = shutil.ignore_patterns("node_modules", "__pycache__", "*.[ch]pp", "*.ts")
        for name in SOURCES:
            shutil.copytree(ROOT / name, self.checkout / name, ignore=left_out)
        shutil.copy(ROOT / "run", self.checkout)
        (self.checkout / "build").mkdir()
        for name in ("bin", "lib", "build.ninja"):
            (self.checkout / "build" / name).symlink_to(BUILD / name)

    def _gather_tools(self) -> Path:
        tools = self.folder / "tools"
        tools.mkdir()
        for name in TOOLS.split():
            (tools / name).symlink_to(shutil.which(name) or f"/usr/bin/{name}")
        # The programs are built already, so that is all that `./run` may ask of CMake.
        scripts = {
            "cmake": 'test "$1" = --build',
            "python": f'exec {shlex.quote(sys.executable)} "$@"',
        }
        for name, line in scripts.items():
            (tools / name).write_text(f"#!/bin/sh\n{line}\n")
            (tools / name).chmod(0o755)
        return tools
