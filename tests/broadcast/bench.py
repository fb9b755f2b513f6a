"""What a few followers of a broadcast cost the server, and what a crowd does, through nginx."""

import argparse
import asyncio
import ctypes
import resource
import statistics
import sys
import tempfile
import time
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from cache import Cache, caching, origin_requests
from crowd import TICKS_PER_S, Follower, follow_all
from programs import Server, hosting
from rooms import await_index

FEW = 10
# The followers come within the first, and the count begins after both.
ARRIVAL_S = 4
SETTLING_S = 2
MOST_RATIO = 2
MOST_DELAY_S = 5


@dataclass(frozen=True)
class Reading:
    at: float
    cpu_s: float
    own_cpu_s: float
    origin_requests: int
    requests: int
    index_bytes: int
    piece_bytes: int


@dataclass(frozen=True)
class Figures:
    """Each is for a second."""

    cpu_ms: float
    # Near 1,000, the followers wait for this program, and their delays say nothing of the server.
    own_cpu_ms: float
    origin_requests: float
    cache_requests: float
    index_kbit: float
    piece_kbit: float
    # From a piece's first tick until a follower has it. The page could play that far behind.
    delays_s: list[float]


def cpu_s(server: Server) -> float:
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(server.process.pid, ctypes.byref(clock))
    return time.clock_gettime(clock.value)


def read(server: Server, followers: list[Follower]) -> Reading:
    return Reading(
        time.monotonic(),
        cpu_s(server),
        time.process_time(),
        sum(origin_requests(server)),
        sum(each.requests for each in followers),
        sum(each.index_bytes for each in followers),
        sum(each.piece_bytes for each in followers),
    )


def time_of_tick_zero(server: Server) -> float:
    """The tick is read after the request has gone, so this errs early, and the delays long."""
    asked = [(time.monotonic(), server.get("rooms/main/live")["tick"]) for _ in range(10)]
    return float(max(at - tick / TICKS_PER_S for at, tick in asked))


async def measure(server: Server, cache: Cache, count: int, seconds: float) -> Figures:
    zero = time_of_tick_zero(server)
    followers = [Follower() for _ in range(count)]
    done = asyncio.Event()
    crowd = asyncio.create_task(follow_all(cache.port, followers, ARRIVAL_S, done.is_set))
    await asyncio.sleep(ARRIVAL_S + SETTLING_S)
    first = read(server, followers)
    await asyncio.sleep(seconds)
    last = read(server, followers)
    done.set()
    await crowd
    took_s = last.at - first.at
    kbit_each = 8 / 1000 / count / took_s
    return Figures(
        1000 * (last.cpu_s - first.cpu_s) / took_s,
        1000 * (last.own_cpu_s - first.own_cpu_s) / took_s,
        (last.origin_requests - first.origin_requests) / took_s,
        (last.requests - first.requests) / took_s,
        (last.index_bytes - first.index_bytes) * kbit_each,
        (last.piece_bytes - first.piece_bytes) * kbit_each,
        [
            at - zero - tick / TICKS_PER_S
            for each in followers
            for tick, at in each.arrivals
            if at >= first.at
        ],
    )


def report(few: Figures, many: Figures, count: int) -> bool:
    rows = {
        "server's CPU (ms/s)": lambda figures: figures.cpu_ms,
        "requests to the server (/s)": lambda figures: figures.origin_requests,
        "requests to nginx (/s)": lambda figures: figures.cache_requests,
        "the followers' own CPU (ms/s)": lambda figures: figures.own_cpu_ms,
        "a follower's indexes (kbit/s)": lambda figures: figures.index_kbit,
        "a follower's pieces (kbit/s)": lambda figures: figures.piece_kbit,
        "median delay (s)": lambda figures: statistics.median(figures.delays_s),
        "longest delay (s)": lambda figures: max(figures.delays_s),
    }
    print(f"{'followers':30}{FEW:10}{count:10}{'ratio':>10}")
    for name, of in rows.items():
        print(f"{name:30}{of(few):10.2f}{of(many):10.2f}{of(many) / of(few):10.2f}")
    ratio = max(many.cpu_ms / few.cpu_ms, many.origin_requests / few.origin_requests)
    is_met = ratio <= MOST_RATIO and max(few.delays_s + many.delays_s) <= MOST_DELAY_S
    targets = f"the server's ratios at most {MOST_RATIO}, delays at most {MOST_DELAY_S} s"
    print(f"targets: {targets}: {'met' if is_met else 'MISSED'}")
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run load broadcast", description=__doc__)
    parser.add_argument("--followers", type=int, default=2000, help="of the crowd (2000)")
    parser.add_argument("--cars", type=int, default=24, help="house drivers in the race (24)")
    parser.add_argument("--seconds", type=float, default=30, help="of each count (30)")
    options = parser.parse_args()
    # nginx closes a connection after 1,000 requests, which is some 330 s.
    if options.followers < 1 or not 1 <= options.cars <= 64 or not 5 <= options.seconds <= 300:
        parser.error("expected at least 1 follower, 1 to 64 cars, and 5 to 300 seconds")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("server.toml").write_text(
            'port = 0\nhttp_port = 0\ndata = "data"\n[[room]]\nname = "main"\n'
            f"laps = 1000\nbots = {options.cars}\nseats = {options.cars}\n"
        )
        with hosting("server.toml") as server, caching(server, options.followers) as cache:
            await_index(server, chunks=10)
            few = asyncio.run(measure(server, cache, FEW, options.seconds))
            many = asyncio.run(measure(server, cache, options.followers, options.seconds))
    return 0 if report(few, many, options.followers) else 1


if __name__ == "__main__":
    sys.exit(main())
