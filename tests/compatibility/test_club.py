"""A data folder that the first release left, under today's server. See tests/golden/README.md."""

import json
import shutil
import tarfile
from pathlib import Path
from typing import Any

import pytest

from programs import Server, ask, columns, hosting, run, wait_for

PASSWORD = "members only, please"
SPRINT = "20261231-152033-134-sprint"
QUALIFYING = "20261231-152031-922-hotlap"
CUP = "20261231-151936-664-cup"
CUT_OFF = {"20261231-152036-922-hotlap", "20261231-152118-618-house"}
UNA_GHOST_ID = "b38cf4aceaa3fce60875cb781014e39f4ed5103f61db817f7cdc7ed87843a6b5"
WALL_GHOST_ID = "ba651915ef251465a452ccda94e7771c73390613d0f5f5b8fa344d0859fc986c"


@pytest.fixture(autouse=True)
def _in_the_club(_in_a_copy_of_version_1: None, monkeypatch: pytest.MonkeyPatch) -> None:
    with tarfile.open("club.tar.xz") as packed:
        packed.extractall(filter="data")
    shutil.copytree("club/data", "club/as-it-was")
    monkeypatch.chdir("club")


def listed(server: Server, password: str = "") -> set[str]:
    return {result["id"] for result in server.get("results", password)["results"]}


def names_on(server: Server, car: str, flags: str = "") -> list[str]:
    (page,) = ask(f"chicane leaderboard {server.url} --car {car} {flags}")
    return [entry["name"] for entry in page["entries"]]


def order_in(results: dict[str, Any], table: str = "classification") -> list[tuple[Any, ...]]:
    return columns(results[table], "name", "laps", "penalty_s")


@pytest.mark.parametrize(
    ("session", "order"),
    [
        (SPRINT, [("Quit", 2, 0), ("Slow", 2, 0), ("Ann", 3, 3600)]),
        (QUALIFYING, [("Ada", 3, 0), ("Bea", 4, 0)]),
    ],
)
def test_a_wrong_order_is_corrected_everywhere_and_the_original_kept(
    session: str, order: list[tuple[Any, ...]]
) -> None:
    replay = f"data/replays/{session}.replay"
    assert order_in(*ask(f"chicane results {replay}")) == order
    assert order_in(*ask(f"chicane verify {replay}"), "standings") == order
    for _ in range(2):
        with hosting("club.toml") as server:
            wait_for(lambda: order_in(server.get(f"results/{session}")) == order)
            table = server.fetch(f"api/v1/results/{session}/classification.csv").body.decode()
            (summary,) = [row for row in server.get("results")["results"] if row["id"] == session]
        assert table == run(f"chicane results {replay} --csv classification").stdout
        assert summary["winner"] == order[0][0]
    for file in Path("as-it-was/results", session).iterdir():
        assert (
            Path("data/results", session, "original", file.name).read_bytes() == file.read_bytes()
        )


def test_results_whose_replay_is_gone_stay_as_they_are() -> None:
    Path(f"data/replays/{SPRINT}.replay").unlink()
    with hosting("club.toml") as server:
        results = server.get(f"results/{SPRINT}")
    stored = Path(f"as-it-was/results/{SPRINT}/results.json").read_bytes()
    assert Path(f"data/results/{SPRINT}/results.json").read_bytes() == stored
    later_tables = ["resumes", "decisions", "stops", "stints", "safety_cars", "weather"]
    assert results == json.loads(stored) | {table: [] for table in later_tables}


def test_every_file_survives_and_the_sessions_that_were_cut_off_get_results() -> None:
    with hosting("club.toml") as server:
        wait_for(lambda: listed(server) >= CUT_OFF)
        stored = {folder.name for folder in Path("as-it-was/results").iterdir()}
        assert listed(server, PASSWORD) >= stored
        assert not any(server.get(f"results/{session}")["complete"] for session in CUT_OFF)
    for folder in ("replays", "ghosts", f"results/{CUP}"):
        for file in Path("as-it-was", folder).iterdir():
            assert Path("data", folder, file.name).read_bytes() == file.read_bytes()


def test_results_take_their_rooms_lock_and_keep_it_when_the_room_has_gone() -> None:
    Path("bare.toml").write_text('port = 0\nhttp_port = 0\ndata = "data"\n')
    for config in ("club.toml", "bare.toml"):
        with hosting(config) as server:
            private = listed(server, PASSWORD) - listed(server)
            assert {session.rpartition("-")[2] for session in private} == {"cup", "members"}
            assert server.fetch(f"api/v1/replays/{CUP}").status == 404


def test_laps_stay_public_unless_only_locked_rooms_have_their_board() -> None:
    with hosting("club.toml") as server:
        assert [board["car"] for board in server.get("boards")["boards"]] == ["gt"]
        assert names_on(server, "hyper", "--password-file password") == ["Max"]
        assert names_on(server, "gt", "--provenance witnessed") == ["Wes", "Meg"]


def test_a_stored_lap_that_touches_a_wall_ranks_below_a_slower_clean_one() -> None:
    with hosting("club.toml") as server:
        wait_for(lambda: names_on(server, "gt", "--provenance offline") == ["Una", "Clean", "Wall"])
        assert server.get(f"laps/{WALL_GHOST_ID}")["entry"]["touched_wall"]


def test_a_stored_lap_cannot_be_copied() -> None:
    """Eve's ghost has the inputs of Una's lap, under another key."""
    copy = Path(__file__).with_name("eve.ghost")
    with hosting("club.toml") as server:
        (upload,) = ask(f"chicane upload {server.url} {copy}", status=1)
    assert UNA_GHOST_ID in upload["reason"]


def test_the_server_knows_its_old_key_from_another() -> None:
    shutil.copy("config/chicane/driver.key", "data/server.key")
    assert "not the key that this server had" in run("chicane-server --config club.toml", 2).stderr
