"""One driver, one row, and the same order wherever it is shown."""

import json
from pathlib import Path

import pytest

import chicane
from league import ONE_LAP, TRIAL, bot, serve, standings, write_config
from programs import ask, columns, hosting, run, wait_for


def test_a_penalty_follows_its_driver_who_has_one_row_however_often_it_joins() -> None:
    with serve(main="qualifying_s = 600\nbots = 1") as server:

        def anns_rows() -> list[tuple[str, float]]:
            rows = [row for row in standings(server) if row["name"] == "Ann"]
            return columns(rows, "status", "penalty_s")

        with bot(server, "Ann"):
            wait_for(anns_rows)
            run(f"chicane admin penalise {server.url} Ann 10")
            wait_for(lambda: anns_rows() == [("racing", 10)])
        wait_for(lambda: anns_rows() == [("retired", 10)])
        with bot(server, "Ann"):
            wait_for(lambda: "racing" in dict(anns_rows()))
            assert anns_rows() == [("racing", 10)]
            run(f"chicane admin penalise {server.url} Ann -- -10")
            wait_for(lambda: anns_rows() == [("racing", 0)])
            server.stop()
        (result,) = server.results
    stored = json.loads(Path(result["results"]).read_text())
    (verdict,) = ask(f"chicane verify {result['replay']}")
    rows = columns(stored["classification"], "name", "penalty_s")
    assert sorted(rows) == [("Ann", 0), ("House 1", 0)]
    assert columns(result["standings"], "name", "penalty_s") == rows
    assert columns(verdict["standings"], "name", "penalty_s") == rows
    assert columns(stored["penalties"], "name", "penalty_s") == [("Ann", 10), ("Ann", -10)]


def test_a_driver_who_changes_car_in_a_time_trial_has_one_row() -> None:
    with serve(main=f'{TRIAL}\ncars = ["gt", "rally"]\npace = "stepped"') as server:
        laps = 0
        for car in ("gt", "rally"):
            with bot(server, "Ann", f"--car {car}"):
                wait_for(lambda: sum(row["laps"] for row in standings(server)) > laps)  # noqa: B023
            wait_for(lambda: all(row["status"] == "retired" for row in standings(server)))
            ((name, laps),) = columns(standings(server), "name", "laps")
        server.stop()
    stored = json.loads(Path(server.results[0]["results"]).read_text())
    assert columns(stored["classification"], "name", "laps") == [(name, laps)]


@pytest.mark.parametrize(
    ("first", "second"), [("Zo\u00eb", "Zoe\u0308"), ("Ann", "ANN"), ("Ann", "house 1")]
)
def test_a_room_refuses_a_name_that_looks_like_one_that_is_there(first: str, second: str) -> None:
    with serve(main="bots = 1\nwait_for = 3") as server, bot(server, first):
        wait_for(lambda: len(server.get("rooms/main")["drivers"]) == 2)
        assert "looks like" in run(f"chicane bot {server.address} --name '{second}'", 2).stderr


def test_the_server_and_verify_agree_that_a_race_which_stalled_ran_its_course() -> None:
    with hosting(write_config(main=ONE_LAP), "--once") as server:
        chicane.drive(server.address, lambda _: (0, -1), action_repeat=240)
        (result,) = wait_for(lambda: server.results)
    (verdict,) = ask(f"chicane verify {result['replay']}")
    assert columns(result["standings"], "status") == [("timed_out",)]
    assert (result["complete"], verdict["finished"]) == (True, True)


def test_a_qualifying_has_a_seat_for_everybody_that_the_room_has_one_for() -> None:
    with serve(main="qualifying_s = 600\nbots = 1") as server, bot(server, "Late", "--count 19"):
        wait_for(lambda: server.log.count(" joined") == 19)
        assert "waits for the next session" not in server.log


def test_without_a_seed_the_first_grid_is_not_the_same_at_every_start() -> None:
    def grid(keys: str) -> tuple[str, ...]:
        with serve(main=f"bots = 12\n{keys}") as server:
            return tuple(row["name"] for row in wait_for(lambda: standings(server)))

    assert len({grid(""), grid(""), grid("")}) > 1
    assert grid("seed = 5") == grid("seed = 5")
