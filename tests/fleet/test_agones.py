"""A server under Agones, from its start to its end. tests/agones has the rules that take long."""

import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

from game_servers import WAITING_ROOM, game_server
from postgres import Postgres
from programs import PATIENCE_S, Server, run, running, wait_for, words_of
from sidecar import Sidecar, running_sidecar

LONG_RACE = '[[room]]\nname = "main"\ntracks = ["oval"]\nlaps = 500\nwait_for = 1\n'
COUNTER = "/v1beta1/counters/rooms"


@pytest.fixture
def sidecar() -> Iterator[Sidecar]:
    with running_sidecar() as started:
        yield started


@contextmanager
def waiting_server(sidecar: Sidecar) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        words_of("chicane-server --agones --port 0 --http-port 0"),
        env=os.environ | sidecar.environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            assert process.stderr
            assert "waiting for the sidecar" in process.stderr.readline()
            yield process
        finally:
            process.kill()


@contextmanager
def racing(server: Server) -> Iterator[subprocess.Popen[bytes]]:
    with running(f"chicane bot {server.address} --name Ann") as bot:
        wait_for(lambda: "starts on" in server.log)
        yield bot


def test_it_waits_for_a_late_sidecar_and_asks_again_after_errors() -> None:
    with running_sidecar(late=True) as sidecar, waiting_server(sidecar) as process:
        for path in ("/gameserver", "/ready", "/shutdown"):
            sidecar.fail(path, 2)
        sidecar.start()
        sidecar.wait_for_state("Ready")
        process.terminate()
        assert process.wait(PATIENCE_S) == 0
        sidecar.wait_for_state("Shutdown")


def test_a_signal_stops_a_server_that_waits_for_its_sidecar() -> None:
    with running_sidecar(late=True) as sidecar, waiting_server(sidecar) as process:
        process.terminate()
        assert process.wait(PATIENCE_S) == 0
    assert not Path("chicane-data").exists()


def test_a_bad_port_for_the_sidecar_is_named(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("AGONES_SDK_HTTP_PORT", "93580")
    assert "AGONES_SDK_HTTP_PORT is '93580'" in run("chicane-server --agones", status=2).stderr


def test_it_is_allocated_while_somebody_drives_though_the_fleet_has_no_counter() -> None:
    with running_sidecar(Sidecar(rooms=None)) as sidecar, game_server(sidecar) as server:
        sidecar.fail("/allocate", 2)
        with running(f"chicane bot {server.address} --name Ann"):
            sidecar.wait_for_state("Allocated")
        sidecar.wait_for_state("Ready")
        assert sidecar.count("/health") > 0
        assert "drivers reach it at 127.0.0.1:7001" in server.log
        assert "nobody outside the Pod can reach this server" in server.log
        assert "declares no counter 'rooms'" in server.log
        assert all(call.path != COUNTER for call in sidecar.calls)


def test_an_allocation_outlasts_a_queued_ready_and_a_broken_watch(sidecar: Sidecar) -> None:
    with game_server(sidecar) as server:
        with running(f"chicane bot {server.address} --name Ann") as bot:
            sidecar.wait_for_state("Allocated")
            with sidecar.holding_changes():
                readies, allocations = sidecar.count("/ready"), sidecar.count("/allocate")
                bot.terminate()
                sidecar.wait_until(lambda: sidecar.count("/ready") > readies)
                sidecar.fail("/watch/gameserver", 10_000)
                sidecar.break_watches()
                sidecar.allocate()
                sidecar.wait_until(lambda: sidecar.count("/allocate") > allocations)
                allocated = sidecar.game_server()
        sidecar.wait_until(lambda: sidecar.game_server() != allocated)
        assert sidecar.states[-3:] == ["RequestReady", "Ready", "Allocated"]
        assert sidecar.states.count("Allocated") == 1
        assert sidecar.rooms == 1


def test_the_label_shuts_the_server_down_after_the_running_session(sidecar: Sidecar) -> None:
    Path("token").write_text("the-secret-token-of-the-admins")
    with (
        game_server(sidecar, LONG_RACE, "--admin-token-file token") as server,
        racing(server) as bot,
    ):
        sidecar.wait_for_state("Allocated")
        sidecar.label("chicane-drain", "true")
        wait_for(lambda: "The room closes after this session" in server.log)
        assert server.fetch("readyz").status == 503
        assert "takes no new driver" in run(f"chicane bot {server.address} --name Bob", 2).stderr
        sidecar.wait_until(lambda: sidecar.counters["rooms"]["capacity"] == 0)
        assert (sidecar.state, bot.poll()) == ("Allocated", None)

        run(f"chicane admin skip {server.url} --token-file token")
        assert server.process.wait(PATIENCE_S) == 0
        sidecar.wait_for_state("Shutdown")
        assert server.log.count("starts on") == 1


def test_a_race_that_would_outlast_the_grace_period_is_filed_in_time(sidecar: Sidecar) -> None:
    with game_server(sidecar, LONG_RACE, "--grace-s 2") as server, racing(server) as bot:
        assert server.stop() == 0
        assert bot.wait(PATIENCE_S) is not None
        assert "in 1 min at the latest" in server.log
    (replay,) = Path(sidecar.name).glob("replays/*.replay")
    run(f"chicane verify {replay}")
    assert not list(Path(sidecar.name).glob("running/*"))


def test_a_second_signal_stops_it_at_once(sidecar: Sidecar) -> None:
    with game_server(sidecar, LONG_RACE) as server, racing(server):
        server.process.terminate()
        wait_for(lambda: "in 59 min at the latest" in server.log)
        assert server.stop() == 0
        assert sidecar.count("/shutdown") == 0


def test_it_shuts_down_only_when_the_database_has_its_laps(
    sidecar: Sidecar, postgres: Postgres, database: str
) -> None:
    trial = LONG_RACE.replace("500", "1") + 'mode = "time-trial"\npace = "stepped"\n'
    with game_server(sidecar, trial, "--once", database) as server:
        postgres.crash()
        run(f"chicane bot {server.address} --name Ann")
        wait_for(lambda: "draining" in server.log)
        pings = sidecar.count("/health")
        sidecar.wait_until(lambda: sidecar.count("/health") > pings)
        assert sidecar.count("/shutdown") == 0
        postgres.start()
        assert server.process.wait(PATIENCE_S) == 0
        assert "nothing is left to deliver" in server.log
    assert not list(Path(sidecar.name).glob("spool/*.ghost"))


def test_a_server_that_has_stopped_turning_becomes_unhealthy() -> None:
    with (
        running_sidecar(Sidecar(health_period_s=1)) as sidecar,
        game_server(sidecar, WAITING_ROOM) as server,
    ):
        sidecar.wait_until(lambda: sidecar.count("/health") > 0)
        server.process.send_signal(signal.SIGSTOP)
        sidecar.failure_threshold = 1
        sidecar.wait_for_state("Unhealthy")
        server.process.send_signal(signal.SIGCONT)
        assert server.process.wait(PATIENCE_S) == 0
