"""One catalogue of texts for each language, shared by the page and the terminal.

A language's folder holds one flat JSON file for each area. A key starts with its file's name.
A text has `{name}` slots; a plural is an object with `one` and `other`, chosen by `count`.
"""

import json
import locale
import os
import re
import sys
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

LANGUAGES = ("en", "de")

Text = str | dict[str, str]


@cache
def catalogue(language: str) -> Mapping[str, Text]:
    """Every text of a language, by key."""
    texts: dict[str, Text] = {}
    for area in sorted(files(__name__).joinpath(language).iterdir(), key=lambda area: area.name):
        if area.name.endswith(".json"):
            texts |= json.loads(area.read_text(encoding="utf-8"))
    return texts


def translate(language: str, key: str, /, **params: object) -> str:
    """The text for `key` with its slots filled."""
    text = catalogue(language)[key]
    if isinstance(text, dict):
        text = text["one" if params["count"] == 1 else "other"]
    return text.format(**params)


def system_language() -> str:
    """The user's language if there is a catalogue for it, and otherwise English."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    setting = next(filter(None, settings), None) or _windows_locale()
    # As in gettext, LANGUAGE lists preferences that come first, unless the locale is plain C.
    preferred = [] if setting in ("C", "POSIX") else os.environ.get("LANGUAGE", "").split(":")
    codes = (re.split(r"[-_.@]", name)[0].lower() for name in (*preferred, setting))
    return next((code for code in codes if code in LANGUAGES), LANGUAGES[0])


def _windows_locale() -> str:
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""
