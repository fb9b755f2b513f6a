"""The Compose files, as Compose itself reads them. No container is started.

Docker keeps an IPv6 visitor's address only if the container has an IPv6 address to forward to.
Otherwise its own proxy connects over IPv4, and every such visitor seems to be the gateway.
"""

import json
import os
import subprocess
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Any

import pytest

Section = dict[str, Any]

DOCKER = Path(__file__).parents[2] / "docker"
SERVERS = [
    ("compose.yaml", "server"),
    ("compose.cluster.yaml", "server-a"),
    ("compose.cluster.yaml", "server-b"),
]


def read(file: str, **variables: str) -> Section:
    command = [os.environ["CHICANE_COMPOSE"], "--file", str(DOCKER / file), "--profile", "tls"]
    command += ["--env-file", os.devnull, "config", "--format", "json"]
    environment = {"POSTGRES_PASSWORD": "unused", **variables}
    return dict(json.loads(subprocess.check_output(command, env=environment)))


def arguments_of(service: Section) -> list[str]:
    return [*service["entrypoint"][1:], *service["command"]]


def values_of(flag: str, service: Section) -> list[str]:
    arguments = arguments_of(service)
    return [arguments[at + 1] for at, word in enumerate(arguments) if word == flag]


def published(service: Section) -> list[tuple[str, str]]:
    return sorted((port["protocol"], port["host_ip"]) for port in service["ports"])


@pytest.mark.parametrize(("file", "name"), SERVERS)
def test_a_server_takes_ipv6_on_a_private_network(file: str, name: str) -> None:
    project = read(file)
    network = project["networks"]["default"]
    assert network["enable_ipv6"]
    subnets = [ip_network(pool["subnet"]) for pool in network["ipam"]["config"]]
    assert any(subnet.network_address in ip_network("fd00::/8") for subnet in subnets)
    assert values_of("--listen", project["services"][name]) == ["::"]


@pytest.mark.parametrize(("file", "name"), SERVERS)
def test_a_port_is_published_only_where_it_is_asked_for(file: str, name: str) -> None:
    def ports(**variables: str) -> list[tuple[str, str]]:
        return published(read(file, **variables)["services"][name])

    private = ("tcp", "127.0.0.1")
    assert ports() == [private, ("udp", "127.0.0.1")]
    assert ports(CHICANE_UDP_BIND="0.0.0.0") == [private, ("udp", "0.0.0.0")]
    both = ports(CHICANE_UDP_BIND="0.0.0.0", CHICANE_UDP_BIND6="[::]")
    assert both == [private, ("udp", "0.0.0.0"), ("udp", "::")]
    assert ports(CHICANE_HTTP_BIND6="[::]") == [private, ("tcp", "::"), ("udp", "127.0.0.1")]


def test_the_server_trusts_both_addresses_of_caddy_which_nothing_else_can_have() -> None:
    project = read("compose.yaml")
    caddy = project["services"]["tls"]["networks"]["default"]
    addresses = [caddy["ipv4_address"], caddy["ipv6_address"]]
    assert values_of("--trusted-proxy", project["services"]["server"]) == addresses
    pools = project["networks"]["default"]["ipam"]["config"]
    for address, pool in zip(map(ip_address, addresses), pools, strict=True):
        assert address in ip_network(pool["subnet"])
        assert address not in ip_network(pool["ip_range"])


@pytest.mark.parametrize(("file", "name"), SERVERS)
def test_the_server_accepts_its_arguments(file: str, name: str, tmp_path: Path) -> None:
    service = read(file, CHICANE_DOMAIN="race.example.org")["services"][name]
    outside = {"/etc/chicane.toml": str(DOCKER / "chicane.toml"), "/data": str(tmp_path)}
    arguments = [outside.get(word, word) for word in arguments_of(service)]
    server = Path(os.environ["CHICANE_BUILD"]) / "bin" / service["entrypoint"][0]
    subprocess.run([str(server), *arguments, "--check"], check=True)
