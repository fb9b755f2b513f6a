"""A room with a password is private on every route."""

from pathlib import Path

import pytest

from league import (
    LOCKED,
    ONE_LAP,
    PASSWORD,
    TRIAL,
    board,
    bot,
    built_in_lap,
    listed,
    race_once,
    serve,
    standings,
)
from programs import Server, ask, columns, run, wait_for

MEMBER = "--password-file password"
OTHER_CAR = 'cars = ["rally"]'


def store_a_race_and_a_lap() -> None:
    for mode in ("", TRIAL):
        race_once(room=f"{ONE_LAP}\n{LOCKED}\n{mode}", bot_flags=MEMBER)


def stored_routes(server: Server, password: str) -> list[str]:
    trial, race = listed(server, password)
    (own,) = [each for each in server.get("boards", password)["boards"] if each["car"] == "gt"]
    page = f"leaderboard?track={own['track_id']}&car={own['car_id']}"
    (entry,) = server.get(page, password)["entries"]
    results = [f"results/{trial}", f"results/{race}", f"results/{race}/laps.csv", f"replays/{race}"]
    return [*results, page, f"laps/{entry['ghost_id']}", f"ghosts/{entry['ghost_id']}"]


def assert_private(server: Server, routes: list[str], password: str = PASSWORD) -> None:
    for route in routes:
        answer = server.fetch(f"api/v1/{route}", password)
        assert (answer.status, answer.headers["Cache-Control"]) == (200, "no-store"), route
        assert server.fetch(f"api/v1/{route}").status == 404, route
    assert server.get("results") == server.get("results?room=main") == {"total": 0, "results": []}
    assert all(each["car"] != "gt" for each in server.get("boards")["boards"])


def test_a_stranger_sees_only_a_locked_rooms_name_and_a_member_sees_all() -> None:
    store_a_race_and_a_lap()
    with serve(main=f"{LOCKED}\nwait_for = 2") as server, bot(server, "Ann", MEMBER):
        wait_for(lambda: server.get("rooms/main", PASSWORD)["drivers"])
        assert server.get("rooms") == {"rooms": [{"name": "main", "has_password": True}]}
        assert server.get("rooms/main") == {"name": "main", "has_password": True}
        room = server.get("rooms/main", PASSWORD)
        content = [f"content/{each['id']}" for each in (room["track"], *room["cars"])]
        assert_private(server, stored_routes(server, PASSWORD) + content)
        assert server.fetch("api/v1/rooms", "a guess").status == 401
        players = 'players{room="main"}'
        assert b'room="main"' not in server.fetch("metrics").body
        assert server.metric(players, token="the-token-of-the-tests") == 1


@pytest.mark.parametrize("room", ["main", "other"])
def test_what_a_room_stored_stays_private_when_it_is_opened_or_leaves_the_config(room: str) -> None:
    store_a_race_and_a_lap()
    with serve("", **{room: OTHER_CAR}) as server:
        assert listed(server) == []
        assert_private(server, stored_routes(server, PASSWORD))


def test_a_new_password_opens_what_the_old_one_did_and_the_old_one_nothing() -> None:
    store_a_race_and_a_lap()
    Path("password").write_text("a new one")
    with serve(main=LOCKED) as server:
        assert server.fetch("api/v1/results", PASSWORD).status == 401
        assert_private(server, stored_routes(server, "a new one"), "a new one")
    assert not any(
        b"a new one" in file.read_bytes() for file in Path("data").rglob("*.*") if file.is_file()
    )


def test_a_rooms_laps_follow_its_lock_when_the_server_has_a_new_identity() -> None:
    store_a_race_and_a_lap()
    with serve(main=f"{LOCKED}\npublic = true") as server:
        assert board(server)
    Path("data/server.key").unlink()
    Path("data/server.pub").write_text("new")
    Path("password").write_text("a new one")
    with serve(main=LOCKED) as server:
        assert_private(server, stored_routes(server, "a new one"), "a new one")


def test_a_race_that_a_crash_cut_off_keeps_its_lock() -> None:
    with serve(main=f'{LOCKED}\nbots = 1\nlaps = 10000\npace = "stepped"') as server:
        wait_for(lambda: any(row["laps"] > 3 for row in standings(server, PASSWORD)))
    with serve(main="") as server:
        wait_for(lambda: listed(server, PASSWORD))
        assert listed(server) == []


def test_public_publishes_a_room_but_takes_uploads_from_members_only() -> None:
    store_a_race_and_a_lap()
    with serve(main=f"{LOCKED}\npublic = true") as server:
        assert server.get("rooms/main")["standings"] == []
        for route in stored_routes(server, ""):
            assert server.fetch(f"api/v1/{route}").status == 200, route
        upload = f"chicane upload {server.url} {built_in_lap('Ada', 'novice')}"
        assert columns(ask(upload, 1), "status") == [(403,)]
        run(f"{upload} {MEMBER}")
        assert ("Ada",) in columns(board(server), "name")


def test_a_stranger_cannot_upload_to_a_locked_rooms_board_and_so_takes_no_name() -> None:
    run("chicane lap --track loop.toml --name Ada --skill novice --out stranger.ghost")
    Path("wrong").write_text("a guess")
    with serve(main=f"{TRIAL}\n{LOCKED}") as server:
        upload = f"chicane upload {server.url}"
        assert "password" in run(f"{upload} stranger.ghost", 1).stderr
        assert (
            "password is wrong" in run(f"{upload} stranger.ghost --password-file wrong", 1).stderr
        )
        run(f"{upload} {built_in_lap('Ada')} {MEMBER}")
        assert board(server) == []
        run(f"chicane download {server.url} {MEMBER} --out back.ghost")
    assert Path("back.ghost").read_bytes() == Path("Ada.ghost").read_bytes()


def test_on_a_board_that_an_open_room_shares_each_lap_has_its_own_privacy() -> None:
    with serve(main=f"{TRIAL}\n{LOCKED}", open=TRIAL) as server:
        upload = f"chicane upload {server.url}"
        (secret,) = ask(f"{upload} {built_in_lap('Ada', 'pro', 'secret.ghost')} {MEMBER}")
        (ada,) = ask(f"{upload} {built_in_lap('Ada', 'novice')}")
        (ben,) = ask(f"{upload} {built_in_lap('Ben', 'amateur')}")

        def rows(flags: str) -> list[tuple[object, ...]]:
            return columns(board(server, flags), "rank", "ghost_id")

        assert (secret["locked"], ada["locked"]) == (True, False)
        assert rows("") == [(1, ben["ghost_id"]), (2, ada["ghost_id"])]
        assert rows("--name Ada") == [(2, ada["ghost_id"])]
        assert rows(MEMBER) == [(1, secret["ghost_id"]), (2, ben["ghost_id"])]
        assert (
            "immutable" in server.fetch(f"api/v1/ghosts/{ada['ghost_id']}").headers["Cache-Control"]
        )
        assert "lap_s" not in ask(f"{upload} secret.ghost", 1)[0]
