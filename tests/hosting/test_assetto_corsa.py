"""Results in Assetto Corsa's format, read as assetto-server-manager and simresults read them."""

import json
import math
from datetime import datetime
from pathlib import Path
from typing import Any

import pytest

import chicane
from cups import order, race_of, write_cup
from league import LOCKED, ONE_LAP, PASSWORD, TRIAL, bot, id_of, serve, standings
from programs import ROOT, Server, ask, columns, hosting, run, wait_for

GOLDEN = ROOT / "tests/golden"
NO_LAP_MS = 999_999_999
ORIGIN = {"X": 0, "Y": 0, "Z": 0}


def of_replay(file: Path | str) -> dict[str, Any]:
    return dict(json.loads(run(f"chicane results {file} --format assetto-corsa").stdout))


def of_session(server: Server, session: str, password: str = "") -> dict[str, Any]:
    return dict(server.get(f"results/{session}/assetto-corsa.json", password))


def assert_times_add_up(export: dict[str, Any]) -> None:
    for row in export["Result"]:
        laps = [lap for lap in export["Laps"] if lap["DriverName"] == row["DriverName"]]
        assert all(sum(lap["Sectors"]) == lap["LapTime"] for lap in laps)
        assert sum(lap["LapTime"] for lap in laps) == row["TotalTime"]
        clean = [lap["LapTime"] for lap in laps if lap["Cuts"] == 0]
        assert row["BestLap"] == min(clean, default=NO_LAP_MS)


def test_a_race_has_whole_milliseconds_and_its_penalty_apart_in_nanoseconds() -> None:
    export = of_replay(GOLDEN / "shortcut.replay")
    heading = columns([export], "TrackName", "TrackConfig", "Type", "RaceLaps", "DurationSecs")
    assert heading == [("golden", "", "RACE", 1, 0)]
    # Its classification has 11.878 s, and 15.753 s with 1.799644 s for the shortcut.
    assert columns(export["Result"], "DriverName", "TotalTime", "HasPenalty", "PenaltyTime") == [
        ("Golden", 11_878, False, 0),
        ("Golden (2)", 13_953, True, 1_799_644_000),
    ]
    assert columns(export["Laps"], "Timestamp", "Cuts") == [(11_878, 0), (13_953, 1)]
    assert_times_add_up(export)
    assert export["Events"] == []


def test_namesakes_are_told_apart_and_both_cars_get_a_contact() -> None:
    export = of_replay(GOLDEN / "pile-up.replay")
    (facts,) = ask(f"chicane results {GOLDEN / 'pile-up.replay'}")
    names = [car["Driver"]["Name"] for car in export["Cars"]]
    guids = {row["DriverGuid"] for row in export["Result"]}
    assert len(set(names)) == len(guids) == len(facts["classification"])
    assert [car["CarId"] for car in export["Cars"]] == list(range(len(names)))
    assert all(names[row["CarId"]] == row["DriverName"] for row in export["Result"])
    assert set(columns(export["Result"], "BestLap", "TotalTime")) == {(NO_LAP_MS, 0)}

    ids = [row["CarId"] for row in export["Result"]]
    pairs, speeds_kph = [], []
    for contact in facts["contacts"]:
        one, other = ids[contact["position"] - 1], contact["other_position"]
        sides = [(one, ids[other - 1]), (ids[other - 1], one)] if other else [(one, -1)]
        pairs += sides
        speeds_kph += [contact["closing_speed_mps"] * 3.6] * len(sides)
    assert pairs
    assert columns(export["Events"], "CarId", "OtherCarId") == pairs
    assert [event["ImpactSpeed"] for event in export["Events"]] == pytest.approx(
        speeds_kph, abs=0.01
    )


