"""The Discord webhook, against a stand-in on loopback."""

import json
import re
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path
from typing import Any

import pytest

from cups import ROUND, await_hold, order, race_of, write_cup
from league import bot
from programs import Server, hosting, run, wait_for

SECRET = "s3cret-t0ken"
HOOK = 'discord_webhook_file = "webhook"'
# In place of a status.
HANG_UP, STAY_SILENT = 0, 1


@dataclass(frozen=True)
class Post:
    path: str
    agent: str
    message: dict[str, Any]
    arrived_s: float

    @property
    def titles(self) -> list[str]:
        return [embed["title"] for embed in self.message["embeds"]]

    @property
    def texts(self) -> list[str]:
        return [embed["description"] for embed in self.message["embeds"]]


class StandIn(ThreadingHTTPServer):
    """Gives the answers of its script in turn, and then 204."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Webhook)
        self.script: list[tuple[int, dict[str, str]]] = []
        self.posts: list[Post] = []
        self.closing = threading.Event()

    def save_url(self, number: int = 1, query: str = "") -> None:
        url = f"http://127.0.0.1:{self.server_port}/api/webhooks/{number}/{SECRET}{query}"
        Path("webhook").write_text(f"{url}\n")

    def await_title(self, title: str) -> Post:
        return wait_for(lambda: next((post for post in self.posts if title in post.titles), None))


class Webhook(BaseHTTPRequestHandler):
    server: StandIn

    def do_POST(self) -> None:
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, headers = self.server.script.pop(0) if self.server.script else (204, {})
        post = Post(self.path, self.headers["User-Agent"], message, time.monotonic())
        self.server.posts.append(post)
        if status == STAY_SILENT:
            self.server.closing.wait()
        elif status != HANG_UP:
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(b"" if status == 204 else self.path.encode())


@pytest.fixture
def discord() -> Iterator[StandIn]:
    with StandIn() as stand_in:
        threading.Thread(target=stand_in.serve_forever, args=(0.02,)).start()
        stand_in.save_url()
        yield stand_in
        stand_in.closing.set()
        stand_in.shutdown()
    # The limits of "Embed Limits" in Discord's documentation.
    for post in stand_in.posts:
        assert all(len(title) <= 256 for title in post.titles)
        assert all(0 < len(text) <= 4096 for text in post.texts)
        assert len("".join(post.titles + post.texts)) <= 6000
        assert post.message["allowed_mentions"] == {"parse": []}
        assert re.fullmatch(r"DiscordBot \(.+, [\d.]+\)", post.agent)


def assert_keeps_the_secret(server: Server) -> None:
    shown = [server.fetch(f"api/v1/{route}").body for route in ("rooms", "ledgers/main")]
    for text in (server.log, str(server.results), str(shown)):
        assert SECRET not in text
        assert "/webhooks/" not in text


def test_a_season_is_told_from_its_start_to_its_final_table(discord: StandIn) -> None:
    rounds = f"{ROUND}qualifying_s = 15\n{ROUND}"
    with hosting(write_cup('bots = 2\nstart = "admin"', HOOK, rounds)) as server:
        for session in ("qualifying", "race"):
            wait_for(lambda: server.get("rooms/main")["session"] == session)  # noqa: B023
            await_hold(server, "admin")
            order(server, "go")
        race = race_of(server, 1)
        winner, second = race["classification"]
        about = f"'{winner['name']}' --result {race['id']}"
        number = order(server, "disqualify", f"{about} --reason Underweight")["decision"]
        order(server, "withdraw", str(number))
        await_hold(server, "admin")
        order(server, "skip")
        discord.await_title("Final standings")
        assert_keeps_the_secret(server)

    assert [post.titles for post in discord.posts] == [
        ["Round 1 has started"],
        ["Result of round 1", "Standings"],
        [f"Stewards' decision {number}", "Standings"],
        [f"Stewards' decision {number + 1}", "Standings"],
        ["Round 2 was skipped", "Final standings"],
    ]
    assert {post.path for post in discord.posts} == {f"/api/webhooks/1/{SECRET}?wait=true"}
    start, result, ruling, _, final = (post.texts for post in discord.posts)
    opening = f"**cup**\n{server.url}#/championship?name=cup\nRound 1 at Loop"
    assert start == [f"{opening}\n\nqualifying (0:15)\nrace (1 lap)"]
    one, other = winner["name"], second["name"]
    times = re.fullmatch(
        rf"{re.escape(opening)}\n\n\*\*1\.\*\* {one}: 0:(.+)\n\*\*2\.\*\* {other}: \+(.+) s",
        result[0],
    )
    assert times
    expected_s = [winner["total_s"], second["gap_s"]]
    assert list(map(float, times.groups())) == pytest.approx(expected_s, abs=0.001)
    assert result[1] == final[1] == f"**Drivers**\n**1.** {one}: 10\n**2.** {other}: 6"
    assert ruling == [
        f"{opening}, race\n\n**{one} is disqualified**\nReason: Underweight",
        f"**Drivers**\n**1.** {other}: 10\n**2.** {one}: 0",
    ]


def test_names_and_reasons_stay_text(discord: StandIn) -> None:
    name, reason = "@everyone [a](http://b.test) <@1>", "`x` ||y||\n# z\\"
    with hosting(write_cup("wait_for = 1", f"{HOOK}\ntitle = '**_Cup_**'")) as server:
        with bot(server, name):
            race = race_of(server, 1)
        order(server, "penalise", f"'{name}' 2 --result {race['id']} --reason '{reason}'")
        wait_for(lambda: len(discord.posts) == 3)
    escaped = r"\@everyone \[a\]\(http\:\/\/b\.test\) \<\@1\>"
    _, result, ruling = (post.texts for post in discord.posts)
    assert all(escaped in text for text in result + ruling)
    assert ruling[0].startswith(r"**\*\*\_Cup\_\*\***" + "\n")
    assert ruling[0].endswith(r"Reason: \`x\` \|\|y\|\|\\x0a\# z" + "\\\\")


@pytest.mark.parametrize("classes", [2, 16])
def test_the_largest_tables_are_cut_to_fit(discord: StandIn, classes: int) -> None:
    def long(number: int) -> str:
        return f"{number:*<64}"

    keys = [HOOK, f"title = '{long(0)}'"]
    keys += [f"[[championship.class]]\nname = '{long(n)}'" for n in range(classes)]
    keys += [
        f"[[championship.entry]]\nkey = '{n + 1:064x}'\nname = '{long(n + 1000)}'\n"
        f"team = '{long(n)}'\nclass = '{long(n % classes)}'"
        for n in range(256)
    ]
    with hosting(write_cup("bots = 1", "\n".join(keys))):
        table = discord.await_title("Final standings").texts[1]
    assert table.count("**Drivers, ") >= 2
    assert re.search(r"\nand \d+ more$", table)


def test_it_waits_as_long_as_discord_asks_and_backs_off_from_failures(discord: StandIn) -> None:
    used_up = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.7"}
    discord.script = [(429, {"Retry-After": "1.5"}), (502, {}), (HANG_UP, {}), (200, used_up)]
    with hosting(write_cup("bots = 1", HOOK)) as server:
        discord.await_title("Final standings")
        assert_keeps_the_secret(server)
        wait_for(lambda: "it answered 502; trying again in 1 s" in server.log)
    titles = [post.titles[0] for post in discord.posts]
    assert titles == ["Round 1 has started"] * 4 + ["Result of round 1"]
    gaps_s = [later.arrived_s - post.arrived_s for post, later in pairwise(discord.posts)]
    assert all(gap >= least for gap, least in zip(gaps_s, [1.5, 1, 2, 0.7], strict=True))


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_revoked_webhook_is_left_alone_until_a_reload_brings_another(
    discord: StandIn, status: int
) -> None:
    discord.script = [(status, {})]
    with hosting(write_cup("bots = 1", HOOK)) as server:
        race = race_of(server, 1)
        wait_for(lambda: f"Discord answered {status}" in server.log)
        discord.save_url(2, "?thread_id=7")
        order(server, "reload")
        number = order(server, "penalise", f"'House 1' 1 --result {race['id']}")["decision"]
        discord.await_title(f"Stewards' decision {number}")
        assert_keeps_the_secret(server)
    assert [post.path for post in discord.posts] == [
        f"/api/webhooks/1/{SECRET}?wait=true",
        f"/api/webhooks/2/{SECRET}?thread_id=7&wait=true",
    ]


def test_a_message_that_discord_refuses_holds_up_no_other(discord: StandIn) -> None:
    discord.script = [(400, {})]
    with hosting(write_cup("bots = 1", HOOK)) as server:
        discord.await_title("Final standings")
        wait_for(lambda: "refused a message with 400" in server.log)
    assert len(discord.posts) == 2


def test_only_the_newest_messages_wait_and_they_follow_a_new_url(discord: StandIn) -> None:
    discord.script = [(429, {"Retry-After": "1e300"})]
    with hosting(write_cup("bots = 1", HOOK, ROUND * 34)) as server:
        await_hold(server, "finished")
        assert len(discord.posts) == 1
        discord.save_url(2)
        order(server, "reload")
        discord.await_title("Final standings")
        wait_for(lambda: "the oldest is dropped" in server.log)
    assert [post.titles[0] for post in discord.posts[1:]] == [
        title
        for number in range(3, 35)
        for title in (f"Round {number} has started", f"Result of round {number}")
    ]


def test_a_silent_discord_holds_up_neither_the_season_nor_a_stop(discord: StandIn) -> None:
    discord.script = [(STAY_SILENT, {})] * 100
    with hosting(write_cup("bots = 1", HOOK)) as server:
        await_hold(server, "finished")
        assert server.stop() == 0
        assert "messages that Discord has not taken: 2" in server.log


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no webhook's URL"),
        (SECRET, "holds no webhook's URL"),
        (f"https://discord.test/channels/1/{SECRET}", "holds no webhook's URL"),
        (f"https://discord.test/api/webhooks/1/{SECRET}?a\nb", "holds no webhook's URL"),
        (f"http://discord.test/api/webhooks/1/{SECRET}", "expected https"),
    ],
)
def test_check_refuses_a_wrong_url_without_showing_it(text: str, cause: str) -> None:
    Path("webhook").write_text(text)
    error = run(f"chicane-server --config {write_cup('', HOOK)} --check", 2).stderr
    assert cause in error
    assert "championship 'cup': discord_webhook_file" in error
    assert SECRET not in error


def test_check_wants_a_file_and_not_the_url_itself() -> None:
    assert "webhook" in run(f"chicane-server --config {write_cup('', HOOK)} --check", 2).stderr
    config = write_cup(
        "", f'discord_webhook_file = "https://discord.test/api/v10/webhooks/1/{SECRET}"'
    )
    error = run(f"chicane-server --config {config} --check", 2).stderr
    assert "expected the name of a file" in error
    assert SECRET not in error
