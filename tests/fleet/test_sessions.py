"""Sessions in a shared database: any server gives them, and they outlive their own."""

import json
import os
import random
import shutil
import signal
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from fleet import FLEET_KEY, fleet_server
from postgres import Postgres, command
from programs import ROOT, Server, columns, hosting, run, wait_for

RELEASE = ROOT / "tests/golden/v1/data"
RELEASED = "20261225-121617-154-main"
PASSWORD = "open sesame"
ANN, BEA = "a" * 64, "b" * 64


def room(name: str = "main", keys: str = "wait_for = 1") -> str:
    return (
        f'[[room]]\nname = "{name}"\ntracks = ["loop.toml"]\nlaps = 1\npace = "stepped"\n{keys}\n'
    )


# With --once, a server stays for as long as one room has not raced.
IDLE = room("idle", "wait_for = 9")


def one_race_each(name: str, database: str, config: str) -> AbstractContextManager[Server]:
    return fleet_server(name, database, config + IDLE, "--once")


def front_of(database: str) -> AbstractContextManager[Server]:
    return fleet_server("front", database, flags="--no-rooms")


def race(server: Server, name: str = "main", flags: str = "") -> str:
    """Gives the session's id, once its result is printed."""
    before = len(server.results)
    run(f"chicane bot {server.address}/{name} --name Ann {flags}")
    return str(wait_for(lambda: server.results[before:])[0]["id"])


def listed(server: Server, password: str = "") -> list[str]:
    """Nothing while the server cannot tell."""
    answer = server.fetch("api/v1/results", password)
    return [each["id"] for each in json.loads(answer.body).get("results", [])]


def status_of(server: Server, route: str) -> int:
    return server.fetch(f"api/v1/{route}").status


def new_folder(name: str) -> Path:
    Path(name).mkdir()
    Path(name, "server.key").write_text(FLEET_KEY)
    Path(name, "server.pub").write_text("new")
    return Path(name)


def store(folder: Path, ended: str, name: str, drivers: list[tuple[str, str]], **more: str) -> str:
    """As the first release stored a race in the room `name`. Gives the session's id."""
    session = ended.replace("-", "").replace(":", "").replace("T", "-") + f"00-000-{name}"
    heading = {"id": session, "room": name, "ended_utc": f"{ended}:00Z", **more}
    results, summary = (
        json.loads((RELEASE / "results" / RELEASED / file).read_text(encoding="utf-8")) | heading
        for file in ("results.json", "summary.json")
    )
    results["laps"] = []
    results["classification"] = [
        {**results["classification"][0], "position": place, "name": driver, "key": key}
        for place, (key, driver) in enumerate(drivers, 1)
    ]
    (folder / "results" / session).mkdir(parents=True)
    for file, content in (("results.json", results), ("summary.json", summary)):
        (folder / "results" / session / file).write_text(json.dumps(content, separators=(",", ":")))
    return session


@contextmanager
def table_locked(database: str, table: str) -> Iterator[None]:
    """Nobody can write to it meanwhile."""
    words = command("psql", "--no-psqlrc", "-qAt", database)
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd="/") as psql:
        assert psql.stdin
        assert psql.stdout
        psql.stdin.write(f"BEGIN; LOCK {table} IN EXCLUSIVE MODE; SELECT 'locked';\n".encode())
        psql.stdin.flush()
        assert psql.stdout.readline() == b"locked\n"
        yield