def test_a_crash_is_where_the_wall_is_with_y_up_while_there_is_a_replay() -> None:
    with serve(main=ONE_LAP) as server:
        chicane.drive(server.address, lambda _: (0, 0.3), action_repeat=240, leave_after_race=True)
        result = wait_for(lambda: server.results)[0]
        contact = server.get(f"results/{id_of(result)}")["contacts"][0]
        export = of_session(server, id_of(result))
        assert export["Events"] == of_replay(result["replay"])["Events"]
        Path(result["replay"]).unlink()
        assert of_session(server, id_of(result))["Events"][0]["WorldPosition"] == ORIGIN

    # The loop's first bend starts after 20 m, and turns left about x = 20, y = 18.
    angle, radius_m = (contact["station_m"] - 20) / 18, 18 - contact["offset_m"]
    assert 0 < angle < math.pi
    x, y = 20 + radius_m * math.sin(angle), 18 - radius_m * math.cos(angle)
    event = export["Events"][0]
    assert event["WorldPosition"] == pytest.approx({"X": x, "Y": 0, "Z": -y}, abs=0.1)
    assert columns([event], "Type", "OtherCarId") == [("COLLISION_WITH_ENV", -1)]
    assert columns([event["OtherDriver"]], "Name", "Guid") == [("", "")]


def test_the_servers_copy_is_private_amended_and_named_for_the_manager() -> None:
    name = '"Zo\u00eb" \\ <b>'
    room = f"{LOCKED}\nbots = 2\nwait_for = 1"
    member = "--password-file password"
    with hosting(write_cup(room, rounds="[[championship.round]]\nlaps = 3")) as server:
        run(f"chicane sign-up {server.url} cup --name '{name}' --team 'A & B' {member}")
        order(server, "approve", f"'{name}'")
        with bot(server, name, member):
            race = race_of(server, 1, PASSWORD)
        path = f"api/v1/results/{race['id']}/assetto-corsa.json"
        stranger, absent = server.fetch(path), server.fetch("api/v1/results/x/assetto-corsa.json")
        assert (stranger.status, stranger.body) == (404, absent.body)

        before = of_session(server, race["id"], PASSWORD)
        first, second, third = (row["name"] for row in race["classification"])
        order(server, "disqualify", f"'{first}' --result {race['id']}")
        order(server, "penalise", f"'{second}' 20.25 --result {race['id']}")
        answer = server.fetch(path, PASSWORD)

    export = json.loads(answer.body)
    # A mean lap takes more than 10.125 s and less than 20.25 s, so the penalty costs one.
    assert columns(export["Result"], "DriverName", "PenaltyTime", "LapPenalty", "Disqualified") == [
        (third, 0, 0, False),
        (second, 20_250_000_000, 1, False),
        (first, 0, 0, True),
    ]
    assert_times_add_up(export)
    assert (export["Cars"], export["Laps"]) == (before["Cars"], before["Laps"])
    drivers = [car["Driver"] for car in export["Cars"]]
    key = dict(columns(race["classification"], "name", "key"))[name]
    assert (name, key, "A & B") in columns(drivers, "Name", "Guid", "Team")
    at = datetime.fromisoformat(race["ended_utc"])
    file = f"{at.year}_{at.month}_{at.day}_{at.hour}_{at.minute}_RACE.json"
    assert answer.headers.get_filename() == file
    assert export["Date"] == race["ended_utc"]


def test_a_time_trial_is_a_practice_with_the_same_best_lap() -> None:
    with serve(main=f'{TRIAL}\npace = "stepped"') as server:
        with bot(server, "Ann"):
            wait_for(lambda: any(row["laps"] > 1 for row in standings(server)))
        order(server, "skip")
        session = id_of(wait_for(lambda: server.results)[0])
        (ann,) = server.get(f"results/{session}")["classification"]
        export = of_session(server, session)
    assert export["Type"] == "PRACTICE"
    assert export["Result"][0]["BestLap"] == pytest.approx(ann["best_lap_s"] * 1000, abs=0.501)
    assert len(export["Laps"]) == ann["laps"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("--format assetto-corsa --csv laps", "both given"), ("--format rfactor", "assetto-corsa")],
)
def test_a_wrong_format_is_refused(flags: str, cause: str) -> None:
    assert cause in run(f"chicane results {GOLDEN / 'shortcut.replay'} {flags}", 2).stderr
