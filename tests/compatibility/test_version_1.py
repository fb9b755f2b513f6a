"""What the first release stored still opens, and still means the same.

The expected values are what that release reported when it wrote the files.
"""

from pathlib import Path
from typing import Any

import pytest

from programs import ask, columns, hosting, run

ADA_KEY = "f5664cb8b7d5f18a7ab7315d34df099f3390b676cccadaf266d4f328edc8b3da"
SERVER_KEY = "4c5585c8b3beb287be098ee46d24d4b579cdd990ca899fa9a874543a4834415d"
TRACK_ID = "9df0dd245f62b764ca55c1771671d4f3bfc8c9ad672598de99488281ff94d729"
CAR_ID = "79010d6e6437647420aa91ef42ecdb542c2d30571051e9d5e10b8c211529f9a7"
ADA_GHOST_ID = "89c7d36d614b66bbef0404d281197dbedc417c9ad99eaf89c0e6838ef55e2a15"
WITNESSED_GHOST_ID = "c721572bab0662b51d1c1ebae7e2c2cbbef48dee1bf78babc30438b0f7fd9d03"
RACE = "20261225-121617-154-main"
REPLAY = f"data/replays/{RACE}.replay"


def assert_has(found: dict[str, Any], **expected: object) -> None:
    """Later releases may add fields."""
    assert {key: found.get(key) for key in expected} == expected


def test_the_ghost_verifies() -> None:
    (verdict,) = ask("chicane verify lap.ghost")
    assert_has(verdict, format_version=1, physics_revision=1, track_id=TRACK_ID, car_id=CAR_ID)
    assert_has(verdict, ticks=5144, final_hash="33e12eb2580c72f7", id=ADA_GHOST_ID)
    assert_has(verdict, lap_s=14.033789, sectors_s=[4.385584, 4.567948, 5.080257])
    assert_has(verdict, provenance="offline", signer=ADA_KEY, signed_by_driver=True)
    assert_has(verdict["driver"], name="Ada", key=ADA_KEY, bot=True)


def test_the_replay_verifies_as_the_trusted_servers() -> None:
    (verdict,) = ask(f"chicane verify --key league {REPLAY}")
    assert_has(verdict, ticks=8411, final_hash="c4a0521d39647430", finished=True)
    assert_has(verdict, signer=SERVER_KEY, signer_trusted=True)
    assert columns(verdict["standings"], "name", "laps", "total_s", "best_lap_s") == [
        ("House 1", 2, 30.843678, 14.099385),
        ("House 2", 2, 32.04475, 14.267237),
    ]


@pytest.mark.parametrize("table", ["classification", "laps", "contacts", "penalties", "incidents"])
def test_the_replay_gives_the_stored_results_again(table: str) -> None:
    stored = Path(f"data/results/{RACE}/{table}.csv").read_text(encoding="utf-8").splitlines()
    again = run(f"chicane results {REPLAY} --csv {table}").stdout.splitlines()
    assert [row[: len(old)] for row, old in zip(again, stored, strict=True)] == stored


def test_the_key_and_the_trusted_servers_open() -> None:
    (keys,) = ask("chicane key")
    assert keys["key"] == ADA_KEY
    assert columns(keys["trusted"], "key", "name") == [(SERVER_KEY, "league")]


def test_the_canonical_track_and_car_keep_their_ids() -> None:
    run("chicane verify lap.ghost --track content/paddock.track --car content/coupe.car")
    (track,) = ask("chicane track content/paddock.track")
    assert_has(track, name="Paddock", id=TRACK_ID, length_m=277.05, max_banking_deg=5)


def test_their_sources_still_give_those_ids() -> None:
    """This is not promised, but a new id costs a league its boards, so it must be no accident."""
    run("chicane verify lap.ghost --track content/paddock.toml --car content/coupe.toml")


def test_the_config_describes_the_same_server() -> None:
    with hosting("league.toml") as server:
        assert_has(server.get("server"), name="First league", key=SERVER_KEY)
        cup = server.get("rooms/cup", Path("password").read_text().strip())
        trial = server.get("rooms/trial")
    assert_has(cup, mode="race", session="practice", time_limit_s=300, under_way=False, seats=8)
    assert_has(cup, damage="visual", abs_allowed=True, tcs_allowed=False)
    assert_has(cup, allow_bots=False, has_password=True)
    assert_has(trial, mode="time-trial", has_password=False)
    assert_has(trial["track"], name="Paddock", id=TRACK_ID)
    assert columns(trial["cars"], "name", "id") == [("Coupé", CAR_ID)]


def test_the_database_has_its_entries_and_their_ghosts() -> None:
    with hosting("league.toml") as server:
        board = server.get(
            f"leaderboard?track={TRACK_ID}&car={CAR_ID}&physics_revision=1&damage=full"
        )
        run(f"chicane download {server.url} {ADA_GHOST_ID} --out ada.ghost")
        (witnessed,) = ask(f"chicane download {server.url} {WITNESSED_GHOST_ID}")
    assert columns(board["entries"], "rank", "name", "lap_s", "provenance", "ghost_id") == [
        (1, "House 1", 14.101759, "witnessed", WITNESSED_GHOST_ID),
        (1, "Ada", 14.033789, "offline", ADA_GHOST_ID),
    ]
    assert Path("ada.ghost").read_bytes() == Path("lap.ghost").read_bytes()
    assert_has(witnessed, lap_s=14.101759, provenance="witnessed", signer=SERVER_KEY)


def test_the_database_knows_whose_name_is_whose_and_takes_new_laps() -> None:
    lap = "chicane lap --track lap.ghost --car lap.ghost --name Ada --skill novice"
    run(f"{lap} --out own.ghost")
    run(f"{lap} --out other.ghost --key data/server.key --seed 1")
    with hosting("league.toml") as server:
        (own,) = ask(f"chicane upload {server.url} own.ghost")
        (other,) = ask(f"chicane upload {server.url} other.ghost", status=1)
    assert (own["status"], other["status"]) == (201, 409)
    assert "name" in other["reason"]


def test_the_results_are_served_and_the_bans_hold() -> None:
    with hosting("league.toml") as server:
        (listed,) = server.get("results")["results"]
        results = server.get(f"results/{RACE}")
        bans = ask(f"chicane admin bans {server.url} --token-file admin-token")
    assert_has(listed, id=RACE, winner="House 1", has_replay=True)
    assert columns(results["classification"], "name", "gap_s")[1] == ("House 2", 1.201072)
    assert columns(bans, "target", "comment") == [("192.0.2.7", "ramming"), ("ab" * 32, "")]
