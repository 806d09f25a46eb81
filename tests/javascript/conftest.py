"""The installed package, in Node.js and in Chromium. `.ci/javascript` installs it into PACKAGE_HOME."""

import json
import os
import shutil
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import pytest
from playwright.sync_api import Page, sync_playwright

HOME = os.environ["PACKAGE_HOME"]
# Each call is a function's name and its arguments. All start at once, as they would in an app.
CALL_ALL = """(referee, calls) => Promise.all(calls.map(([name, ...rest]) =>
    referee[name](...rest).catch((error) => ({ refused: error.code ?? String(error) }))))"""

Runner = Callable[[list[list[Any]]], Any]


def in_node(calls: list[list[Any]]) -> Any:
    script = f"""import * as referee from "paper-referee"; import {{ json }} from "node:stream/consumers";
        console.log(JSON.stringify(await ({CALL_ALL})(referee, await json(process.stdin))))"""
    command = ["node", "--input-type=module", "--eval", script]
    return json.loads(subprocess.check_output(command, input=json.dumps(calls), text=True, cwd=HOME, timeout=120))


def in_page(page: Page, calls: list[list[Any]]) -> Any:
    return page.evaluate(f"async (calls) => ({CALL_ALL})(await import('/index.js'), calls)", calls)


@contextmanager
def serving(folder: str) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@pytest.fixture
def page() -> Iterator[Page]:
    with serving(f"{HOME}/node_modules/paper-referee") as address, sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--no-proxy-server"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        page.goto(address)
        yield page


@pytest.fixture(params=["node", "chromium"])
def run(request: pytest.FixtureRequest) -> Runner:
    return in_node if request.param == "node" else partial(in_page, request.getfixturevalue("page"))
