"""Finding stored results: the filters, their choices, and the sessions of a weekend."""

import json
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pytest

from league import LOCKED, ONE_LAP, PASSWORD, TRIAL, bot, race_once, serve
from programs import ROOT, Server, ask, columns, wait_for

RELEASED = ROOT / "tests/golden/v1/data/results/20261225-121617-154-main"
RESULTS = json.loads((RELEASED / "results.json").read_text(encoding="utf-8"))
SUMMARY = json.loads((RELEASED / "summary.json").read_text(encoding="utf-8"))

ANN, BEA, NAMESAKE = (digit * 64 for digit in "abc")


def store(
    ended: str, room: str, drivers: dict[str, str], track: str = "oval", **more: object
) -> str:
    """As the first release stored a race. `drivers` are names by key. Gives the session's id."""
    stamp = ended.replace("-", "").replace(":", "").replace("T", "-")
    name = f"{stamp}00-000-{room}"
    heading = {"id": name, "room": room, "ended_utc": f"{ended}:00Z", **more}
    heading["track"] = {"name": track, "id": track.encode().hex().ljust(64, "0")}
    rows = [
        {**RESULTS["classification"][0], "position": place, "name": driver, "key": key}
        for place, (key, driver) in enumerate(drivers.items(), 1)
    ]
    folder = Path("data/results", name)
    folder.mkdir(parents=True)
    for file, content in {
        "summary.json": SUMMARY | heading,
        "results.json": RESULTS | heading | {"classification": rows, "laps": []},
    }.items():
        (folder / file).write_text(json.dumps(content, separators=(",", ":")))
    return name


@pytest.fixture(autouse=True)
def _with_a_server_key(_in_a_new_folder: None) -> None:
    with serve(main=""):
        pass


def found(server: Server, query: str, password: str = "") -> list[str]:
    return [result["id"] for result in server.get(f"results?{query}", password)["results"]]


def drivers_for(server: Server, text: str, password: str = "") -> list[tuple[Any, ...]]:
    choices = server.get(f"result-filters?driver={quote(text)}", password)
    return columns(choices["drivers"], "key", "name", "sessions")


def weekend_of(server: Server, session: str) -> list[str]:
    return [each["id"] for each in server.get(f"results/{session}/context")["weekend"]]


def test_filters_combine_and_a_driver_is_a_key() -> None:
    first = store("2026-03-01T23:59", "main", {ANN: "Ann", BEA: '],"laps":['})
    second = store("2026-03-02T00:00", "main", {ANN: "Änne"}, "gravel", session="practice")
    third = store("2026-03-03T00:00", "other", {NAMESAKE: "Ann", BEA: "Bea"})
    damaged = store("2026-03-04T00:00", "main", {ANN: "Ann"})
    Path("data/results", damaged, "results.json").write_text("{")
    with serve(main="") as server:
        assert found(server, "") == [damaged, third, second, first]
        assert found(server, f"driver={ANN.upper()}") == [second, first]
        assert found(server, f"driver={BEA}&room=main") == [first]
        assert found(server, "session=race&track=oval") == [third, first]
        assert found(server, "track=ova") == []
        assert found(server, "since=2026-03-02&before=2026-03-03") == [second]
        assert found(server, "before=2026-03-01T23:59:01Z") == [first]
        page = server.get("results?session=race&offset=1&limit=1")
        assert (page["total"], columns(page["results"], "id")) == (2, [(first,)])

        choices = server.get("result-filters?limit=1")
        assert (choices["rooms"], choices["tracks"]) == (["main", "other"], ["gravel", "oval"])
        assert (choices["total"], len(choices["drivers"])) == (3, 1)
        assert drivers_for(server, "aNN") == [(NAMESAKE, "Ann", 1), (ANN, "Änne", 2)]
        assert drivers_for(server, "äN") == drivers_for(server, ANN) == [(ANN, "Änne", 2)]
        assert drivers_for(server, "\t") == []

        for query in ("session=heat", "driver=Ann", "since=2026-02-30", "before=yesterday"):
            refusal = server.fetch(f"api/v1/results?{query}")
            assert refusal.status == 400
            assert f"{query.split('=')[0]} is wrong; expected" in refusal.body.decode()

        ask(f"chicane admin remove-result {server.url} {second}")
        assert drivers_for(server, ANN) == [(ANN, "Ann", 1)]


