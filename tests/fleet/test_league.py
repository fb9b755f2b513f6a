"""Championships, ledgers and the inbox of servers that share a database."""

import ctypes
import ctypes.util
import hashlib
import json
import shutil
import signal
import subprocess
import threading
import urllib.request
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import pytest

from fleet import fleet_server
from postgres import Postgres
from programs import PATIENCE_S, Server, ask, columns, hosting, run, running, wait_for, words_of

FRONT = "--no-rooms"
PASSWORD = "open sesame"


def cup(room: str = "", keys: str = "points = [10, 6]", rounds: int = 2) -> str:
    return (
        '[[room]]\nname = "main"\ntracks = ["loop.toml"]\nlaps = 1\npace = "stepped"\nbots = 2\n'
        f'start = "admin"\n{room}\n[[championship]]\nname = "cup"\n{keys}\n'
    ) + "[[championship.round]]\n" * rounds


def order(server: Server, name: str, rest: str = "") -> list[dict[str, Any]]:
    return ask(f"chicane admin {name} {server.url} {rest}")


def await_hold(server: Server, hold: str, number: int, password: str = "") -> None:
    def holds() -> bool:
        # The plain name would lead past a room that stands by.
        rooms = server.get("rooms?name=main", password)["rooms"]
        room = next(one for one in rooms if one.get("address", server.address) == server.address)
        return bool(room["hold"] == hold and room["round"] == number)

    wait_for(holds)


def race(server: Server, number: int, password: str = "") -> str:
    """Runs that round, and gives its session's id."""
    await_hold(server, "admin", number, password)
    # The room refuses it for the moment in which it takes a new plan.
    go = words_of(f"chicane admin go {server.url}")
    wait_for(lambda: subprocess.run(go, check=False, timeout=PATIENCE_S).returncode == 0)

    def result_id() -> str:
        rounds = server.get("championships/cup", password)["rounds"]
        return str(rounds[number - 1]["sessions"][-1]["result_id"] or "")

    return wait_for(result_id)


def statements(server: Server, kind: str) -> list[dict[str, Any]]:
    entries = server.get("ledgers/main?limit=500")["entries"]
    return [entry["statement"] for entry in entries if entry["statement"]["kind"] == kind]


def await_same_ledger(*servers: Server) -> None:
    wait_for(lambda: len({server.get("ledgers/main")["head"] for server in servers}) == 1)


def key_file(name: str) -> str:
    Path(f"{name}.key").write_text(f"chicane-secret-key-1 {name.encode().hex().ljust(64, '0')}\n")
    return f"{name}.key"


def sign_up(server: Server, name: str) -> None:
    run(f"chicane sign-up {server.url} cup --name {name} --key {key_file(name)}")


def waiting(server: Server) -> list[str]:
    return sorted(row["name"] for row in order(server, "sign-ups"))


def report(server: Server, name: str, session: str, text: str) -> int:
    """As docs/ledger.md lays it out. Gives its number."""
    said = {"challenge": server.get("server")["challenge"], "id": session, "tick": 9, "text": text}
    secret = name.encode().ljust(32, b"\0")
    seed = hashlib.blake2b(b"chicane bot key\0" + name.encode(), key=secret, digest_size=32)
    sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
    key, pair, signature = (ctypes.create_string_buffer(size) for size in (32, 64, 64))
    sodium.crypto_sign_seed_keypair(key, pair, seed.digest())
    signed = b"chicane report 1\0" + json.dumps(said).encode()
    sodium.crypto_sign_detached(signature, None, signed, ctypes.c_ulonglong(len(signed)), pair)
    body = {"statement": json.dumps(said), "key": key.raw.hex(), "signature": signature.raw.hex()}
    request = urllib.request.Request(
        f"{server.url}api/v1/reports/{session}",
        json.dumps(body).encode(),
        {"Content-Type": "application/json"},
    )
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(request, timeout=PATIENCE_S) as answer:
        return int(json.load(answer)["report"])


@pytest.fixture
def discord() -> Iterator[list[str]]:
    """The first title of each message that the webhook has had."""
    titles: list[str] = []

    class Webhook(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            titles.append(message["embeds"][0]["title"])
            self.send_response(204)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Webhook) as stand_in:
        threading.Thread(target=stand_in.serve_forever, args=(0.02,)).start()
        Path("webhook").write_text(f"http://127.0.0.1:{stand_in.server_port}/api/webhooks/1/a\n")
        yield titles
        stand_in.shutdown()


