"""The site without a server, on a plain file host, and how a test reaches into its screens."""

import inspect
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

SUB_PATH = "/some/path/"
_STARTS_BACKEND = b'pyodide.pyimport("elements_game.browser.backend").Backend()'
_AS_FOR_THE_SERVER = """
from random import Random
from elements_game.browser import backend

{dealer}
Dealer.hands = {hands!r}

def with_quick_coach(answer):
    def call(*arguments):
        from importlib.util import find_spec
        from sys import modules
        if "elements_game.coach.coach" not in modules and find_spec("numpy"):
            from elements_game.coach import coach
            quick = coach.Coach(effort=0.03)
            coach.shared_coach = lambda effort=1: quick
        return answer(*arguments)
    return call

made = backend.Backend(rng=Dealer(1))
made.answer, made.work = with_quick_coach(made.answer), with_quick_coach(made.work)
made
"""


class Host:
    """Serves a folder under a sub-path, with no header of its own.

    `change(path, content)` may give other content, or a status.
    """

    def __init__(self, folder):
        self.folder, self.asked, self.change = folder, [], lambda _, content: content
        host = self

        class Handler(SimpleHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_GET(self):
                path = urlsplit(self.path).path.removeprefix(SUB_PATH) or "index.html"
                file = Path(host.folder, path.lstrip("/"))
                host.asked.append(path)
                content = host.change(path, file.read_bytes() if file.is_file() else 404)
                self.close_connection = content is None
                if content is not None:
                    self.answer(
                        *((content, b"") if isinstance(content, int) else (200, content)), file
                    )

            def answer(self, status, content, file):
                self.send_response(status)
                # Like many hosts, it knows nothing of modules and WebAssembly.
                unknown = file.suffix in (".mjs", ".wasm")
                self.send_header("Content-Type", "text/plain" if unknown else self.guess_type(file))
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content)

            def handle(self):
                with suppress(ConnectionError):
                    super().handle()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.root = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"
        # A screen's path follows this, as it follows a server's address.
        self.url = f"{self.root}?"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def deal_with(self, dealer):
        """Have the browser's Python deal as the tests' servers do, and think as little."""
        self.dealer = dealer

        def change(path, content):
            if not path.endswith("worker/python.js"):
                return content
            assert _STARTS_BACKEND in content
            code = _AS_FOR_THE_SERVER.format(
                dealer=inspect.getsource(type(dealer)), hands=dealer.hands
            )
            return content.replace(_STARTS_BACKEND, f"pyodide.runPython({code!r})".encode())

        self.change = change

    def cut_off(self):
        """From now on every connection breaks. Playwright's own switch misses some workers."""
        self.change = lambda *_: None

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class Framed:
    """A tab of the site, which looks to a test like the screen in it."""

    def __init__(self, tab):
        self.tab = tab

    def __getattr__(self, name):
        if name == "locator" or name.startswith("get_by_"):
            return getattr(self.tab.frame_locator("iframe:not([inert])"), name)
        if name in ("evaluate", "wait_for_function"):
            self.locator("#announcer").wait_for(state="attached")
            return getattr(self.tab.frames[-1], name)
        return getattr(self.tab, name)

    def goto(self, url):
        """As by a link, if the site is open already, so that Python need not start again."""
        if url.partition("?")[0] != self.tab.url.partition("?")[0].partition("#")[0]:
            self.tab.goto(url)
        else:
            self.tab.evaluate(
                "url => dispatchEvent(new CustomEvent('go', { detail: { url } }))", url
            )
        self.locator("#announcer").wait_for(state="attached")
