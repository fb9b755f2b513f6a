"""No include points upwards. Each CMakeLists.txt lists its folders from the lowest up."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePath

import pytest

ROOT = Path(__file__).parents[2]
SOURCES = ("shared", "server", "client")


def layers_of(folder: PurePath) -> list[str]:
    listing = ROOT / folder / "CMakeLists.txt"
    return re.findall(r"add_subdirectory\((\w+)", listing.read_text()) if listing.exists() else []


def points_upwards(source: PurePath, header: PurePath) -> bool:
    if source.parts[0] != header.parts[0]:
        return header.parts[0] != "shared"
    for depth, (own, other) in enumerate(zip(source.parts, header.parts, strict=False)):
        if own != other:
            layers = layers_of(PurePath(*source.parts[:depth]))
            return own in layers and other in layers and layers.index(other) > layers.index(own)
    return False


def includes() -> Iterator[tuple[PurePath, PurePath]]:
    for top in SOURCES:
        for source in (ROOT / top).rglob("*.[ch]pp"):
            if "node_modules" not in source.parts:
                text = source.read_text()
                for header in re.findall(r'#include "((?:shared|server|client|tests)/.*)"', text):
                    yield source.relative_to(ROOT), PurePath(header)


def test_no_include_points_upwards() -> None:
    found = list(includes())
    assert found
    assert not [f"{source}: {header}" for source, header in found if points_upwards(source, header)]


@pytest.mark.parametrize("top", ["shared", "server"])
def test_every_folder_of_code_has_a_place_in_the_order(top: str) -> None:
    folders = {header.relative_to(ROOT / top).parts[0] for header in (ROOT / top).rglob("*.hpp")}
    assert folders == set(layers_of(PurePath(top)))


@pytest.mark.parametrize(
    ("low", "high"),
    [
        ("shared/base/result.hpp", "shared/race/race.hpp"),
        ("shared/physics/math/vector.hpp", "shared/physics/world/world.hpp"),
        ("server/archive/archive.hpp", "server/http/router.hpp"),
        ("shared/net/messages.hpp", "server/room/room.hpp"),
    ],
)
def test_the_check_tells_up_from_down(low: str, high: str) -> None:
    assert points_upwards(PurePath(low), PurePath(high))
    assert not points_upwards(PurePath(high), PurePath(low))


def test_the_server_and_the_clients_never_include_each_other() -> None:
    server, client = PurePath("server/room/room.hpp"), PurePath("client/lockstep/bot.hpp")
    assert points_upwards(server, client)
    assert points_upwards(client, server)