def test_one_server_runs_a_season_and_any_takes_its_orders(
    database: str, discord: list[str]
) -> None:
    hook = 'discord_webhook_file = "webhook"'
    old, new = (cup(keys=f"points = [{points}, 6]\n{hook}") for points in (10, 25))
    with (
        fleet_server("a", database, old) as a,
        fleet_server("b", database, old) as b,
        fleet_server("front", database, flags=FRONT, own_key=True) as front,
    ):
        await_hold(b, "elsewhere", 1)
        wait_for(lambda: front.get("championships")["championships"])
        sign_up(front, "Ann")
        order(b, "approve", "Ann --number 7")
        order(front, "grid", "Ann")
        assert waiting(a) == []
        Path("a.toml").write_text(Path("a.toml").read_text().replace(old, new))
        order(a, "reload")

        first = race(a, 1)
        wait_for(lambda: front.fetch(f"api/v1/results/{first}").status == 200)
        winner = front.get(f"results/{first}")["classification"][0]["name"]
        (wrong,) = order(front, "disqualify", f"'{winner}' --result {first}")
        order(front, "withdraw", str(wrong["decision"]))
        wait_for(lambda: len(discord) == 4)
        assert a.stop() == 0

        await_hold(b, "admin", 2)
        loser = front.get(f"results/{first}")["classification"][1]["name"]
        order(b, "grid", f"'{loser}'")
        second = race(b, 2)
        wait_for(lambda: front.fetch(f"api/v1/results/{second}").status == 200)
        assert (loser, 1) in columns(b.get(f"results/{second}")["classification"], "name", "grid")
        await_same_ledger(b, front)
        season = front.get("championships/cup")
        assert season == b.get("championships/cup")
        assert sum(row["points"] for row in season["standings"]) == 2 * (25 + 6)
        assert columns(season["entries"], "name", "number") == [("Ann", 7)]
        assert [rules["points"][0] for rules in statements(front, "championship")] == [10, 25]
        assert len(statements(front, "settlement")) == 2
        assert all(finding["agrees"] for finding in ask(f"chicane audit {front.url}"))
        assert b.key in run(f"chicane audit {front.url} --key {front.key}", status=1).stdout
        wait_for(lambda: "Result of round 2" in discord)
    assert discord == [
        "Round 1 has started",
        "Result of round 1",
        f"Stewards' decision {wrong['decision']}",
        f"Stewards' decision {wrong['decision'] + 1}",
        "Round 2 has started",
        "Result of round 2",
    ]


def test_what_is_done_in_an_outage_is_delivered_once(postgres: Postgres, database: str) -> None:
    with fleet_server("front", database, flags=FRONT) as front:
        with fleet_server("a", database, cup()) as a:
            await_hold(a, "admin", 1)
            sign_up(a, "Ann")
            assert waiting(front) == ["Ann"]
            postgres.crash()
            session = race(a, 1)
            (kept,) = order(a, "penalise", f"'House 1' 5 --result {session}")
            (wrong,) = order(a, "penalise", f"'House 2' 9 --result {session}")
            order(a, "withdraw", str(wrong["decision"]))
            sign_up(a, "Bob")
            sign_up(front, "Cyd")
            order(front, "approve", "Ann")
            a.stop(signal.SIGKILL)
        postgres.start()
        wait_for(lambda: postgres.query(database, "SELECT length FROM ledgers") == [["2"]])
        with fleet_server("a", database, cup()) as a:
            await_hold(a, "admin", 2)
            assert columns(order(front, "decisions"), "decision", "withdraws", "withdrawn") == [
                (kept["decision"] + 1, None, False),
                (wrong["decision"] + 1, None, True),
                (wrong["decision"] + 2, wrong["decision"] + 1, False),
            ]
            assert waiting(front) == waiting(a) == ["Bob", "Cyd"]
            assert len(list(Path("a/ledgers").glob("main.*.original"))) == 1
            wait_for(lambda: front.fetch(f"api/v1/results/{session}").status == 200)
            assert all(finding["agrees"] for finding in ask(f"chicane audit {front.url}"))


