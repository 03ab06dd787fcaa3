"""Smoke tests away from the easy case: Firefox, a proxy with HTTPS and a path prefix, and a non-secure origin."""

import ssl
import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import trustme

from tests.browser import tab  # noqa: F401
from tests.firefox import firefox  # noqa: F401
from tests.hosts.web.evening import (
    PARTY,
    PHONE,
    begin,
    choose,
    play,
    serving,
    sheet_files,
    shows,
    sit,
)

PREFIX = "/games/bolas"


@contextmanager
def https_proxy(port):
    """Serve a loopback port under a prefix over HTTPS, and yield the proxy's own port."""

    class Forward(BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.startswith(f"{PREFIX}/"):
                return self.send_error(404)
            # As a proxy that holds a stream back until it ends.
            if self.path.startswith(f"{PREFIX}/events"):
                return self.rfile.read(1)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            behind = HTTPConnection("127.0.0.1", port)
            behind.request(self.command, self.path.removeprefix(PREFIX), body, dict(self.headers))
            reply = behind.getresponse()
            self.send_response_only(reply.status)
            for name, value in reply.getheaders():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.read())
            return behind.close()

        do_POST = do_GET

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    with ThreadingHTTPServer(("127.0.0.1", 0), Forward) as proxy:
        proxy.socket = context.wrap_socket(proxy.socket, server_side=True)
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy.server_port
        finally:
            proxy.shutdown()


def test_behind_an_https_proxy_with_a_prefix(tab, gm_link):  # noqa: F811
    with https_proxy(urlsplit(gm_link).port) as port:
        outside = f"https://127.0.0.1:{port}{PREFIX}/#"
        gm = tab(outside + urlsplit(begin(gm_link, "proxied")[0]).fragment, ignore_https_errors=True)
        choose(gm, "Links")
        address = gm.input_value("[data-side=party]")
        assert address.startswith(outside)
        play(sit(tab(address, ignore_https_errors=True), "lise"), "End the turn")
        shows(gm, "#story", PARTY["lise"])


def test_on_an_origin_that_is_not_secure(tab, tmp_path):  # noqa: F811
    with serving(tmp_path / "fights", "--allow-host", "table.test") as link:
        gm = tab("about:blank", **PHONE)
        # The name is never looked up: each request for it is handed to the loopback server.
        # A routed reply is handed over whole, which a stream never is.
        gm.route(
            lambda url: "//table.test:" in url and "/events?" not in url,
            lambda route: route.fulfill(
                response=route.fetch(
                    url=route.request.url.replace("table.test", "127.0.0.1", 1),
                    headers={**route.request.headers, "host": urlsplit(route.request.url).netloc},
                )
            ),
        )
        gm.route("**/events?*", lambda route: None)
        gm.goto(begin(link, "lan")[0].replace("127.0.0.1", "table.test"))
        assert gm.evaluate("isSecureContext") is False
        play(gm, "End the turn")
        choose(gm, "Links", "Copy")
        shows(gm, "dialog [role=status]", "Copied.")
        gm.unroute_all(behavior="ignoreErrors")
        gm.close()


def test_in_firefox(firefox, tmp_path):  # noqa: F811
    with serving(tmp_path / "fights") as link:
        firefox.goto(f"{link}&setup=1")
        firefox.upload(".drop input", *sheet_files(tmp_path))
        firefox.click("#begin:enabled")
        box = "document.querySelector('bolas-panel')?.shadowRoot.querySelector('.faces')"
        firefox.wait_for(f"Boolean({box})")
        firefox.evaluate(f"{box}.focus()")
        firefox.press(*"3 4", "Enter")
        firefox.wait_for("document.querySelector('#story').innerText.includes('Initiative: 12')")
