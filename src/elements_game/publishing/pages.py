"""The site's pages, rendered once for each language, and their files."""

from types import SimpleNamespace

from fastapi import Request

from elements_game.locales import LANGUAGES
from elements_game.publishing.listing import Listing, Python
from elements_game.server.http import pages
from elements_game.server.settings import Settings


def files(python: Python, server: str | None) -> dict[str, bytes]:
    """The pages and the static files, by path."""
    written = {f"static/{pages.stamp()}/{path}": file for path, file in pages._files().items()}
    app = SimpleNamespace(state=SimpleNamespace(settings=Settings(database="")))
    for language in LANGUAGES:
        headers = [(b"accept-language", language.encode())]
        request = Request({"type": "http", "path": "/", "headers": headers, "app": app})
        name = "index.html" if language == LANGUAGES[0] else f"index.{language}.html"
        written[name] = bytes(pages.render(request, "home.html").body)
    return written


def service_worker(listing: Listing) -> bytes:
    """The script that keeps the listed files for use without a connection."""
    return f"// {listing['version']}\n".encode()
