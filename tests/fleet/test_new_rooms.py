"""Rooms that one server of a fleet is asked for, and another makes."""

import json
import signal
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from allocator import Allocator, make_certificate, running_allocator
from fleet import FLEET_KEY, fleet_server
from game_servers import game_server
from new_rooms import TRUSTING, make_room, post, refusal, room_names
from postgres import Postgres
from programs import Server, run, running, wait_for
from sidecar import Sidecar, running_sidecar

PASSWORD = "open sesame"


def offer(keys: str = "") -> str:
    return f'{TRUSTING}[new_rooms]\ntracks = ["loop.toml"]\npace = "stepped"\nlaps = 1\n{keys}\n'


def front_of(database: str, keys: str = "") -> AbstractContextManager[Server]:
    return fleet_server("front", database, offer(keys), "--no-rooms")


def await_servers(server: Server, count: int) -> None:
    """Each has one room of its own."""
    wait_for(lambda: len(room_names(server)) == count)


@contextmanager
def in_fleet(allocator: Allocator, sidecar: Sidecar, database: str) -> Iterator[Server]:
    Path(sidecar.name).mkdir()
    Path(sidecar.name, "server.key").write_text(FLEET_KEY)
    config = offer(allocator.config())
    with game_server(sidecar, config, "--no-rooms", database) as server:
        yield server


def numbered_sidecar(number: int, rooms: int = 2) -> AbstractContextManager[Sidecar]:
    """Its port only tells the servers apart. Nothing is sent to it."""
    return running_sidecar(Sidecar(f"chicane-{number}", ports={"game": number}, rooms=rooms))


def test_a_front_has_a_server_of_its_key_make_a_room_that_stays_private(database: str) -> None:
    with (
        front_of(database) as front,
        fleet_server("foreign", database, offer(), own_key=True),
    ):
        await_servers(front, 1)
        assert "no server" in refusal(front, 503)
        with fleet_server("host", database, offer()) as host:
            # The front's copy of the directory may be a second old.
            body = {"password": PASSWORD}
            name = wait_for(lambda: json.loads(post(front, "rooms", body).body).get("name"))
            assert host.get(f"rooms/{name}", PASSWORD)["server_name"] == "host"
            assert front.get(f"rooms?name={name}")["rooms"] == [
                {"name": name, "has_password": True}
            ]
            with running(f"chicane bot {front.address}/{name} --password-file password"):
                wait_for(lambda: host.results)
            made = make_room(front)
            assert made["address"] == f"{host.address}/{made['name']}"
            assert made["invite"].startswith(front.url)
            assert "sesame" not in front.log + host.log
            assert host.get(f"results?room={name}")["results"] == []
            assert wait_for(lambda: host.get(f"results?room={name}", PASSWORD)["results"])


def test_a_full_server_passes_over_a_dead_one(database: str) -> None:
    with (
        fleet_server("full", database, offer("max_rooms = 1")) as full,
        fleet_server("dead", database, offer("max_rooms = 9")) as dead,
        fleet_server("spare", database, offer("max_rooms = 1")) as spare,
    ):
        await_servers(full, 3)
        dead.stop(signal.SIGKILL)
        assert make_room(full)["address"].startswith(f"{full.address}/")
        assert make_room(full)["address"].startswith(f"{spare.address}/")
        refusal(full, 503, "192.0.2.1")


def test_the_limits_of_an_address_hold_across_the_fleet(database: str, postgres: Postgres) -> None:
    with (
        fleet_server("a", database, offer()) as a,
        fleet_server("b", database, offer()) as b,
        ThreadPoolExecutor(4) as pool,
    ):
        answers = pool.map(lambda server: post(server, "rooms", {}, "192.0.2.1"), [a, b] * 2)
        assert sorted(answer.status for answer in answers) == [201, 201, 429, 429]
        for server in (a, b):
            assert "rooms open" in refusal(server, 429, "192.0.2.1")

        postgres.crash()
        for _ in range(2):
            make_room(a, "192.0.2.2")
        refusal(a, 429, "192.0.2.2")


