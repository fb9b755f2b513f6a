from pathlib import Path

from fleet import fleet_server
from new_rooms import refusal
from postgres import Postgres
from programs import run, wait_for


def test_a_server_may_host_no_room(database: str) -> None:
    with fleet_server("front", database, flags="--no-rooms") as front:
        assert front.get("rooms")["rooms"] == []
        assert "no room" in run(f"chicane bot {front.address}", status=2).stderr
        assert "hosts no room" in run(f"chicane admin kick {front.url} Ann", status=2).stderr
        assert front.stop() == 0


def test_a_list_of_drivers_names_the_server_that_it_lacks(database: str) -> None:
    Path("other-token").write_text("a-token-that-the-front-lacks")
    with (
        fleet_server("host", database, flags="--admin-token-file other-token"),
        fleet_server("front", database, flags="--no-rooms") as front,
    ):
        (room,) = wait_for(lambda: front.get("rooms")["rooms"])
        listing = f"chicane admin drivers {front.url}"
        assert f"the list lacks server {room['server']}" in run(listing, status=1).stderr


def test_a_room_that_is_refused_in_an_outage_is_not_made(database: str, postgres: Postgres) -> None:
    with (
        fleet_server("host", database, "[new_rooms]\n") as host,
        fleet_server("front", database, "[new_rooms]\n", "--no-rooms") as front,
    ):
        wait_for(lambda: front.get("rooms")["rooms"])
        postgres.crash()
        assert "the fleet's database is away" in refusal(front, 503)
        assert [room["name"] for room in host.get("rooms")["rooms"]] == ["main"]
