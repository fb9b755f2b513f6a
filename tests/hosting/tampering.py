"""A proxy on loopback that changes a real server's answers, and the means to sign false ledgers."""

import ctypes
import ctypes.util
import hashlib
import http.server
import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from programs import Server

Object = dict[str, Any]


@dataclass
class Exchange:
    route: str  # After /api/v1/.
    query: dict[str, str]
    status: int
    body: bytes
    headers: dict[str, str] = field(default_factory=dict)


Tamper = Callable[[Exchange], None]


def editing(route: str, edit: Callable[[Object], object]) -> Tamper:
    def tamper(exchange: Exchange) -> None:
        if exchange.route == route and exchange.status == 200:
            document = json.loads(exchange.body)
            edit(document)
            exchange.body = json.dumps(document).encode()

    return tamper


def answering(route: str, status: int, body: bytes = b"") -> Tamper:
    def tamper(exchange: Exchange) -> None:
        if exchange.route == route:
            exchange.status, exchange.body = status, body

    return tamper


@contextmanager
def proxy(server: Server, *tampers: Tamper) -> Iterator[str]:
    """Gives its address."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            token = self.headers.get("Authorization", "").removeprefix("Bearer ")
            answer = server.fetch(self.path[1:], token=token)
            url = urlsplit(self.path)
            route = url.path.removeprefix("/api/v1/")
            exchange = Exchange(route, dict(parse_qsl(url.query)), answer.status, answer.body)
            if answer.status == 429:
                exchange.headers["Retry-After"] = answer.headers["Retry-After"]
            else:
                for tamper in tampers:
                    tamper(exchange)
            self.send_response(exchange.status)
            for name, value in exchange.headers.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(exchange.body)))
            self.end_headers()
            with suppress(ConnectionError):  # The client hangs up on an answer that is too long.
                self.wfile.write(exchange.body)

        def log_message(self, *_: object) -> None:
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"127.0.0.1:{listener.server_port}"
        finally:
            listener.shutdown()


def hash_of(entry: Object) -> bytes:
    unsigned = {name: value for name, value in entry.items() if name != "signature"}
    text = json.dumps(unsigned, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.blake2b(text.encode(), digest_size=32).digest()


class Signer:
    """As docs/ledger.md lays it out."""

    def __init__(self, seed: bytes) -> None:
        self._sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
        key, self._pair = ctypes.create_string_buffer(32), ctypes.create_string_buffer(64)
        self._sodium.crypto_sign_seed_keypair(key, self._pair, seed)
        self.key = key.raw.hex()

    def sign(self, purpose: str, message: bytes) -> str:
        text = purpose.encode() + b"\0" + message
        signature = ctypes.create_string_buffer(64)
        size = ctypes.c_ulonglong(len(text))
        self._sodium.crypto_sign_detached(signature, None, text, size, self._pair)
        return signature.raw.hex()

    def rewriting(self, room: str, edit: Callable[[list[Object]], object]) -> Tamper:
        """Edits a room's entries, and signs those that no longer fit the chain, and the head."""

        def tamper(exchange: Exchange) -> None:
            if exchange.route != f"ledgers/{room}":
                return
            if exchange.query["offset"] == "0":
                entries[:] = json.loads(exchange.body)["entries"]
                before = [hash_of(entry) for entry in entries]
                edit(entries)
                for index, entry in enumerate(entries):
                    previous = hash_of(entries[index - 1]).hex() if index else ""
                    entry.update(number=index + 1, previous=previous)
                    if hash_of(entry) not in before:
                        entry["signer"] = self.key
                        entry["signature"] = self.sign("chicane ledger 1", hash_of(entry))
            head = hash_of(entries[-1]).hex()
            end = f"{room}\n{len(entries)}\n{head}\n{exchange.query['nonce']}"
            page = {
                "room": room,
                "length": len(entries),
                "head": head,
                "head_signature": self.sign("chicane ledger head 1", end.encode()),
                "entries": entries[int(exchange.query["offset"]) :],
            }
            exchange.body = json.dumps(page).encode()

        entries: list[Object] = []
        return tamper
