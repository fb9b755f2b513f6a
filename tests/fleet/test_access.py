"""The key, the locks, the bans and the leaderboard of a fleet."""

import shutil
from pathlib import Path

from fleet import fleet_server
from postgres import Postgres
from programs import PATIENCE_S, ROOT, Server, ask, columns, hosting, run, running, wait_for

TRIAL = '[[room]]\nname = "main"\nmode = "time-trial"\ntracks = ["loop.toml"]\n'
LOCKED = f'{TRIAL}password_file = "password"\n'
FRONT = "--no-rooms"


def bans_of(server: Server) -> set[str]:
    return {ban["target"] for ban in ask(f"chicane admin bans {server.url}")}


def laps_shown(server: Server, password: str) -> int | None:
    """None if the password is refused."""
    if server.fetch("api/v1/boards", password).status == 401:
        return None
    return sum(board["entries"] for board in server.get("boards", password)["boards"])


def test_a_front_serves_a_locked_room_and_follows_its_password(database: str) -> None:
    run("chicane lap --track loop.toml --name Ada --out ada.ghost")
    with (
        fleet_server("front", database, flags=FRONT) as front,
        fleet_server("old", database, LOCKED) as old,
    ):
        wait_for(lambda: laps_shown(front, "open sesame") == 0)
        assert front.get("boards")["boards"] == []
        upload = f"chicane upload {front.url} ada.ghost"
        assert columns(ask(upload, 1), "status") == [(422,)]
        assert columns(ask(f"{upload} --password-file password"), "locked") == [(True,)]

        Path("password").write_text("a new one")
        with fleet_server("new", database, LOCKED):
            wait_for(lambda: all(laps_shown(one, "a new one") == 1 for one in (front, old)))
        assert old.stop() == 0
        with fleet_server("old", database, flags=FRONT) as stale:
            wait_for(lambda: laps_shown(stale, "a new one") == 1)
            assert laps_shown(stale, "open sesame") is None
        assert laps_shown(front, "a new one") == 1


def test_a_ban_holds_everywhere_and_through_an_outage(database: str, postgres: Postgres) -> None:
    Path("fixed.txt").write_text("192.0.2.7\n")
    Path("fixed.txt").chmod(0o444)
    with (
        fleet_server("front", database, flags=f"{FRONT} --bans fixed.txt") as front,
        fleet_server("game", database, TRIAL) as game,
    ):
        with running(f"chicane bot {game.address} --name Eve") as bot:
            (eve,) = wait_for(lambda: ask(f"chicane admin drivers {game.url}"))
            run(f"chicane admin ban {front.url} {eve['key']}")
            assert bot.wait(PATIENCE_S) != 0
        wait_for(lambda: bans_of(game) == {"192.0.2.7", eve["key"]})
        postgres.crash()
        run(f"chicane admin unban {game.url} 192.0.2.7")
    assert Path("fixed.txt").read_text() == "192.0.2.7\n"

    with fleet_server("game", database, TRIAL) as game:
        assert "banned" in run(f"chicane bot {game.address} --name Eve", 2).stderr
        Path("game/bans.txt").write_text("192.0.2.8\n")
        postgres.start()
        with fleet_server("fresh", database, flags=f"{FRONT} --bans fixed.txt") as fresh:
            wait_for(lambda: bans_of(fresh) == {"192.0.2.8", eve["key"]})


def test_a_driver_is_banned_by_a_name_that_only_another_servers_race_has(database: str) -> None:
    race = '[[room]]\nname = "main"\ntracks = ["loop.toml"]\nlaps = 1\nbots = 0\npace = "stepped"\n'
    with fleet_server("front", database, flags=FRONT) as front:
        with fleet_server("game", database, race, "--once") as game:
            run(f"chicane bot {game.address} --name Eve")
            wait_for(lambda: front.get("results")["results"])
        assert not front.get("names?name=Eve")["taken"]
        assert "nobody called" in run(f"chicane admin ban {front.url} Ada", 2).stderr
        run(f"chicane admin ban {front.url} eve")
        with fleet_server("next", database, race) as later:
            wait_for(lambda: bans_of(later))
            assert "banned" in run(f"chicane bot {later.address} --name Eve", 2).stderr


def test_a_key_file_is_only_read_and_the_folder_keeps_its_identity() -> None:
    (made,) = ask("chicane key make secret/..data/key")
    assert "exists" in run("chicane key make secret/..data/key", 2).stderr
    Path("secret/..data/key").chmod(0o440)
    Path("secret/key").symlink_to("..data/key")
    Path("server.toml").write_text(f'port = 0\nhttp_port = 0\ndata = "data"\n{TRIAL}')
    with hosting("server.toml", "--key-file secret/key") as server:
        assert server.key == made["key"]
        assert server.stop() == 0
    secret = Path("secret/key").read_bytes().split()[1]
    assert not [f for f in Path("data").rglob("*") if f.is_file() and secret in f.read_bytes()]

    start = "chicane-server --config server.toml"
    assert "give --key-file" in run(start, 2).stderr
    assert "--key-file" in run(f"{start} --key-file missing.key --check", 2).stderr
    run("chicane key make other.key")
    assert "write the word new" in run(f"{start} --key-file other.key", 2).stderr


def test_a_server_of_the_first_release_joins_a_fleet(database: str) -> None:
    shutil.copytree(ROOT / "tests/golden/v1", "v1")
    (made,) = ask("chicane key make fleet.key")
    flags = f"--key-file fleet.key --database '{database}'"
    refusal = run(f"chicane-server --config v1/league.toml {flags}", 2).stderr
    assert "write the word new" in refusal
    Path("v1/data/server.pub").write_text("new")
    with (
        hosting("v1/league.toml", flags) as joined,
        fleet_server(
            "front", database, flags=f"{FRONT} --key-file fleet.key", own_key=True
        ) as front,
    ):
        assert joined.key == front.key == made["key"]
        wait_for(lambda: bans_of(front) == {"192.0.2.7", "ab" * 32})
        wait_for(lambda: laps_shown(front, "") == 2)
        (board,) = [board for board in front.get("boards")["boards"] if board["entries"]]
        page = front.get(f"leaderboard?track={board['track_id']}&car={board['car_id']}")
        assert columns(page["entries"], "provenance") == [("witnessed",), ("offline",)]
