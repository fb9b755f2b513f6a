"""A real kube-apiserver on loopback, with Agones' own definitions. No Pod runs."""

import json
import os
import secrets
import socket
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import pytest

from programs import BUILD, PATIENCE_S, ROOT, wait_for

TOOLS = BUILD / "kubernetes/bin"


class Cluster:
    def __init__(self, folder: Path, port: int, token: str) -> None:
        self._command = [TOOLS / "kubectl", f"--kubeconfig={os.devnull}", f"--token={token}"]
        self._command += [f"--server=https://127.0.0.1:{port}", f"--cache-dir={folder}/cache"]
        self._command += [f"--certificate-authority={folder}/apiserver.crt", "--namespace=chicane"]

    def attempt(self, *words: str | Path, given: object = None) -> subprocess.CompletedProcess[str]:
        text = None if given is None else json.dumps(given)
        command = [*self._command, *words]
        return subprocess.run(
            command, input=text, capture_output=True, text=True, timeout=PATIENCE_S, env={}
        )

    def kubectl(self, *words: str | Path, given: object = None) -> str:
        done = self.attempt(*words, given=given)
        assert done.returncode == 0, done.stderr
        return done.stdout


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(folder: Path, program: str, *flags: str) -> Iterator[None]:
    with (
        (folder / f"{program}.log").open("w") as log,
        subprocess.Popen([TOOLS / program, *flags], stdout=log, stderr=log, env={}) as process,
    ):
        try:
            yield
        finally:
            process.kill()


@pytest.fixture(scope="session")
def cluster(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Cluster]:
    folder = tmp_path_factory.mktemp("cluster")
    etcd, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    port, token, key = free_port(), secrets.token_hex(16), folder / "accounts.key"
    subprocess.run(["openssl", "genrsa", "-out", key, "2048"], check=True, capture_output=True)
    (folder / "tokens").write_text(f"{token},admin,1,system:masters\n")
    etcd_flags = [
        f"--data-dir={folder}/etcd",
        f"--listen-client-urls={etcd}",
        f"--advertise-client-urls={etcd}",
        f"--listen-peer-urls={peers}",
    ]
    api_flags = [
        f"--etcd-servers={etcd}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        f"--secure-port={port}",
        f"--cert-dir={folder}",
        f"--service-account-key-file={key}",
        f"--service-account-signing-key-file={key}",
        "--service-account-issuer=https://localhost",
        f"--token-auth-file={folder}/tokens",
        "--authorization-mode=RBAC",
        "--service-cluster-ip-range=10.0.0.0/24",
    ]
    with ExitStack() as stack:
        stack.enter_context(serving(folder, "etcd", *etcd_flags))
        stack.enter_context(serving(folder, "kube-apiserver", *api_flags))
        started = Cluster(folder, port, token)
        wait_for(lambda: started.attempt("get", "--raw=/readyz").returncode == 0)
        started.kubectl("create", "--filename", os.environ["CHICANE_AGONES_DEFINITIONS"])
        started.kubectl("wait", "--for=condition=Established", "crd", "--all")
        started.kubectl("create", "namespace", "chicane")
        # A controller would make it.
        started.kubectl("create", "serviceaccount", "default")
        yield started


@pytest.fixture(scope="session")
def applied(cluster: Cluster) -> dict[str, Any]:
    """The objects as the API server has stored them, by `Kind/name`."""
    flags = ["--validate=strict", "--warnings-as-errors", "--output=json"]
    listed = json.loads(cluster.kubectl("apply", "--kustomize", ROOT / "docker/kubernetes", *flags))
    return {f"{item['kind']}/{item['metadata']['name']}": item for item in listed["items"]}
