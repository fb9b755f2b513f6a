"""A real nginx on loopback, with the rules in docker/."""

import http.client
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from programs import BUILD, PATIENCE_S, ROOT, Answer, Server, wait_for

# One process, so that killing it leaves nothing behind.
FRAME = """daemon off; master_process off; pid nginx.pid; error_log error.log notice;
events {{ worker_connections {connections}; }}
http {{
  access_log off;
  client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
  uwsgi_temp_path uwsgi; scgi_temp_path scgi;
  {http_rules}
  server {{
    listen 127.0.0.1:{port};
    {server_rules}
  }}
}}
"""


@dataclass(frozen=True)
class Cache:
    port: int
    log: Path

    def fetch(self, path: str, token: str = "") -> Answer:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE_S)) as link:
            link.request("GET", path, headers=headers)
            response = link.getresponse()
            return Answer(response.status, response.headers, response.read())


@contextmanager
def caching(server: Server, followers: int = 200, *, http_rules: bool = True) -> Iterator[Cache]:
    unpacked = BUILD / "tools/nginx"
    program = unpacked if unpacked.exists() else Path("/usr/sbin/nginx")
    shipped = (ROOT / "docker/nginx-http.conf").read_text() if http_rules else ""
    rules = (ROOT / "docker/nginx.conf").read_text()
    with tempfile.TemporaryDirectory() as name, socket.socket() as reserved:
        folder = Path(name)
        # nginx cannot pick a free port, but it can listen on one that is only bound.
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        cache = Cache(reserved.getsockname()[1], folder / "error.log")
        cache.log.touch()
        (folder / "nginx.conf").write_text(
            FRAME.format(
                connections=2 * followers + 100,
                port=cache.port,
                http_rules=shipped.replace("/var/cache/nginx-chicane", "cache"),
                server_rules=rules.replace("8240", str(urlsplit(server.url).port)),
            )
        )
        command = [str(program), "-p", name, "-c", "nginx.conf", "-e", str(cache.log)]
        with subprocess.Popen(command) as nginx:
            try:
                wait_for(lambda: "event method" in cache.log.read_text() or nginx.poll())
                assert nginx.poll() is None, cache.log.read_text()
                yield cache
            finally:
                nginx.kill()


def origin_requests(server: Server) -> tuple[int, int]:
    """For indexes and for pieces, by the server's own count."""
    lines = server.fetch("metrics").body.decode().splitlines()

    def count(route: str) -> int:
        return round(sum(float(line.split()[-1]) for line in lines if f'{route}"' in line))

    return count("/live"), count("/live/{session}/{piece}")
