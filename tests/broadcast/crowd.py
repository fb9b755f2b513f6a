"""Followers that ask as the page does, each on a connection of its own. They simulate nothing."""

import asyncio
import functools
import json
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

POLL_S = 0.5
TICKS_PER_S = 240


@dataclass
class Follower:
    """All times are `time.monotonic`."""

    # With the headers of the answers.
    index_bytes: int = 0
    piece_bytes: int = 0
    requests: int = 0
    paths: set[str] = field(default_factory=set)
    # Of each piece but those that it joined with: its first tick, and when it came.
    arrivals: list[tuple[int, float]] = field(default_factory=list)


@functools.lru_cache(maxsize=8)
def parse_index(body: bytes) -> Any:  # noqa: ANN401
    return json.loads(body)


async def follow(port: int, follower: Follower, wait_s: float, is_done: Callable[[], bool]) -> None:
    """The session of the room `main` must have begun, and must outlast this."""
    await asyncio.sleep(wait_s)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)

    async def get(path: str) -> bytes:
        writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"Content-Length: (\d+)", head)
        assert length, head
        body = await reader.readexactly(int(length[1]))
        assert head.startswith(b"HTTP/1.1 200"), (path, head, body)
        follower.requests += 1
        if path.endswith("/live"):
            follower.index_bytes += len(head) + len(body)
        else:
            follower.piece_bytes += len(head) + len(body)
            follower.paths.add(path)
        return body

    try:
        index = parse_index(await get("/api/v1/rooms/main/live"))
        await get(index["head"])
        if index["keyframe"]:
            await get(index["keyframe"]["path"])
        tick = index["keyframe"]["tick"] if index["keyframe"] else 0
        joined_at = index["tick"]
        while not is_done():
            for path in index["chunks"][max(tick - index["first_tick"], 0) // TICKS_PER_S :]:
                await get(path)
                if tick >= joined_at:
                    follower.arrivals.append((tick, time.monotonic()))
                tick += TICKS_PER_S
            await asyncio.sleep(POLL_S)
            index = parse_index(await get("/api/v1/rooms/main/live"))
    finally:
        writer.close()


async def follow_all(
    port: int, followers: list[Follower], spread_s: float, is_done: Callable[[], bool]
) -> None:
    """They come one after another, within `spread_s`."""
    step_s = spread_s / len(followers)
    await asyncio.gather(
        *(follow(port, each, place * step_s, is_done) for place, each in enumerate(followers))
    )