def test_agones_fills_the_fullest_server_and_never_a_draining_one(
    database: str, postgres: Postgres
) -> None:
    with ExitStack() as stack:
        allocator = stack.enter_context(running_allocator())
        sidecars = [stack.enter_context(numbered_sidecar(n, rooms=n + 1)) for n in (2, 1)]
        servers = [stack.enter_context(in_fleet(allocator, one, database)) for one in sidecars]
        front = stack.enter_context(front_of(database, allocator.config()))
        # Only the allocator knows of these two, so it is the selectors that must spare them.
        for number, label in ((3, "chicane-drain"), (4, "agones.dev/fleet")):
            spared = stack.enter_context(numbered_sidecar(number, rooms=1))
            spared.states.append("Allocated")
            spared.label(label, "true")
            allocator.sidecars.append(spared)
        allocator.sidecars += sidecars

        made = [make_room(front, f"192.0.2.{n}", password=PASSWORD) for n in range(5)]
        assert allocator.allocated == ["chicane-1"] * 2 + ["chicane-2"] * 3
        assert [room["address"].partition("/")[0] for room in made[1:3]] == [
            "127.0.0.1:1",
            "127.0.0.1:2",
        ]
        assert "every server of the fleet is full" in refusal(front, 503)
        assert not any(b"sesame" in body or b"room-" in body for body in allocator.requests)

        config = Path("chicane-1.toml")
        config.write_text(config.read_text() + "empty_s = 1\n")
        run(f"chicane admin reload {servers[1].url}")
        sidecars[1].wait_until(lambda: sidecars[1].rooms == 0)
        kept = sorted([room["name"]] for room in made[2:])
        locks = "SELECT room FROM audiences WHERE id > 0"
        wait_for(lambda: sorted(postgres.query(database, locks)) == kept)
        ledger_locks = "SELECT DISTINCT room FROM ledger_locks"
        wait_for(lambda: sorted(postgres.query(database, ledger_locks)) == kept)


def test_an_allocation_survives_a_late_row_and_passing_faults(
    database: str, postgres: Postgres
) -> None:
    with (
        running_allocator() as allocator,
        numbered_sidecar(1, rooms=8) as sidecar,
        in_fleet(allocator, sidecar, database),
        front_of(database, allocator.config() + "max_rooms_per_address = 9") as front,
    ):
        allocator.sidecars.append(sidecar)
        move = (
            "UPDATE directory_servers SET public_address = '{}' WHERE spare_rooms > 0 RETURNING id"
        )
        wait_for(lambda: postgres.query(database, move.format("")))
        with ThreadPoolExecutor() as pool:
            made = pool.submit(make_room, front)
            wait_for(lambda: allocator.allocated)
            postgres.query(database, move.format("127.0.0.1:1"))
            made.result()

        allocator.renew_token()
        allocator.faults = ["Contention", 500, "hang up", "garbage"]
        make_room(front)
        assert (allocator.faults, len(allocator.allocated)) == ([], 2)

        for status, tries in ((503, 5), (403, 1)):
            allocator.faults = [status] * 9
            assert "allocator does not work" in refusal(front, 503)
            assert len(allocator.faults) == 9 - tries
        wait_for(lambda: "Kubernetes answered 403: the stand-in was told to fail" in front.log)

        asked = len(allocator.requests)
        make_certificate(allocator.account / "ca.crt", Path("other.key"))
        refusal(front, 503)
        assert len(allocator.requests) == asked
        wait_for(lambda: "certificate" in front.log)


def test_a_draining_server_makes_no_room() -> None:
    config = '[new_rooms]\nmode = "time-trial"\nmax_rooms_per_address = 3\n'
    with running_sidecar() as sidecar, game_server(sidecar, config, "--no-rooms") as server:
        driven, empty = (make_room(server)["name"] for _ in range(2))
        with running(f"chicane bot {server.address}/{driven}"):
            wait_for(lambda: server.get(f"rooms/{driven}")["under_way"])
            sidecar.label("chicane-drain", "true")
            wait_for(lambda: empty not in room_names(server))
            assert "about to stop" in refusal(server, 503)
            assert room_names(server) == [driven]