def test_no_filter_shows_a_stranger_anything_of_a_locked_room() -> None:
    public = store("2026-03-01T12:00", "main", {ANN: "Ann"})
    private = store("2026-03-02T12:00", "club", {ANN: "Alias", BEA: "Bea"}, "secret")
    with serve(main="", club=LOCKED) as server:
        for query in ("room=club", "track=secret", f"driver={BEA}", "since=2026-03-02"):
            assert server.get(f"results?{query}") == {"total": 0, "results": []}
            assert found(server, query, PASSWORD) == [private]
        assert found(server, f"driver={ANN}") == [public]
        assert server.get("result-filters") == {
            "rooms": ["main"],
            "tracks": ["oval"],
            "total": 1,
            "drivers": [{"key": ANN, "name": "Ann", "sessions": 1}],
        }
        assert drivers_for(server, "Alias") == drivers_for(server, BEA) == []
        assert drivers_for(server, "Ann", PASSWORD) == [(ANN, "Alias", 2)]
        hidden, absent = (server.fetch(f"api/v1/results/{each}/context") for each in (private, "x"))
        assert (hidden.status, hidden.body) == (404, absent.body)


def test_a_weekend_is_a_rooms_sessions_in_their_order_with_their_restarts() -> None:
    def session(time: str, kind: str, track: str = "oval", *, complete: bool = True) -> str:
        ended = f"2026-03-01T{time}"
        return store(ended, "main", {ANN: "Ann"}, track, session=kind, complete=complete)

    weekends = [
        [
            session("10:00", "practice"),
            session("10:10", "qualifying"),
            session("14:00", "race", complete=False),
            session("14:10", "race"),
        ],
        [session("14:20", "race", complete=False)],
        [session("16:00", "race")],
        [session("16:10", "qualifying")],
        [session("16:20", "race", "gravel")],
        [session("16:30", "time-trial", "gravel", complete=False)],
        [session("16:40", "time-trial", "gravel")],
    ]
    store("2026-03-01T10:05", "other", {BEA: "Bea"})
    with serve(main="") as server:
        for weekend in weekends:
            for each in weekend:
                assert weekend_of(server, each) == weekend
        races = server.get(f"results/{weekends[0][0]}/context")["weekend"][2:]
        assert columns(races, "winner") == [(None,), (SUMMARY["winner"],)]


def test_a_session_that_has_just_ended_is_found_by_its_driver() -> None:
    with serve(main=ONE_LAP) as server, bot(server, "Ann"):
        result = wait_for(lambda: server.results)[0]
        assert found(server, f"driver={result['standings'][0]['key']}")[-1] == result["id"]


def test_a_time_trials_ghost_is_offered_to_members_while_it_is_stored() -> None:
    trial = race_once(room=f"{ONE_LAP}\n{LOCKED}\n{TRIAL}", bot_flags="--password-file password")
    with serve(main=LOCKED) as server:
        (driver,) = server.get(f"results/{trial}", PASSWORD)["classification"]
        (ghost,) = server.get(f"results/{trial}/context", PASSWORD)["ghosts"]
        assert (ghost["key"], ghost["lap_s"]) == (driver["key"], driver["best_lap_s"])
        route = f"api/v1/results/{trial}/ghosts/{ghost['id']}"
        file = Path("data/ghosts", f"{ghost['id']}.ghost")
        assert server.fetch(route, PASSWORD).body == file.read_bytes()
        assert server.fetch(route).status == 404
        file.unlink()
        assert server.get(f"results/{trial}/context", PASSWORD)["ghosts"] == []
