"""A season on a real server: its entries, its stewards, and what a restart keeps."""

import fcntl
import json
import signal
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Timer
from typing import Any

import pytest

from league import LOCKED, PASSWORD, bot, write_config
from programs import Server, ask, columns, hosting, run, wait_for

STEPPED = 'laps = 1\npace = "stepped"'
ROUND = "[[championship.round]]\n"
TOKEN = "the-token-of-the-tests"


def season(room: str, keys: str = "", rounds: str = ROUND * 2) -> str:
    cup = f'[[championship]]\nname = "cup"\npoints = [10, 6, 4]\n{keys}\n{rounds}'
    return write_config(main=f"{room}\n{cup}")


def admin(server: Server, order: str, rest: str = "", status: int = 0) -> str:
    done = run(f"chicane admin {order} {server.url} {rest}", status)
    return done.stdout + done.stderr


def cup(server: Server) -> dict[str, Any]:
    return dict(server.get("championships/cup"))


def table(server: Server) -> list[tuple[str, int]]:
    return columns(ask(f"chicane standings {server.url} cup"), "name", "points")


def counted(server: Server, number: int, session: str = "race") -> dict[str, Any]:
    def result_id() -> str | None:
        sessions = cup(server)["rounds"][number - 1]["sessions"]
        return dict(columns(sessions, "session", "result_id"))[session]

    return dict(server.get(f"results/{wait_for(result_id)}"))


def names(result: dict[str, Any]) -> list[str]:
    return [row["name"] for row in result["classification"]]


def grid(result: dict[str, Any]) -> list[str]:
    return [name for _, name in sorted(columns(result["classification"], "grid", "name"))]


def await_hold(server: Server, hold: str, number: int) -> None:
    wait_for(lambda: columns([server.get("rooms/main")], "hold", "round") == [(hold, number)])


def test_a_restart_keeps_the_round_and_the_grid_that_a_decision_has_changed() -> None:
    config = season(f'{STEPPED}\nbots = 3\nqualifying_s = 20\nstart = "admin"')
    with hosting(config) as server:
        await_hold(server, "admin", 1)
        admin(server, "go")
        qualifying = counted(server, 1, "qualifying")
        first, second, third = names(qualifying)
        admin(server, "penalise", f"'{first}' 30.5 --result {qualifying['id']}")
        server.stop(signal.SIGKILL)
    with hosting(config) as server:
        await_hold(server, "admin", 1)
        assert server.get("rooms/main")["session"] == "race"
        admin(server, "go")
        race = counted(server, 1)
        assert grid(race) == [second, third, first]
        assert table(server) == list(zip(names(race), [10, 6, 4], strict=True))
        await_hold(server, "admin", 2)


def test_a_decision_amends_the_files_and_the_table_and_can_be_withdrawn() -> None:
    with hosting(season(f"{STEPPED}\nbots = 3", rounds=ROUND)) as server:
        race = counted(server, 1)
        await_hold(server, "finished", 1)
        first, second, third = names(race)
        about = f"--result {race['id']}"
        (done,) = ask(f"chicane admin disqualify {server.url} '{first}' {about} --reason '=A1;@x'")
        assert "already" in admin(server, "disqualify", f"'{first}' {about}", 2)
        assert "no penalty" in admin(server, "penalise", f"'{second}' {about} -- -1", 2)
        assert "nobody called" in admin(server, "penalise", f"Eve 1 {about}", 2)
        assert "no session is under way" in admin(server, "penalise", f"'{second}' 1", 2)

        amended = counted(server, 1)
        assert columns(amended["classification"], "name", "status")[2] == (first, "disqualified")
        assert columns(amended["decisions"], "name", "reason") == [(first, "=A1;@x")]
        assert table(server) == [(second, 10), (third, 6), (first, 0)]
        assert server.get("results")["results"][0]["winner"] == second
        assert "'=A1;'@x" in Path(f"data/results/{race['id']}/decisions.csv").read_text()

        (notice,) = ask(f"chicane admin chat {server.url}")
        assert notice["text"] == f"In session {race['id']}, {first} is disqualified: =A1;@x"

        admin(server, "withdraw", str(done["decision"]))
        assert "already" in admin(server, "withdraw", str(done["decision"]), 2)
        assert counted(server, 1) | {"decisions": []} == race
        admin(server, "remove-result", race["id"])
        assert table(server) == [(first, 10), (second, 6), (third, 4)]
        assert "over" in admin(server, "go", status=2)


