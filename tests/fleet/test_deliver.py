"""What `--deliver` must not publish, undo, or call delivered."""

import shlex
import signal
import tarfile
from pathlib import Path

import pytest

from fleet import fleet_server
from postgres import Postgres
from programs import ROOT, ask, run, running, wait_for

ROOM = '[[room]]\nname = "main"\ntracks = ["loop.toml"]\nlaps = 100\nwait_for = 1\n'


def on(database: str, flags: str) -> str:
    return f"chicane-server --port 0 --http-port 0 --database {shlex.quote(database)} {flags}"


@pytest.mark.parametrize("flag", ["--deliver", "--no-rooms"])
def test_a_folder_of_the_first_release_needs_its_rooms(database: str, flag: str) -> None:
    with tarfile.open(ROOT / "tests/golden/v1/club.tar.xz") as club:
        club.extractall(filter="data")
    refusal = run(on(database, f"{flag} --data club/data"), 2).stderr
    assert "start the server once with its rooms" in refusal
    assert not Path("club/data/sessions").exists()


def test_the_bans_of_a_file_that_it_was_not_told_of_stay(database: str) -> None:
    Path("banned.txt").write_text("192.0.2.7\n")
    with fleet_server("one", database, ROOM, "--bans banned.txt") as server:
        assert server.stop() == 0
    run(on(database, "--deliver --data one"))
    with fleet_server("two", database, ROOM) as other:
        wait_for(lambda: "192.0.2.7" in run(f"chicane admin bans {other.url}").stdout)


def test_a_damaged_leaderboard_is_named_as_left(database: str) -> None:
    with fleet_server("one", database, ROOM) as server:
        assert server.stop() == 0
    Path("one/leaderboard.db").write_text("no database " * 100)
    assert "left: leaderboards: 1" in run(on(database, "--deliver --data one"), 1).stderr


def test_a_session_that_cannot_be_filed_waits_for_its_results(
    database: str, postgres: Postgres
) -> None:
    with (
        fleet_server("one", database, ROOM) as server,
        running(f"chicane bot {server.address}") as bot,
    ):

        def leader() -> dict[str, int]:
            return next(iter(server.get("rooms/main")["standings"]), {})

        wait_for(lambda: leader().get("laps"))
        lapped = leader()["ticks"]
        wait_for(lambda: leader()["ticks"] > lapped + 2 * 240)
        server.stop(signal.SIGKILL)
        bot.kill()
    in_the_way = Path("one/results")
    if in_the_way.exists():
        in_the_way.rmdir()
    in_the_way.touch()
    deliver = on(database, "--deliver --data one")
    assert "left: sessions: 1" in run(deliver, 1).stderr
    assert postgres.query(database, "SELECT id FROM sessions") == []

    in_the_way.unlink()
    assert ask(deliver) == [{"event": "delivered", "folder": "one"}]
    assert postgres.query(database, "SELECT has_results FROM sessions") == [["1"]]


def test_a_start_that_fails_with_a_lease_names_the_cause(database: str) -> None:
    season = '[[championship]]\nname = "cup"\n[[championship.round]]\ntrack = "loop.toml"\n'
    with fleet_server("one", database, ROOM + season) as server:
        assert server.stop() == 0
    Path("one/shared-bans.json").write_text("{")
    assert "shared-bans.json" in run(on(database, "--config one.toml --data one"), 2).stderr
