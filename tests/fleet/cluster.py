"""What stands around a fleet in tests/web/fleet.spec.ts: PostgreSQL, two sidecars and an allocator.

It prints where they are, and then each game server's states when it has shut down.
"""

import json
import signal
import socket
import sys
import time
from contextlib import ExitStack

from allocator import running_allocator
from postgres import running_postgres
from sidecar import Sidecar, running_sidecar


def free_udp_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def announce(event: str, **fields: object) -> None:
    print(json.dumps({"event": event, **fields}), flush=True)


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with running_postgres() as postgres, running_allocator() as allocator, ExitStack() as stack:
        for name in ("drained", "killed"):
            sidecar = Sidecar(name, ports={"game": free_udp_port()}, rooms=1)
            allocator.sidecars.append(stack.enter_context(running_sidecar(sidecar)))
        pods = [{"sidecar": one.port, "game": one.ports["game"]} for one in allocator.sidecars]
        announce("up", database=postgres.create_database(), keys=allocator.config(), pods=pods)
        for sidecar in allocator.sidecars:
            sidecar.wait_for_state("Ready")
        announce("ready")
        allocator.sidecars[0].wait_for_state("Shutdown")
        announce("shutdown", states=allocator.sidecars[0].states, allocated=allocator.allocated)
        while True:
            time.sleep(60)


if __name__ == "__main__":
    main()
