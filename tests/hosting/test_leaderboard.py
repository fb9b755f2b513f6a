"""Stolen laps, false rows, walls, and an admin's orders."""

import contextlib
import http.server
import sqlite3
import threading

import pytest

import chicane
from league import TRIAL, board, bot, built_in_lap, drive_lap, pursuit, serve, write_config
from programs import ask, columns, hosting, run, wait_for

STEERING_STEP = 1 / 2047


@pytest.mark.parametrize("nudged", [slice(-180, None), slice(500, 680), slice(None, None, 97)])
def test_a_lap_with_the_steering_one_step_over_is_refused_as_a_copy(nudged: slice) -> None:
    actions = drive_lap("Ada", pursuit(11))
    actions[nudged] = [(steer + STEERING_STEP, pedal) for steer, pedal in actions[nudged]]
    copied = iter(actions)
    drive_lap("Eve", lambda _: next(copied, actions[-1]))
    drive_lap("Ben", pursuit(10))
    with serve(main=TRIAL) as server:
        ada, eve, ben = ask(f"chicane upload {server.url} Ada.ghost Eve.ghost Ben.ghost", 1)
    assert (ada["status"], eve["status"], ben["status"]) == (201, 409, 201)
    assert ada["ghost_id"] in eve["reason"]
    assert "'Ada'" in eve["reason"]


def test_a_lap_that_touches_a_wall_ranks_below_a_slower_clean_one() -> None:
    drive_lap("Wall", pursuit(12, swerve_m=-8))
    drive_lap("Clean", pursuit(7))
    with serve(main=TRIAL) as server:
        wall, clean = ask(f"chicane upload {server.url} Wall.ghost Clean.ghost")
        assert wall["lap_s"] < clean["lap_s"]
        assert columns(board(server), "rank", "name") == [(1, "Clean"), (2, "Wall")]
        assert columns(board(server), "touched_wall") == [(False,), (True,)]


def test_a_clean_lap_in_a_room_is_entered_though_a_lap_that_touched_a_wall_was_faster() -> None:
    policies = [pursuit(12, swerve_m=-8)]

    def slow_down_after_a_lap(progress: chicane.Progress) -> None:
        policies[0] = pursuit(7) if progress.laps else policies[0]

    with hosting(write_config(main=f'{TRIAL}\nlaps = 2\npace = "stepped"'), "--once") as server:
        ended = chicane.drive(
            server.address, lambda seen: policies[0](seen), on_progress=slow_down_after_a_lap
        )
        wait_for(lambda: server.results)
    with serve(main=TRIAL) as server:
        (entry,) = wait_for(lambda: [row for row in board(server) if not row["touched_wall"]])
    assert entry["lap_s"] > ended.best_lap_s + 1


@pytest.mark.parametrize(
    "lie",
    [
        "lap_us = lap_us - 1000",
        "sector2_us = 1",
        "name = 'Eve'",
        "ranking = ranking - 1",
        "touched_wall = 1",
    ],
)
def test_a_download_by_id_is_refused_if_the_board_lies_about_the_lap(lie: str) -> None:
    with serve(main=TRIAL) as server:
        (upload,) = ask(f"chicane upload {server.url} {built_in_lap('Ada')}")
        download = f"chicane download {server.url} {upload['ghost_id']} --force"
        run(download)
        with contextlib.closing(sqlite3.connect("data/leaderboard.db")) as database, database:
            database.execute(f"UPDATE laps SET {lie}")
        assert "the board lists it with the wrong" in run(download, 1).stderr


def test_an_uploader_is_banned_by_name() -> None:
    with serve(main=TRIAL) as server:
        run(f"chicane upload {server.url} {built_in_lap('Eve', 'novice')}")
        run(f"chicane admin ban {server.url} eve")
        assert columns(ask(f"chicane admin bans {server.url}"), "target") == columns(
            board(server), "key"
        )
        assert "banned" in run(f"chicane upload {server.url} {built_in_lap('Eve')}", 1).stderr
        assert "nobody called" in run(f"chicane admin ban {server.url} Ada", 2).stderr


def test_removed_laps_stay_removed_over_a_restart() -> None:
    with serve(main=TRIAL) as server:
        run(f"chicane upload {server.url} {built_in_lap('Eve')}")
        run(f"chicane admin remove-laps {server.url} Eve")
    with serve(main=TRIAL) as server:
        assert "removed" in run(f"chicane upload {server.url} Eve.ghost", 1).stderr
        assert board(server) == []


def test_a_lap_that_a_thief_uploaded_first_goes_to_its_driver_once_it_is_readmitted() -> None:
    with serve(main=TRIAL) as server:
        (stolen,) = ask(f"chicane upload {server.url} {built_in_lap('Eve')}")
        upload = f"chicane upload {server.url} {built_in_lap('Ada')}"
        readmit = f"chicane admin readmit-lap {server.url} {stolen['ghost_id']}"
        assert "has been removed" in run(readmit, 2).stderr
        run(f"chicane admin remove-laps {server.url} Eve")
        assert stolen["ghost_id"] in run(upload, 1).stderr
        run(readmit)
        run(upload)
        assert "'Ada'" in run(f"chicane upload {server.url} Eve.ghost", 1).stderr


def test_one_lap_is_removed_alone() -> None:
    laps = f"{built_in_lap('Eve', 'novice', 'slow.ghost')} {built_in_lap('Eve')}"
    with serve(main=TRIAL) as server:
        slow, fast = ask(f"chicane upload {server.url} {laps}")
        remove = f"chicane admin remove-lap {server.url} {fast['ghost_id']}"
        run(remove)
        assert columns(board(server), "rank", "ghost_id") == [(1, slow["ghost_id"])]
        assert "there is no lap" in run(remove, 2).stderr


def test_after_a_removal_the_drivers_next_lap_in_a_running_trial_is_entered() -> None:
    with serve(main=f'{TRIAL}\npace = "stepped"') as server, bot(server, "Ann"):
        wait_for(lambda: any(row["laps"] > 200 for row in server.get("rooms/main")["standings"]))
        run(f"chicane admin remove-laps {server.url} Ann")
        wait_for(lambda: board(server))


def test_the_admin_token_goes_to_no_proxy_and_crosses_no_network_unasked(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    overheard = []

    class Proxy(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            overheard.append(self.headers["Authorization"])
            self.send_error(502)

    with http.server.HTTPServer(("127.0.0.1", 0), Proxy) as proxy, serve(main=TRIAL) as server:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.server_port}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        try:
            run(f"chicane admin drivers {server.url}")
            assert "unencrypted" in run("chicane admin drivers race.invalid:8240", 2).stderr
        finally:
            proxy.shutdown()
    assert overheard == []
