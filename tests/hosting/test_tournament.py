"""`chicane tournament`, with real entrants."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest

from programs import PATIENCE_S, ROOT, ask, columns, run, wait_for, words_of

BUILT_IN = ["chicane", "bot", "{address}", "--name", "{name}"]
NOVICE = [*BUILT_IN, "--skill", "novice"]
LOOP = 'tracks = ["loop.toml"]\nlaps = 1'
# So that a busy machine never decides who starts.
PATIENT = f"join_limit_s = {PATIENCE_S}"
ONE_RACE = f"{LOOP}\nraces_per_track = 1"


@pytest.fixture(autouse=True)
def _entrants_find_the_package(monkeypatch: pytest.MonkeyPatch) -> None:
    folders = [ROOT / "client/python", ROOT / "tests/support"]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, folders)))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")


def faulty(fault: str) -> list[str]:
    return [sys.executable, str(ROOT / "tests/hosting/entrant.py"), "{address}", "{name}", fault]


def write_cup(top: str, entrants: dict[str, list[str]], file: str = "cup.toml") -> str:
    tables = [
        f"[[entrant]]\nname = {json.dumps(name)}\ncommand = {json.dumps(command)}"
        for name, command in entrants.items()
    ]
    Path(file).write_text("\n".join([top, *tables]))
    return file


def hashes_in(folder: str) -> list[str]:
    return [verdict["final_hash"] for verdict in ask(f"chicane verify {folder}")]


def grids_in(folder: str) -> list[str]:
    races = [ask(f"chicane inspect {file}")[0] for file in sorted(Path(folder).glob("*.replay"))]
    return ["".join(driver["name"] for driver in race["drivers"]) for race in races]


def statuses(row: dict[str, Any]) -> list[str | None]:
    return [race and race["status"] for race in row["rounds"]]


def processes_left() -> list[str]:
    """Every process of a tournament works in this test's folder, or under it."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            is_here = (process / "cwd").readlink().is_relative_to(Path.cwd())
        except OSError:
            continue
        if is_here and process.name != str(os.getpid()):
            found.append(process.name)
    return found


def test_everybody_starts_from_every_slot_on_every_track_and_the_table_adds_up() -> None:
    Path("wide.toml").write_text(
        Path("loop.toml").read_text().replace("radius_m = 18", "radius_m = 22")
    )
    top = f'tracks = ["loop.toml", "wide.toml"]\nlaps = 1\npoints = [5, 2]\n{PATIENT}'
    cup = write_cup(top, {"C": BUILT_IN, "A": NOVICE, "B": BUILT_IN})
    table = ask(f"chicane tournament {cup} --out cup")

    assert grids_in("cup") == ["CAB", "ABC", "BCA"] * 2
    verdicts = ask("chicane verify cup")
    tracks = [verdict["track_id"] for verdict in verdicts]
    assert tracks == [tracks[0]] * 3 + [tracks[3]] * 3
    assert tracks[0] != tracks[3]
    points = dict.fromkeys("ABC", 0)
    for verdict in verdicts:
        for standing, gain in zip(verdict["standings"], [5, 2, 0], strict=True):
            points[standing["name"]] += gain
    assert dict(columns(table, "name", "points")) == points
    assert columns(table, "position", "points") == [
        *enumerate(sorted(points.values(), reverse=True), 1)
    ]
    assert [json.loads(line) for line in Path("cup/table.jsonl").read_text().splitlines()] == table
    assert not processes_left()


def test_with_fewer_races_than_entrants_the_grid_still_goes_right_round() -> None:
    cup = write_cup(f"{LOOP}\nraces_per_track = 2\n{PATIENT}", dict.fromkeys("ABCD", BUILT_IN))
    assert "the final table" in run(f"chicane tournament {cup} --out cup").stdout
    assert grids_in("cup") == ["ABCD", "CDAB"]


