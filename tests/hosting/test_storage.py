"""Nothing that people drove is lost: not to a limit, a crash or a full disk."""

import json
import os
import resource
import shutil
import signal
from collections.abc import Callable
from pathlib import Path

import pytest

from league import (
    ONE_LAP,
    TRIAL,
    bot,
    built_in_lap,
    house_race_once,
    id_of,
    listed,
    race_once,
    serve,
    standings,
    write_config,
)
from programs import Server, ask, columns, hosting, run, wait_for

IDLE = "wait_for = 9"
HUGE_FLOOR = "min_free_mb = 100000000"


def replay_of(session: str) -> Path:
    return Path(f"data/replays/{session}.replay")


def has_lapped(server: Server) -> bool:
    return any(row["laps"] for row in standings(server))


def test_by_default_house_replays_are_deleted_and_peoples_never_are() -> None:
    of_people, of_house = race_once(), house_race_once()
    for session in (of_people, of_house):
        os.truncate(replay_of(session), 2 * 10**9)  # It takes no room on the disk.
    newest = house_race_once()
    assert [replay_of(session).exists() for session in (of_people, of_house, newest)] == [
        True,
        False,
        True,
    ]


def test_under_the_operators_limit_house_sessions_go_first_and_peoples_are_logged() -> None:
    oldest, of_house, second = race_once(), house_race_once(), race_once()
    with serve("max_results = 2", main=IDLE) as server:
        wait_for(lambda: of_house not in listed(server))
        assert listed(server) == [second, oldest]
        assert "deleted" not in server.log
    with serve("max_results = 1", main=IDLE) as server:
        wait_for(lambda: f"deleted the results of session {oldest}" in server.log)
        assert listed(server) == [second]


def test_the_newest_result_stays_though_the_clock_is_behind_an_older_id() -> None:
    Path("data/results", race_once()).rename("data/results/20991231-000000-000-main")
    newest = race_once("max_results = 1")
    with serve("max_results = 1", main=IDLE) as server:
        wait_for(lambda: listed(server) == [newest])


def test_below_the_floor_house_sessions_go_and_then_new_sessions_are_refused() -> None:
    of_house, of_people = house_race_once(), race_once()
    with serve(HUGE_FLOOR, main=ONE_LAP, house='bots = 1\npace = "stepped"') as server:
        wait_for(lambda: of_house not in listed(server))
        assert "disk is nearly full" in run(f"chicane bot {server.address}", 2).stderr
        assert (
            "disk is nearly full"
            in run(f"chicane upload {server.url} {built_in_lap('Ada')}", 2).stderr
        )
        assert listed(server) == [of_people]
        assert not server.get("rooms/house")["under_way"]
        assert server.fetch("readyz").status == 503
        assert (
            0 < (server.metric("disk_free_bytes") or 0) < (server.metric("disk_floor_bytes") or 0)
        )
        wait_for(lambda: "the disk is filling" in server.log)


def test_an_address_that_has_had_its_storage_for_the_day_is_sent_away_between_sessions() -> None:
    with serve("max_daily_mb_per_address = 1", main=ONE_LAP) as server:
        assert "1 MB of storage" in run(f"chicane bot {server.address}", 2).stderr
        assert "1 MB of storage" in run(f"chicane bot {server.address} --name Other", 2).stderr
        server.stop()
    assert all(result["complete"] for result in server.results)
    assert sum(file.stat().st_size for file in Path("data/results").rglob("*")) < 10**6


def test_an_admin_removes_a_sessions_results_and_replay() -> None:
    removed, kept = race_once(), race_once()
    with serve(main=IDLE) as server:
        run(f"chicane admin remove-result {server.url} {removed}")
        assert listed(server) == [kept]
        for unknown in (removed, "..", f"../results/{kept}"):
            assert (
                "no stored session"
                in run(f"chicane admin remove-result {server.url} {unknown}", 2).stderr
            )
    assert list(Path("data").rglob(f"{removed}*")) == []


def test_a_closed_terminal_stops_the_server_with_its_results() -> None:
    with serve(main='bots = 2\nlaps = 10000\npace = "stepped"') as server:
        wait_for(lambda: has_lapped(server))
        assert server.stop(signal.SIGHUP) == 0
    (result,) = server.results
    assert Path(result["results"]).exists()
    run(f"chicane verify {result['replay']}")


