"""The broadcast through a real nginx."""

import asyncio
import time

from cache import caching, origin_requests
from crowd import Follower, follow_all
from programs import member_token
from rooms import INDEX, LOCKED, LONG_RACE, PASSWORD, await_index, serve


def test_the_server_is_asked_once_for_each_piece_however_many_follow() -> None:
    with serve(main=LONG_RACE) as server, caching(server) as cache:
        await_index(server)
        indexes_before, _ = origin_requests(server)
        followers = [Follower() for _ in range(200)]
        began = time.monotonic()
        asyncio.run(
            follow_all(cache.port, followers, 0, lambda: all(each.arrivals for each in followers))
        )
        took_s = time.monotonic() - began
        indexes, pieces = origin_requests(server)
    distinct = len(set().union(*(each.paths for each in followers)))
    assert sum(each.requests for each in followers) >= 5 * len(followers)
    assert indexes - indexes_before <= took_s + 1
    # nginx lets another request through for each 5 s that the server has not answered.
    assert distinct <= pieces <= distinct + took_s // 5


def test_the_cache_gives_a_stranger_nothing_that_a_member_has_fetched() -> None:
    with serve(main=f"{LONG_RACE}\n{LOCKED}") as server, caching(server) as cache:
        index = await_index(server, password=PASSWORD)
        token = member_token(server.get("server")["challenge"], PASSWORD)
        for path in (f"/{INDEX}", index["head"], index["chunks"][0]):
            statuses = [cache.fetch(path, each).status for each in (token, "", token, "")]
            assert statuses == [200, 404, 200, 404]


def test_the_rules_for_the_server_block_work_without_those_for_the_http_block() -> None:
    with serve(main=LONG_RACE) as server, caching(server, http_rules=False) as cache:
        head = await_index(server)["head"]
        assert [cache.fetch(path).status for path in (head, head, "/metrics")] == [200, 200, 404]
        assert origin_requests(server)[1] == 2
        assert "[warn]" not in cache.log.read_text()
