"""A stand-in for the Agones sidecar of one game server, and for the controller behind it."""

import copy
import json
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from programs import PATIENCE_S

Json = dict[str, Any]

LAST_ALLOCATED = "agones.dev/last-allocated"
FINAL_STATES = ("Shutdown", "Unhealthy")
# The gRPC code that the gateway turns into each HTTP status.
GRPC_CODES = {400: 3, 404: 5, 500: 2, 503: 14}


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    body: Json | None
    status: int
    answer: Json


class RefusedError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Sidecar:
    """A call is answered at once, and takes effect after `delay_s`.

    As in Agones, the wanted state is one slot that the latest call overwrites, and it is applied
    whatever has happened since. So a late `/ready` undoes an allocation. A counter's changes are
    summed and added to what it then is.
    """

    def __init__(
        self,
        name: str = "chicane-1",
        *,
        ports: dict[str, int] | None = None,
        address: str = "127.0.0.1",
        pod_address: str = "127.0.0.1",
        rooms: int | None = 4,
        delay_s: float = 0.05,
        health_period_s: int = 5,
        failure_threshold: int = 1000,
    ) -> None:
        """`rooms` is the counter's capacity, or None for a Fleet that declares none."""
        self.name, self.address, self.pod_address = name, address, pod_address
        self.ports = {"game": 7001, "http": 8240} if ports is None else ports
        self.delay_s = delay_s
        self.health_period_s, self.failure_threshold = health_period_s, failure_threshold
        self.states = ["Scheduled"]
        self.labels = {"agones.dev/fleet": "chicane"}
        self.annotations: dict[str, str] = {}
        self.counters = {} if rooms is None else {"rooms": {"count": 0, "capacity": rooms}}
        self.calls: list[Call] = []
        #: Called when the Pod is deleted. Give it the server's `process.terminate`.
        self.terminate: Callable[[], object] = lambda: None
        #: Hold it to look at the server and allocate it in one step.
        self.lock = threading.Condition()
        self._history: list[Json] = []
        self._wanted_state: tuple[float, str] | None = None
        self._diffs: dict[str, tuple[float, int]] = {}
        self._capacities: dict[str, int] = {}
        self._failures: dict[str, list[int]] = {}
        self._last_health: float | None = None
        self._watch_epoch = 0
        self._is_held = self._is_closed = False
        self._publish()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self), bind_and_activate=False)
        self._http.server_bind()
        self.port: int = self._http.server_address[1]
        self._threads = [threading.Thread(target=self._control)]
        self._threads[0].start()

    @property
    def environment(self) -> dict[str, str]:
        return {"AGONES_SDK_HTTP_PORT": str(self.port)}

    @property
    def state(self) -> str:
        return self.states[-1]

    @property
    def rooms(self) -> int:
        return self.counters["rooms"]["count"]

    def start(self) -> None:
        """Until then, its port refuses connections."""
        self._http.server_activate()
        self._threads.append(threading.Thread(target=self._http.serve_forever, args=[0.02]))
        self._threads[-1].start()

    def close(self) -> None:
        with self.lock:
            self._is_closed = True
            self.lock.notify_all()
        if len(self._threads) > 1:
            self._http.shutdown()
        self._http.server_close()
        for thread in self._threads:
            thread.join()

    def allocate(
        self,
        rooms: int = 1,
        labels: dict[str, str] | None = None,
        annotations: dict[str, str] | None = None,
    ) -> Json:
        """What the allocator does, in one write. Gives the game server as it then is."""
        with self.lock:
            assert self.state in ("Ready", "Allocated"), self.state
            if "rooms" in self.counters:
                self._add("rooms", rooms)
            self.labels |= labels or {}
            self.annotations |= annotations or {}
            self._enter("Allocated")
            return self.game_server()

    def label(self, key: str, value: str) -> None:
        """As `allocationOverflow` does."""
        with self.lock:
            self.labels[key] = value
            self._publish()

    def fail(self, path: str, times: int = 1, status: int = 503) -> None:
        """The next calls of `path` get an error. With 0 times, they succeed again."""
        with self.lock:
            self._failures[path] = [status] * times

    def break_watches(self) -> None:
        with self.lock:
            self._watch_epoch += 1
            self.lock.notify_all()

    @contextmanager
    def holding_changes(self) -> Iterator[None]:
        """Calls are answered, but take effect only afterwards."""
        self._is_held = True
        try:
            yield
        finally:
            self._is_held = False

    def count(self, path: str) -> int:
        """The calls of it that succeeded."""
        return sum(call.path == path and call.status == 200 for call in self.calls)

    def wait_until(self, is_so: Callable[[], object]) -> None:
        with self.lock:
            assert self.lock.wait_for(is_so, PATIENCE_S), (self.states, self.counters)

    def wait_for_state(self, state: str) -> None:
        self.wait_until(lambda: self.state == state)

    def game_server(self) -> Json:
        return copy.deepcopy(self._history[-1])

    def answer(self, method: str, path: str, text: bytes) -> Call:
        with self.lock:
            body = None
            try:
                body = None if method == "GET" else _parse(text)
                if self._failures.get(path):
                    raise RefusedError(self._failures[path].pop(), "the sidecar is unavailable")
                call = Call(method, path, body, 200, self._carry_out(method, path, body or {}))
            except RefusedError as refusal:
                error = {"code": GRPC_CODES[refusal.status], "message": str(refusal), "details": []}
                call = Call(method, path, body, refusal.status, error)
            self.calls.append(call)
            self.lock.notify_all()
            return call

    def watch(self) -> Iterator[Json]:
        """The present state, and then each change twice, until the watch breaks."""
        with self.lock:
            seen, epoch = len(self._history) - 1, self._watch_epoch
        while True:
            with self.lock:
                while not self._is_closed and epoch == self._watch_epoch:
                    if seen < len(self._history):
                        break
                    self.lock.wait()
                else:
                    return
            yield from [{"result": self._history[seen]}] * 2
            seen += 1

    def _carry_out(self, method: str, path: str, body: Json) -> Json:
        states = {"/ready": "RequestReady", "/allocate": "Allocated", "/shutdown": "Shutdown"}
        if method == "POST" and path in states:
            self._wanted_state = (time.monotonic() + self.delay_s, states[path])
        elif (method, path) == ("POST", "/health"):
            self._last_health = time.monotonic()
        elif (method, path) == ("GET", "/gameserver"):
            return self.game_server()
        elif (method, path) == ("GET", "/watch/gameserver"):
            return {"result": self.game_server()}
        elif method in ("GET", "PATCH") and path.startswith("/v1beta1/counters/"):
            return self._counter(path.rpartition("/")[2], body if method == "PATCH" else None)
        else:
            raise RefusedError(404, "Not Found")
        return {}

    def _counter(self, name: str, update: Json | None) -> Json:
        """It shows the changes that are still queued, which the game server does not."""
        if name not in self.counters:
            raise RefusedError(404, f"counter not found: {name}")
        counter = self.counters[name]
        due, queued = self._diffs.get(name, (time.monotonic() + self.delay_s, 0))
        count = min(max(counter["count"] + queued, 0), counter["capacity"])
        if update is not None and "capacity" in update:
            self._capacities[name] = int(update["capacity"])
            self._diffs[name] = (due, queued)
        elif update is not None:
            diff = int(update.get("countDiff", 0))
            if diff == 0:
                raise RefusedError(
                    400, "the stand-in takes a capacity, or a countDiff other than 0"
                )
            if not 0 <= count + diff <= counter["capacity"]:
                raise RefusedError(400, f"out of range: {count + diff}")
            count += diff
            self._diffs[name] = (due, queued + diff)
        return {"name": name, "count": str(count), "capacity": str(counter["capacity"])}

    def _add(self, name: str, amount: int) -> None:
        counter = self.counters[name]
        counter["count"] = min(max(counter["count"] + amount, 0), counter["capacity"])

    def _enter(self, state: str) -> None:
        if self.state in FINAL_STATES:
            return
        if state != self.state:
            self.states.append(state)
        if state == "Allocated":
            self.annotations[LAST_ALLOCATED] = datetime.now(UTC).isoformat()
        self._publish()
        if state in FINAL_STATES:
            self.terminate()

    def _control(self) -> None:
        with self.lock:
            while not self.lock.wait_for(lambda: self._is_closed, 0.02):
                now = time.monotonic()
                if not self._is_held:
                    self._apply_changes(now)
                limit_s = self.health_period_s * self.failure_threshold
                if self._last_health is not None and now > self._last_health + limit_s:
                    self._enter("Unhealthy")

    def _apply_changes(self, now: float) -> None:
        if self.state == "RequestReady":
            self._enter("Ready")
        if self._wanted_state and now >= self._wanted_state[0]:
            state, self._wanted_state = self._wanted_state[1], None
            self._enter(state)
        for name, (due, diff) in list(self._diffs.items()):
            if now >= due:
                del self._diffs[name]
                counter = self.counters[name]
                counter["capacity"] = self._capacities.pop(name, counter["capacity"])
                self._add(name, diff)
                self._publish()

    def _publish(self) -> None:
        meta = {
            "name": self.name,
            "namespace": "default",
            "uid": f"uid-of-{self.name}",
            "resource_version": str(len(self._history) + 1),
            "generation": str(len(self._history) + 1),
            "creation_timestamp": "1800000000",
            "deletion_timestamp": "0",
            "annotations": dict(self.annotations),
            "labels": dict(self.labels),
        }
        health = {
            "disabled": False,
            "period_seconds": self.health_period_s,
            "failure_threshold": self.failure_threshold,
            "initial_delay_seconds": 5,
        }
        status = {
            "state": self.state,
            "address": self.address,
            "addresses": [
                {"type": "ExternalIP", "address": self.address},
                {"type": "Hostname", "address": "node-1"},
                {"type": "PodIP", "address": self.pod_address},
            ],
            "ports": [{"name": name, "port": port} for name, port in self.ports.items()],
            "players": None,
            "counters": {
                name: {key: str(number) for key, number in counter.items()}
                for name, counter in self.counters.items()
            },
            "lists": {},
        }
        with self.lock:
            self._history.append(
                {"object_meta": meta, "spec": {"health": health}, "status": status}
            )
            self.lock.notify_all()


