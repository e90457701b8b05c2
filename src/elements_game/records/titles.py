"""Whether a line on top of a record may be passed over. Nothing here reads what it says."""

import re

from elements_game.records.keys import is_hand
from elements_game.records.lines import LONGEST_TYPED_LINE
from elements_game.records.players import Players
from elements_game.records.results import points_by_name
from elements_game.records.vocabulary import is_play
from elements_game.rules.notation.words import NUMERALS, PRONOUNS, Kind, Word, read_line, scan
from elements_game.rules.seat import Seat

_TITLE_NUMBERS = re.compile(
    r"game|match|table|board|page|week|day|year|season|n[or]\.?|id|version|room|partie|spiel|tisch"
    r"|seite|woche|tag|jahr|saison|raum",
    re.IGNORECASE,
)
_SETTING_WORDS = re.compile(
    r"\b(?:(?:first to|(?:play\w*|match|game|race) to|bis) \d\d?(?![\d:.]| uhr)"
    r"|\d\d? (?:points?|punkten?)|single round|einzelrunde|single$|(?:went|goes) first|angefangen"
    r"|fängt .* an|(?:points?|punkte) \d\d?$|(?:\d[ ,]+){3}\d|[1-6]{5,7})\b",
    re.IGNORECASE,
)
_OPENING_WORDS = re.compile(
    r"\b(?:start|beg[aiou]n|open(?:s|e[dr])|lead|anf[aä]ng|angefangen|fängt|zuerst|als erste|resign"
    r"|first(?! (?:game|match|try|time|win|night|evening))|g[ai]ve\w* up|aufge)",
    re.IGNORECASE,
)
_NUMBERS = "|".join(NUMERALS) + "|seven|eight|nine|ten|twelve|sieben|acht|neun|zehn|zwölf"
_TARGET = re.compile(
    rf"(?<!\d )\b(?:to|bis(?: zu)?|auf|target|goal|ziel)\W{{1,3}}(\d\d?|{_NUMBERS})\b"
    r"(?![:.]\d| ?(?:uhr|[ap]m|o.clock))"
    rf"|\b(\d\d?|{_NUMBERS})[ -]?(?:\w*punkte?n?|points?|pts|to win)\b",
    re.IGNORECASE,
)
_LEADS = (
    r"(?:led|leads|lead|opened|opens|began|begins|starts|started|first|beginnt|begann|eröffnete?"
    r"|(?:kommt|komme|kam) (?:he)?raus|spielte? aus|to (?:move|play|lead)|fing an)\b"
)
_SOMEONE_LEADS = re.compile(
    rf"(?:^(?!an? |the |my |our )\w+ |\()(?!first \w){_LEADS}", re.IGNORECASE
)
_TURN_WORDS = re.compile(
    r"\b(?:led|first (?:move|card|play)|turn|to move|deal(?:s|t|er)?|second|(?:he)?raus|dran"
    r"|ausspiel\w*|vorhand|hinterhand|geber|erster? (?:zug|karte)|am zug|eröffn\w+)\b",
    re.IGNORECASE,
)
# Next to one of these, a name is not the subject of a verb, or only of winning.
_PREPOSITIONS = "for with at in on to of from against für mit bei im am zu von gegen"
_LINKS = {*_PREPOSITIONS.split(), "vs", "v", "versus"}
_COUNTED = re.compile(
    rf"\b(?:{_TITLE_NUMBERS.pattern}|round|runde|from|von)[sn]?\W*$", re.IGNORECASE
)
_SCORE = re.compile(r"(?<![\w:./-])\d ?(?:[-:\u2013]|to|zu) ?\d(?![\w:/-]|\.\d| ?(?:uhr|[ap]m))")


def is_setting(text: str, players: Players) -> bool:
    """Whether the line looks like a setting or a hand, so that it is refused in any record."""
    label, colon, value = (part.strip() for part in text.replace("=", ":").partition(":"))
    if colon and value and not label[-1:].isdigit() and not _TITLE_NUMBERS.fullmatch(label):
        if re.fullmatch(r"[0-9]{1,2}", value) or is_hand(value) or players.seat(value) is not None:
            return True
        words = read_line(value, 1, players.vocabulary)
        if len(words) > 1 and is_play(words, numbered=False):
            return True
    words = read_line(text, 1, players.vocabulary)
    named = [word.text for word in words if word.kind is Kind.PLAYER]
    seats = {players.seat(name) for name in named if name.lower() not in PRONOUNS}
    is_opening = len(seats - {None}) == 1 and bool(_OPENING_WORDS.search(text))
    return is_opening or (bool(text) and is_hand(text)) or bool(_SETTING_WORDS.search(text))


def may_give_another_target(text: str, target: int) -> bool:
    """Whether the line has a number that may be a target, and that is not this one."""
    numbers = ((found[1] or found[2]).lower() for found in _TARGET.finditer(text))
    return any(str(NUMERALS.get(number, number)) != str(target) for number in numbers)


def may_give_score(text: str, players: Players) -> bool:
    """Whether the line has `3:2` in it, or both players with their points."""
    if any(not _COUNTED.search(text[: found.start()]) for found in _SCORE.finditer(text)):
        return True
    return bool(points_by_name(text, players))


def may_name_starter(text: str, players: Players) -> bool:
    """Whether the line may say that seat b starts: a player does something, or has the turn.

    `Tom led` does, whatever the verb. `Rematch for Tom` and `Tom's birthday` do not.
    """
    words = list(scan(text, 1, players.vocabulary))
    named = [index for index, word in enumerate(words) if _is_name(word, players)]
    if named == [0] and re.fullmatch(_LEADS, text[len(words[0].text) :].strip(" !").lower()):
        return players.seat(words[0].text) is not Seat.A
    if _SOMEONE_LEADS.search(text) or (named and _TURN_WORDS.search(text)):
        return True
    # Two names are the pairing, as in `Spring Open: Mia against Tom`.
    if len(named) % 2 and _OPENING_WORDS.search(text):
        return True
    return any(_is_subject(words, index, text.isupper()) for index in named)


def has_lead_remark(name: str) -> bool:
    """Whether what was taken for a name goes on to say who starts."""
    rest = re.sub(r"^\w+", "", name[:LONGEST_TYPED_LINE])
    return bool(_TURN_WORDS.search(rest) or _OPENING_WORDS.search(rest))


def _is_name(word: Word, players: Players) -> bool:
    """A lone `a` is far more often the article."""
    is_player = word.kind in (Kind.PLAYER, Kind.CREDIT) and players.seat(word.text) is not None
    return is_player and word.text.lower() != "a"


def _is_subject(words: list[Word], index: int, shouted: bool) -> bool:
    before = words[index - 1] if index else None
    if before and (before.text.lower() in _LINKS or before.kind is Kind.AND):
        return False
    name = words[index]
    if index + 1 == len(words) or name.kind is Kind.CREDIT or name.action in PRONOUNS.values():
        return False
    after = words[index + 1]
    if after.text.lower() in _LINKS or after.kind in (Kind.AND, Kind.WINS, Kind.LOSES):
        return False
    return after.text[0].islower() or (shouted and after.text.isalpha())
