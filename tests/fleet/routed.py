"""What the tests of routing ask of a server."""

import json
import socket
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from postgres import Postgres
from programs import PATIENCE_S, Server, wait_for

ADMIN_TOKEN = "a-token-of-the-routing-tests"


def room(name: str, keys: str = "") -> str:
    """It waits for an admin, so its drivers stay."""
    return f'[[room]]\nname = "{name}"\ntracks = ["oval"]\nstart = "admin"\n{keys}\n'


def id_of(folder: str) -> str:
    return Path(folder, "server.id").read_text().split()[-1]


def listed(server: Server, count: int, password: str = "") -> list[dict[str, Any]]:
    """The list, once it has so many rooms."""

    def find() -> dict[str, Any] | None:
        page: dict[str, Any] = server.get("rooms", password)
        return page if len(page["rooms"]) == count else None

    rooms: list[dict[str, Any]] = wait_for(find)["rooms"]
    return rooms


def drivers_in(server: Server, name: str) -> list[str]:
    return [driver["name"] for driver in server.get(f"rooms/{name}")["drivers"]]


def order(server: Server, name: str, **fields: str) -> tuple[int, dict[str, Any]]:
    request = urllib.request.Request(
        f"{server.url}api/v1/admin/{name}",
        json.dumps(fields).encode(),
        {"Authorization": f"Bearer {ADMIN_TOKEN}"},
    )
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = direct.open(request, timeout=PATIENCE_S)
    except urllib.error.HTTPError as refusal:
        response = refusal
    with response:
        return response.status, json.load(response)


def open_websocket(
    server: Server, query: str, headers: str = "", source: str = "127.0.0.1"
) -> tuple[int, bytes]:
    """The status, and the server's first message or else its error."""
    url = urlsplit(server.url)
    with socket.create_connection((url.hostname, url.port or 0), PATIENCE_S, (source, 0)) as link:
        link.sendall(
            f"GET /api/v1/ws{query} HTTP/1.1\r\nHost: {url.netloc}\r\n{headers}"
            "Upgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n".encode()
        )
        with link.makefile("rb") as answer:
            status = int(answer.readline().split()[1])
            while answer.readline().strip():
                pass
            if status != 101:
                return status, answer.readline()
            size = answer.read(2)[1]
            return status, answer.read(int.from_bytes(answer.read(2)) if size == 126 else size)


def add_servers(postgres: Postgres, database: str, count: int, address: str) -> None:
    """Each has the key and the summary of the first that is there, and ten rooms."""
    postgres.query(
        database,
        "INSERT INTO directory_servers SELECT lpad(to_hex(n), 8, '0'), 1, '', 0, "
        f"seen_ms + 3600000, 'host ' || n, key, token, '{address}', fleet_address, 0, 0 "
        f"FROM directory_servers, generate_series(1, {count}) AS n; "
        "INSERT INTO directory_rooms SELECT id, 'r' || id || n, n, track, 0, 1, 0, 0, "
        "replace(summary, '\"main\"', '\"r' || id || n || '\"') "
        "FROM directory_servers, directory_rooms, generate_series(0, 9) AS n WHERE run = ''",
    )
