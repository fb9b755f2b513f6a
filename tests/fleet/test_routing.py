from pathlib import Path

from fleet import fleet_server
from postgres import Postgres
from programs import wait_for


def test_a_server_is_in_the_directory_while_it_runs(postgres: Postgres, database: str) -> None:
    listing = "SELECT id, public_address, r.name FROM directory_servers, directory_rooms r"
    with fleet_server("a", database) as a:
        wait_for(lambda: a.fetch("readyz").status == 200)
        rows = wait_for(lambda: postgres.query(database, listing))
        assert rows == [[Path("a/server.id").read_text().split()[-1], a.address, "main"]]
        assert a.stop() == 0
    assert postgres.query(database, listing) == []
