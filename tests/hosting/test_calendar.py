"""The iCalendar feeds, read by the rules of RFC 5545."""

import re

from cups import ROUND, await_hold, order, write_cup
from league import LOCKED, PASSWORD, write_config
from programs import Server, columns, hosting

ALL, CUP = "calendar.ics", "championships/cup/calendar.ics"


def unfolded(server: Server, route: str, password: str = "") -> list[str]:
    answer = server.fetch(f"api/v1/{route}", password)
    assert (answer.status, answer.headers["Content-Type"]) == (200, "text/calendar; charset=utf-8")
    assert answer.body.endswith(b"\r\n")
    for line in answer.body.split(b"\r\n"):
        assert len(line) <= 75
        assert not re.search(r"[\x00-\x1f\x7f]", line.decode())
    lines = answer.body.decode().replace("\r\n ", "").split("\r\n")[:-1]
    assert lines[:2] + lines[-1:] == ["BEGIN:VCALENDAR", "VERSION:2.0", "END:VCALENDAR"]
    return lines


def events(server: Server, route: str = CUP, password: str = "") -> list[dict[str, str]]:
    text = "\n".join(unfolded(server, route, password))
    bodies = re.findall(r"^BEGIN:VEVENT\n(.*?)\nEND:VEVENT$", text, re.MULTILINE | re.DOTALL)
    return [dict(line.split(":", 1) for line in body.split("\n")) for body in bodies]


def test_rounds_with_a_time_are_events_in_utc_and_names_stay_text() -> None:
    flags = "\U0001f3c1" * 16
    title = r"title = 'A;B,C\n END:VEVENT'"
    rounds = (
        f'{ROUND}name = "{flags}"\nstarts = 2099-01-07T00:30:00+01:00\n'
        "qualifying_s = 600\nlaps = 12\n"
        f"{ROUND}{ROUND}race_s = 3600\nstarts = 2099-02-01T19:00:00Z\n"
    )
    with hosting(write_cup("", title, rounds)) as server:
        first, third = events(server)
        assert columns(events(server, ALL), "UID") == columns([first, third], "UID")
        assert r"X-WR-CALNAME:A\;B\,C\\n END:VEVENT" in unfolded(server, CUP)
    # 10 minutes, 12 laps of 2, and 5 for each session are 44. An hour and 5 are 65.
    assert columns([first, third], "DTSTART", "DTEND", "STATUS") == [
        ("20990106T233000Z", "20990107T001500Z", "CONFIRMED"),
        ("20990201T190000Z", "20990201T201500Z", "CONFIRMED"),
    ]
    page = f"{server.url}#/championship?name=cup"
    assert first["SUMMARY"] == rf"A\;B\,C\\n END:VEVENT: {flags}"
    assert first["DESCRIPTION"] == rf"Round 1 of 3\nqualifying (10:00)\nrace (12 laps)\n{page}"
    assert (first["LOCATION"], first["URL"]) == ("Loop", page)
    assert re.fullmatch(r"\d{8}T\d{6}Z", first["DTSTAMP"])
    assert first["UID"] != third["UID"]


def test_an_event_keeps_its_id_when_it_is_moved_skipped_or_dropped() -> None:
    def config(day: int) -> str:
        rounds = f"{ROUND}starts = 2020-01-01T19:00:00Z\n{ROUND}starts = 2099-01-{day}T19:00:00Z"
        return write_cup('bots = 1\nstart = "admin"', rounds=rounds)

    with hosting(config(10)) as server:
        before = events(server)
        await_hold(server, "admin")
        order(server, "skip")
        await_hold(server, "schedule")
    with hosting(config(11)) as server:
        after = events(server)
        write_config(main="")
        order(server, "reload")
        assert columns(events(server), "STATUS") == [("CANCELLED",)] * 2
    assert columns(after, "UID") == columns(before, "UID")
    assert columns(after, "DTSTART", "STATUS") == [
        ("20200101T190000Z", "CANCELLED"),
        ("20990111T190000Z", "CONFIRMED"),
    ]
    assert int(after[1]["SEQUENCE"]) > int(before[1]["SEQUENCE"])


def test_a_locked_rooms_rounds_are_for_its_members() -> None:
    with hosting(write_cup(LOCKED, rounds=f"{ROUND}starts = 2099-01-07T19:00:00Z")) as server:
        assert len(events(server, ALL, PASSWORD)) == len(events(server, CUP, PASSWORD)) == 1
        empty = unfolded(server, ALL)
        assert "cup" not in "".join(empty)
        assert "BEGIN:VTIMEZONE" in empty  # A calendar must have a component.
        stranger = server.fetch(f"api/v1/{CUP}")
        absent = server.fetch("api/v1/championships/other/calendar.ics")
        assert (stranger.status, stranger.body) == (404, absent.body)
