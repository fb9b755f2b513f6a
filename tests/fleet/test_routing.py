"""The directory, the list of all rooms, the relay and redirects. tests/routing has the timing."""

import json
import shutil
import signal
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pytest

import chicane
from fleet import fleet_server
from game_servers import game_server
from postgres import Postgres
from programs import Server, columns, member_token, run, running, wait_for
from routed import ADMIN_TOKEN, add_servers, drivers_in, id_of, listed, open_websocket, order, room
from sidecar import running_sidecar

PASSWORD = "the password of the den"


@pytest.fixture(autouse=True)
def _with_an_admin(monkeypatch: pytest.MonkeyPatch, _in_a_new_folder: None) -> None:
    monkeypatch.setenv("CHICANE_ADMIN_TOKEN", ADMIN_TOKEN)


@dataclass(frozen=True)
class Servers:
    """Both hosts have a room `main`. `b` has a key of its own, a ban and a locked room."""

    front: Server
    a: Server
    b: Server


@pytest.fixture
def servers(database: str) -> Iterator[Servers]:
    Path("password").write_text(PASSWORD)
    Path("bans.txt").write_text("127.0.0.2\n")
    den = room("den", 'password_file = "password"').replace("oval", "gravel")
    with ExitStack() as stack:
        started = Servers(
            stack.enter_context(fleet_server("front", database, flags="--no-rooms")),
            stack.enter_context(fleet_server("a", database, room("main"))),
            stack.enter_context(
                fleet_server(
                    "b", database, room("main") + room("far") + den, "--bans bans.txt", own_key=True
                )
            ),
        )
        listed(started.front, 4)
        yield started


def test_any_server_lists_and_shows_the_rooms_of_all(servers: Servers) -> None:
    front, a, b = servers.front, servers.a, servers.b
    rooms = listed(a, 4)
    assert rooms.pop() == {"name": "den", "has_password": True}
    assert columns(rooms, "qualified_name", "server", "server_name", "address") == [
        (f"main@{id_of('a')}", id_of("a"), "a", a.address),
        (f"main@{id_of('b')}", id_of("b"), "b", b.address),
        (f"far@{id_of('b')}", id_of("b"), "b", b.address),
    ]
    for one in rooms:
        assert front.get(f"rooms/{one['qualified_name']}") == one
    # A plain name is the server's own room, or else one of its key.
    hosts = [asked.get("rooms/main")["server_name"] for asked in (a, b, front)]
    assert hosts == ["a", "b", "a"]
    for missing in ("nowhere", "main@00000000", f"far@{id_of('a')}", "%FF%22", "main@%FF", "@"):
        assert front.fetch(f"api/v1/rooms/{missing}").status == 404

    live = front.fetch("api/v1/rooms/far/live")
    assert (live.status, live.headers.get_all("Cache-Control")) == (200, ["max-age=1"])
    track = f"api/v1/content/{rooms[0]['track']['id']}"
    relayed, direct = front.fetch(track), a.fetch(track)
    assert (relayed.status, relayed.body) == (200, direct.body)
    for header in ("Cache-Control", "Content-Disposition", "Content-Type"):
        assert relayed.headers.get_all(header) == direct.headers.get_all(header)


def test_a_locked_room_of_another_key_opens_only_to_its_members(servers: Servers) -> None:
    front = servers.front
    assert front.get("rooms/den") == {"name": "den", "has_password": True}
    assert front.get("rooms?search=gravel")["total"] == 0
    den = front.get("rooms/den", PASSWORD)
    assert front.get("rooms?search=gravel", PASSWORD)["rooms"] == [den]
    for private in (f"api/v1/content/{den['track']['id']}", "api/v1/rooms/den/live"):
        assert front.fetch(private).status == 404
        shown = front.fetch(private, PASSWORD)
        assert (shown.status, shown.headers["Cache-Control"]) == (200, "no-store")
    assert front.fetch("api/v1/rooms/den", token=member_token("0" * 32, PASSWORD)).status == 401
    # Only the front can vouch for the front's challenge.
    token = member_token(front.get("server")["challenge"], PASSWORD)
    assert servers.b.fetch("api/v1/rooms/den", token=token).status == 401


