"""A real server, started from the binary in REFEREE_BIN, and the examples as its clients."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
PASSWORD = "a long secret"


class Server:
    """With the default limits, as a reader of the README has it."""

    def __init__(self, folder):
        self.folder = folder
        self.url = "http://127.0.0.1:0"
        self.start()

    def start(self):
        flags = ["--data-dir", self.folder, "--listen", self.url.removeprefix("http://")]
        settings = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
        self.process = subprocess.Popen(
            [os.environ["REFEREE_BIN"], *flags, "--log", "warn", "--webhook-networks", "127.0.0.1"],
            env=settings,
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self.process.stdout
        line = self.process.stdout.readline()
        assert line.startswith("Listening on "), "the server did not start"
        self.url = line.split()[-1]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def register(self, username):
        client = httpx.Client(base_url=f"{self.url}/v1", timeout=60, trust_env=False)
        session = client.post("accounts", json={"username": username, "password": PASSWORD})
        client.headers["Authorization"] = f"Bearer {session.json()['access_token']}"
        return client


@pytest.fixture(scope="session")
def server():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # Under root, Postgres runs as another user.
        server = Server(f"{folder}/data")
        yield server
        server.process.terminate()
        server.process.wait()


@pytest.fixture
def example(server):
    """Starts an example. `-S` leaves it the standard library alone."""
    started = []

    def start(name, *arguments, **settings):
        usual = {"REFEREE_URL": server.url, "REFEREE_PASSWORD": PASSWORD, "no_proxy": "*"}
        process = subprocess.Popen(
            [sys.executable, "-S", EXAMPLES / name, *arguments],
            env=os.environ | usual | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.wait()
