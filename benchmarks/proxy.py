"""Run nginx on loopback with the configuration that the docs give, for the tests and the load test."""

import contextlib
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.harness import ROOT, apt_install, can_apt_install

SITE = ROOT / "docs" / "nginx.conf"
REPLICAS = ROOT / "docs" / "nginx-replicas.conf"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def find_nginx() -> str | None:
    return shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))


def nginx() -> str:
    if not find_nginx() and can_apt_install():
        apt_install("nginx")
    if not (program := find_nginx()):
        raise RuntimeError("The proxy tests need nginx: install it, and put it on the PATH.")
    return program


def configure(folder: Path, port: int, upstreams: Sequence[str]) -> Path:
    """For one server or two replicas. Only the addresses and the certificate's folder differ from the docs."""
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=example.edu -keyout example.edu.key"
    subprocess.run([*request.split(), "-out", "example.edu.crt"], cwd=folder, check=True, capture_output=True)
    site = SITE.read_text(encoding="utf-8")
    if len(upstreams) > 1:
        site = REPLICAS.read_text(encoding="utf-8") + site.replace("http://127.0.0.1:8501", "http://argmin_lab")
    changes = {"listen 443": f"listen 127.0.0.1:{port}", "/etc/ssl": str(folder)}
    changes |= {f"127.0.0.1:{8501 + i};": f"{upstream};" for i, upstream in enumerate(upstreams)}
    for documented, here in changes.items():
        assert documented in site
        site = site.replace(documented, here)
    paths = "".join(f"{name}_temp_path {name};" for name in TEMPORARY)
    process = "daemon off; master_process off; pid nginx.pid; error_log error.log warn;"
    events = "worker_rlimit_nofile 4096; events { worker_connections 4096; }"
    file = folder / "nginx.conf"
    file.write_text(f"{process} {events}\nhttp {{ access_log off; {paths}\n{site}}}", encoding="utf-8")
    return file


@contextlib.contextmanager
def proxying(folder: Path, port: int, *upstreams: str) -> Iterator[None]:
    """Its warnings go to error.log in the folder."""
    server = subprocess.Popen([nginx(), "-p", folder, "-e", "error.log", "-c", configure(folder, port, upstreams)])
    try:
        for _ in range(600):
            if server.poll() is not None:
                raise RuntimeError(f"nginx stopped at once: {(folder / 'error.log').read_text()}")
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield
    finally:
        server.terminate()
        server.wait()