def test_other_names_and_other_keys_give_the_same_races_and_the_same_table(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    runs = []
    for number, names in enumerate(
        [["APy", "Py", "Y", "Z"], ["{address} $(z)", "Py", "B", "A"]], 1
    ):
        monkeypatch.setenv("XDG_CONFIG_HOME", str(Path(f"keys-{number}").absolute()))
        entrants = dict(zip(names, [BUILT_IN, BUILT_IN, ["false"], ["false"]], strict=True))
        table = ask(f"chicane tournament {write_cup(LOOP + os.linesep + PATIENT, entrants)}")
        rows = [{**row, "name": names.index(row["name"])} for row in table]
        runs.append((rows, hashes_in(f"chicane-data/tournaments/cup-{number}")))
    assert runs[0] == runs[1]
    assert len(runs[0][1]) == 4


def test_an_entrant_that_crashes_or_hangs_scores_nothing_and_the_others_finish() -> None:
    top = f'tracks = ["loop.toml"]\nlaps = 2\nraces_per_track = 1\ndamage = "off"\n{PATIENT}'
    cup = write_cup(
        top, {"Crash": faulty("crash-after-a-lap"), "Hang": faulty("hang"), "Good": NOVICE}
    )
    done = run(f"chicane tournament {cup} --out cup --json")
    assert "Crash retired: its command was ended by signal 9;" in done.stderr
    assert "Hang retired: it was dropped after 10 s without an input;" in done.stderr
    table = [json.loads(line) for line in done.stdout.splitlines()]
    assert columns(table, "name", "points") == [("Good", 25), ("Crash", 0), ("Hang", 0)]
    assert [statuses(row) for row in table] == [["finished"], ["retired"], ["retired"]]
    assert columns(ask("chicane verify cup")[0]["standings"], "laps") == [(2,), (1,), (0,)]
    assert Path("hanging").exists()
    assert not processes_left()


@pytest.mark.parametrize(
    ("fault", "warning"),
    [
        ("quit", "retired: its command ended with status 3"),
        ("park", "timed out: it was still on the track when the race closed"),
        ("wreck", "retired: it wrecked its car"),
    ],
)
def test_a_warning_says_why_an_entrant_did_not_finish(fault: str, warning: str) -> None:
    # A car that goes straight on meets a wall at speed, and stays on the road.
    Path("loop.toml").write_text(
        Path("loop.toml").read_text().replace("= 20 }", "= 300 }").replace("= 40 }", "= 600 }")
    )
    top = f"{LOOP}\n{PATIENT}"
    done = run(f"chicane tournament {write_cup(top, {'Ann': faulty(fault)})}")
    assert f"race 1: Ann {warning}; see " in done.stderr


def test_those_who_never_drive_leave_the_race_as_it_would_be_without_them() -> None:
    top = f"{ONE_RACE}\n{PATIENT}"
    absent = {
        "Missing": ["no-such-program"],
        "Quits": ["sh", "-c", "echo oh dear; exit 3"],
        "Dies": faulty("crash-at-once"),
        "Misnamed": ["chicane", "bot", "{address}", "--name", "Nobody"],
    }
    done = run(
        f"chicane tournament {write_cup(top, {**absent, 'Good': BUILT_IN})} --out all --json"
    )
    table = [json.loads(line) for line in done.stdout.splitlines()]
    assert columns(table, "name", "points") == [("Good", 25), *((name, 0) for name in absent)]
    assert [statuses(row) for row in table[1:]] == [[None]] * 4
    for warning in [
        "could not be run",
        "status 3",
        "Dies joined, but never drove: its command was ended by signal 9",
        "'Nobody' is no",
    ]:
        assert warning in done.stderr
    assert Path("all/logs/race-01/entrant-2.log").read_text() == "oh dear\n"

    run(f"chicane tournament {write_cup(top, {'Good': BUILT_IN})} --out alone")
    assert hashes_in("all") == hashes_in("alone")


def test_an_entrant_that_never_joins_is_waited_for_less_and_less() -> None:
    cup = write_cup(f"{LOOP}\nraces_per_track = 3\njoin_limit_s = 1", {"Idle": ["sleep", "3600"]})
    done = run(f"chicane tournament {cup} --json")
    assert columns([json.loads(done.stdout)], "points", "rounds") == [(0, [None] * 3)]
    assert done.stderr.count("did not join within 1 s") == 2
    assert done.stderr.count("did not join within 0.25 s") == 1
    assert not processes_left()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_a_tournament_that_is_stopped(how: signal.Signals) -> None:
    cup = write_cup(f"{LOOP}\n{PATIENT}", {"Good": BUILT_IN, "Idle": faulty("idle")})
    with subprocess.Popen(words_of(f"chicane tournament {cup}"), process_group=0) as tournament:
        wait_for(Path("hanging").exists)
        assert processes_left()
        os.killpg(tournament.pid, how)
    if how == signal.SIGKILL:
        wait_for(lambda: not processes_left())
    else:
        assert tournament.returncode == 2
        assert not processes_left()


def test_paths_start_from_the_file_and_the_organisers_database_is_left_alone(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    Path("league").mkdir()
    Path("loop.toml").rename("league/loop.toml")
    Path("league/go").write_text('#!/bin/sh\nexec chicane bot "$1" --name "$2" --car rally\n')
    Path("league/go").chmod(0o700)
    monkeypatch.setenv("CHICANE_DATABASE", "no URL, which a server would refuse")
    top = f'{LOOP}\ncars = ["gt", "rally"]\n{PATIENT}'
    cup = write_cup(top, {"Ann Lee": ["./go", "{address}", "{name}"]}, "league/cup.toml")
    assert columns(ask(f"chicane tournament {cup}"), "name", "points") == [("Ann Lee", 25)]


def test_check_runs_nothing_and_earlier_output_is_never_replaced() -> None:
    cup = write_cup(LOOP, {"Ann": ["touch", "ran"]})
    assert columns(ask(f"chicane tournament {cup} --check"), "command") == [(["touch", "ran"],)]
    assert "expected a new or empty folder" in run(f"chicane tournament {cup} --out .", 2).stderr
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("top", "command", "warning"),
    [
        ("", ["pyhton", "{address}"], "Ann: the program 'pyhton' is not found"),
        ("", ["python bot.py {address} {name}"], "each argument must be an item of its own"),
        ("", ["./loop.toml", "{address}"], "'./loop.toml' is not an executable file"),
        ("", ["sh", "{adress}"], "{adress} is no placeholder; did you mean {address}?"),
        ("", ["sh", "--to={addr}"], "{addr} is no placeholder; did you mean {address}?"),
        ("", ["sh", "{address}", "{NAME}"], "{NAME} is no placeholder; did you mean {name}?"),
        ("", ["sh", "{name}"], "Ann: its command has no {address}"),
        ("points = [5, 1, 3]", BUILT_IN, "points gives place 3 more than place 2"),
    ],
)
def test_check_warns_of_a_likely_mistake(top: str, command: list[str], warning: str) -> None:
    cup = write_cup(f"{LOOP}\n{top}", {"Ann": command})
    assert warning in run(f"chicane tournament {cup} --check").stderr


def test_check_has_no_warning_for_a_sound_file() -> None:
    shell = ["/bin/sh", "-c", "bot {address} ${NAME} {} '{\"seed\": 1}'"]
    cup = write_cup(f"{LOOP}\npoints = [3, 3, 0]", {"Ann": BUILT_IN, "Bob": shell})
    assert not run(f"chicane tournament {cup} --check").stderr


@pytest.mark.parametrize(
    ("top", "entrants", "cause"),
    [
        ("laps = 1", {"A": BUILT_IN}, "tracks is missing"),
        ("tracks = []\nlaps = 1", {"A": BUILT_IN}, "line 1: tracks has 0 items"),
        ('tracks = ["nowhere.toml"]\nlaps = 1', {"A": BUILT_IN}, "nowhere.toml"),
        ('tracks = ["oval"]\nlaps = 0', {"A": BUILT_IN}, "line 2: laps is 0"),
        ('tracks = ["oval"]\nlasp = 1', {"A": BUILT_IN}, "lasp"),
        (f"{LOOP}\nraces_per_track = 65", {"A": BUILT_IN}, "races_per_track is 65"),
        (f'{LOOP}\ncars = ["gt", "gt"]', {"A": BUILT_IN}, "two cars are called 'gt'"),
        (f"{LOOP}\nversion = 2", {"A": BUILT_IN}, "newer Chicane"),
        (LOOP, {}, "entrant is missing"),
        (LOOP, {"A": []}, "names no program"),
        (LOOP, {"A": ["a\0b"]}, "zero byte"),
        (f'{LOOP}\n[[entrant]]\nname = "A"\ncommand = "python bot.py"', {}, "expected a list"),
        (LOOP, {"Ann": BUILT_IN, "ANN": BUILT_IN}, "an earlier entrant is called 'Ann'"),
        (LOOP, {"A\nB": BUILT_IN}, "name cannot be used"),
        (LOOP, {f"Bot {i}": BUILT_IN for i in range(40)}, "room for all 40 entrants"),
        (LOOP, {f"Bot {i}": BUILT_IN for i in range(65)}, "has 65 items"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(
    top: str, entrants: dict[str, list[str]], cause: str
) -> None:
    (line,) = run(f"chicane tournament {write_cup(top, entrants)}", 2).stderr.splitlines()
    assert "cup.toml: " in line
    assert cause in line
    assert not Path("chicane-data").exists()
