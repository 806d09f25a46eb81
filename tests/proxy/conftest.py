"""Two instances on one Postgres behind nginx, with the settings that the manual gives."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs" / "running-a-server.md"
TEMPORARY_FOLDERS = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]


@dataclass
class Site:
    port: int
    instance_ports: list[int]


def start(stack: ExitStack, command: list[str]) -> subprocess.Popen[str]:
    clean = {name: value for name, value in os.environ.items() if not name.startswith(("REFEREE_", "DATABASE_URL"))}
    process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=clean))
    stack.callback(process.terminate)
    return process


def start_instance(stack: ExitStack, *flags: str) -> int:
    usual = ["--listen", "127.0.0.1:0", "--trusted-proxies", "127.0.0.1", "--log", "error"]
    process = start(stack, [os.environ["REFEREE_BIN"], *usual, *flags])
    assert process.stdout
    return int(process.stdout.readline().rsplit(":", 1)[1])


def start_nginx(stack: ExitStack, folder: Path, instance_ports: list[int]) -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port: int = free.getsockname()[1]
    ports = dict(zip(["8080", "8081", "8082"], [port, *instance_ports], strict=True))
    [settings] = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    settings = re.sub(r":(808\d);", lambda found: f":{ports[found[1]]};", settings)
    temporary = "".join(f"{name}_temp_path {folder}/{name};" for name in TEMPORARY_FOLDERS)
    config = folder / "nginx.conf"
    config.write_text(f"daemon off; pid {folder}/nginx.pid; events {{}} http {{ {temporary}\n{settings} }}")
    nginx = start(stack, [shutil.which("nginx") or "/usr/sbin/nginx", "-e", "stderr", "-c", str(config)])
    while nginx.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return port
        time.sleep(0.05)
    pytest.fail("nginx did not start")


@pytest.fixture(scope="session")
def site() -> Iterator[Site]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # Under root, nginx's workers run as another user.
        folder.chmod(0o755)
        first = start_instance(stack, "--data-dir", str(folder / "data"))
        socket_folder = (folder / "data" / "lock").read_text().strip()
        second = start_instance(stack, "--database-url", f"host={socket_folder} user=referee dbname=postgres")
        yield Site(start_nginx(stack, folder, [first, second]), [first, second])
