"""What lets a browser install the site: its manifest and its service worker."""

import json
import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from elements_game.locales import translate
from elements_game.server.http.pages import language_of, render, site_stamp, static_file

_FELT = "#0f1716"

router = APIRouter()


def _static(request: Request, path: str) -> str:
    return f"./static/{site_stamp(request.app.state.settings)}/{path}"


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    described = describe_app(language_of(request), site_stamp(request.app.state.settings))
    return JSONResponse(described, media_type="application/manifest+json")


def describe_app(language: str, folder: str) -> dict[str, object]:
    """The manifest of an app whose files are in that folder under static/."""
    return {
        "name": translate(language, "page.title"),
        "description": translate(language, "page.tagline"),
        "lang": language,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": [
            {
                "src": f"./static/{folder}/art/icon-{size}.png",
                "sizes": f"{size}x{size}",
                "purpose": purpose,
            }
            for size in (192, 512)
            for purpose in ("any", "maskable")
        ],
    }


@router.get("/worker.js")
async def worker(request: Request) -> Response:
    """It holds the offline notice, so a new version, language or theme makes it a new worker."""
    stamp = site_stamp(request.app.state.settings)
    notice = bytes(render(request, "offline.html").body).decode()
    files = [*re.findall(r'="(\./static/[^"]+)"', notice), _static(request, "art/grain.png")]
    site = {
        "stamp": stamp,
        "notice": notice,
        "files": files,
        "icon": _static(request, "art/icon-192.png"),
    }
    script = bytes(static_file(request, stamp, "js/worker.js").body).decode()
    filled = script.replace('JSON.parse("{}")', json.dumps(site))
    return Response(filled, media_type="text/javascript")