def test_a_front_answers_as_the_server_did_before_it_had_a_database(database: str) -> None:
    folder = new_folder("old")
    for part in ("results", "replays"):
        shutil.copytree(RELEASE / part, folder / part)
    sessions = [
        RELEASED,
        store(
            folder, "2026-03-01T23:59", "main", [(ANN, "Änne"), (BEA, "Bea")], session="practice"
        ),
        store(folder, "2026-03-02T00:00", "main", [(BEA, "O'Bea"), (ANN, "Ann"), (ANN, "Anna")]),
        store(folder, "2026-03-03T00:00", "other", [(BEA, "Bea")]),
        store(folder, "2026-03-04T00:00", "main", [(ANN, "Ann")]),
    ]
    (folder / "results" / sessions[-1] / "results.json").write_text("{")
    rooms = (
        room(keys="wait_for = 1\nbots = 1")
        + room("trial", 'mode = "time-trial"')
        + room("club", 'wait_for = 1\npassword_file = "password"')
    )
    Path("alone.toml").write_text(f"port = 0\nhttp_port = 0\n{rooms}{IDLE}")
    with hosting("alone.toml", "--data old --once") as alone:
        sessions += [race(alone), race(alone, "trial")]
        sessions.append(race(alone, "club", "--password-file password"))
        run(f"chicane admin penalise {alone.url} Ann 5 --reason late --result {sessions[-3]}")
        (ghost,) = alone.get(f"results/{sessions[-2]}/context")["ghosts"]
        filters = ["room=main", "room=club", "session=race", "track=Loop", f"driver={ANN}"]
        filters += [f"driver={BEA}&room=main", "since=2026-03-02&before=2026-03-05", "offset=99"]
        filters += ["offset=2&limit=3", "track=%FF", "track=Loop%00", "room=%FF'", "session=no"]
        parts = ["", "/context", "/laps.csv", "/decisions.csv", "/assetto-corsa.json"]
        routes = [
            "results",
            *(f"results?{each}" for each in filters),
            *(f"result-filters?driver={each}" for each in ("", "%C3%A4nn", "'", "%25", BEA, "%FF")),
            "result-filters?offset=1&limit=2",
            *(f"results/{each}{part}" for each in [*sessions, "%FF"] for part in parts[:4]),
            *(f"results/{each}{parts[4]}" for each in sessions),
            *(f"replays/{each}" for each in sessions),
            f"results/{sessions[-2]}/ghosts/{ghost['id']}",
        ]

        def answers(server: Server) -> dict[tuple[str, str], tuple[Any, ...]]:
            asked = [(route, "") for route in routes]
            asked += [(route, PASSWORD) for route in routes[:3] + routes[14:15]]
            asked += [(route, PASSWORD) for route in routes if sessions[-1] in route]
            found = {(route, key): server.fetch(f"api/v1/{route}", key) for route, key in asked}
            return {
                key: (each.status, each.headers["Content-Disposition"], each.body)
                for key, each in found.items()
            }

        expected = answers(alone)
        assert alone.stop() == 0
    assert [expected[f"replays/{sessions[-1]}", key][0] for key in ("", PASSWORD)] == [404, 200]
    with front_of(database) as front:
        with fleet_server("old", database, rooms) as old:
            wait_for(lambda: len(listed(front, PASSWORD)) == len(sessions))
            assert old.stop() == 0
        shutil.rmtree(folder)
        # Assetto Corsa's format takes decisions from the ledger, which arrives a moment later.
        wait_for(lambda: "late" in run(f"chicane admin decisions {front.url}").stdout)
        for key, answer in answers(front).items():
            assert answer == expected[key], key


def test_rooms_of_one_name_share_their_sessions_and_stewards_amend_them_anywhere(
    database: str,
) -> None:
    config = room(keys="wait_for = 1\nbots = 1")
    with one_race_each("one", database, config) as one, front_of(database) as front:
        with one_race_each("two", database, config) as two:
            first, second = race(one), race(two)
            wait_for(lambda: set(listed(front)) == {first, second})
        assert first[20:] != second[20:]
        assert columns(front.get(f"results/{first}/context")["weekend"], "id") == [(first,)]
        with ThreadPoolExecutor() as pool:
            order = "chicane admin penalise {} Ann 5 --reason late --result {}"
            list(pool.map(lambda server: run(order.format(server.url, second)), (one, front)))
        wait_for(lambda: len(one.get(f"results/{second}")["decisions"]) == 2)
        assert front.get("results")["results"][0]["decisions"] == 2

        run(order.format(front.url, first))
        copy = Path("one/results", first, "results.json")
        wait_for(lambda: json.loads(copy.read_text())["decisions"])
        assert front.fetch(f"api/v1/results/{first}").body == copy.read_bytes()


def test_races_go_on_in_an_outage_and_limits_take_the_delivered_first(
    postgres: Postgres, database: str
) -> None:
    config = 'max_results = 1\nlog_level = "debug"\n' + room() + room("second") + room("third")
    with one_race_each("one", database, config) as one:
        assert one.get("results")["total"] == 0
        with table_locked(database, "sessions"):
            delivered = race(one)
        wait_for(lambda: f"delivered session {delivered}" in one.log)
        postgres.crash()
        second, third = race(one, "second"), race(one, "third")
        assert not Path("one/results", delivered).exists()
        for route in ("results", "result-filters", f"results/{RELEASED}"):
            refusal = one.fetch(f"api/v1/{route}")
            assert (refusal.status, refusal.headers["Retry-After"]) == (503, "5")
        assert one.get(f"results/{second}")["id"] == second
        assert status_of(one, f"replays/{second}") == 200
        assert "not removed" in run(f"chicane admin remove-result {one.url} {second}", 2).stderr
        postgres.start()
        wait_for(lambda: listed(one) == [third, second, delivered])
        wait_for(lambda: not Path("one/results", second).exists())
        assert one.get("result-filters")["drivers"][0]["sessions"] == 3


