"""`chicane audit` against a real server, whose answers a proxy falsifies."""

import json
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

from league import LOCKED, PASSWORD, TRIAL, board, built_in_lap, serve
from programs import ROOT, Server, ask, columns, run, wait_for
from tampering import Exchange, Object, Signer, Tamper, answering, editing, hash_of, proxy

HOUSE_RACE = 'laps = 1\npace = "stepped"\nbots = 3'
STRANGER = Signer(bytes(32))


def championship(name: str, room: str, rounds: int) -> str:
    heading = f'\n[[championship]]\nname = "{name}"\nroom = "{room}"\npoints = [25, 18, 15]\n'
    return heading + '[[championship.round]]\ntrack = "loop.toml"\n' * rounds


@dataclass
class Season:
    server: Server
    races: list[str]
    signer: Signer  # The server's own.

    def admin(self, order: str, rest: str) -> None:
        run(f"chicane admin {order} {self.server.url} {rest}")

    def winner(self, race: str) -> str:
        return str(self.server.get(f"results/{race}")["classification"][0]["name"])

    def penalise_winner(self, race: str) -> None:
        self.admin("penalise", f"'{self.winner(race)}' 30.5 --result {race} --reason 'Cut é'")

    def audit(self, *tampers: Tamper, flags: str = "", status: int = 0) -> list[Object]:
        with proxy(self.server, *tampers) as address:
            return ask(f"chicane audit {address} {flags}", status)

    def faults(self, *tampers: Tamper, flags: str = "") -> dict[tuple[str, str], str]:
        lines = self.audit(*tampers, flags=flags, status=1)
        return {
            (line["kind"], line["id"]): "\n".join(line["differences"])
            for line in lines
            if line["agrees"] is False
        }


def unchecked(lines: list[Object]) -> dict[tuple[str, str], str]:
    return {(line["kind"], line["id"]): line["reason"] for line in lines if line["agrees"] is None}


@contextmanager
def finished_season(folder: Path) -> Iterator[Season]:
    """Two rounds in `main`, and one in the locked room `club`."""
    club = f"{HOUSE_RACE}\n{LOCKED}" + championship("winter", "main", 2)
    with serve(main=HOUSE_RACE, club=club + championship("cup", "club", 1)) as server:
        wait_for(lambda: server.get("championships/winter")["finished"])
        wait_for(lambda: server.get("championships/cup", PASSWORD)["finished"])
        rounds = server.get("championships/winter")["rounds"]
        seed = bytes.fromhex((folder / "data/server.key").read_text().split()[-1])
        yield Season(server, [one["sessions"][-1]["result_id"] for one in rounds], Signer(seed))


@pytest.fixture(scope="module")
def season(module_folder: Path) -> Iterator[Season]:
    """With a decision on each race, and two laps on the board. No test changes it."""
    with finished_season(module_folder) as held:
        first, second = held.races
        held.penalise_winner(first)
        held.admin("disqualify", f"'{held.winner(second)}' --result {second}")
        laps = f"{built_in_lap('Ada')} {built_in_lap('Ben', 'novice')}"
        run(f"chicane upload {held.server.url} {laps}")
        yield held


def rows_of(season: Season) -> list[Object]:
    (page,) = ask(f"chicane leaderboard {season.server.url}")
    return list(page["entries"])


def test_an_honest_server_passes(season: Season) -> None:
    lines = season.audit(flags=f"--key {STRANGER.key} --key {season.server.key}")
    assert set(columns(lines, "agrees", "reason")) == {(True, None)}
    assert [line for line in columns(lines, "kind", "id") if line[0] != "board"] == [
        ("ledger", "main"),
        *(("result", race) for race in season.races),
        ("championship", "winter"),
        ("round", "winter/1/race"),
        ("round", "winter/2/race"),
        *(("lap", row["ghost_id"]) for row in rows_of(season)),
    ]


def test_the_text_gives_the_head_and_says_whose_word_the_key_is(season: Season) -> None:
    done = run(f"chicane audit {season.server.url}")
    last = season.server.get("ledgers/main")["entries"][-1]
    assert f"head {hash_of(last).hex()}" in done.stdout
    assert done.stdout.endswith("9 agree, 0 differ, 0 unchecked\n")
    assert "the key that the server states" in done.stderr
    assert season.server.key in done.stderr
    assert "checking results: 2" in done.stderr


