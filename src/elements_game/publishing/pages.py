"""The site's pages: one lasting document, and each screen rendered once for each language."""

import json
from functools import partial
from types import SimpleNamespace

from elements_game.locales import LANGUAGES, Text, catalogue, translate
from elements_game.publishing.listing import Listing, Python, version_of
from elements_game.server.http import pages
from elements_game.server.site.installing import describe_app
from elements_game.server.site.pages import SCREENS

_STAMP = "STAMP-OF-THIS-VERSION"  # It stands in until all files are known.
_SERVICE_WORKER = "js/site/worker/service.js"
_INSTEAD = "site.instead."


def files(python: Python, server: str | None) -> dict[str, bytes]:
    """The pages and the static files, by path."""
    static = dict(pages.static_files())
    # As a second script of the page it would fail in Safari, where two cannot await one module.
    static["js/lib/shell.js"] = b'import "../site/screen.js";\n' + static["js/lib/shell.js"]
    screens = {name or "home": screen for name, screen in SCREENS.items()}
    screens["m"] = ("match.html", lambda: {"match_id": ""})
    screens["missing"] = ("missing.html", dict)
    for language in LANGUAGES:
        texts = json.dumps(_texts(language), ensure_ascii=False, separators=(",", ":"))
        static[f"catalogue/{language}.json"] = texts.encode()
        for name, (template, values) in screens.items():
            # The query names the screen, so every link of a template works as it stands.
            static[f"screens/{language}/{name}.html"] = pages.fill(
                template,
                language,
                root="../../../../?",
                static="../../",
                site=SimpleNamespace(server=server, screen=name, stamp=_STAMP),
                t=partial(_translate, language),
                **values(),
            ).encode()
    index = pages.fill(
        "site/index.html",
        LANGUAGES[0],
        root="./",
        static=f"static/{_STAMP}/",
        site=SimpleNamespace(stamp=_STAMP),
        facts={"python": python, "screens": list(screens), "server": _facts()},
        translate=translate,
    )
    written = {f"static/{_STAMP}/{path}": content for path, content in static.items()}
    written["index.html"] = index.encode()
    written["manifest.webmanifest"] = json.dumps(describe_app(LANGUAGES[0], _STAMP)).encode()
    stamp = version_of(written)
    return {
        path.replace(_STAMP, stamp): content.replace(_STAMP.encode(), stamp.encode())
        for path, content in written.items()
    }


def service_worker(listing: Listing) -> bytes:
    """The script that keeps the listed files for use without a connection."""
    paths = (file["path"] for file in listing["files"])
    stamp = next(path.split("/")[1] for path in paths if path.startswith("static/"))
    version = json.dumps({"stamp": stamp, "files": listing["files"]})
    return pages.static_files()[_SERVICE_WORKER].replace(b'JSON.parse("{}")', version.encode())


def _facts() -> object:
    """The answer to `GET server`, which the home page needs before Python runs."""
    from elements_game.browser.backend import Backend

    asked = {"method": "GET", "path": "server"}
    return json.loads(Backend().answer(json.dumps(asked)))["body"]


def _texts(language: str) -> dict[str, Text]:
    """The catalogue, with the site's own words wherever the others speak of a server."""
    texts = dict(catalogue(language))
    own = {key: texts.pop(key) for key in list(texts) if key.startswith(_INSTEAD)}
    return texts | {key.removeprefix(_INSTEAD): text for key, text in own.items()}


def _translate(language: str, key: str, /, **params: object) -> str:
    own = _INSTEAD + key
    return translate(language, own if own in catalogue(language) else key, **params)