def _parse(text: bytes) -> Json:
    with suppress(ValueError):
        if isinstance(body := json.loads(text), dict):
            return body
    raise RefusedError(400, "the body is not a JSON object")


def _handler(sidecar: Sidecar) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def respond(self) -> None:
            text = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            is_json = self.headers.get("Content-Type") == "application/json"
            call = sidecar.answer(self.command, self.path, text if is_json else b"")
            with suppress(ConnectionError):
                self.send_response(call.status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Connection", "close")
                if call.path == "/watch/gameserver" and call.status == 200:
                    self.stream()
                else:
                    body = json.dumps(call.answer).encode()
                    self.send_header("Content-Length", str(len(body)))
                    self.end_headers()
                    self.wfile.write(body)

        def stream(self) -> None:
            """A line comes in two chunks, and the stream breaks off without a last one."""
            self.send_header("Transfer-Encoding", "chunked")
            self.end_headers()
            for event in sidecar.watch():
                line = json.dumps(event).encode() + b"\n"
                for chunk in (line[:100], line[100:]):
                    self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))

        do_GET = do_POST = do_PUT = do_PATCH = respond  # noqa: N815

        def log_message(self, *_: object) -> None:
            pass

    return Handler


@contextmanager
def running_sidecar(sidecar: Sidecar | None = None, *, late: bool = False) -> Iterator[Sidecar]:
    """One that is `late` waits for its `start`."""
    sidecar = sidecar or Sidecar()
    try:
        if not late:
            sidecar.start()
        yield sidecar
    finally:
        sidecar.close()
