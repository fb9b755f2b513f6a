"""Asking a server for a room."""

import json
import urllib.error
import urllib.request
from typing import Any

from programs import PATIENCE_S, Answer, Server

#: At the top of a config, it lets a test speak for any address.
TRUSTING = 'trusted_proxies = ["127.0.0.1"]\n'


def post(
    server: Server, route: str, body: object, address: str = "", page: str | None = None
) -> Answer:
    """Bytes go as they are. `page` is the origin of the page that a browser sends it from."""
    headers = {"X-Forwarded-For": address} if address else {}
    headers |= {} if page is None else {"Origin": page}
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    request = urllib.request.Request(f"{server.url}api/v1/{route}", data, headers)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = direct.open(request, timeout=PATIENCE_S)
    except urllib.error.HTTPError as refused:
        response = refused
    with response:
        return Answer(response.status, response.headers, response.read())


def make_room(server: Server, address: str = "", **fields: object) -> dict[str, Any]:
    answer = post(server, "rooms", fields, address)
    assert answer.status == 201, answer.body
    made: dict[str, Any] = json.loads(answer.body)
    return made


def refusal(server: Server, status: int, address: str = "", **fields: object) -> str:
    """Asks for a room that must be refused, and gives the cause."""
    answer = post(server, "rooms", fields, address)
    assert answer.status == status, answer.body
    assert (int(answer.headers.get("Retry-After", 0)) > 0) == (status in (429, 503))
    cause: str = json.loads(answer.body)["error"]
    return cause


def room_names(server: Server) -> list[str]:
    return [room["name"] for room in server.get("rooms")["rooms"]]
