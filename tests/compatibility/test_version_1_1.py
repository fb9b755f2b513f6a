"""What release 1.1 stored still opens, and still means the same. See tests/golden/v1.1."""

import json
import pickle
import shutil
import tarfile
from collections.abc import Iterator
from pathlib import Path

import pytest

import chicane
from postgres import running_postgres
from programs import ROOT, Server, ask, columns, hosting, run, running, wait_for

TOKEN = "the-token-of-the-tests"
PASSWORD = "open sesame"
ADA_KEY = "9c1a69f05c5163cb97c8b5249db7283b4a8b39b25057b80c7537d84c3a2d1f62"
PAUSED_RACE = "20270104-060012-924-live"
RACE_IN_THE_OUTAGE = "20270104-060022-742-S4b45997df437-main"


@pytest.fixture(autouse=True)
def _in_a_copy(_in_a_copy_of_version_1: None, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(shutil.copytree(ROOT / "tests/golden/v1.1", "../v1.1"))
    monkeypatch.setenv("CHICANE_ADMIN_TOKEN", TOKEN)


def unpack(name: str, monkeypatch: pytest.MonkeyPatch) -> None:
    with tarfile.open(f"{name}.tar.xz") as packed:
        packed.extractall(filter="data")
    monkeypatch.chdir(name)


@pytest.fixture
def _league(monkeypatch: pytest.MonkeyPatch) -> None:
    unpack("league", monkeypatch)
    # The server goes by these times to tell how long it has been away.
    for file in Path("data").glob(f"*/{PAUSED_RACE}.*"):
        file.touch()


@pytest.fixture
def _fleet(monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    unpack("fleet", monkeypatch)
    with running_postgres() as postgres:
        database = postgres.create_database()
        postgres.restore(database, Path("database.sql"))
        monkeypatch.setenv("CHICANE_DATABASE", database)
        yield


def without_later_fields(found: object, reported: object) -> object:
    if isinstance(found, dict) and isinstance(reported, dict):
        return {key: without_later_fields(found.get(key), reported[key]) for key in reported}
    if isinstance(found, list) and isinstance(reported, list) and len(found) == len(reported):
        return list(map(without_later_fields, found, reported))
    return found


def assert_answers_as_reported(server: Server) -> None:
    for route, reported in json.loads(Path("reported.json").read_bytes()).items():
        found = json.loads(server.fetch(f"api/v1/{route}", token=TOKEN).body)
        assert without_later_fields(found, reported) == reported, route


def assert_members_stay_private(server: Server, names: list[str]) -> None:
    assert server.get("results?room=members")["results"] == []
    assert server.get("results?room=members", PASSWORD)["results"]
    board = f"chicane leaderboard {server.url} --track loop.toml --car rally"
    assert "no such board" in run(board, status=2).stderr
    entries = ask(f"{board} --password-file password")[0]["entries"]
    assert [entry["name"] for entry in entries] == names


def assert_clean_audit(server: Server) -> None:
    assert {finding["agrees"] for finding in ask(f"chicane audit {server.url}")} == {True}


@pytest.mark.usefixtures("_league")
def test_a_leagues_folder_gives_the_same_answers() -> None:
    for _ in range(2):
        with hosting("league.toml") as server:
            assert_answers_as_reported(server)
            assert_clean_audit(server)


@pytest.mark.usefixtures("_league")
def test_a_lock_outlasts_its_room() -> None:
    Path("bare.toml").write_text('port = 0\nhttp_port = 0\ndata = "data"\n')
    with hosting("bare.toml") as server:
        assert_members_stay_private(server, ["Meg"])


@pytest.mark.usefixtures("_league")
def test_a_paused_race_goes_on_and_ends_as_one_replay() -> None:
    with hosting("league.toml") as server:
        with running(f"chicane bot {server.address}/live --name Cyd --key Cyd.key"):
            wait_for(lambda: "Cyd is back" in server.log)
            run(f"chicane admin skip {server.url} --room live")
        wait_for(lambda: server.results)
    (results,) = ask(f"chicane results data/replays/{PAUSED_RACE}.replay")
    assert columns(results["classification"], "name", "laps") == [("Cyd", 1)]
    run(f"chicane verify data/replays/{PAUSED_RACE}.replay")


@pytest.mark.usefixtures("_fleet")
def test_a_fleets_database_gives_a_new_front_the_same_answers() -> None:
    with hosting("fleet.toml", "--data front --no-rooms") as front:
        assert_answers_as_reported(front)
        assert_members_stay_private(front, ["Meg"])
        assert_clean_audit(front)


@pytest.mark.usefixtures("_fleet")
def test_what_a_dead_server_held_is_delivered_once() -> None:
    for _ in range(2):
        run("chicane-server --config fleet.toml --data data --deliver")
    with hosting("fleet.toml", "--data front --no-rooms") as front:

        def listed(order: str, field: str) -> list[str]:
            return [row[field] for row in ask(f"chicane admin {order} {front.url}")]

        assert listed("sign-ups", "name") == ["Bob", "Eve"]
        assert listed("bans", "target") == ["192.0.2.7", "192.0.2.8"]
        assert listed("decisions", "reason")[3:] == ["In the outage"]
        (race,) = front.get("championships/cup")["rounds"][1]["sessions"]
        assert race["result_id"] == RACE_IN_THE_OUTAGE
        assert_members_stay_private(front, ["Max", "Meg"])
        assert_clean_audit(front)


def test_a_key_keeps_its_name() -> None:
    shutil.copy("named.key", "../v1/config/chicane/driver.key")
    assert columns(ask("chicane key"), "key", "name") == [(ADA_KEY, "Åda")]


def test_a_tournament_file_runs() -> None:
    run("chicane tournament tournament.toml --out cup")
    (race,) = ask("chicane verify cup")
    assert race["damage"] == "visual"
    assert columns(race["standings"], "name", "laps") == [("Pro", 1), ("Novice", 1)]


def test_a_pickled_snapshot_returns_to_its_pit_stop() -> None:
    env = chicane.RaceEnv(
        version=2,
        track="races/oval.replay",
        car="../v1/content/coupe.car",
        race_rules=True,
        laps=3,
        fuel_rate=10,
        wear_rate=5,
        stops=1,
        rain="random",
    )
    seen, info = env.restore(pickle.loads(Path("snapshot.pickle").read_bytes()))
    assert (info["steps"], info["ballast_kg"]) == (4850, 40)
    assert (seen[chicane.Sensor.STOPS], seen[chicane.Sensor.FUEL_KG]) == (1, 31)
