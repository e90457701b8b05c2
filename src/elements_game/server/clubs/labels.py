"""What tells a club's people apart: a name that looks like another gets a number, and keeps it."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from itertools import count
from typing import NamedTuple

import sqlalchemy as sa

from elements_game.locales import LANGUAGES, catalogue, translate
from elements_game.server.db.tables import labels

# Besides Unicode's format characters: fillers, a blank Braille cell and variation selectors.
_BLANK = re.compile(
    r"[\s\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_CYRILLIC_AND_GREEK = (
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0425\u0405\u0406\u0408"
    "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0455\u0456\u0458"
    "\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7\u03bf"
)
_AS_LATIN = str.maketrans(_CYRILLIC_AND_GREEK, "ABEKMHOPCTXSIJaeopcyxsijABEZHIKMNOPTYXo")


class Label(NamedTuple):
    """`look` is that of the name with its number, and no two in a club share it."""

    look: str
    number: int

    def on(self, name: str) -> str:
        """The name as the club shows it."""
        return _numbered(name, self.number)


def look_of(name: str) -> str:
    """The same for names that a reader would confuse. Empty for one that cannot be seen."""
    plain = unicodedata.normalize("NFKC", name).translate(_AS_LATIN).casefold()
    return _BLANK.sub("", "".join(each for each in plain if unicodedata.category(each) != "Cf"))


def assign(
    names: Mapping[str, str | None], known: Mapping[str, Label], bots: Collection[str]
) -> dict[str, Label]:
    """A label for each player who has a name: the known one while it fits, else the first free."""
    named = {id_: name for id_, name in names.items() if name and look_of(name)}
    reserved = set(map(look_of, _other_names(bots, names.keys() - named.keys())))
    kept = {
        id_: label
        for id_, name in named.items()
        if (label := known.get(id_)) and look_of(label.on(name)) == label.look
    }
    kept = {id_: label for id_, label in kept.items() if label.look not in reserved}
    taken = reserved | {each.look for id_, each in known.items() if id_ in kept or id_ not in names}
    for id_, name in named.items():
        if id_ not in kept:
            choices = (Label(look_of(_numbered(name, number)), number) for number in count(1))
            kept[id_] = next(label for label in choices if label.look not in taken)
            taken.add(kept[id_].look)
    return kept


def load(db: sa.Connection, club_id: str) -> dict[str, Label]:
    """The club's labels, by player. Whoever has left keeps theirs while a result names them."""
    found = db.execute(sa.select(labels).where(labels.c.club_id == club_id))
    return {row.player_id: Label(row.look, row.number) for row in found}


def store(db: sa.Connection, club_id: str, changes: Mapping[str, Label | None]) -> None:
    """Replace the labels of these players in a locked club."""
    db.execute(
        sa.delete(labels).where(labels.c.club_id == club_id, labels.c.player_id.in_(changes))
    )
    for player_id, label in changes.items():
        if label:
            row = {"club_id": club_id, "player_id": player_id}
            db.execute(sa.insert(labels), row | label._asdict())


def _numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name} ({number})"


def _other_names(bots: Collection[str], nameless: Collection[str]) -> list[str]:
    """What a page calls bots, deleted players and those without a name, in every language."""
    names = list(bots)
    for language in LANGUAGES:
        keys = {f"page.level.{bot}" for bot in bots} & catalogue(language).keys()
        names += (translate(language, key) for key in (*keys, "club.deleted_player"))
        names += (translate(language, "club.nameless", id=id_[:4]) for id_ in nameless)
    return names
