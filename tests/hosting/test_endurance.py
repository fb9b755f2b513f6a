"""Fuel, wear, rain, stops and ballast, as a host sets them up."""

import csv
import re
import signal
from pathlib import Path
from typing import Any

import pytest

from cups import ROUND, await_hold, race_of, write_cup
from league import bot, write_config
from programs import ask, hosting, run, wait_for


def ballast_in(result: dict[str, Any]) -> dict[str, float]:
    """What each driver's car carried, according to the replay."""
    replay = f"data/replays/{result['id']}.replay"
    run(f"chicane verify {replay}")
    carried = {}
    for seat, driver in enumerate(ask(f"chicane inspect {replay}")[0]["drivers"]):
        run(f"chicane replay {replay} --seat {seat} --from-s 4 --to-s 5 --telemetry car.csv")
        with Path("car.csv").open() as file:
            carried[driver["name"]] = float(next(csv.DictReader(file))["ballast_kg"])
    return carried


def test_a_class_and_its_leaders_carry_ballast_that_the_replay_and_an_audit_bear_out() -> None:
    classes = """success_ballast_kg = [60]
class = [{ name = "Fast", cars = ["hyper"], ballast_kg = 100 }, { name = "GT", cars = ["gt"] }]"""
    with hosting(write_cup('bots = 4\ncars = ["gt", "hyper"]', classes, ROUND * 2)) as server:
        first, second = race_of(server, 1), race_of(server, 2)
        await_hold(server, "finished")
        by_class = {"House 1": 0, "House 2": 100, "House 3": 0, "House 4": 100}
        assert ballast_in(first) == by_class

        order = [row["name"] for row in first["classification"]]
        winners = {next(name for name in order if by_class[name] == kg) for kg in (0, 100)}
        expected = {name: kg + 60 * (name in winners) for name, kg in by_class.items()}
        assert ballast_in(second) == expected

        for row in ask(f"chicane standings {server.url} cup"):
            assert row["ballast_kg"] == by_class[row["name"]] + 60 * (row["position"] == 1)
        assert "(160 kg of ballast)" in run(f"chicane standings {server.url} cup").stdout
        run(f"chicane audit {server.url}")


def test_a_round_has_its_own_weather_and_a_sprint_round_stays_on_revision_1() -> None:
    rounds = f"{ROUND}{ROUND}rain = [[0, 0.5], [60, 0]]\nwear_rate = 2\npit_lane = false\n"
    with hosting(write_cup("bots = 1", rounds=rounds)) as server:
        dry, wet = (
            ask(f"chicane verify data/replays/{race_of(server, number)['id']}.replay")[0]
            for number in (1, 2)
        )
    assert (dry["physics_revision"], dry["endurance"]) == (1, None)
    assert wet["physics_revision"] == 2
    assert wet["endurance"] == {
        "fuel_rate": 0,
        "wear_rate": 2,
        "stops": 0,
        "rain": [[0, 0.5], [60, 0]],
        "pit_lane": None,
        "flags": True,
    }


def test_flags_override_the_keys_and_the_api_shows_them() -> None:
    config = write_config(main="fuel_rate = 1\nrain = [[0, 1]]\npit_lane = false", plain="")
    with hosting(config) as server:
        assert server.get("rooms/plain")["endurance"] is None
        assert server.get("rooms/plain")["physics_revision"] == 1
        assert server.get("rooms/main")["endurance"]["rain"] == [[0, 1]]
    config = write_config(main="fuel_rate = 1\nrain = [[0, 1]]\npit_lane = false")
    with hosting(config, "--fuel-rate 2.5 --wear-rate 3 --rain random") as server:
        shown = server.get("rooms/main")["endurance"]
    assert (shown["fuel_rate"], shown["wear_rate"], shown["rain"]) == (2.5, 3, "random")


def test_a_wet_race_with_fuel_resumes_after_a_kill_with_its_weather() -> None:
    config = write_config(main='laps = 100\nfuel_rate = 9\nrain = "random"\npit_lane = false')
    with hosting(config) as server, bot(server, "Ann", "--reconnect-s 0"):
        wait_for(
            lambda: any(row["distance_m"] > 10 for row in server.get("rooms/main")["standings"])
        )
        server.stop(signal.SIGKILL)
    (replay,) = Path("data/replays").iterdir()
    before = ask(f"chicane inspect {replay}")[0]
    with hosting(config) as server, bot(server, "Ann"):
        wait_for(lambda: "Ann is back" in server.log)
        wait_for(lambda: ask(f"chicane inspect {replay}")[0]["ticks"] > before["ticks"])
        assert server.stop() == 0
    (after,) = ask(f"chicane verify {replay}")
    assert after["endurance"] == before["endurance"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("fuel_rate = -1", "line 8: room[1].fuel_rate is -1; expected a number from 0 to 100"),
        ('rain = "heavy"', "line 8: room[1].rain"),
        ("rain = 0.5", "or a list of [seconds, rain] such as [[0, 0.5]]"),
        ("rain = [[0.5, 600]]", "has the time 0.5; expected whole seconds"),
        ("rain = [[0, 80]]", "has the rain 80 at 0 s; expected 0 to 1"),
        ("rain = [[60, 1], [60, 0]]", "expected the times to rise"),
        ("stops = 3\nlaps = 3", "stops is 3 in a race of 3 laps; expected fewer stops than laps"),
        ("stops = 1\npit_lane = false", "stops is 1, but there is no pit lane"),
        ('mode = "time-trial"\nwear_rate = 1', "a time trial cannot have fuel, wear"),
    ],
)
def test_settings_that_cannot_be_raced_are_refused_with_the_cause(keys: str, cause: str) -> None:
    assert cause in run(f"chicane-server --check --config {write_config(main=keys)}", 2).stderr


def test_a_track_with_no_room_for_a_pit_lane_is_refused_with_the_cause() -> None:
    ring = "sections = [{ left_deg = 180, radius_m = 16 }, { left_deg = 180, radius_m = 16 }]"
    Path("loop.toml").write_text(f'name = "Ring"\n{ring}\n')
    refusal = run(f"chicane-server --check --config {write_config(main='stops = 1')}", 2).stderr
    assert 'track "Ring": a lap of 100 m is too short for a pit lane' in refusal


def test_a_check_says_how_far_a_tank_goes_and_refuses_one_that_lasts_no_lap() -> None:
    check = "chicane-server --check --car formula --fuel-rate"
    ranges = [re.findall(r"about ([\d.]+) laps", run(f"{check} {rate}").stdout) for rate in (1, 10)]
    assert float(ranges[0][0]) == pytest.approx(10 * float(ranges[1][0]), abs=0.6)
    assert "expected at least a lap" in run(f"{check} 100 --track-scale 2", 2).stderr
    config = write_config(main="laps = 500\nfuel_rate = 10\npit_lane = false")
    warning = run(f"chicane-server --check --config {config}").stderr
    assert "there is no pit lane for a race of 500 laps" in warning


def test_more_ballast_than_a_car_weighs_is_refused() -> None:
    keys = 'success_ballast_kg = [500]\nclass = [{ name = "A", ballast_kg = 500 }]'
    config = write_cup('cars = ["formula"]', keys)
    refusal = run(f"chicane-server --check --config {config}", 2).stderr
    assert "a driver could get 1000 kg of ballast" in refusal
