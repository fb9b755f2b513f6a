"""Rooms that visitors make on one server. tests/fleet has the same across a fleet."""

import json
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from pathlib import Path

import pytest

from league import PASSWORD, built_in_lap, write_config
from new_rooms import TRUSTING, make_room, post, refusal, room_names
from programs import Server, hosting, run, running, wait_for

OFFER = 'tracks = ["loop.toml", "oval"]\ncars = ["gt", "rally"]\n'


def configure(keys: str) -> str:
    return write_config(f"{TRUSTING}[new_rooms]\n{OFFER}{keys}", main="")


def offering(keys: str = "") -> AbstractContextManager[Server]:
    return hosting(configure(keys))


def close_the_empty_rooms(server: Server, keys: str = "") -> None:
    configure(f"{keys}\nempty_s = 1")
    run(f"chicane admin reload {server.url}")
    wait_for(lambda: room_names(server) == ["main"])


def locked_rooms() -> set[str]:
    return {lock["room"] for lock in json.loads(Path("data/locks.json").read_text())["locks"]}


def test_no_room_is_made_unless_the_config_allows_it() -> None:
    with hosting(write_config(main="")) as server:
        assert server.get("new-rooms") == {"offer": None}
        assert "[new_rooms]" in refusal(server, 403)


def test_a_room_has_what_was_chosen_and_otherwise_the_template() -> None:
    with offering('damage = "off"\nlaps = 2\nfill_to = 3\nwear_rate = 2\nmax_laps = 5') as server:
        offer = server.get("new-rooms")["offer"]
        assert [track["name"] for track in offer["tracks"]] == ["Loop", "oval"]
        assert [offer[key] for key in ("laps", "max_laps", "bots")] == [2, 5, 2]

        made = make_room(server, name=" Friday Night", track="oval", cars=["rally"], laps=5, bots=1)
        name = made["name"]
        assert re.fullmatch("friday-night-[0-9a-z]{12}", name)
        assert made["invite"] == f"{server.url}#/rooms?room={name}"
        assert made["address"] == f"{server.address}/{name}"
        room = server.get(f"rooms/{name}")
        assert [track["name"] for track in room["tracks"]] == ["oval"]
        assert [car["name"] for car in room["cars"]] == ["rally"]
        assert [driver["name"] for driver in room["drivers"]] == ["House 1"]
        assert (room["lap_limit"], room["damage"], room["endurance"]["wear_rate"]) == (5, "off", 2)

        again = make_room(server, name="Friday Night", mode="time-trial")["name"]
        assert again != name
        room = server.get(f"rooms/{again}")
        assert (room["mode"], room["track"]["name"]) == ("time-trial", "Loop")
        assert [car["name"] for car in room["cars"]] == ["gt", "rally"]


def test_a_bad_request_is_refused_with_its_cause_and_costs_nothing() -> None:
    cases: list[tuple[dict[str, object], str]] = [
        ({"track": "loop.toml"}, '"loop.toml" is not on offer; expected one of "Loop", "oval"'),
        ({"track": "circuit"}, "not on offer"),
        ({"track": 1}, "track: expected a text"),
        ({"cars": []}, "at least one"),
        ({"cars": "gt"}, "expected a list"),
        ({"cars": ["gt", "formula"]}, 'cars: "formula" is not on offer'),
        ({"mode": "drift"}, "race or time-trial"),
        *[({"laps": laps}, "from 1 to 20") for laps in (0, 21, -1, 1.5, "3", 2**32 + 3)],
        ({"bots": 8}, "bots: expected a whole number from 0 to "),
        *[({"name": name}, "up to 19") for name in ("../up", "-x", "é", "a" * 20, "a@b")],
        *[({"password": word}, "one line") for word in (" sesame", "se\nsame", "sesame" * 50)],
        ({"pasword": "sesame"}, 'there is no field "pasword"'),
    ]
    keys = 'tracks = ["oval"]\nstops = 1\nmax_hourly_per_address = 1'
    with hosting(write_config(f"[new_rooms]\n{keys}", main="")) as server:
        assert "fewer stops than laps" in refusal(server, 400, laps=1)
        make_room(server)
    with offering("max_hourly_per_address = 1") as server:
        for fields, cause in cases:
            answer = post(server, "rooms", fields)
            assert answer.status == 400
            assert cause in json.loads(answer.body)["error"]
            assert b"sesame" not in answer.body
        for body in (b"", b"[]", b"track=oval", b'{"name":"\xff"}'):
            assert post(server, "rooms", body).status == 400
        assert post(server, "rooms", b" " * 9000).status == 413
        make_room(server)


def test_another_sites_page_a_banned_address_and_a_false_server_make_no_room() -> None:
    with offering() as server:
        for page in ("https://elsewhere.example", "null"):
            assert post(server, "rooms", {}, page=page).status == 403
        assert post(server, "fleet/rooms", {"room": "old", "request": {}}).status == 403
        run(f"chicane admin ban {server.url} 192.0.2.1")
        assert "banned" in refusal(server, 403, "192.0.2.1")
        assert room_names(server) == ["main"]
        assert post(server, "rooms", {}, page=server.url.rstrip("/")).status == 201