def test_a_race_that_a_crash_cut_off_is_filed_from_its_replay_once() -> None:
    with serve(main='laps = 10000\npace = "stepped"') as server, bot(server, "Ann"):
        wait_for(lambda: any(row["laps"] > 3 for row in standings(server)))
        server.stop(signal.SIGKILL)
    (replay,) = Path("data/replays").iterdir()
    for start in range(2):
        with serve(main=IDLE) as server:
            assert wait_for(lambda: listed(server)) == [replay.stem]
            filed = server.get(f"results/{replay.stem}")
            assert server.stop() == 0
            assert ("cut off by a crash" in server.log) == (start == 0)
    assert (filed["complete"], filed["room"]) == (False, "main")
    assert filed["classification"] == ask(f"chicane results {replay}")[0]["classification"]


def test_a_race_whose_replay_the_disk_cut_short_is_not_filed_a_second_time() -> None:
    with serve(main='laps = 30\npace = "stepped"\nwait_for = 1\nstart = "admin"') as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (12_000, 12_000))
        with bot(server, "Ann"):
            wait_for(lambda: server.get("rooms/main")["hold"] == "admin")
            run(f"chicane admin go {server.url}")
            (result,) = wait_for(lambda: server.results)
        server.stop()
    assert result["replay"] is None
    (record,) = [
        Path("data/sessions", f"{each.stem}.json") for each in Path("data/replays").iterdir()
    ]
    with serve(main=IDLE) as server:
        wait_for(lambda: json.loads(record.read_text())["filed"])
        assert listed(server) == [id_of(result)]


def test_a_time_trial_that_a_crash_cut_off_leaves_its_laps() -> None:
    with serve(main=f'{TRIAL}\npace = "stepped"') as server, bot(server, "Ann"):
        wait_for(lambda: list(Path("data").glob("results/*-main/laps.csv")))
        assert listed(server) == []
        server.stop(signal.SIGKILL)
    with serve(main=IDLE) as server:
        filed = server.get(f"results/{listed(server)[0]}")
    assert not filed["complete"]
    assert filed["laps"][0]["name"] == "Ann"


def test_an_endless_trial_has_the_results_of_those_who_made_way_for_a_crowd() -> None:
    with serve(main=f'{TRIAL}\npace = "stepped"') as server:
        with bot(server, "Ann"):
            wait_for(lambda: has_lapped(server))
        wait_for(lambda: "Ann left" in server.log)
        with bot(server, "Crowd", "--count 64"):
            wait_for(lambda: server.log.count(" joined") == 65)
            server.stop()
    (result,) = server.results
    stored = json.loads(Path(result["results"]).read_text())
    assert ("Ann",) in columns(stored["laps"], "name")
    assert any("-ann-" in ghost for ghost in result["ghosts"])
    assert [folder.name for folder in Path("data/results").iterdir()] == [id_of(result)]


def test_a_race_that_is_restarted_on_its_first_lap_keeps_its_penalties() -> None:
    with serve(main="bots = 2") as server:
        wait_for(lambda: standings(server))
        run(f"chicane admin penalise {server.url} 'House 1' 5")
        wait_for(lambda: any(row["penalty_s"] for row in standings(server)))
        run(f"chicane admin restart {server.url}")
        assert wait_for(lambda: server.results)[0]["results"]


def change_a_digit(key: Path) -> None:
    text = key.read_text().strip()
    key.write_text(text[:-1] + ("1" if text.endswith("0") else "0"))


@pytest.mark.parametrize("damage", [Path.unlink, change_a_digit])
def test_a_server_whose_key_is_lost_starts_only_when_it_is_restored_or_replaced(
    damage: Callable[[Path], None],
) -> None:
    config = write_config(main='bots = 1\nlaps = 1\npace = "stepped"')

    def key_at_start() -> str:
        with hosting(config) as server:
            return server.key

    def refusal() -> str:
        damage(Path("data/server.key"))
        return run(f"chicane-server --config {config} --once", 2).stderr

    key = key_at_start()
    shutil.copy("data/server.key", "backup")
    assert "Restore server.key" in refusal()
    shutil.copy("backup", "data/server.key")
    assert key_at_start() == key

    assert "write the word new in data/server.pub" in refusal()
    Path("data/server.pub").write_text("new\n")
    assert key != key_at_start() == key_at_start()
    assert "Restore server.key" in refusal()


def test_readiness_and_a_metric_show_a_database_that_is_damaged() -> None:
    with serve(main=TRIAL) as server:
        assert (server.fetch("readyz").status, server.metric("database_up")) == (200, 1)
        server.stop()
    Path("data/leaderboard.db").write_bytes(b"not a database" * 1000)
    with serve(main=TRIAL) as server:
        assert server.fetch("api/v1/boards").status == 503
        assert server.fetch("healthz").status == 200
        assert (server.fetch("readyz").status, server.metric("database_up")) == (503, 0)
