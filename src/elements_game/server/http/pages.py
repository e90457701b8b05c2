"""Render a page, and hold the static files. Every address in a page is relative."""

import hashlib
import json
import posixpath
import re
from functools import cache, partial
from pathlib import Path

from fastapi import HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from elements_game.locales import LANGUAGES, catalogue, translate
from elements_game.server.http.addresses import is_loopback_only
from elements_game.server.settings import CLUB_NAME_LENGTH, Settings
from elements_game.table.limits import NAME_LENGTH

WEB = Path(__file__).parents[2] / "web"
# Stated here, because the system's own table calls scripts text/plain on some Windows machines.
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
THEMES = ("system", "light", "dark")
_LONGEST_WISHES = 1000
_LEVEL_NAME = "page.level."

_templates = Environment(
    loader=FileSystemLoader(WEB / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@cache
def static_files() -> dict[str, bytes]:
    """All that is served under static/, by path. No request's text ever reaches the disk."""
    static = WEB / "static"
    files = {
        path.relative_to(static).as_posix(): path.read_bytes()
        for path in sorted(static.rglob("*"))
        if path.suffix in MEDIA_TYPES
    }
    for language in LANGUAGES:
        files[f"catalogue/{language}.json"] = _texts(language, ())
    return files


@cache
def _texts(language: str, taken: tuple[str, ...]) -> bytes:
    """The page knows a level by its name's text, so the names that are `taken` have none."""
    dropped = {_LEVEL_NAME + name for name in taken}
    texts = {key: text for key, text in catalogue(language).items() if key not in dropped}
    return json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode()


def _taken(settings: Settings) -> tuple[str, ...]:
    """The levels whose names the host has given to bots of their own."""
    return tuple(name for name in settings.bots if _LEVEL_NAME + name in catalogue(LANGUAGES[0]))


def site_stamp(settings: Settings) -> str:
    """The folder of this server's files, whose texts also depend on the host's own bots."""
    return "-".join((stamp(), *_taken(settings)))


def _folder(request: Request) -> str:
    return site_stamp(request.app.state.settings)


@cache
def stamp() -> str:
    """Part of each file's address, so that a browser may keep it until an upgrade changes one."""
    return hashlib.sha256(b"".join(static_files().values())).hexdigest()[:10]


@cache
def _modules(entry: str) -> tuple[str, ...]:
    """A script and all that it imports, so that a page can ask for them in one go."""
    found = [entry]
    for module in found:
        for name in re.findall(
            r'^(?:import|\} from) .*?"(\..+?)";', static_files()[module].decode(), re.M
        ):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), name))
            if path not in found:
                found.append(path)
    return tuple(found)


def compile_frame() -> None:
    """Compile the templates that pages share, which the first visitor would otherwise wait for."""
    for name in _templates.list_templates():
        if name.startswith(("base", "parts/", "art/")):
            _templates.get_template(name)


def language_of(request: Request) -> str:
    """The language that was switched to, or else the first of ours that the browser asks for."""
    accepted = request.headers.get("accept-language", "")[:_LONGEST_WISHES].lower()
    wishes = (
        request.cookies.get("elements_language"),
        *re.findall(r"(?:^|,)\s*([a-z]+)", accepted),
    )
    return next((wish for wish in wishes if wish in LANGUAGES), LANGUAGES[0])


def render(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    """A page in the visitor's language and theme."""
    language, theme = language_of(request), request.cookies.get("elements_theme")
    settings = request.app.state.settings
    root = "../" * (request.scope["path"].count("/") - 1) or "./"
    page = fill(
        template,
        language,
        theme=theme if theme in THEMES else THEMES[0],
        root=root,
        static=f"{root}static/{_folder(request)}/",
        # It can hold the host's paths, so it is shown on their own computer alone.
        lan_command=settings.lan_command if is_loopback_only(settings) else None,
        solo=settings.site is not None,
        notice=settings.notice,
        lobby=settings.lobby,
        **values,
    )
    return HTMLResponse(page, status)


def fill(template: str, language: str, **values: object) -> str:
    """A template's text. The site without a server is built with this too."""
    usual = {
        "t": partial(translate, language),
        "language": language,
        "languages": {other: translate(other, "page.language_name") for other in LANGUAGES},
        "theme": THEMES[0],
        "themes": THEMES,
        "modules": _modules,
        "name_length": NAME_LENGTH,
        "title_length": CLUB_NAME_LENGTH,
    }
    return _templates.get_template(template).render(usual | values)


def static_file(request: Request, folder: str, path: str) -> Response:
    """A file under static/. Only at the address with the current stamp may it be kept."""
    if path not in static_files():
        raise HTTPException(404)
    keep = "public, max-age=31536000, immutable" if folder == _folder(request) else "no-store"
    media_type = MEDIA_TYPES[posixpath.splitext(path)[1]]
    content = static_files()[path]
    if path.startswith("catalogue/"):
        content = _texts(Path(path).stem, _taken(request.app.state.settings))
    return Response(content, media_type=media_type, headers={"Cache-Control": keep})
