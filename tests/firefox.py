"""Real Firefox for smoke tests: `from tests.firefox import firefox`, then take `firefox` as a fixture.

Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi to the one on PATH.
"""

import itertools
import json
import shutil
import subprocess
import time
from contextlib import ExitStack

import pytest

from tests.browser import unavailable

PATIENCE_SECONDS = 60
KEYS = {"Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c", "End": "\ue010", "Home": "\ue011"}
KEYS |= {"PageUp": "\ue00e", "PageDown": "\ue00f", "ArrowLeft": "\ue012", "ArrowRight": "\ue014", "Space": " "}


def _until(found, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := found()):
        assert time.monotonic() < deadline, f"Still waiting for {what}"
        time.sleep(0.05)
    return value


class Firefox:
    """One tab. Clicks and keys are real input; elements are named by CSS selectors, and waited for."""

    def __init__(self, socket):
        self.faults = []
        self._socket = socket
        self._ids = itertools.count()
        self.call("session.new", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        """Send any BiDi command, and return its result."""
        asked = next(self._ids)
        self._socket.send(json.dumps({"id": asked, "method": method, "params": params}))
        while (said := json.loads(self._socket.recv())).get("id") != asked:
            if said.get("method") == "log.entryAdded" and said["params"]["type"] == "javascript":
                self.faults.append(said["params"]["text"])
        assert said["type"] == "success", said
        return said["result"]

    def goto(self, address):
        url = address if isinstance(address, str) else address.as_uri()
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        """Return the value of an expression, which must fit in JSON."""
        return json.loads(self._run(f"(async () => JSON.stringify((await ({expression})) ?? null))()")["value"])

    def wait_for(self, expression):
        return _until(lambda: self.evaluate(expression), expression)

    def text(self, selector):
        return self.wait_for(f"document.querySelector({json.dumps(selector)})?.innerText")

    def click(self, selector):
        origin = {"type": "element", "element": self._element(selector)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *presses])

    def press(self, *keys):
        """Press keys, each a character or a name in `KEYS`. To type: `press(*"3 4", "Enter")`."""
        self._act("key", [{"type": way, "value": KEYS.get(key, key)} for key in keys for way in ("keyDown", "keyUp")])

    def upload(self, selector, *paths):
        self.call("input.setFiles", context=self.context, element=self._element(selector), files=[*map(str, paths)])

    def _element(self, selector):
        found = f"document.querySelector({json.dumps(selector)})"
        self.wait_for(f"{found} !== null")
        self._run(f"{found}.scrollIntoView({{block: 'center', behavior: 'instant'}})")
        return {"sharedId": self._run(found)["sharedId"]}

    def _act(self, device, actions):
        self.call(
            "input.performActions", context=self.context, actions=[{"type": device, "id": device, "actions": actions}]
        )

    def _run(self, expression):
        ran = self.call("script.evaluate", expression=expression, target={"context": self.context}, awaitPromise=True)
        assert ran["type"] == "success", ran["exceptionDetails"]["text"]
        return ran["result"]


@pytest.fixture
def firefox(tmp_path_factory):
    """A `Firefox` with a fresh profile. A script error fails the test."""
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        unavailable("Firefox is not on PATH")
    try:
        import websocket
    except ImportError:
        unavailable("websocket-client is not installed")
    profile = tmp_path_factory.mktemp("firefox")
    announced = profile / "WebDriverBiDiServer.json"
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "about:blank"]
    with ExitStack() as stack:
        process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        stack.callback(process.terminate)
        port = json.loads(_until(lambda: announced.exists() and announced.read_text(), "Firefox to start"))["ws_port"]
        socket = websocket.create_connection(
            f"ws://127.0.0.1:{port}/session", PATIENCE_SECONDS, suppress_origin=True, http_no_proxy=["127.0.0.1"]
        )
        stack.callback(socket.close)
        browser = Firefox(socket)
        yield browser
        browser.call("session.status")
    assert not browser.faults
