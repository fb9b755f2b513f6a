"""The index and the pieces, straight from a real server."""

import signal
from pathlib import Path

from programs import run, wait_for
from rooms import (
    INDEX,
    LOCKED,
    LONG_RACE,
    PASSWORD,
    await_index,
    fetch_listed,
    fetch_piece,
    serve,
    write_config,
)


def test_the_pieces_outlast_a_pause_and_a_crash_and_add_up_to_the_signed_replay() -> None:
    with serve(main=LONG_RACE) as server:
        await_index(server)
        run(f"chicane admin pause {server.url}")
        paused = await_index(server, "paused")
        before = fetch_listed(server, paused)
        assert server.fetch(INDEX).headers["Cache-Control"] == "max-age=1"
        for path in before:
            assert path.startswith(f"/{INDEX}/{paused['session_id']}/")
            assert "immutable" in server.fetch(path[1:]).headers["Cache-Control"]
        missing = server.fetch(paused["chunks"][0][1:] + "0")
        assert (missing.status, missing.headers["Cache-Control"]) == (404, "no-store")
        wait_for(
            lambda: any(
                b'"paused":true' in b"".join(notes.read_bytes().split())
                for notes in Path("data/running").glob("*.json")
            )
        )
        server.stop(signal.SIGKILL)

    with serve(main=LONG_RACE) as server:
        wait_for(lambda: server.fetch(paused["head"][1:]).status == 200)
        assert {path: fetch_piece(server, path) for path in before} == before
        run(f"chicane admin restart {server.url}")
        replay = Path(wait_for(lambda: server.results)[0]["replay"])
        following = wait_for(lambda: (index := server.get("rooms/main/live"))["previous"] and index)
        previous = following["previous"]
        assert previous["session_id"] == paused["session_id"] != following["session_id"]
        pieces = fetch_listed(server, {**previous, "head": paused["head"]})
    assert previous["first_tick"] == 0
    assert b"".join(pieces.values()) == replay.read_bytes()
    run(f"chicane verify {replay}")


def test_the_index_of_a_long_session_is_short_and_has_a_recent_keyframe() -> None:
    with serve(main='laps = 30\nbots = 1\npace = "stepped"\nstart = "admin"') as server:
        assert server.get("rooms/main/live")["state"] == "waiting"
        run(f"chicane admin go {server.url}")
        replay = Path(wait_for(lambda: server.results)[0]["replay"]).read_bytes()
        index = await_index(server, "ended")
        head, *chunks = fetch_listed(server, index).values()
        assert fetch_piece(server, index["keyframe"]["path"])
        assert len(server.fetch(INDEX).body) < 2000
    assert index["tick"] > 200 * 240
    assert index["first_tick"] <= index["keyframe"]["tick"] <= index["tick"] - 4 * 240
    assert len(chunks) == 16
    assert replay.startswith(head)
    assert replay.endswith(b"".join(chunks))


def test_a_time_trial_has_no_broadcast_and_a_locked_room_looks_like_none() -> None:
    with serve(main=f"{LONG_RACE}\n{LOCKED}", trial='mode = "time-trial"') as server:
        trial = server.get("rooms/trial/live")
        assert (trial["state"], trial["chunks"]) == ("off", [])
        index = await_index(server, password=PASSWORD)
        for path in (INDEX, index["head"][1:], index["chunks"][0][1:]):
            stranger = server.fetch(path)
            nothing = server.fetch(path.replace("/main/", "/other/"))
            assert (stranger.status, stranger.body) == (404, nothing.body)
            member = server.fetch(path, PASSWORD)
            assert (member.status, member.headers["Cache-Control"]) == (200, "no-store")
        assert server.fetch(index["head"][1:].replace("/main/", "/trial/")).status == 404


def test_a_session_that_was_locked_for_a_while_stays_private() -> None:
    with serve(main=LONG_RACE) as server:
        index = await_index(server)
        write_config(main=f"{LONG_RACE}\n{LOCKED}")
        run(f"chicane admin reload {server.url}")
        assert server.fetch(INDEX).status == server.fetch(index["head"][1:]).status == 404
        write_config(main=LONG_RACE)
        run(f"chicane admin reload {server.url}")
        wait_for(lambda: server.get("rooms/main/live")["state"] == "waiting")
        assert server.fetch(index["chunks"][0][1:]).status == 404
        assert fetch_piece(server, index["chunks"][0], PASSWORD)
