"""Prints figures for docs/measurements.md. Run it by name, with `pytest -s`."""

import statistics
import time
from pathlib import Path

from fleet import fleet_server
from postgres import Postgres
from programs import Server, wait_for

SESSIONS = 1_000_000
DRIVERS = 100_000
TABLES = [
    "sessions",
    "session_pieces",
    "session_drivers",
    "session_counts",
    "session_driver_counts",
]

FILL = f"""
INSERT INTO sessions (id, first_id, fingerprint, folder, subject, room, kind, track, ended_utc,
                      has_results, summary)
SELECT to_char(t, 'YYYYMMDD-HH24MISS') || '-000-room' || n % 200, '', n, n % 500,
  'room' || n % 200, 'room' || n % 200, (ARRAY['practice', 'qualifying', 'race'])[1 + n % 3],
  'track' || n % 7, to_char(t, 'YYYY-MM-DD"T"HH24:MI:SS"Z"'), 1, ('{{}}' || repeat(' ', 500))::bytea
FROM generate_series(1, {SESSIONS}) n, LATERAL (SELECT date '2026-01-01' + n * interval '30 s' t) t;
INSERT INTO session_drivers
SELECT id, 0, lpad((fingerprint::int % {DRIVERS})::text, 64, '0'),
  'driver ' || fingerprint::int % {DRIVERS}, 1, ended_utc FROM sessions;
INSERT INTO session_counts SELECT subject, room, kind, track, 0, COUNT(*) FROM sessions
GROUP BY 1, 2, 3, 4;
INSERT INTO session_driver_counts SELECT driver, 0, name, name, COUNT(*), MAX(ended_utc || session)
FROM session_drivers GROUP BY driver, name"""


def median_ms(server: Server, route: str) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        server.get(route)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def test_size_and_delivery(postgres: Postgres, database: str) -> None:
    def stored_bytes() -> int:
        sizes = " + ".join(f"pg_total_relation_size('{table}')" for table in TABLES)
        return int(postgres.query(database, f"SELECT {sizes}")[0][0])

    room = '[[room]]\nname = "main"\nlaps = 5\npace = "stepped"\nbots = 8\n'
    with fleet_server("front", database, flags="--no-rooms") as front:
        front.get("results")
    empty = stored_bytes()
    with fleet_server("one", database, room, "--log-level debug") as server:
        wait_for(lambda: len(server.results) >= 5)
        server.stop()
        print([line for line in server.log.splitlines() if "delivered session" in line])
    count = int(postgres.query(database, "SELECT COUNT(*) FROM sessions")[0][0])
    print("ticks:", [result.get("ticks") for result in server.results])
    print("replays:", [file.stat().st_size for file in Path("one/replays").iterdir()])
    print(f"{count} sessions, {(stored_bytes() - empty) // count} bytes each in the database")


def test_filters(postgres: Postgres, database: str) -> None:
    with fleet_server("front", database, flags="--no-rooms") as front:
        front.get("results")
        postgres.query(database, FILL)
        postgres.query(database, "VACUUM ANALYZE")
        newest = front.get("results")["results"][0]["id"]
        for route in (
            "results",
            "results?room=room7",
            "results?session=race&track=track3&since=2026-06-01&before=2026-07-01",
            "results?since=2026-01-01",
            f"results?driver={7:064}",
            f"results?driver={7:064}&session=race",
            f"results/{newest}/context",
            "result-filters",
            "result-filters?driver=777",
        ):
            print(f"{median_ms(front, route):6.0f} ms  {route}")