def test_the_limits_hold_for_requests_that_come_together_and_lift_as_rooms_close() -> None:
    limits = "max_rooms = 3\nmax_hourly_per_address = 3"
    with offering(limits) as server, ThreadPoolExecutor(6) as pool:
        # These are all in one /64, and so count as one address.
        answers = pool.map(lambda n: post(server, "rooms", {}, f"2001:db8::{n}"), range(1, 7))
        assert sorted(answer.status for answer in answers) == [201] * 2 + [429] * 4
        assert "rooms open" in refusal(server, 429, "2001:db8::1")
        make_room(server, "192.0.2.1")
        for _ in range(3):
            assert "as many rooms as it may make, which is 3" in refusal(server, 503, "192.0.2.2")

        close_the_empty_rooms(server, limits)
        make_room(server, "192.0.2.2")
        make_room(server, "2001:db8::1")
        assert "in an hour" in refusal(server, 429, "2001:db8::1")


def test_only_a_remote_driver_keeps_a_room_open() -> None:
    with offering() as server:
        driven, watched = (make_room(server, mode="time-trial", bots=1) for _ in range(2))
        with (
            running(f"chicane bot {driven['address']}"),
            running(f"chicane bot {watched['address']} --spectate --name Eve") as spectator,
        ):
            wait_for(lambda: server.metric(f'players{{room="{driven["name"]}"}}'))
            wait_for(lambda: server.metric(f'spectators{{room="{watched["name"]}"}}'))
            configure("empty_s = 1")
            assert "new_rooms is in force" in run(f"chicane admin reload {server.url}").stdout
            wait_for(lambda: spectator.poll() is not None)
            assert room_names(server) == ["main", driven["name"]]
        wait_for(lambda: room_names(server) == ["main"])
        assert "no such room" in run(f"chicane bot {driven['address']}", 2).stderr


def test_a_reload_keeps_the_rooms_and_may_end_the_offer() -> None:
    with offering() as server:
        name = make_room(server, password=PASSWORD)["name"]
        write_config(**{name: ""})
        assert "a visitor has made" in run(f"chicane admin reload {server.url}", 2).stderr
        write_config(other="")
        assert "no more rooms" in run(f"chicane admin reload {server.url}").stdout
        refusal(server, 403)
        assert room_names(server) == ["other", name]
        assert server.get(f"rooms/{name}", PASSWORD)["track"]["name"] == "Loop"


def test_a_lock_stays_for_as_long_as_anything_is_behind_it() -> None:
    keys = 'pace = "stepped"\nlaps = 1\nmax_rooms_per_address = 9'
    with offering(keys) as server:
        raced = make_room(server, password=PASSWORD)
        uploaded = make_room(server, password="second sesame", cars=["gt"])["name"]
        make_room(server, password="third sesame", bots=2)
        assert "password" in run(f"chicane bot {raced['address']}", 2).stderr
        with running(f"chicane bot {raced['address']} --password-file password"):
            wait_for(lambda: server.results)
        Path("second").write_text("second sesame")
        run(f"chicane upload {server.url} {built_in_lap('Ada')} --password-file second")
        close_the_empty_rooms(server, keys)
        wait_for(lambda: locked_rooms() == {raced["name"], uploaded})

        configure(keys)
        run(f"chicane admin reload {server.url}")
        make_room(server, password="fourth sesame")
        assert server.stop(signal.SIGINT) == 0
        assert locked_rooms() == {raced["name"], uploaded}
        assert "sesame" not in server.log
    stored = (file.read_bytes() for file in Path("data").rglob("*") if file.is_file())
    assert not any(b"sesame" in content for content in stored)

    with offering(keys) as server:
        assert room_names(server) == ["main"]
        assert server.get("results")["results"] == []
        assert server.get("results", "second sesame")["results"] == []
        assert {one["room"] for one in server.get("results", PASSWORD)["results"]} == {
            raced["name"]
        }
        assert server.get("names?name=Ada")["key"] is None
        assert server.get("names?name=Ada", "second sesame")["key"]


def test_a_driver_who_names_no_room_is_not_put_into_a_visitors() -> None:
    with hosting(configure(""), "--no-rooms") as server:
        make_room(server)
        assert "room" in run(f"chicane bot {server.address}", 2).stderr


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('password_file = "password"', "only for a [[room]]"),
        ("laps = 9\nmax_laps = 8", "max_laps"),
        ("max_room = 1", "max_rooms"),
        ('cars = ["missing.toml"]', "missing.toml"),
        ('tracks = ["oval", "oval"]', 'two tracks are called "oval"'),
        ('kubernetes_url = "http://127.0.0.1"', "expected an https:// URL"),
        ('agones_fleet = "chicane"', "--database"),
    ],
)
def test_a_wrong_table_is_refused(keys: str, cause: str) -> None:
    config = write_config(f"[new_rooms]\n{keys}", main="")
    assert cause in run(f"chicane-server --check --config {config}", 2).stderr