def test_a_websocket_reaches_its_host_with_the_clients_address(servers: Servers) -> None:
    front, b = servers.front, servers.b
    status, challenge = open_websocket(front, "?room=far")
    assert status == 101
    assert bytes.fromhex(b.key) in challenge
    assert id_of("b").encode() in challenge
    assert b"banned" in open_websocket(front, "?room=far", source="127.0.0.2")[1]
    claim = "X-Forwarded-For: 127.0.0.3\r\n"
    assert b"banned" in open_websocket(front, "?room=far", claim, "127.0.0.2")[1]
    assert open_websocket(b, "", f"Chicane-Fleet: 1 wrong\r\n{claim}", "127.0.0.2")[0] == 502
    assert open_websocket(front, "?room=far", "Origin: https://other.example\r\n")[0] == 403
    assert open_websocket(front, "?room=far@00000000")[0] == 503


def test_bots_go_to_the_rooms_server(servers: Servers) -> None:
    front, a, b = servers.front, servers.a, servers.b
    pinned = run(f"chicane bot {front.address}/far --server-key {front.key}", status=2).stderr
    assert f"{b.address}, whose key is {b.key}" in pinned
    assert "no such room" in run(f"chicane bot {front.address}/nowhere", status=2).stderr
    with (
        running(f"chicane bot {front.address}/main --name Ann --server-key {front.key}"),
        running(f"chicane bot {a.address}/main@{id_of('b')} --name Bob"),
    ):
        wait_for(lambda: drivers_in(a, "main") == ["Ann"] and drivers_in(b, "main") == ["Bob"])


def test_orders_go_to_the_rooms_server(database: str) -> None:
    with (
        fleet_server("front", database, flags="--no-rooms") as front,
        fleet_server("a", database, room("main")) as a,
        fleet_server("b", database, room("main") + room("far")) as b,
        running(f"chicane bot {a.address} --name Ann"),
        running(f"chicane bot {b.address} --name Bob"),
    ):
        listed(front, 3)
        wait_for(lambda: drivers_in(a, "main") == ["Ann"] and drivers_in(b, "main") == ["Bob"])
        everybody = json.loads(front.fetch("api/v1/admin/drivers", token=ADMIN_TOKEN).body)
        assert sorted(columns(everybody["drivers"], "name", "room")) == [
            ("Ann", f"main@{id_of('a')}"),
            ("Bob", f"main@{id_of('b')}"),
        ]
        assert order(front, "say", room="far", text="hi")[0] == 200
        wait_for(lambda: "far: race control says: hi" in b.log)
        assert order(a, "say", room="main@00000000", text="lost")[0] == 409
        assert order(front, "go")[1]["error"].startswith("name a room")
        assert order(front, "kick", driver="Bob") == (200, {"done": "main: kicked Bob"})
        wait_for(lambda: drivers_in(b, "main") == [])
        assert drivers_in(a, "main") == ["Ann"]


def test_a_server_of_another_key_never_gets_the_admin_token(servers: Servers) -> None:
    """`b` has the same token, so it would show whenever it was given it."""
    front, b = servers.front, servers.b
    with running(f"chicane bot {b.address}/far --name Bob"):
        wait_for(lambda: drivers_in(b, "far") == ["Bob"])
        everybody = json.loads(front.fetch("api/v1/admin/drivers", token=ADMIN_TOKEN).body)
        assert everybody == {"drivers": [], "unanswered": []}
        assert order(front, "kick", driver="Bob")[0] == 409
        status, refusal = order(front, "say", room="far", text="hi")
        assert (status, "a server of another key" in refusal["error"]) == (409, True)
    assert order(front, "say", text="to the only room of this key")[0] == 200
    assert b"gravel" in b.fetch("api/v1/rooms/den", token=ADMIN_TOKEN).body
    assert b"gravel" not in front.fetch("api/v1/rooms/den", token=ADMIN_TOKEN).body


def test_the_library_follows_a_redirect(database: str) -> None:
    race = '[[room]]\nname = "far"\ntracks = ["oval"]\npace = "stepped"\nwait_for = 1\n'

    def leave(_: object) -> list[float]:
        raise InterruptedError

    with (
        fleet_server("front", database, flags="--no-rooms") as front,
        fleet_server("host", database, race),
    ):
        listed(front, 1)
        with pytest.raises(InterruptedError):
            chicane.drive(f"{front.address}/far", leave)


def test_rooms_leave_the_list_with_their_server(
    servers: Servers, postgres: Postgres, database: str
) -> None:
    assert servers.a.stop() == 0
    assert postgres.query(database, "SELECT 1 FROM directory_servers WHERE name = 'a'") == []
    servers.b.stop(signal.SIGKILL)
    assert servers.front.fetch("api/v1/rooms/far").status == 502
    # As if 28 s had passed. A reading serves for one more.
    postgres.query(database, "UPDATE directory_servers SET seen_ms = seen_ms - 28000")
    listed(servers.front, 0)
    first_id = id_of("a")
    assert servers.front.fetch(f"api/v1/rooms/main@{first_id}/live").status == 503
    with fleet_server("a", database, room("main")):
        assert listed(servers.front, 1)[0]["server"] == first_id