def test_a_large_replay_arrives_once_and_whole_after_a_crash_in_mid_delivery(
    postgres: Postgres, database: str
) -> None:
    folder = new_folder("one")
    session = store(folder, "2026-03-01T12:00", "main", [(ANN, "Ann")])
    replay = random.Random(1).randbytes(5_000_001)
    (folder / "replays").mkdir()
    (folder / f"replays/{session}.replay").write_bytes(replay)
    is_waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND locktype = 'relation'"
    with front_of(database) as front:
        assert front.get("results")["total"] == 0
        with table_locked(database, "session_counts"), fleet_server("one", database, room()) as one:
            wait_for(lambda: postgres.query(database, is_waiting))
            one.stop(signal.SIGKILL)
        assert status_of(front, f"replays/{session}") == 404
        for _ in range(2):
            with fleet_server("one", database, room()) as one:
                wait_for(lambda: listed(front))
                assert one.stop() == 0
        assert front.get("results")["total"] == 1
        assert front.fetch(f"api/v1/replays/{session}").body == replay
    assert postgres.query(database, "SELECT MAX(length(bytes)) FROM session_pieces") == [["131072"]]
    with fleet_server("one", postgres.create_database(), room()) as moved:
        wait_for(lambda: listed(moved) == [session])


def test_two_old_sessions_with_one_id_both_stay_until_each_is_removed_for_good(
    postgres: Postgres, database: str
) -> None:
    session = store(new_folder("one"), "2026-03-01T12:00", "main", [(ANN, "Ann")])
    assert session == store(new_folder("two"), "2026-03-01T12:00", "main", [(BEA, "Bea")])
    shutil.copytree("one", "backup")
    with front_of(database) as front:
        with fleet_server("one", database, room()):
            wait_for(lambda: listed(front))
        with fleet_server("two", database, room()):
            (renamed,) = wait_for(lambda: set(listed(front)) - {session})
        found = [front.get(f"results/{each}") for each in (session, renamed)]
        assert [(each["id"], each["classification"][0]["name"]) for each in found] == [
            (session, "Ann"),
            (renamed, "Bea"),
        ]

        run(f"chicane admin remove-result {front.url} {session}")
        with fleet_server("two", database, room()) as two:
            with fleet_server("backup", database, room()) as backup:
                assert status_of(backup, f"results/{session}") == 404
                wait_for(lambda: not Path("backup/results", session).exists())
            assert listed(two) == [renamed]
            assert columns(two.get("result-filters")["drivers"], "name") == [("Bea",)]
            assert Path("two/results", session).exists()
            run(f"chicane admin remove-result {front.url} {renamed}")
            wait_for(lambda: not Path("two/results", session).exists())
        assert "no stored" in run(f"chicane admin remove-result {front.url} {session}", 2).stderr
        assert front.get("result-filters") == {"rooms": [], "tracks": [], "total": 0, "drivers": []}
    assert postgres.query(database, "SELECT COUNT(*) FROM session_pieces") == [["0"]]


def test_by_default_a_folder_sheds_its_copies_and_the_database_only_house_sessions(
    postgres: Postgres, database: str
) -> None:
    def house_race() -> str:
        with fleet_server("house", database, room(keys="bots = 1"), "--once") as house:
            session = str(wait_for(lambda: house.results)[0]["id"])
            wait_for(lambda: house.process.poll() is not None)
            return session

    with one_race_each("one", database, room() + room("second")) as one:
        of_people, newest = race(one), race(one, "second")
        wait_for(lambda: len(listed(one)) == 2)
    copy = Path("one/replays", f"{of_people}.replay")
    replay = copy.read_bytes()
    os.truncate(copy, 2 * 10**9)  # It takes no room on the disk.
    of_house = house_race()
    postgres.query(database, "UPDATE sessions SET replay_bytes = 2000000000")
    newest_of_house = house_race()
    with fleet_server("one", database, room()) as one:
        wait_for(lambda: not copy.exists())
        assert Path("one/replays", f"{newest}.replay").exists()
        assert one.fetch(f"api/v1/replays/{of_people}").body == replay
        assert columns(one.get("results")["results"], "id", "has_replay") == [
            (newest_of_house, True),
            (of_house, False),
            (newest, True),
            (of_people, True),
        ]
