import json
import re
from importlib.resources import files
from pathlib import Path
from string import Formatter

import pytest

import elements_game
from elements_game.locales import LANGUAGES, catalogue, system_language, translate


def slots(text):
    forms = text.values() if isinstance(text, dict) else [text]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


def test_both_languages_have_the_same_keys_and_slots():
    english, german = (
        {key: slots(text) for key, text in catalogue(code).items()} for code in LANGUAGES
    )
    assert english == german


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_key_starts_with_the_name_of_its_file(language):
    for area in files("elements_game.locales").joinpath(language).iterdir():
        prefixes = {key.partition(".")[0] for key in json.loads(area.read_text(encoding="utf-8"))}
        assert prefixes == {area.name.removesuffix(".json")}


def test_every_error_in_the_source_has_a_text():
    sources = Path(elements_game.__file__).parent.rglob("*.py")
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    keys = set(re.findall(r'Error\(\s*"([a-z]+\.[a-z_.]+)"', code))
    assert "error.over_limit" in keys
    assert keys - set(catalogue("en")) == set()


def test_the_count_picks_the_plural():
    assert translate("de", "terminal.scores.you", count=1) == "Du bekommst 1 Punkt."
    assert translate("de", "terminal.scores.you", count=2) == "Du bekommst 2 Punkte."


@pytest.mark.parametrize(
    ("settings", "language"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({"LANG": "de_DE", "LC_ALL": "en_GB"}, "en"),
        ({"LANG": "en_US", "LC_MESSAGES": "de_CH", "LC_ALL": ""}, "de"),
        ({"LANG": "fr_FR", "LANGUAGE": "fr:de:en"}, "de"),
        ({"LANG": "C", "LANGUAGE": "de"}, "en"),
    ],
)
def test_the_language_follows_the_locale(monkeypatch, settings, language):
    monkeypatch.setattr("os.environ", settings)
    assert system_language() == language
