"""Namesakes in a club."""

import pytest

from elements_game.server.clubs.labels import assign


def names_in(person, club, *people):
    shown = person.get(club)["people"]
    return [shown[each.id]["name"] for each in people]


def test_a_label_stays_with_its_member(site):
    club, ada, *kims = site.club("Ada", "Kim", "Kim", "Kim")
    league = ada.start(club)
    assert names_in(ada, club, *kims) == ["Kim", "Kim (2)", "Kim (3)"]
    kims[0].do("DELETE", f"{club}/members/{kims[0].id}")
    assert (
        names_in(ada, club, *kims) == names_in(ada, league, *kims) == ["Kim", "Kim (2)", "Kim (3)"]
    )
    ada.do("PATCH", "me", name="Kim")
    assert names_in(ada, club, ada, *kims) == ["Kim (4)", "Kim", "Kim (2)", "Kim (3)"]
    kims[1].do("DELETE", "me")
    assert names_in(ada, club, ada, kims[2]) == ["Kim (4)", "Kim (3)"]


def test_no_label_outlasts_its_use(site, sql):
    club, ada, bo, cy = site.club("Ada", "Bo", "Cy")
    query = f"SELECT player_id FROM elements_labels WHERE club_id = '{club[6:]}'"
    ada.get(club)
    bo.do("DELETE", f"{club}/members/{bo.id}"), cy.do("DELETE", "me")
    assert sql(site.database, query) == [(ada.id,)]
    ada.do("DELETE", club)
    assert sql(site.database, query) == []


def shown(*names):
    named = {f"id-{at}": name for at, name in enumerate(names)}
    given = assign(named, {}, ["novice", "own"])
    return [given[id_].on(name) if id_ in given else None for id_, name in named.items()]


@pytest.mark.parametrize(
    "twin", ["KIM", "K\u200dim", "Ki\u2060m", "Kim\u3164", "\uff2bim", "\u041aim", "Kim\ufe0f"]
)
def test_names_that_look_alike_are_told_apart(twin):
    assert shown("Kim", twin) == ["Kim", f"{twin} (2)"]


def test_nobody_passes_for_a_label_a_bot_or_a_guest():
    assert shown("Kim", "Kim", "Kim (2)") == ["Kim", "Kim (2)", "Kim (2) (2)"]
    assert shown("Kim (2)", "Kim", "Kim") == ["Kim (2)", "Kim", "Kim (3)"]
    for name in ("Novice", "Neuling", "Own", "Deleted player", "Guest id-0"):
        assert shown(None, name) == [None, f"{name} (2)"]


def test_a_blank_name_is_none_and_an_emoji_keeps_its_joiner():
    assert shown("\u3164") == [None]
    for names in (["👩\u200d💻", "👩\u200d🚀"], ["Zoë", "Zoe"]):
        assert shown(*names) == names
