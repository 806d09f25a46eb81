"""The manual's way to keep a browser's stream open, through nginx while the server restarts."""

import os
import re
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

import httpx
from conftest import free_port, start, start_nginx, wait_for_port
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]


def test_a_game_that_ends_while_the_stream_is_cut_still_arrives():
    snippet = (ROOT / "examples/web/follow.js").read_text(encoding="utf-8")
    assert snippet in re.findall(r"```js\n(.*?)```", (ROOT / "docs/apps.md").read_text(encoding="utf-8"), re.DOTALL)
    with ExitStack() as stack:
        folder, port = Path(stack.enter_context(tempfile.TemporaryDirectory())), free_port()
        folder.chmod(0o755)
        command = [os.environ["REFEREE_BIN"], "--data-dir", str(folder / "data"), "--listen", f"127.0.0.1:{port}"]
        server = start(stack, [*command, "--log", "error"])
        site = f"http://127.0.0.1:{start_nginx(stack, folder, [wait_for_port(server, port)] * 2)}"
        api = httpx.Client(base_url=f"http://127.0.0.1:{port}/v1", timeout=60, trust_env=False)
        token = api.post("accounts", json={"username": "alice", "password": "a long secret"}).json()["access_token"]
        api.headers["Authorization"] = f"Bearer {token}"
        game = api.post("games", json={"kind": "hangman"}).json()["id"]

        flags = ["--disable-background-networking", "--no-proxy-server"]
        chromium = stack.enter_context(sync_playwright()).chromium
        page = chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        page.set_default_timeout(60_000)
        streams: list[str] = []
        page.on("request", lambda request: streams.append(request.url) if "/events" in request.url else None)
        page.goto(f"{site}/healthz")
        begin = "window.seen = []; follow(server, token, (game) => seen.push(game.status));"
        page.evaluate(f"([server, token]) => {{ {snippet.replace('export ', '')} {begin} }}", [site, token])
        page.wait_for_function("seen.includes('open')")

        with page.expect_response(lambda response: response.status == 502):
            server.terminate()
            server.wait()
        wait_for_port(start(stack, [*command, "--log", "error"]), port)
        api.post(f"games/{game}/abort").raise_for_status()
        page.wait_for_function("seen.includes('aborted')")

        tickets = [httpx.URL(stream).params["ticket"] for stream in streams]
        assert len(set(tickets)) == len(tickets) > 1