def test_known_rooms_are_listed_and_reached_while_the_database_is_away(
    servers: Servers, postgres: Postgres
) -> None:
    front = servers.front
    rooms = listed(front, 4)
    postgres.crash()
    wait_for(lambda: front.get("rooms") and "directory: PostgreSQL" in front.log)
    assert front.get("rooms")["rooms"] == rooms
    assert servers.a.get("rooms")["rooms"][0]["server_name"] == "a"
    assert front.get(f"rooms/main@{id_of('b')}")["server_name"] == "b"
    assert front.fetch(f"api/v1/content/{rooms[0]['track']['id']}").status == 200
    with running(f"chicane bot {front.address}/far --name Ann"):
        wait_for(lambda: drivers_in(front, "far") == ["Ann"])


def test_a_copy_of_a_data_folder_takes_another_id(postgres: Postgres, database: str) -> None:
    with fleet_server("a", database, room("main")) as a:
        wait_for(lambda: postgres.query(database, "SELECT 1 FROM directory_servers"))
        Path("copy").mkdir()
        for name in ("server.key", "server.id"):
            shutil.copy(Path("a", name), "copy")
        with fleet_server("copy", database, room("main")) as copy:
            # A new room has a server write at once, where it would wait for its heartbeat.
            for name, server, holder in (("a", a, "copy"), ("copy", copy, "a")):
                query = f"SELECT 1 FROM directory_servers WHERE name = '{holder}'"
                wait_for(partial(postgres.query, database, query))
                with Path(f"{name}.toml").open("a") as config:
                    config.write(room("more"))
                assert order(server, "reload")[0] == 200
            assert {one["server"] for one in listed(a, 4)} == {id_of("a"), id_of("copy")}


def test_thousands_of_rooms_are_searched_and_paged_and_nothing_loops(
    postgres: Postgres, database: str
) -> None:
    with fleet_server("a", database, room("main")) as a:
        wait_for(lambda: a.get("rooms") and postgres.query(database, "TABLE directory_rooms"))
        # Their addresses and their token are this server's own.
        add_servers(postgres, database, 500, a.address)
        wait_for(lambda: a.get("rooms?limit=1")["total"] > 1)
        assert len(a.get("rooms")["rooms"]) == 500
        last = a.get("rooms?offset=4999&limit=9")
        assert (last["total"], len(last["rooms"])) == (5001, 2)
        assert a.get("rooms?search=HOST%20499")["total"] == 10
        assert columns(a.get("rooms?name=r0000002a7")["rooms"], "server_name") == [("host 42",)]
        for bad in ("limit=501", "offset=-1", f"search={'x' * 101}"):
            assert a.fetch(f"api/v1/rooms?{bad}").status == 400

        assert a.fetch("api/v1/rooms/r0000002a7").status == 404
        assert open_websocket(a, "?room=r0000002a7")[0] == 101
        assert "more than 4 times" in run(f"chicane bot {a.address}/r0000002a7", status=2).stderr


def test_a_draining_room_sends_newcomers_to_its_namesake(database: str) -> None:
    race = '[[room]]\nname = "main"\ntracks = ["oval"]\nlaps = 500\nwait_for = 1\n'
    with (
        running_sidecar() as sidecar,
        game_server(sidecar, race, database=database) as old,
        running(f"chicane bot {old.address} --name Ann"),
        fleet_server("new", database, room("main")) as new,
    ):
        wait_for(lambda: old.get("rooms/main")["under_way"])
        old.process.terminate()
        wait_for(lambda: old.get("rooms/main")["server_name"] == "new")
        assert drivers_in(old, f"main@{id_of(sidecar.name)}") == ["Ann"]
        with running(f"chicane bot {old.address} --name Bob"):
            wait_for(lambda: drivers_in(new, "main") == ["Bob"])


@pytest.mark.parametrize("address", ["7240", "host", "host:0", "0.0.0.0:7240", "a b:1", "::1:7"])
def test_an_address_that_nobody_could_reach_is_refused(address: str) -> None:
    for flag in ("--public-address", "--fleet-address"):
        assert flag in run(f"chicane-server --check {flag} '{address}'", status=2).stderr