def test_live_penalties_count_once_and_only_whole_seconds_are_in_the_replay() -> None:
    with hosting(write_config(main="laps = 50\nbots = 2")) as server:
        session = wait_for(lambda: server.get("rooms/main")["session_id"])
        admin(server, "penalise", "'house 1' 5")
        admin(server, "penalise", f"'House 1' 0.25 --result {session}")
        admin(server, "disqualify", "'House 2'")
        ticks = server.get("rooms/main")["standings"][0]["ticks"]
        wait_for(lambda: server.get("rooms/main")["standings"][0]["ticks"] > ticks)
        live = server.get("rooms/main")["standings"]
        assert ask(f"chicane admin chat {server.url}")[0]["text"] == "+5 s for House 1"
        admin(server, "skip")
        (event,) = wait_for(lambda: server.results)
        stored = server.get(f"results/{session}")

    expected = [("House 1", "racing", 5.25), ("House 2", "disqualified", 0)]
    for rows in (live, event["standings"], stored["classification"]):
        assert columns(rows, "name", "status", "penalty_s") == expected
    assert columns(stored["decisions"], "in_replay") == [(True,), (False,), (False,)]
    (facts,) = ask(f"chicane results {event['replay']}")
    assert sorted(columns(facts["classification"], "penalty_s")) == [(0,), (5,)]


def test_a_closed_room_takes_those_who_signed_up_under_their_entries() -> None:
    room = f'{STEPPED}\ncars = ["gt", "rally"]\nclosed = true\nwait_for = 2'
    classes = 'class = [{ name = "GT", cars = ["gt"] }, { name = "Rally", cars = ["rally"] }]'
    config = season(room, classes, ROUND)
    with hosting(config) as server:
        sign_up = f"chicane sign-up {server.url} cup"
        assert "class is missing" in run(f"{sign_up} --name Ann", 2).stderr
        run(f"{sign_up} --name Ann --class Rally --number 7 --team Red")
        run(f"{sign_up} --name Bob --car gt --number 7 --team red")
        run(f"{sign_up} --name Eve --car gt")
        assert cup(server)["entries"] == []
    with hosting(config) as server:
        assert "entry list" in run(f"chicane bot {server.address} --name Ann", 2).stderr
        admin(server, "approve", "ann --name 'Ann Smith'")
        assert "number 7 is taken" in admin(server, "approve", "Bob", 2)
        admin(server, "approve", "Bob --number 8")
        admin(server, "reject", "Eve")
        assert ask(f"chicane admin sign-ups {server.url}") == []
        with bot(server, "Ann"):
            run(f"chicane bot {server.address} --name Bob")
        rows = sorted(columns(counted(server, 1)["classification"], "name", "car"))
        assert rows == [("Ann Smith", "rally"), ("Bob", "gt")]
        assert columns(cup(server)["standings"], "position", "name", "class", "team", "points") == [
            (1, "Bob", "GT", "Red", 10),
            (1, "Ann Smith", "Rally", "Red", 10),
        ]


def test_a_reload_changes_the_rounds_to_come_but_not_one_that_was_raced() -> None:
    def rounds(first: str, second: str, starts: datetime) -> str:
        return f'{ROUND}track = "{first}"\n{ROUND}track = "{second}"\nstarts = {starts.isoformat()}'

    room, next_week = f"{STEPPED}\nbots = 2", datetime.now(UTC) + timedelta(days=7)
    with hosting(season(room, rounds=rounds("loop.toml", "circuit", next_week))) as server:
        await_hold(server, "schedule", 2)
        before = cup(server)
        season(room, rounds=rounds("oval", "oval", next_week))
        assert 'round 1 is on record on "Loop"' in admin(server, "reload", status=2)
        assert cup(server) == before

        soon = datetime.now(UTC) + timedelta(seconds=2)
        season(room, 'grid = "reversed-standings"', rounds("loop.toml", "oval", soon))
        admin(server, "reload")
        second = counted(server, 2)
        assert second["track"]["name"] == "oval"
        assert second["id"] >= soon.strftime("%Y%m%d-%H%M%S")
        assert grid(second) == names(counted(server, 1))[::-1]


def test_an_admin_sets_a_grid_skips_a_round_and_counts_another_race_for_it() -> None:
    with hosting(season("laps = 50\nbots = 3", 'grid = "admin"')) as server:
        await_hold(server, "grid", 1)
        admin(server, "grid", "'House 2' 'House 3' 'House 1'")
        session = wait_for(lambda: server.get("rooms/main")["session_id"])
        admin(server, "skip")
        await_hold(server, "grid", 2)
        assert columns(cup(server)["rounds"], "state") == [("skipped",), ("upcoming",)]
        admin(server, "count", f"1 {session}")
        assert grid(counted(server, 1)) == ["House 2", "House 3", "House 1"]
        assert "round 1 already" in admin(server, "count", f"2 {session}", 2)


