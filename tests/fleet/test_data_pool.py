"""`--data-pool` and `--deliver`."""

import shlex
import signal
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path

from fleet import fleet_server
from postgres import Postgres
from programs import Server, ask, hosting, run, running, wait_for

ROOM = '[[room]]\nname = "main"\ntracks = ["oval"]\nwait_for = 1\n'
TRIAL = ROOM + 'mode = "time-trial"\npace = "stepped"\nlaps = 1\n'


def pooled_server(flags: str = "", config: str = ROOM) -> AbstractContextManager[Server]:
    Path("pooled.toml").write_text(f"port = 0\nhttp_port = 0\n{config}")
    return hosting("pooled.toml", f"--data-pool pool {flags}")


def folder_of(server: Server) -> str:
    wait_for(lambda: "the data folder is " in server.log)
    return server.log.partition("the data folder is pool/")[2].splitlines()[0]


def spool_a_lap(server: Server, folder: str) -> None:
    with running(f"chicane bot {server.address}/main --name Ann"):
        wait_for(lambda: list(Path(folder).glob("spool/*.ghost")))


def fill_pool(servers: int) -> None:
    with ExitStack() as stack:
        started = [stack.enter_context(pooled_server()) for _ in range(servers)]
        assert [server.stop() for server in started] == [0] * servers


def test_servers_that_start_together_take_different_folders() -> None:
    fill_pool(2)
    with ExitStack() as stack, ThreadPoolExecutor(4) as threads:
        servers = threads.map(stack.enter_context, [pooled_server() for _ in range(4)])
        assert sorted(map(folder_of, servers)) == [f"server-{n}" for n in (1, 2, 3, 4)]
    assert stat.S_IMODE(Path("pool/server-4").stat().st_mode) == 0o700


def test_a_resumable_folder_comes_first_and_then_one_that_was_not_left_in_order() -> None:
    with pooled_server() as first, pooled_server() as second, pooled_server() as third:
        with running(f"chicane bot {third.address} --name Ann") as bot:
            wait_for(lambda: list(Path("pool/server-3").glob("running/*.json")))
            third.stop(signal.SIGKILL)
            bot.kill()
        second.stop(signal.SIGKILL)
        assert first.stop() == 0
    with pooled_server() as first, pooled_server() as second, pooled_server() as third:
        assert list(map(folder_of, (first, second, third))) == ["server-3", "server-2", "server-1"]


def test_a_damaged_folder_is_passed_over_and_named() -> None:
    fill_pool(1)
    Path("pool/server-1/server.key").unlink()
    with pooled_server() as server:
        assert folder_of(server) == "server-2"
        assert "pool/server-1 is passed over" in server.log


def test_deliver_takes_in_the_free_folders_once_the_database_is_back(
    postgres: Postgres, database: str
) -> None:
    shared = f"--database {shlex.quote(database)}"
    deliver = f"chicane-server --deliver --data-pool pool {shared}"
    with pooled_server(shared) as live:
        with (
            pooled_server(shared, TRIAL + ROOM.replace("main", "race")) as dead,
            running(f"chicane bot {dead.address}/race --name Bob") as bot,
        ):
            postgres.crash()
            spool_a_lap(dead, "pool/server-2")
            notes = wait_for(lambda: list(Path("pool/server-2").glob("running/*-race.json")))
            dead.stop(signal.SIGKILL)
            bot.kill()
        refused = run(deliver, status=1).stderr
        assert "pool/server-2 is not delivered: the database is away; left: " in refused
        assert "laps: " in refused

        postgres.start()
        assert ask(deliver) == [{"event": "delivered", "folder": "pool/server-2"}]
        assert ask(deliver) == []
        assert postgres.query(database, "SELECT count(*) FROM laps") != [["0"]]
        assert [notes[0].stem] in postgres.query(database, "SELECT id FROM sessions")
        assert not notes[0].exists()
        assert live.process.poll() is None
        taken = run(f"chicane-server --deliver --data pool/server-1 {shared}", status=1)
        assert "a server is using this folder" in taken.stderr


def test_deliver_makes_way_for_a_server_that_starts(postgres: Postgres, database: str) -> None:
    with fleet_server("one", database, TRIAL) as server:
        postgres.crash()
        spool_a_lap(server, "one")

    def makes_way() -> bool:
        """False if it gave up on the database before the server came."""
        Path("one/deliver.lock").unlink(missing_ok=True)
        with ThreadPoolExecutor(1) as thread:
            command = f"chicane-server --deliver --data one --database {shlex.quote(database)}"
            job = thread.submit(run, command, status=1)
            wait_for(Path("one/deliver.lock").exists)
            with fleet_server("one", database, TRIAL):
                return "a server is using this folder" in job.result().stderr

    wait_for(makes_way)


def test_deliver_refuses_what_it_cannot_do(database: str) -> None:
    assert "needs a database" in run("chicane-server --deliver", status=2).stderr
    deliver = f"chicane-server --deliver --database {shlex.quote(database)}"
    assert "typo is not the data folder" in run(f"{deliver} --data typo", status=2).stderr
    assert "typo is no folder" in run(f"{deliver} --data-pool typo", status=2).stderr
    assert not Path("typo").exists()