def test_lists_are_read_to_their_end_however_short_the_pages(season: Season) -> None:
    def one_row(name: str) -> Callable[[Object], None]:
        return lambda page: page.update({name: page[name][:1]})

    lists = {"ledgers/main": "entries", "results": "results", "leaderboard": "entries"}
    paged = season.audit(*(editing(route, one_row(name)) for route, name in lists.items()))
    assert paged == season.audit()


def test_a_falsified_time_on_a_board_is_named_with_both_values(season: Season) -> None:
    ada = rows_of(season)[0]
    lie = editing("leaderboard", lambda page: page["entries"][0].update(lap_s=1.5))
    assert season.faults(lie) == {
        ("lap", ada["ghost_id"]): f'the lap of "Ada", time is 1.5; expected {ada["lap_s"]}'
    }


def test_a_lap_is_not_witnessed_on_the_boards_word(season: Season) -> None:
    lie = editing("leaderboard", lambda page: page["entries"][0].update(provenance="witnessed"))
    faults = season.faults(lie)
    assert 'is "witnessed"; expected "offline"' in faults["lap", rows_of(season)[0]["ghost_id"]]


def test_true_laps_in_a_false_order_are_noticed(season: Season) -> None:
    def swap(page: Object) -> None:
        ada, ben = page["entries"]
        page["entries"] = [ben | {"rank": 1}, ada | {"rank": 2}]

    (((kind, _), reason),) = season.faults(editing("leaderboard", swap)).items()
    assert kind == "board"
    assert '"Ada" among' in reason
    assert 'is below "Ben"' in reason


def test_a_row_needs_its_own_ghost(season: Season) -> None:
    ada, ben = (row["ghost_id"] for row in rows_of(season))
    faster = season.server.fetch(f"api/v1/ghosts/{ada}").body
    faults = season.faults(answering(f"ghosts/{ada}", 404), answering(f"ghosts/{ben}", 200, faster))
    assert "has no ghost" in faults["lap", ada]
    assert "not the ghost that was asked for" in faults["lap", ben]


def test_a_falsified_time_in_the_results_is_named_with_both_values(season: Season) -> None:
    route = f"results/{season.races[0]}"
    lap = season.server.get(route)["laps"][1]
    faults = season.faults(editing(route, lambda results: results["laps"][1].update(lap_s=1.5)))
    reason = f'laps row 2 ("{lap["name"]}"), lap_s is 1.5; expected {lap["lap_s"]}'
    assert faults == {("result", season.races[0]): reason}


def swap_the_first_two(results: Object) -> None:
    first, second = results["classification"][:2]
    results["classification"][:2] = [second | {"position": 1}, first | {"position": 2}]


@pytest.mark.parametrize("replay_status", [200, 404])
def test_a_changed_classification_is_noticed_even_without_the_replay(
    season: Season, replay_status: int
) -> None:
    race = season.races[0]
    hidden = [answering(f"replays/{race}", 404)] if replay_status == 404 else []
    faults = season.faults(editing(f"results/{race}", swap_the_first_two), *hidden)
    assert list(faults) == [("result", race)]
    assert f'classification row 1 ("{season.winner(race)}"), name is' in faults["result", race]


def test_a_false_winner_in_the_list_is_noticed(season: Season) -> None:
    faults = season.faults(editing("results", lambda page: page["results"][0].update(winner="Eve")))
    reason = f'its summary, winner is "Eve"; expected "{season.winner(season.races[1])}"'
    assert faults == {("result", season.races[1]): reason}


def test_a_false_winner_of_a_class_in_the_list_is_noticed(season: Season) -> None:
    def crown_eve(page: Object) -> None:
        page["results"][0]["championship"]["class_winners"][0]["winner"] = "Eve"

    ((subject, reason),) = season.faults(editing("results", crown_eve)).items()
    assert subject == ("result", season.races[1])
    assert f'winner is "Eve"; expected "{season.winner(season.races[1])}"' in reason


def test_altered_points_are_named_with_both_values(season: Season) -> None:
    leader = season.server.get("championships/winter")["standings"][0]
    lie = editing("championships/winter", lambda table: table["standings"][0].update(points=99))
    reason = f'standings row 1 ("{leader["name"]}"), points is 99; expected {leader["points"]}'
    assert season.faults(lie) == {("championship", "winter"): reason}


