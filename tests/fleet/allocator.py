"""A stand-in for the Kubernetes API server, as far as it takes GameServerAllocations."""

import json
import secrets
import ssl
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from sidecar import Json, RefusedError, Sidecar

NAMESPACE = "races"
PATH = f"/apis/allocation.agones.dev/v1/namespaces/{NAMESPACE}/gameserverallocations"
SPEC_FIELDS = {"selectors", "scheduling", "priorities", "metadata", "counters"}
SELECTOR_FIELDS = {"matchLabels", "matchExpressions", "gameServerState", "counters"}


def make_certificate(certificate: Path, key: Path) -> None:
    """For 127.0.0.1. It is its own authority."""
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
        " -subj /CN=kubernetes -addext subjectAltName=IP:127.0.0.1"
    )
    files = ["-out", str(certificate), "-keyout", str(key)]
    subprocess.run([*command.split(), *files], check=True, capture_output=True)


class Allocator:
    """It answers after `delay_s`, as Agones gathers allocations into batches.

    It is stricter than Agones about a field that it does not know, so that a misspelt one shows.
    """

    def __init__(self, account: Path, delay_s: float) -> None:
        #: The service account's folder, with its token, CA and namespace.
        self.account = account.absolute()
        self.delay_s = delay_s
        #: The game servers. Add to them at any time.
        self.sidecars: list[Sidecar] = []
        #: Each request that had the right token, as it came.
        self.requests: list[bytes] = []
        #: The names of the game servers, in the order in which they were allocated.
        self.allocated: list[str] = []
        #: What the next requests meet: an HTTP status, "Contention", "hang up" or "garbage".
        self.faults: list[int | str] = []
        self._lock = threading.Lock()
        account.mkdir()
        (account / "namespace").write_text(NAMESPACE)
        self.renew_token()
        key = account.with_suffix(".key")
        make_certificate(account / "ca.crt", key)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(account / "ca.crt", key)
        self.http = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self))
        self.http.socket = tls.wrap_socket(self.http.socket, server_side=True)

    def config(self, fleet: str = "chicane") -> str:
        """The keys of `[new_rooms]` that lead to it."""
        return (
            f'agones_fleet = "{fleet}"\n'
            f'kubernetes_url = "https://127.0.0.1:{self.http.server_port}"\n'
            f"kubernetes_account = {json.dumps(str(self.account))}\n"
        )

    def renew_token(self) -> None:
        """The old one is refused from now on."""
        self._token = secrets.token_hex(32)
        (self.account / "token").write_text(self._token)

    def answer(self, path: str, authorization: str, text: bytes) -> bytes | None:
        """None hangs up."""
        time.sleep(self.delay_s)
        with self._lock:
            if authorization != f"Bearer {self._token}":
                raise RefusedError(401, "Unauthorized")
            if path != PATH:
                raise RefusedError(403, f"the service account cannot create {path}")
            self.requests.append(text)
            fault = self.faults.pop(0) if self.faults else None
            if isinstance(fault, int):
                raise RefusedError(fault, "the stand-in was told to fail")
            if fault in ("hang up", "garbage"):
                return b"<html>" if fault == "garbage" else None
            allocation = _checked(text)
            status = _empty_status(fault) if fault else self._allocate(allocation["spec"])
            return json.dumps(allocation | {"status": status}).encode()

    def _allocate(self, spec: Json) -> Json:
        action = spec.get("counters", {}).get("rooms", {"action": "Increment", "amount": 0})
        amount = {"Increment": 1, "Decrement": -1}[action["action"]] * action["amount"]
        for selector in spec["selectors"]:
            for sidecar in _in_order(self.sidecars, spec.get("priorities", [])):
                with sidecar.lock:
                    if _matches(sidecar, selector):
                        server = sidecar.allocate(amount, **spec.get("metadata", {}))
                        self.allocated.append(sidecar.name)
                        return _allocated_status(server)
        return _empty_status("UnAllocated")


def _checked(text: bytes) -> Json:
    allocation: Json = json.loads(text)
    kind = (allocation.get("apiVersion"), allocation.get("kind"))
    if kind != ("allocation.agones.dev/v1", "GameServerAllocation"):
        raise RefusedError(400, f"no such kind: {kind}")
    unknown = set(allocation["spec"]) - SPEC_FIELDS
    for selector in allocation["spec"]["selectors"]:
        unknown |= set(selector) - SELECTOR_FIELDS
    if unknown:
        raise RefusedError(422, f"unknown fields: {sorted(unknown)}")
    return allocation


def _available(sidecar: Sidecar, name: str) -> int:
    counter = sidecar.counters.get(name, {"count": 0, "capacity": 0})
    return counter["capacity"] - counter["count"]


def _in_order(sidecars: list[Sidecar], priorities: list[Json]) -> list[Sidecar]:
    signs = {("Counter", "Ascending"): 1, ("Counter", "Descending"): -1}
    return sorted(
        sidecars,
        key=lambda sidecar: [
            signs[priority["type"], priority["order"]] * _available(sidecar, priority["key"])
            for priority in priorities
        ],
    )


def _holds(expression: Json, labels: dict[str, str]) -> bool:
    value = labels.get(expression["key"])
    return {
        "Exists": value is not None,
        "DoesNotExist": value is None,
        "In": value in expression.get("values", []),
        "NotIn": value not in expression.get("values", []),
    }[expression["operator"]]


def _matches(sidecar: Sidecar, selector: Json) -> bool:
    return (
        sidecar.state == selector.get("gameServerState", "Ready")
        and selector.get("matchLabels", {}).items() <= sidecar.labels.items()
        and all(_holds(rule, sidecar.labels) for rule in selector.get("matchExpressions", []))
        and all(
            _available(sidecar, name) >= bounds["minAvailable"]
            for name, bounds in selector.get("counters", {}).items()
        )
    )


def _empty_status(state: str) -> Json:
    return {"state": state, "gameServerName": "", "source": "local"}


def _allocated_status(server: Json) -> Json:
    return _empty_status("Allocated") | {
        "gameServerName": server["object_meta"]["name"],
        "nodeName": "node-1",
        **{key: server["status"][key] for key in ("address", "addresses", "ports")},
    }


def _handler(allocator: Allocator) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            text = self.rfile.read(int(self.headers["Content-Length"]))
            try:
                if self.headers["Content-Type"] != "application/json":
                    raise RefusedError(415, "the body must be application/json")
                authorization = self.headers.get("Authorization", "")
                status, body = 201, allocator.answer(self.path, authorization, text)
            except RefusedError as refusal:
                failure = {"kind": "Status", "status": "Failure", "message": str(refusal)}
                status = refusal.status
                body = json.dumps(failure | {"code": status}).encode()
            if body is None:
                return
            with suppress(OSError):
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    return Handler


@contextmanager
def running_allocator(account: str = "account", delay_s: float = 0.05) -> Iterator[Allocator]:
    """It makes the folder `account`."""
    allocator = Allocator(Path(account), delay_s)
    thread = threading.Thread(target=allocator.http.serve_forever, args=[0.02])
    thread.start()
    try:
        yield allocator
    finally:
        allocator.http.shutdown()
        allocator.http.server_close()
        thread.join()
