"""Sessions that outlast a real server. tests/resume has kills at many more moments."""

import signal
import socket
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from league import bot, write_config
from programs import Server, ask, columns, hosting, run, running, wait_for

RACE = "laps = 1\nwait_for = 2"
CUP = """wait_for = 2
[[championship]]
name = "cup"
room = "league"
points = [10, 6]
[[championship.round]]
track = "loop.toml"
laps = 1
"""


def free_port() -> int:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def is_racing(server: Server, room: str) -> bool:
    return any(row["distance_m"] > 10 for row in server.get(f"rooms/{room}")["standings"])


def without_positions(rows: list[dict[str, Any]]) -> list[str]:
    """A kill may take the frame that held a penalty. Then only its decision moves the driver."""
    facts = [{name: cell for name, cell in row.items() if "position" not in name} for row in rows]
    return sorted(map(str, facts))


def result_of(server: Server, room: str) -> dict[str, Any]:
    """As the server shows it, once its replay has borne it out."""
    event = wait_for(lambda: [each for each in server.results if each.get("room") == room])[0]
    run(f"chicane verify {event['replay']}")
    shown = dict(server.get(f"results/{event['id']}"))
    (replayed,) = ask(f"chicane results {event['replay']}")
    assert (shown["final_hash"], shown["resumes"]) == (replayed["final_hash"], replayed["resumes"])
    for table in ("laps", "contacts"):
        assert without_positions(shown[table]) == without_positions(replayed[table])
    assert shown["decisions"] or shown["classification"] == replayed["classification"]
    return shown


def test_bots_come_back_by_themselves_after_a_kill_and_after_a_stop_in_a_pause() -> None:
    config, port = write_config(main=RACE, league=CUP), f"--port {free_port()}"
    rooms = ("main", "league")
    with ExitStack() as bots:
        with hosting(config, port) as server:
            for room in rooms:
                bots.enter_context(running(f"chicane bot {server.address}/{room} --count 2"))
            watch = f"chicane bot {server.address}/main --spectate --name Eve --reconnect-s 0"
            impatient = bots.enter_context(running(watch))
            wait_for(lambda: "Eve joined" in server.log)
            wait_for(lambda: all(is_racing(server, room) for room in rooms))
            ids = [server.get(f"rooms/{room}")["session_id"] for room in rooms]
            run(f"chicane admin penalise {server.url} 'Bot 1' 30 --room league")
            server.stop(signal.SIGKILL)
        with hosting(config, port) as server:
            run(f"chicane admin pause {server.url} --room main")
            wait_for(lambda: server.log.count(" is back") == 4)
            run(f"chicane admin pause {server.url} --room league")
            assert server.stop() == 0
            assert server.results == []
        with hosting(config, port) as server:
            wait_for(lambda: server.log.count(" is back") == 4)
            for room in rooms:
                run(f"chicane admin resume {server.url} --room {room}")
            results = [result_of(server, room) for room in rooms]
            assert columns(results, "id", "complete") == [(each, True) for each in ids]
            for result in results:
                assert len(result["resumes"]) == 2
                for resume in result["resumes"]:
                    assert abs(resume["time_s"] - (resume["tick"] / 240 - 3)) < 1e-5
                assert columns(result["classification"], "status") == [("finished",)] * 2
            rows = results[1]["classification"]
            assert columns(rows, "name", "penalty_s") == [("Bot 2", 0), ("Bot 1", 30)]
            assert wait_for(impatient.poll) == 2
            table = ask(f"chicane standings {server.url} cup")
            assert columns(table, "name", "points") == [("Bot 2", 10), ("Bot 1", 6)]


def test_a_session_whose_settings_have_changed_is_filed_with_a_replay_that_verifies() -> None:
    with hosting(write_config(main="laps = 100")) as server, bot(server, "Ann"):
        wait_for(lambda: is_racing(server, "main"))
        server.stop(signal.SIGKILL)
    (replay,) = Path("data/replays").iterdir()
    with hosting(write_config(main="laps = 101")) as server:
        reason = f"session {replay.stem} is not resumed: its settings have changed"
        wait_for(lambda: reason in server.log)
        filed = server.get(f"results/{replay.stem}")
    run(f"chicane verify {replay}")
    assert not filed["complete"]
    assert filed["classification"] == ask(f"chicane results {replay}")[0]["classification"]
