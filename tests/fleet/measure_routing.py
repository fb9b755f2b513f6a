"""Prints what the relay and the directory cost. docs/measurements.md has the figures.

PYTHONPATH=tests/support build/python/bin/python tests/fleet/measure_routing.py
"""

import contextlib
import os
import socket
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from fleet import fleet_server
from postgres import Postgres, running_postgres
from programs import Server, wait_for
from routed import add_servers, room

BROWSERS = 100
MESSAGES_PER_S = 60
INPUT_BYTES = 70
FRAMES_BYTES = 200
SECONDS = 15
ROOMS = 10
CARS = 12


def cpu_s(server: Server) -> float:
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def measure_relay(postgres: Postgres) -> None:
    """The relay reads no message, so a socket that only sends bytes stands in for the host."""
    database = postgres.create_database()
    with (
        fleet_server("front", database, flags="--no-rooms") as front,
        socket.create_server(("127.0.0.1", 0)) as host,
        contextlib.ExitStack() as stack,
    ):
        wait_for(lambda: postgres.query(database, "TABLE directory_servers"))
        postgres.query(
            database,
            "INSERT INTO directory_servers SELECT '00000000', 1, '', 0, seen_ms + 3600000, '', "
            f"key, '', '', '127.0.0.1:{host.getsockname()[1]}', 0, 0 FROM directory_servers",
        )
        ends = []
        for _ in range(BROWSERS):
            browser = socket.create_connection(("127.0.0.1", urlsplit(front.url).port or 0))
            browser.sendall(
                b"GET /api/v1/ws?room=main@00000000 HTTP/1.1\r\nHost: localhost\r\n"
                b"Upgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Version: 13\r\n"
                b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
            )
            hosted = host.accept()[0]
            hosted.sendall(b"HTTP/1.1 101 Switching Protocols\r\n\r\n")
            assert b" 101 " in browser.recv(4096)
            for end, size in ((browser, INPUT_BYTES), (hosted, FRAMES_BYTES)):
                stack.enter_context(end).setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                ends.append((end, bytes(size)))
        before, start = cpu_s(front), time.monotonic()
        for turn in range(SECONDS * MESSAGES_PER_S):
            time.sleep(max(0, start + turn / MESSAGES_PER_S - time.monotonic()))
            for end, message in ends:
                end.sendall(message)
                with contextlib.suppress(BlockingIOError):
                    end.recv(65536, socket.MSG_DONTWAIT)
        share = (cpu_s(front) - before) / SECONDS / BROWSERS
        print(f"relay: {share:.3%} of a core for each browser")


def measure_writes(postgres: Postgres, label: str, keys: str) -> None:
    database = postgres.create_database()
    config = "".join(f'[[room]]\nname = "r{n}"\nlaps = 500\n{keys}\n' for n in range(ROOMS))
    with fleet_server(label, database, config):
        time.sleep(SECONDS / 3)
        start = postgres.query(database, "SELECT pg_current_wal_lsn()")[0][0]
        time.sleep(SECONDS)
        written = postgres.query(database, f"SELECT pg_current_wal_lsn() - '{start}'")[0][0]
        size = postgres.query(database, "SELECT SUM(length(summary)) FROM directory_rooms")[0][0]
        print(f"{label}: {int(written) / SECONDS:.0f} B/s of WAL; the summaries have {size} B")


def measure_reads(postgres: Postgres) -> None:
    database = postgres.create_database()
    with fleet_server("reader", database, room("main").replace('start = "admin"', "")) as server:
        wait_for(lambda: postgres.query(database, "TABLE directory_rooms"))
        add_servers(postgres, database, 500, server.address)
        postgres.query(database, "ANALYZE")
        for query in ("limit=50", "limit=50", "name=r0000002a7"):
            before = cpu_s(server)
            server.get(f"rooms?{query}")
            print(f"rooms?{query} among 5,000: {(cpu_s(server) - before) * 1000:.1f} ms of CPU")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, running_postgres() as started:
        os.chdir(folder)
        measure_relay(started)
        measure_writes(started, "idle", "wait_for = 1")
        measure_writes(started, "racing", f"bots = {CARS}")
        measure_reads(started)
