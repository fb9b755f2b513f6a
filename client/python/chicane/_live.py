"""Racing on a server."""

import contextlib
import ctypes
from collections.abc import Callable
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from chicane._arguments import Name, check_options, text
from chicane._controls import Actions, ControlOptions, Controls, Floats
from chicane._handle import Handle
from chicane._library import CClientOptions, Status, c
from chicane._results import PROGRESS, Progress

Policy = Callable[[Floats], ArrayLike]

# Python sees Ctrl-C only between calls.
WAIT_S = 0.1


def drive(
    server: str,
    policy: Policy,
    *,
    name: str = "Bot",
    car: Name | None = None,
    key_file: Name | None = None,
    password: str | None = None,
    server_key: str | None = None,
    leave_after_race: bool = False,
    on_progress: Callable[[Progress], object] | None = None,
    **options: Unpack[ControlOptions],
) -> Progress:
    """Joins `HOST:PORT[/ROOM]`, and lets the policy drive until the server says goodbye.

    The policy gets the observations of `RaceEnv`, and gives its actions; pass the same `options`.
    `on_progress` is called before each decision. An exception from either leaves the server.
    Neither is called while race control has paused the session.
    With `leave_after_race`, the bot does not stay for the sessions after its first race.
    Returns the last session's result. Raises Error if the bot is refused or dropped.
    """
    if not callable(policy):
        raise TypeError(f"`policy` is of type {type(policy).__name__}; expected a function")
    check_options(options, Controls)
    controls = Controls(**options)
    joining = CClientOptions(
        api_version=controls.api_version,
        leave_after_race=bool(leave_after_race),
        server=text("server", server),
        name=text("name", name),
        car=text("car", car),
        key_file=text("key_file", key_file),
        password=text("password", password),
        server_key=text("server_key", server_key),
        sensors=ctypes.pointer(controls.sensors()),
    )
    action = Actions(controls, ())
    observation = np.empty(controls.observation_size, np.float32)
    progress = np.zeros(1, PROGRESS)
    with contextlib.closing(
        Handle.make(c.chicane_client_join, c.chicane_client_free, ctypes.byref(joining))
    ) as client:
        while True:
            status = c.chicane_client_wait(client, WAIT_S, observation.ctypes, progress.ctypes)
            if status == Status.ENDED:
                return Progress(*progress.item())
            if status == Status.OK:
                if on_progress is not None:
                    on_progress(Progress(*progress.item()))
                action.write(policy(observation.copy()))
                c.chicane_client_act(client, action, controls.action_repeat)
