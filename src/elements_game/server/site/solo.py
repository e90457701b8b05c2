"""Serves what `elements site` wrote under solo/, where it plays without this server."""

import gzip
import json
import posixpath
from functools import cache
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from elements_game.rules.errors import ElementsError
from elements_game.server.http.pages import MEDIA_TYPES

_MEDIA_TYPES = MEDIA_TYPES | {
    ".html": "text/html",
    ".mjs": "text/javascript",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
# Beside what the server's own pages may do, these run WebAssembly and show each other in a frame.
_POLICY = (
    "default-src 'self'; script-src 'self' blob: 'wasm-unsafe-eval'; worker-src 'self'; "
    "img-src 'self' data: blob:; object-src 'none'; base-uri 'self'; form-action 'self'; "
    "frame-ancestors 'self'"
)
_NAMED_BY_CONTENT = ("python/", "static/")


def solo_routes(folder: Path) -> APIRouter:
    """Reads the site once, so that a new build cannot mix with it. Raises ElementsError."""
    try:
        listed = [file["path"] for file in json.loads((folder / "site.json").read_bytes())["files"]]
        files = {path: (folder / path).read_bytes() for path in (*listed, "site.json", "worker.js")}
    except (OSError, ValueError, KeyError, TypeError):
        raise ElementsError("publishing.no_site", path=folder) from None
    router = APIRouter(include_in_schema=False)

    @cache
    def compressed(path: str) -> bytes:
        return gzip.compress(files[path], compresslevel=6)

    @router.api_route("/solo", methods=["GET", "HEAD"])
    async def enter() -> Response:
        return RedirectResponse("solo/")

    # Not async: compressing Python takes a second, in which no match could go on.
    @router.api_route("/solo/{path:path}", methods=["GET", "HEAD"])
    def solo(request: Request, path: str) -> Response:
        path = path or "index.html"
        if path not in files:
            raise HTTPException(404)
        headers = {"Content-Security-Policy": _POLICY, "Vary": "Accept-Encoding"}
        if path.startswith(_NAMED_BY_CONTENT):
            headers["Cache-Control"] = "public, max-age=31536000, immutable"
        media_type = _MEDIA_TYPES.get(posixpath.splitext(path)[1], "application/octet-stream")
        if "gzip" in request.headers.get("accept-encoding", ""):
            headers["Content-Encoding"] = "gzip"
            return Response(compressed(path), headers=headers, media_type=media_type)
        return Response(files[path], headers=headers, media_type=media_type)

    return router
