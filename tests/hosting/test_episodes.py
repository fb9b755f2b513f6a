"""The replay of an episode, in the commands and at a leaderboard."""

import json
import shutil
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from programs import PATIENCE_S, ROOT, ask, columns, hosting, run, wait_for

EPISODE = ROOT / "tests/golden/weighted.replay"
REFUSAL = "it is the replay of an episode, which no leaderboard takes"


@pytest.mark.parametrize("command", ["verify", "inspect", "results"])
def test_a_command_says_what_an_episode_changed(command: str) -> None:
    said = run(f"chicane {command} {EPISODE}").stdout
    for change in [
        "grip 0.7",
        "120 kg of ballast on Golden",
        "Golden starts at -38 m, at 20.0 m/s",
    ]:
        assert f"changed: {change}\n" in said


def test_the_verdict_has_the_episode_as_data() -> None:
    (verdict,) = ask(f"chicane verify {EPISODE}")
    assert columns([verdict], "kind", "physics_revision", "format_version") == [("episode", 2, 2)]
    assert columns([verdict["episode"]], "rules", "grip") == [(False, 0.7)]
    assert columns(verdict["episode"]["cars"], "ballast_kg") == [(120,), (0,), (600,)]


def test_the_results_for_assetto_corsa_have_the_ballast() -> None:
    export = json.loads(run(f"chicane results {EPISODE} --format assetto-corsa").stdout)
    assert columns(export["Cars"], "Model", "BallastKG") == [
        ("rally", 600),
        ("rally", 0),
        ("gt", 120),
    ]


def test_no_route_takes_an_episode_to_a_board_even_of_its_own_track_and_car() -> None:
    shutil.copy(EPISODE, "lap.ghost")
    spooled = Path("data/spool/1-00@.ghost")
    spooled.parent.mkdir(parents=True)
    shutil.copy(EPISODE, spooled)
    room = '[[room]]\nmode = "time-trial"\ntracks = ["lap.ghost"]'
    Path("server.toml").write_text(f'port = 0\nhttp_port = 0\ndata = "data"\n{room}')
    with hosting("server.toml") as server:
        assert REFUSAL in run(f"chicane upload {server.url} lap.ghost", 2).stderr

        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        request = urllib.request.Request(
            f"{server.url}api/v1/ghosts",
            EPISODE.read_bytes(),
            {"Content-Type": "application/octet-stream"},
        )
        with pytest.raises(urllib.error.HTTPError) as refusal:
            direct.open(request, timeout=PATIENCE_S)
        assert REFUSAL in refusal.value.read().decode()

        wait_for(lambda: list(spooled.parent.glob("*.refused")))
        assert columns(ask(f"chicane leaderboard {server.url} --track lap.ghost"), "total") == [
            (0,)
        ]


def test_a_lap_on_the_track_of_an_episode_has_the_standard_physics() -> None:
    run(f"chicane lap --track {EPISODE} --car rally --out lap.ghost")
    assert columns(ask("chicane verify lap.ghost"), "physics_revision") == [(1,)]