def test_what_a_crash_left_between_the_files_and_the_ledger_is_made_good() -> None:
    config = season(f"{STEPPED}\nbots = 2", rounds=ROUND)
    with hosting(config) as server:
        race = counted(server, 1)
    ledger = Path("data/ledgers/main.jsonl")
    ledger.write_bytes(ledger.read_bytes()[:-40])
    with hosting(config) as server:
        assert counted(server, 1) == race
        admin(server, "disqualify", f"'House 1' --result {race['id']}")
    Path(f"data/results/{race['id']}/results.json").write_text(json.dumps(race))
    with hosting(config) as server:
        assert len(counted(server, 1)["decisions"]) == 1

    ledger.write_text(ledger.read_text().replace("[10,6,4]", "[99,6,4]"))
    refusal = run(f"chicane-server --config {config}", 2).stderr
    assert "main.jsonl: line 1: its signature is false" in refusal


def test_a_locked_rooms_season_is_for_its_members_and_the_admin() -> None:
    with hosting(season(f"{STEPPED}\nbots = 1\n{LOCKED}", rounds=ROUND)) as server:
        rows = wait_for(lambda: server.get("championships/cup", PASSWORD)["standings"])
        for route in ("championships/cup", "ledgers/main", f"drivers/{rows[0]['key']}"):
            assert server.fetch(f"api/v1/{route}").status == 404
            assert server.fetch(f"api/v1/{route}", token="a wrong admin token").status == 404
            assert server.fetch(f"api/v1/{route}", PASSWORD).status == 200
            assert server.fetch(f"api/v1/{route}", token=TOKEN).status == 200
        assert server.get("championships") == {"championships": []}
        assert server.get("ledgers") == {"ledgers": []}


def test_a_name_is_known_from_a_past_season_and_from_a_sign_up() -> None:
    config = season("wait_for = 2", f'entry = [{{ key = "{"ab" * 32}", name = "Ann" }}]')
    with hosting(config) as server:
        assert len(cup(server)["entries"]) == 1
    Path(config).write_text(Path(season("wait_for = 2")).read_text().replace('"cup"', '"next"'))
    with hosting(config) as server:
        admin(server, "enter", "Ann")
        assert columns(server.get("championships/next")["entries"], "key") == [("ab" * 32,)]
        run(f"chicane sign-up {server.url} next --name Fay")
        (waiting,) = ask(f"chicane admin sign-ups {server.url}")
        assert waiting["key"] in admin(server, "ban", "Fay")


def test_a_server_waits_for_the_folder_that_a_stopping_one_still_holds() -> None:
    config = season("wait_for = 2")
    with hosting(config) as server:
        before = cup(server)
    with Path("data/server.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        Timer(1, fcntl.flock, [lock, fcntl.LOCK_UN]).start()
        with hosting(config) as server:
            assert cup(server) == before


def test_ban_and_remove_both_refuse_a_name_that_two_keys_have() -> None:
    entry = f'entry = [{{ key = "{"ab" * 32}", name = "Ann" }}]'
    config = season("wait_for = 2", f'room = "main"\n{entry}')
    Path(config).write_text(Path(config).read_text() + '[[room]]\nname = "open"\nwait_for = 2')
    with hosting(config) as server:
        assert "for another key" in run(f"chicane bot {server.address} --name ANN", 2).stderr
        server.address += "/open"
        with bot(server, "Ann"):
            wait_for(lambda: server.get("rooms/open")["drivers"])
            for order in ("ban", "remove-laps"):
                assert f"{'ab' * 32} is entered in cup" in admin(server, order, "ann", 2)
            assert "ab" * 32 not in admin(server, "ban", "ann --room open")
        admin(server, "unban", "Ann")
        assert ask(f"chicane admin bans {server.url}") == []


@pytest.mark.parametrize(
    ("keys", "rounds", "cause"),
    [
        ("", "", "round is missing"),
        ('room = "other"', ROUND, "expected the name of a [[room]]"),
        ("dropped_scores = 1", ROUND, "leaves no score"),
        ("", f"{ROUND}starts = 2027-01-07T19:00:00", "with its offset from UTC"),
        ("", f"{ROUND}lap = 2", "did you mean laps?"),
        ("", f'{ROUND}track = "nowhere"', "championship 'cup': round 1"),
        ('class = [{ name = "F", cars = ["formula"] }]', ROUND, "expected one of the room's: gt"),
        ('entry = [{ key = "12", name = "Ann" }]', ROUND, "'12' is not a key"),
    ],
)
def test_a_wrong_championship_is_refused_with_its_cause(keys: str, rounds: str, cause: str) -> None:
    assert cause in run(f"chicane-server --check --config {season('', keys, rounds)}", 2).stderr
