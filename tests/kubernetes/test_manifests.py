"""docker/kubernetes, as a real API server takes it. `./run kubernetes` runs these."""

import copy
import re
import subprocess
import tomllib
from pathlib import Path
from typing import Any

import pytest

from conftest import Cluster
from programs import BUILD, ROOT, run

Objects = dict[str, Any]

WORKLOADS = ["Fleet/chicane", "StatefulSet/front", "DaemonSet/courier"]
DRY_RUN = ["create", "--dry-run=server", "--validate=strict", "--filename=-"]
CONFIG = tomllib.loads((ROOT / "docker/kubernetes/chicane.toml").read_text())


def pod_of(workload: Objects) -> Objects:
    template = workload["spec"]["template"]
    return template["spec"]["template"] if workload["kind"] == "Fleet" else template


def server_of(workload: Objects) -> Objects:
    return next(one for one in pod_of(workload)["spec"]["containers"] if one["name"] == "server")


def test_the_api_server_refuses_a_misspelt_field(cluster: Cluster, applied: Objects) -> None:
    fleet = {**copy.deepcopy(applied["Fleet/chicane"]), "metadata": {"name": "other"}}
    cluster.kubectl(*DRY_RUN, given=fleet)
    fleet["spec"]["template"]["spec"]["ports"][0]["portPolisy"] = "Dynamic"
    assert "portPolisy" in cluster.attempt(*DRY_RUN, given=fleet).stderr


def test_the_fleets_pod_is_valid(cluster: Cluster, applied: Objects) -> None:
    """A definition checks only the shape of its template."""
    pod = copy.deepcopy(pod_of(applied["Fleet/chicane"]))
    pod["metadata"]["name"] = "game-server"
    cluster.kubectl(*DRY_RUN, given={"apiVersion": "v1", "kind": "Pod", **pod})


def test_the_fleets_ports_keep_the_rules_of_agones_controller(applied: Objects) -> None:
    ports = applied["Fleet/chicane"]["spec"]["template"]["spec"]["ports"]
    assert not any("hostPort" in port for port in ports)
    assert {(port["portPolicy"], port["protocol"], port["containerPort"]) for port in ports} == {
        ("Dynamic", "UDP", 7240),
        ("None", "TCP", 8240),
    }


def test_the_config_the_fleet_and_the_autoscaler_agree(applied: Objects) -> None:
    new_rooms, scaler = CONFIG["new_rooms"], applied["FleetAutoscaler/chicane"]["spec"]
    assert scaler["fleetName"] == new_rooms["agones_fleet"]
    fleet = applied[f"Fleet/{scaler['fleetName']}"]["spec"]
    counter = fleet["template"]["spec"]["counters"][scaler["policy"]["counter"]["key"]]
    assert counter["capacity"] == new_rooms["max_rooms"]
    pod = pod_of(applied["Fleet/chicane"])["spec"]
    assert pod["terminationGracePeriodSeconds"] == CONFIG["grace_s"]
    (label,) = fleet["allocationOverflow"]["labels"]
    assert f"`{label}`" in (ROOT / "docs/agones.md").read_text()
    host = applied["Ingress/chicane"]["spec"]["rules"][0]["host"]
    assert CONFIG["public_url"] == f"https://{host}"


@pytest.mark.parametrize("name", WORKLOADS)
def test_a_pod_names_only_what_exists(applied: Objects, name: str) -> None:
    pod, guide = pod_of(applied[name])["spec"], (ROOT / "docs/fleet.md").read_text()
    maps = [one["configMap"]["name"] for one in pod["volumes"] if "configMap" in one]
    assert all(f"ConfigMap/{map_name}" in applied for map_name in maps)
    secrets = [one["secret"]["secretName"] for one in pod["volumes"] if "secret" in one]
    secrets += [one["secretRef"]["name"] for one in server_of(applied[name])["envFrom"]]
    assert set(secrets) <= set(re.findall(r"create secret generic (\S+)", guide))
    version = run("chicane --version").stdout.split()[1]
    images = {one["image"] for one in [*pod.get("initContainers", []), server_of(applied[name])]}
    assert images == {f"registry.example.org/chicane:{version}"}


@pytest.mark.parametrize("name", WORKLOADS)
def test_the_server_takes_its_arguments(applied: Objects, name: str, tmp_path: Path) -> None:
    server = server_of(applied[name])
    words = [*server["command"], *server["args"]]
    command = " ".join(words[words.index("chicane-server") :])
    for folder in ("config", "key", "spool", "data"):
        (tmp_path / folder).mkdir()
    (tmp_path / "config/chicane.toml").symlink_to(ROOT / "docker/kubernetes/chicane.toml")
    (tmp_path / "key/server.key").write_text(f"chicane-secret-key-1 {'07' * 32}\n")
    unused_database = f"postgresql:///chicane?host={tmp_path}"
    run(f"{command.replace('=/', f'={tmp_path}/')} --database {unused_database} --check")


def test_nginx_takes_the_caches_config(tmp_path: Path) -> None:
    rules = (ROOT / "docker/kubernetes/cache.conf").read_text().replace("/cache/", f"{tmp_path}/")
    # The check binds what it listens on.
    file = tmp_path / "cache.conf"
    file.write_text(rules.replace("listen 8280", f"listen unix:{tmp_path}/socket"))
    unpacked = BUILD / "tools/nginx"
    nginx = unpacked if unpacked.exists() else Path("/usr/sbin/nginx")
    subprocess.run([nginx, "-t", "-e", "stderr", "-c", file], check=True)


@pytest.mark.usefixtures("applied")
def test_a_front_may_only_allocate(cluster: Cluster) -> None:
    def rights_of(account: str, namespace: str) -> set[tuple[str, ...]]:
        who = [f"--as=system:serviceaccount:chicane:{account}", f"--namespace={namespace}"]
        listed = cluster.kubectl("auth", "can-i", "--list", "--no-headers", *who)
        return {tuple(line.split()) for line in listed.splitlines()}

    assert rights_of("front", "chicane") - rights_of("default", "chicane") == {
        ("gameserverallocations.allocation.agones.dev", "[]", "[]", "[create]")
    }
    assert rights_of("front", "default") == rights_of("default", "default")


@pytest.mark.usefixtures("applied")
def test_only_the_spools_folder_falls_short_of_the_baseline_standard(cluster: Cluster) -> None:
    """The front meets even the restricted one."""
    cluster.kubectl("label", "namespace", "chicane", "pod-security.kubernetes.io/warn=restricted")
    restart = ["rollout", "restart", "--warnings-as-errors"]
    cluster.kubectl(*restart, "statefulset/front")
    label = "pod-security.kubernetes.io/warn=baseline"
    cluster.kubectl("label", "--overwrite", "namespace", "chicane", label)
    warning = cluster.attempt(*restart, "daemonset/courier").stderr.splitlines()[0]
    assert warning.endswith('"baseline:latest": hostPath volumes (volume "spool")')