def test_what_a_ledger_names_cannot_be_left_off_the_lists(season: Season) -> None:
    faults = season.faults(
        editing("championships", lambda page: page["championships"].clear()),
        editing("results", lambda page: page.update(results=page["results"][:1], total=1)),
    )
    assert faults == {
        ("championship", "winter"): "the list of championships leaves it out",
        ("result", season.races[0]): "the list of results leaves it out",
    }


def test_a_decision_that_only_the_results_have_is_forged(season: Season) -> None:
    def forge(results: Object) -> None:
        results["decisions"].append(results["decisions"][0] | {"reason": "\x1b[2J"})

    with proxy(season.server, editing(f"results/{season.races[0]}", forge)) as address:
        text = run(f"chicane audit {address}", 1).stdout
    assert f"result {season.races[0]}: DIFFERS\n  decisions row 2 is " in text
    assert "\x1b" not in text


def test_a_decision_that_another_key_signed_is_forged(season: Season) -> None:
    length = season.server.get("ledgers/main")["length"]
    faults = season.faults(STRANGER.rewriting("main", lambda all_: all_.append(dict(all_[-1]))))
    assert list(faults) == [("ledger", "main")]
    assert f"entry {length + 1}: it is signed by {STRANGER.key}" in faults["ledger", "main"]


def test_a_decision_cannot_be_changed_after_it_was_signed(season: Season) -> None:
    lie = editing("ledgers/main", lambda page: page["entries"][-2]["statement"].update(reason=""))
    assert "its signature is false" in season.faults(lie)["ledger", "main"]


@pytest.mark.parametrize(
    ("index", "reason"), [(-2, "one has been left out"), (-1, "has not signed that it ends")]
)
def test_an_omitted_decision_is_noticed(season: Season, index: int, reason: str) -> None:
    def omit(page: Object) -> None:
        del page["entries"][index]
        page.update(length=page["length"] - 1, head=hash_of(page["entries"][-1]).hex())

    assert reason in season.faults(editing("ledgers/main", omit))["ledger", "main"]


def test_an_old_answer_cannot_be_given_again(season: Season) -> None:
    old = season.server.fetch("api/v1/ledgers/main?nonce=00").body
    assert "has not signed" in season.faults(answering("ledgers/main", 200, old))["ledger", "main"]


def test_a_head_shows_that_a_server_has_rewritten_its_own_past(season: Season) -> None:
    head = hash_of(season.server.get("ledgers/main")["entries"][-2]).hex()
    assert ("head", head, True) in columns(
        season.audit(flags=f"--head {head.upper()}"), "kind", "id", "agrees"
    )
    lie = season.signer.rewriting("main", lambda all_: all_[0].update(time_utc="2001-01-01"))
    assert not unchecked(season.audit(lie))
    assert list(season.faults(lie, flags=f"--head {head}")) == [("head", head)]


def test_the_server_cannot_count_what_its_replay_does_not_show(season: Season) -> None:
    def shorten(entries: list[Object]) -> None:
        counted = next(filter(None, (entry["statement"].get("counted") for entry in entries)))
        counted["drivers"][0]["total_us"] -= 1

    faults = season.faults(season.signer.rewriting("main", shorten))
    assert "total_us is" in faults["round", "winter/1/race"]


def test_a_wrong_key_fails_the_ledger_and_every_replay(season: Season) -> None:
    faults = season.faults(flags=f"--key {STRANGER.key}")
    assert list(faults) == [("ledger", "main"), *(("result", race) for race in season.races)]
    assert all(f"signed by {season.server.key}" in reason for reason in faults.values())


def test_a_changed_replay_fails(season: Season) -> None:
    route = f"replays/{season.races[0]}"
    replay = bytearray(season.server.fetch(f"api/v1/{route}").body)
    replay[-1] ^= 1
    faults = season.faults(answering(route, 200, bytes(replay)))
    assert faults["result", season.races[0]].startswith("its replay: ")


@pytest.mark.parametrize(("status", "reason"), [(404, "no replay"), (200, "unsigned")])
def test_a_result_without_a_signed_replay_is_unchecked(
    season: Season, status: int, reason: str
) -> None:
    route = f"replays/{season.races[0]}"
    cut_off = season.server.fetch(f"api/v1/{route}").body[:-200]
    found = unchecked(season.audit(answering(route, status, cut_off)))
    assert list(found) == [("result", season.races[0]), ("round", "winter/1/race")]
    assert all(reason in text for text in found.values())


