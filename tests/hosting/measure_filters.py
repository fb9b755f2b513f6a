"""Prints the figures of docs/measurements.md. pytest collects this file only if it is named."""

import json
import statistics
import time
from pathlib import Path

from league import serve
from programs import wait_for
from test_results_filters import store


def test_figures() -> None:
    keys = [f"{number:064x}" for number in range(2000)]
    with serve(main=""):  # Which makes its key.
        pass
    Path("data/sessions").mkdir(exist_ok=True)
    for minute in range(50_000):
        ended = time.strftime("%Y-%m-%dT%H:%M", time.gmtime(1_700_000_000 + 60 * minute))
        field = {key: f"Driver {key[-3:]}" for key in keys[minute % 1993 :][:8]}
        room = f"room{minute % 10}"
        last = store(ended, room, field, f"track{minute % 7}")
        # Without a record, the server would examine each session meanwhile.
        record = {"room": room, "locked": False, "house": False, "filed": True, "ghosts": []}
        Path(f"data/sessions/{last}.json").write_text(json.dumps(record | {"sequence": minute}))
    with serve(main="") as server:
        started = time.monotonic()
        wait_for(lambda: server.fetch("api/v1/result-filters").status == 200)
        print(f"the filters answer after {time.monotonic() - started:.1f} s")
        for route in (
            "results",
            "results?session=race&track=track3&since=2023-12-01",
            f"results?driver={keys[1000]}",
            "result-filters?driver=driver%201",
            f"results/{last}/context",
        ):
            times_ms = []
            for _ in range(9):
                started = time.monotonic()
                assert server.get(route)
                times_ms.append(1000 * (time.monotonic() - started))
            print(f"{route}: {statistics.median(times_ms):.0f} ms")