def test_an_outage_refuses_sign_ups_once_too_many_wait(postgres: Postgres, database: str) -> None:
    with fleet_server("a", database, cup()) as a:
        await_hold(a, "admin", 1)
        postgres.crash()
        sign_up(a, "Ann")
    file = Path("a/inbox.json")
    inbox = json.loads(file.read_text())
    file.write_text(json.dumps(inbox | {"undelivered": inbox["undelivered"] * 9_999}))
    with fleet_server("a", database, cup()) as a:
        sign_up(a, "Bob")
        one_more = f"chicane sign-up {a.url} cup --name Cyd --key {key_file('Cyd')}"
        assert "too much is waiting for the database" in run(one_more, status=2).stderr
        order(a, "reject", "Ann")
        assert waiting(a) == ["Bob"]


def test_a_data_folder_is_taken_in_once_and_another_season_is_refused(
    postgres: Postgres, database: str
) -> None:
    Path("alone.toml").write_text(f"port = 0\nhttp_port = 0\n{cup(rounds=3)}")
    with hosting("alone.toml", "--data other") as other:
        await_hold(other, "admin", 1)
        assert other.stop() == 0
    shutil.copytree("other", "a")
    with hosting("alone.toml", "--data other") as other:
        await_hold(other, "admin", 1)
        order(other, "skip")
        await_hold(other, "admin", 2)
    with hosting("alone.toml", "--data a") as alone:
        sign_up(alone, "Ann")
        with running(f"chicane bot {alone.address} --name Bob --key {key_file('Bob')}"):
            wait_for(lambda: "Bob" in str(alone.get("rooms/main")["drivers"]))
            session = race(alone, 1)
        report(alone, "Bob", session, "before")
        head = alone.get("ledgers/main")["head"]
        assert alone.stop() == 0
    shutil.copytree("a", "copy")
    with (
        fleet_server("a", database, flags=FRONT),
        fleet_server("copy", database, flags=FRONT) as copy,
        fleet_server("front", database, flags=FRONT) as front,
    ):
        assert front.get("ledgers/main")["head"] == head
        assert waiting(front) == ["Ann"]
        wait_for(lambda: front.fetch(f"api/v1/results/{session}").status == 200)
        assert report(front, "Bob", session, "after") == 2
        assert columns(order(copy, "reports"), "report", "text") == [(1, "before"), (2, "after")]

    before = Path("other/ledgers/main.jsonl").read_bytes()
    start = f"chicane-server --config alone.toml --database '{database}' --data"
    assert "different seasons" in run(f"{start} other", status=2).stderr
    assert Path("other/ledgers/main.jsonl").read_bytes() == before
    postgres.query(database, "UPDATE ledger_entries SET entry = replace(entry, '[10,', '[99,')")
    assert "entry 1: its signature is false" in run(f"{start} fresh", status=2).stderr


def test_a_front_takes_a_report_about_a_running_session(database: str) -> None:
    room = '[[room]]\nname = "main"\ntracks = ["loop.toml"]\nlaps = 99\nwait_for = 1\n'
    with (
        fleet_server("a", database, room) as a,
        fleet_server("front", database, flags=FRONT, own_key=True) as front,
        running(f"chicane bot {a.address} --name Bob --key {key_file('Bob')}"),
    ):
        session = wait_for(lambda: a.get("rooms/main")["session_id"])
        wait_for(lambda: session in str(front.get("rooms")))
        assert report(front, "Bob", session, "now") == 1
        assert columns(order(front, "reports"), "id", "text") == [(session, "now")]
        of_a_server_that_has_gone = order(front, "reports", "--room main@00000000")
        assert columns(of_a_server_that_has_gone, "text") == [("now",)]


def test_a_locked_rooms_season_is_shown_to_its_members_alone(
    postgres: Postgres, database: str
) -> None:
    routes = ["championships/cup", "championships/cup/calendar.ics", "ledgers/main"]

    def assert_hidden(server: Server) -> None:
        assert [server.fetch(f"api/v1/{route}").status for route in routes] == [404] * 3
        assert server.get("championships")["championships"] == []
        assert server.get("ledgers")["ledgers"] == []

    with fleet_server("a", database, cup('password_file = "password"')) as a:
        await_hold(a, "admin", 1, PASSWORD)
        with fleet_server("front", database, flags=FRONT, own_key=True) as front:
            assert_hidden(front)
            wait_for(lambda: front.fetch("api/v1/championships/cup", PASSWORD).status == 200)
    postgres.crash()
    assert Path("front/ledgers/main.jsonl").exists()
    with fleet_server("front", database, flags=FRONT, own_key=True) as front:
        assert_hidden(front)
