from fleet import fleet_server
from programs import run


def test_a_server_may_host_no_room(database: str) -> None:
    with fleet_server("front", database, flags="--no-rooms") as front:
        assert front.get("rooms")["rooms"] == []
        assert "no room" in run(f"chicane bot {front.address}", status=2).stderr
        assert front.stop() == 0
