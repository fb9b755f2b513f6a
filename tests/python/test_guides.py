"""The programs that the manual prints, as a reader would copy them."""

import json
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

import chicane
from support import BUILD, PATIENCE_S, ROOT, Server, follow, run


def listings(page: str, language: str) -> list[str]:
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_a_friend_with_the_password_races_in_a_full_field(
    host: Callable[..., Server], tmp_path: Path
) -> None:
    config = tmp_path / "friends.toml"
    config.write_text(listings("guides/host-a-race.md", "toml")[0])
    (tmp_path / "password").write_text("among friends\n")
    server = host("--config", config, "--listen", "127.0.0.1", "--pace", "stepped")
    with pytest.raises(chicane.Error, match="password"):
        chicane.drive(server.address, follow, name="Stranger")
    chicane.drive(server.address, follow, name="Ada", password="among friends")
    assert server.standing("Ada")["status"] == "finished"
    assert len(server.result["standings"]) == 6


def test_the_first_policy_laps_and_races(host: Callable[..., Server], tmp_path: Path) -> None:
    policy, lap, race = listings("guides/write-a-bot.md", "python")[:3]
    (tmp_path / "first.py").write_text(policy)
    said = run(sys.executable, "-c", lap, cwd=tmp_path)
    assert said == f"Lap: {chicane.verify(tmp_path / 'first.ghost').lap_s}\n"

    server = host("--pace", "stepped", "--wait-for", 1)
    said = run(sys.executable, "-c", race.replace("127.0.0.1:7240", server.address), cwd=tmp_path)
    assert said == "Position: 1\n"
    assert server.standing("First")["status"] == "finished"


def test_the_c_program_laps_as_the_first_policy_does(tmp_path: Path) -> None:
    (tmp_path / "first.c").write_text(listings("bots.md", "c")[0])
    libraries = BUILD / "lib"
    flags = (f"-I{ROOT}/client/capi", f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-lchicane")
    run("cc", "-Wall", "-Werror", "first.c", *flags, "-o", "first", cwd=tmp_path)
    said = run(tmp_path / "first", cwd=tmp_path)
    lap_s = chicane.verify(tmp_path / "first.ghost").lap_s
    assert said == f"Lap: {lap_s:.3f}\n"
    circuit = json.loads(run(BUILD / "bin/chicane", "track", "circuit", "--json"))
    assert lap_s == pytest.approx(circuit["length_m"] / 14, rel=0.05)


def test_the_scr_bot_finishes_a_race(ring: Path) -> None:
    command = [
        BUILD / "bin/chicane",
        "scr",
        "--json",
        "--port",
        "0",
        "--laps",
        "1",
        "--track",
        ring,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as gateway:
        try:
            port = json.loads(gateway.stdout.readline())["port"]
            run(sys.executable, "-c", listings("scr.md", "python")[0].replace("3001", str(port)))
            result = json.loads(gateway.communicate(timeout=PATIENCE_S)[0])
        finally:
            gateway.kill()
    assert result["standings"][0]["status"] == "finished"
