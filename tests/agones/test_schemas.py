"""The stand-in for the sidecar, and the server's requests, against Agones' own Swagger files."""

import json
import os
import re
from pathlib import Path
from typing import Any

import pytest

from game_servers import game_server
from new_rooms import make_room
from programs import PATIENCE_S
from sidecar import Call, Json, running_sidecar
from workplace import move_into

SCHEMAS = Path(os.environ["CHICANE_AGONES_SCHEMAS"])
FILES = [json.loads((SCHEMAS / f"{name}.swagger.json").read_text()) for name in ("sdk", "beta")]
DEFINITIONS = FILES[0]["definitions"] | FILES[1]["definitions"]
TYPES = {"object": dict, "array": list, "string": str, "integer": int, "boolean": bool}
COUNTER = "/v1beta1/counters/rooms"


def check(value: Any, schema: Json) -> None:  # noqa: ANN401
    """Stricter than Swagger: the sidecar would drop an unknown field without a word."""
    if "$ref" in schema:
        # The gateway writes null for a message that is not set.
        if value is not None:
            check(value, DEFINITIONS[schema["$ref"].rpartition("/")[2]])
        return
    assert type(value) is TYPES[schema["type"]], (value, schema)
    if schema.get("format") == "int64":
        assert re.fullmatch(r"-?\d+", value)
    elif schema["type"] == "array":
        for item in value:
            check(item, schema["items"])
    elif schema["type"] == "object":
        for name, field in value.items():
            known = schema.get("properties", {}).get(name, schema.get("additionalProperties"))
            assert known, f"unknown field {name}"
            check(field, known)


def check_call(call: Call) -> None:
    (operation,) = (
        methods[call.method.lower()]
        for file in FILES
        for path, methods in file["paths"].items()
        if re.fullmatch(re.sub(r"\{.*?\}", "[^/]+", path), call.path)
        and call.method.lower() in methods
    )
    for parameter in operation.get("parameters", []):
        if parameter["in"] == "body":
            assert call.body is not None
            check(call.body, parameter["schema"])
    success = operation["responses"]["200"]["schema"]
    check(call.answer, success if call.status == 200 else DEFINITIONS["googlerpcStatus"])


def test_every_call_and_answer_fits_the_schemas(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    move_into(tmp_path, monkeypatch)
    with running_sidecar() as sidecar, game_server(sidecar, "[new_rooms]\n") as server:
        sidecar.fail("/allocate")
        make_room(server)
        sidecar.wait_until(lambda: sidecar.rooms == 1 and sidecar.count("/health") > 0)
        sidecar.wait_for_state("Allocated")
        sidecar.label("chicane-drain", "true")
        assert server.process.wait(PATIENCE_S) == 0

    for call in sidecar.calls:
        check_call(call)
    paths = {"/gameserver", "/watch/gameserver", "/ready", "/health", "/allocate", "/shutdown"}
    assert {call.path for call in sidecar.calls} == paths | {COUNTER}
    assert {tuple(call.body or ()) for call in sidecar.calls if call.method == "PATCH"} == {
        ("countDiff",),
        ("capacity",),
    }


@pytest.mark.parametrize("body", [{"countDiff": 1}, {"count_diff": "1"}, {"countDiff": "one"}])
def test_the_check_refuses_a_wrong_request(body: Json) -> None:
    with pytest.raises(AssertionError):
        check_call(Call("PATCH", COUNTER, body, 200, {}))