def test_a_locked_room_is_audited_with_its_password(season: Season) -> None:
    lines = season.audit(flags="--password-file password")
    assert all(line["agrees"] for line in lines)
    assert {("ledger", "club"), ("round", "cup/1/race")} < set(columns(lines, "kind", "id"))


def test_results_whose_ledger_is_private_are_unchecked(season: Season) -> None:
    lines = season.audit(
        editing("ledgers", lambda page: page["ledgers"].clear()),
        editing("championships", lambda page: page["championships"].clear()),
        answering("ledgers/main", 404),
    )
    found = unchecked(lines)
    assert list(found) == [("ledger", "main"), *(("result", race) for race in season.races)]
    assert all("private" in reason for reason in found.values())


def test_it_waits_as_long_as_the_server_asks(season: Season) -> None:
    asked_at = []

    def refuse_once(exchange: Exchange) -> None:
        if exchange.route == f"replays/{season.races[0]}":
            asked_at.append(time.monotonic())
            if len(asked_at) == 1:
                exchange.status, exchange.body = 429, b'{"error":"slow down"}'
                exchange.headers["Retry-After"] = "2"

    assert all(line["agrees"] for line in season.audit(refuse_once))
    assert asked_at[1] - asked_at[0] >= 2


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (lambda: b"<html>", "not that of a Chicane server"),
        (lambda: b'{"results":7,"total":[]}', "not that of a Chicane server"),
        (lambda: b'{"results":[' + b"[" * 10**6 + b"]" * 10**6 + b"]}", "not that of a Chicane"),
        (lambda: json.dumps(dict.fromkeys(range(10**5))).encode(), "not that of a Chicane"),
        (lambda: b" " * (33 << 20), "too long"),
    ],
    ids=["no JSON", "wrong types", "deep", "wide", "huge"],
)
def test_an_unreadable_answer_ends_the_audit(
    season: Season, body: Callable[[], bytes], reason: str
) -> None:
    with proxy(season.server, answering("results", 200, body())) as address:
        error = run(f"chicane audit {address}", 2).stderr
    assert "could not finish" in error
    assert reason in error


def test_a_later_failure_does_not_bury_a_difference(season: Season) -> None:
    lie = editing("ledgers/main", lambda page: page.update(entries=[7]))
    assert "malformed" in season.faults(lie, answering("boards", 500))["ledger", "main"]


@pytest.mark.parametrize("flag", ["--head", "--key"])
def test_a_malformed_flag_is_named(season: Season, flag: str) -> None:
    assert flag in run(f"chicane audit {season.server.url} {flag} 12ab", 2).stderr


def test_changes_in_mid_audit_raise_no_alarm_and_a_removed_session_is_named(tmp_path: Path) -> None:
    with finished_season(tmp_path) as live:
        first, second = live.races
        changes = {
            f"replays/{first}": lambda: live.penalise_winner(first),
            f"replays/{second}": lambda: live.admin("remove-result", second),
            "championships": lambda: live.penalise_winner(first),
        }
        lines = live.audit(lambda exchange: changes.pop(exchange.route, lambda: None)())
        assert not changes
        assert list(unchecked(lines)) == [("result", second)]
        later = unchecked(live.audit())
        assert list(later) == [("result", second), ("round", "winter/2/race")]
        assert "removed" in later["result", second]


def test_the_first_releases_data_passes_and_its_witnessed_lap_cannot_be_demoted() -> None:
    def demote(page: Object) -> None:
        for entry in page["entries"]:
            entry["provenance"] = "offline"

    shutil.copytree(ROOT / "tests/golden/v1/data", "data")
    Path("data/server.key").chmod(0o600)
    with serve(main=TRIAL) as server:
        lines = ask(f"chicane audit {server.url}")
        assert {"result", "lap"} < {line["kind"] for line in lines}
        assert all(line["agrees"] for line in lines)
        assert ("witnessed",) in columns(board(server), "provenance")
        with proxy(server, editing("leaderboard", demote)) as address:
            assert 'is "offline"; expected "witnessed"' in run(f"chicane audit {address}", 1).stdout
