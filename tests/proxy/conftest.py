"""Two instances on one Postgres: behind nginx with the settings that the manual gives, and in front of PgBouncer."""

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


@dataclass
class Pooled:
    """`url` and `empty_url` name two databases behind PgBouncer. The instances use the first."""

    url: str
    empty_url: str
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


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])


def wait_for_port(process: subprocess.Popen[str], port: int) -> int:
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return port
        time.sleep(0.05)
    pytest.fail(f"{process.args!r} did not start")


def start_nginx(stack: ExitStack, folder: Path, instance_ports: list[int]) -> int:
    port = free_port()
    ports = dict(zip(["8080", "8081", "8082"], [port, *instance_ports], strict=True))
    [settings] = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    settings = re.sub(r":(808\d);", lambda found: f":{ports[found[1]]};", settings)
    temporary = "".join(f"{name}_temp_path {folder}/{name};" for name in TEMPORARY_FOLDERS)
    config = folder / "nginx.conf"
    config.write_text(f"daemon off; pid {folder}/nginx.pid; events {{}} http {{ {temporary}\n{settings} }}")
    nginx = start(stack, [shutil.which("nginx") or "/usr/sbin/nginx", "-e", "stderr", "-c", str(config)])
    return wait_for_port(nginx, port)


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


def start_postgres(stack: ExitStack, folder: Path) -> str:
    """Borrows the private Postgres of one more instance, and returns the folder of its socket."""
    start_instance(stack, "--data-dir", str(folder / "data"))
    return (folder / "data" / "lock").read_text().strip()


@pytest.fixture(scope="session")
def pooled() -> Iterator[Pooled]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        sockets, port = start_postgres(stack, folder), free_port()
        for name in ["games", "empty"]:
            subprocess.run(["createdb", "--host", sockets, "--username", "referee", name], check=True)
        config = folder / "pgbouncer.ini"
        # Lending the sessions in turn makes sure that a client seldom gets the same one twice.
        config.write_text(
            f"[databases]\n* = host={sockets} user=referee\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
            f"listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\n"
            "default_pool_size = 6\nserver_round_robin = 1\n"
        )
        # PgBouncer refuses to run as root, and only Postgres's own user may use the socket.
        user = ["--user", Path(sockets).owner()] if os.geteuid() == 0 else []
        program = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"
        wait_for_port(start(stack, [program, "--quiet", *user, str(config)]), port)
        url, empty_url = (f"postgres://referee@127.0.0.1:{port}/{name}" for name in ["games", "empty"])
        yield Pooled(url, empty_url, [start_instance(stack, "--database-url", url, "--pooler", "on") for _ in range(2)])
