"""The words and signs of a list of moves, in English and German."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from elements_game.rules.errors import NotationError, excerpt

# The longest round, told in whole sentences, has a third of this.
MOST_WORDS = 1000

# A reader's own words, such as names. Each stands in a group that is named after its `Kind`.
Extras = re.Pattern[str] | None


class Kind(Enum):
    """What a word can be before its neighbours are looked at."""

    NUMBER = auto()  # a card or a move's number
    MARKED = auto()  # `1.`, `1)`, `(1)` or `1:`
    CARD = auto()
    LABEL = auto()  # a move's number for certain
    MOVE = auto()  # complete in itself: `P6`, `D4`, `knocks`
    VERB = auto()  # its card usually follows
    LATE_VERB = auto()  # its card may well come first: `6 ablegen`
    LETTER = auto()  # `D` and `X`, which usually have no card
    LAY = auto()  # `legt`, which plays, or with `ab` discards
    AWAY = auto()
    ARTICLE = auto()
    PLAYER = auto()
    CREDIT = auto()  # a player before or after the move: `(Anna)`, `by Anna`
    BREAK = auto()  # ends an item
    GAP = auto()  # a line's end or a dash, which may also fall inside an item
    AND = auto()
    COLON = auto()
    ARROW = auto()
    LIMIT = auto()
    ASIDE = auto()  # a number that is no move: `(12)`
    STARTS = auto()
    RESIGNS = auto()
    SCORES = auto()
    WINS = auto()
    LOSES = auto()
    PILE = auto()  # `onto the pile`, whose action lists the moves that it fits
    FILLER = auto()
    COMMENT = auto()  # `(a bluff)`
    UNKNOWN = auto()


VERBS = (Kind.VERB, Kind.LATE_VERB, Kind.LETTER)
BREAKS = (Kind.BREAK, Kind.GAP)
REMARKS = (Kind.STARTS, Kind.RESIGNS, Kind.SCORES, Kind.WINS, Kind.LOSES)


class Word(NamedTuple):
    """`action` is the letter of a move, or a player in lower case.

    `pile` is a phrase such as `onto the pile` that stands beside the word.
    """

    kind: Kind
    text: str
    line: int = 1
    action: str = ""
    number: int | None = None
    pile: "Word | None" = None

    def refusal(self, key: str = "error.unknown_move", /, **params: object) -> NotationError:
        """An error that quotes this word and knows its line."""
        error = NotationError(key, **(params or {"text": excerpt(self.text)}))
        error.line = self.line
        return error


_ACTIONS = {
    (Kind.VERB, "P"): "p play plays playing spiele spielst spielt spielte",
    (Kind.LATE_VERB, "P"): "played spielen gespielt ausspielen ausgespielt legen gelegt",
    (Kind.VERB, "D"): "draw draws drew drawing take takes took ziehe ziehst zieht zieh zog "
    "nehme nimmst nimmt nahm picks_up pick_up picked_up",
    (Kind.MOVE, "D"): "draws_it draw_it drew_it takes_it take_it took_it zieht_sie nimmt_sie",
    (Kind.LATE_VERB, "D"): "drawn taken ziehen gezogen nehmen genommen",
    (Kind.VERB, "X"): "discard discards discarding throws_away throw_away threw_away",
    (Kind.LATE_VERB, "X"): "discarded ablegen abgelegt abwerfen abgeworfen",
    (Kind.LETTER, "D"): "d",
    (Kind.LETTER, "X"): "x",
    (Kind.MOVE, "K"): "k knock knocks knocked klopfen klopfe klopfst klopft klopfte geklopft",
    (Kind.MOVE, "F"): "f fold folds folded folden folde foldest foldet foldete gefoldet",
    (Kind.LAY, "P"): "leg lege legst legt legte",
    (Kind.LAY, ""): "werfe wirfst wirft warf",
    (Kind.AWAY, ""): "ab weg",
    (Kind.ARTICLE, ""): "an the die eine einer den der",
    (Kind.BREAK, ""): "then dann danach",
    (Kind.AND, ""): "and und",
    (Kind.FILLER, ""): "card karte top oberste has habe hast hat limit",
}
_MEANINGS = {
    word.replace("_", " "): meaning for meaning, words in _ACTIONS.items() for word in words.split()
}
_NUMERALS = ("one eins", "two zwei", "three drei", "four vier", "five fünf fuenf", "six sechs")
_ELEMENTS = ("wood holz", "fire feuer", "earth erde", "metal metall", "water wasser", "yinyang")
NUMERALS = {word: n for n, words in enumerate(_NUMERALS, 1) for word in words.split()}
_ELEMENT_CARDS = {word: n for n, words in enumerate(_ELEMENTS, 1) for word in words.split()}

_PRONOUNS = {
    "i": "i me my mine ich mein meine",
    "you": "you your yours du dein deine",
    "they": "they them their he she his her opponent opp er sie gegner gegnerin gegenseite",
}
PRONOUNS = {word: pronoun for pronoun, words in _PRONOUNS.items() for word in words.split()}

_END = r"(?![^\W_])"
_NUMBER = r"[0-9]{1,3}(?![0-9])"
_PHRASES = (
    (Kind.FILLER, r"#.*|(?:final score|endstand):.*|\.{2,}$|\*\*|[`\"\u201c-\u201e]+"),
    (Kind.FILLER, r"(?<=\w)[!?]+"),
    (Kind.PILE, r"(?:from|onto|on|to) the pile|(?:vom|auf den) stapel"),
    (Kind.FILLER, rf"[(\[]?(?:total|summe) ?[:=]? ?{_NUMBER}[)\]]?"),
    (
        Kind.LIMIT,
        rf"[(\[]?(?:the |das )?(?:limit(?: is| ist)?(?: now| jetzt)?|l) ?[:=]? ?{_NUMBER}[)\]]?",
    ),
    (Kind.ASIDE, rf"= ?{_NUMBER}"),
    (Kind.LABEL, rf"(?:move|turn|zug) {_NUMBER}[.:)]?|{_NUMBER}\. zug{_END}:?"),
    (Kind.PLAYER, rf"(?:player|spieler(?:in)?)[ _-]?[ab12]{_END}|p[12](?= ?:)|[ab]{_END}"),
    (Kind.VERB, rf"(?:(?:start|begin|open)s? with|(?:beginnt|startet|eröffnet) mit){_END}"),
    (Kind.UNKNOWN, f"(?:{'|'.join(word for word in _MEANINGS if ' ' in word)}){_END}"),
    (Kind.CARD, r"\[[1-6]\]"),
    (Kind.MARKED, rf"\({_NUMBER}\)|{_NUMBER}(?:\.?\)|\.(?!\.)| ?:)"),
    (Kind.NUMBER, rf"{_NUMBER}{_END}"),
    (Kind.ARROW, r"-{0,2}>|=>|\u2192"),
    (Kind.BREAK, r"[,;][,; ]*|\.(?!\.)"),
    # `-6` is somebody's own sign for a discard or a draw.
    (Kind.UNKNOWN, r"(?<![\w)\]])[-\u2013][0-9]"),
    (Kind.GAP, r"[-/|\u2013\u2014\u2022\u00b7](?: ?[-/|](?![0-9]))*"),
    (Kind.COLON, r":"),
    (Kind.UNKNOWN, r"\([^()]{1,80}\)|yin[- ]yang|[^\W_]+(?:['\u2019-][^\W\d_]{3,})?|\S"),
)
_PHRASE = re.compile("|".join(f"({pattern})" for _, pattern in _PHRASES), re.IGNORECASE)
_CREDIT = re.compile(r"[(\[]([^()\[\]]{1,40})[)\]]|(?:by|von) ([^\W_]+)", re.IGNORECASE)
_GLUED = re.compile(r"([^\W\d_]+)([0-9])")
_ACTING = (*VERBS, Kind.MOVE, Kind.LAY, *REMARKS)
ACTING_WORDS = tuple(word for word, (kind, _) in _MEANINGS.items() if kind in _ACTING)
_PILE_MOVES = {"from": "D", "vom": "D", "on": "PD"}
_LONGEST_STRANGER = 3
_LONGEST_PHRASE = 100


def read_line(text: str, line: int = 1, extras: Extras = None) -> list[Word]:
    """The words of one line, in which the extras come first. Raises NotationError if endless."""
    words = list(islice(scan(" ".join(text.split()), line, extras), MOST_WORDS + 1))
    if len(words) > MOST_WORDS:
        raise words[0].refusal("error.too_many_moves")
    kept = [word for word in words if word.kind is not Kind.FILLER]
    return _find_players(_drop_comments(_attach_piles(kept)))


def read_words(text: str) -> list[Word]:
    """The words of a list of moves on any number of lines. Raises NotationError if endless."""
    words: list[Word] = []
    lines = [line for line in text.splitlines() if line.strip()]
    for number, line in enumerate(lines, 1):
        if number < len(lines):
            line, lines[number] = mend_wrap(line, lines[number])
        if found := read_line(line, number):
            words += [*found, Word(Kind.GAP, "\n", number)]
        if len(words) > MOST_WORDS:
            raise words[0].refusal("error.too_many_moves")
    return words


def mend_wrap(line: str, following: str, extras: Extras = None) -> tuple[str, str]:
    """Two lines, with a name or `The limit is 6` whole in the second if the break had cut it."""
    tail, rest = line[-_LONGEST_PHRASE:].split(), " ".join(following[:_LONGEST_PHRASE].split())
    for size in range(min(len(tail), 3), 0, -1) if "#" not in line and rest else ():
        head = " ".join(tail[-size:])
        first = next(scan(f"{head} {rest}", 1, extras))
        if first.kind in (Kind.LIMIT, Kind.PLAYER) and len(first.text) > len(head):
            return " ".join(line.split()[:-size]), f"{head} {following}"
    return line, following


def player_key(text: str) -> str:
    """The same for every way to write one name, seat or pronoun."""
    key = " ".join(text.casefold().split())
    if seat := re.fullmatch(r"(?:(?:player|spieler(?:in)?)[ _-]?|p(?=\d))([ab12])", key):
        return f"player {seat[1]}"
    return PRONOUNS.get(key, key)


def scan(text: str, line: int = 1, extras: Extras = None) -> Iterator[Word]:
    """Each word of a line with single spaces, as it is without regard to its neighbours."""
    at = 0
    while at < len(text):
        if extras and (found := extras.match(text, at)):
            yield _word(Kind[str(found.lastgroup)], found[0], line, extras)
        elif (found := _CREDIT.match(text, at)) and (player := _credited(found, line, extras)):
            yield player
        else:
            found = _PHRASE.match(text, at)
            assert found and found.lastindex
            yield _word(_PHRASES[found.lastindex - 1][0], found[0], line, extras)
        at = found.end() + text.startswith(" ", found.end())


def _credited(found: re.Match[str], line: int, extras: Extras) -> Word | None:
    words = list(scan((found[1] or found[2]).strip(), line, extras))
    if [word.kind for word in words] != [Kind.PLAYER]:
        return None
    return words[0]._replace(kind=Kind.CREDIT, text=f"{words[0].text}:")


def _word(kind: Kind, text: str, line: int, extras: Extras) -> Word:
    if kind is Kind.PLAYER:
        return Word(kind, text, line, player_key(text))
    if kind is Kind.PILE:
        return Word(kind, text, line, _PILE_MOVES.get(text.split()[0].lower(), "P"))
    if kind is not Kind.UNKNOWN:
        digits = re.search(_NUMBER, text)
        return Word(kind, text, line, "P" * (kind is Kind.VERB), int(digits[0]) if digits else None)
    lower = text.lower()
    if lower in _MEANINGS:
        return Word(_MEANINGS[lower][0], text, line, _MEANINGS[lower][1])
    if lower in PRONOUNS:
        return Word(Kind.PLAYER, text, line, PRONOUNS[lower])
    if lower in NUMERALS:
        return Word(Kind.CARD, text, line, number=NUMERALS[lower])
    if element := _ELEMENT_CARDS.get(re.sub("[- ()]", "", lower)):
        return Word(Kind.CARD, text, line, "element", element)
    if (glued := _GLUED.fullmatch(lower)) and _MEANINGS.get(glued[1], [kind])[0] in VERBS:
        return Word(Kind.MOVE, text, line, _MEANINGS[glued[1]][1], int(glued[2]))
    if text.startswith("(") and len(text) > 1 and _is_comment(text[1:-1], line, extras):
        return Word(Kind.COMMENT, text, line)
    return Word(kind, text, line)


def _is_comment(text: str, line: int, extras: Extras) -> bool:
    """Whether words in brackets, such as `(a bluff!)`, hold nothing that could be a move."""
    words = list(scan(" ".join(text.split()), line, extras))
    if len(words) == 1 and words[0].text.istitle():
        return False
    kinds = {word.kind for word in words}
    harmless = {Kind.UNKNOWN, Kind.ARTICLE, Kind.PLAYER, Kind.FILLER, Kind.PILE, Kind.AND}
    return Kind.UNKNOWN in kinds and kinds <= {*harmless, *BREAKS}


def _attach_piles(words: list[Word]) -> list[Word]:
    """Give `onto the pile` to the word before it, so that its move can be checked against it."""
    found: list[Word] = []
    for word in words:
        if word.kind is not Kind.PILE:
            found.append(word)
        elif found:
            found[-1] = found[-1]._replace(pile=word)
    return found


def _drop_comments(words: list[Word]) -> list[Word]:
    """After a card with no verb, brackets may say what was done with it: `6 (thrown away)`."""
    found: list[Word] = []
    for word in words:
        if word.kind is not Kind.COMMENT:
            found.append(word)
        elif not any(earlier.kind in _ACTING for earlier in _last_words(found)):
            found.append(word._replace(kind=Kind.UNKNOWN))
    return found


def _last_words(words: list[Word]) -> list[Word]:
    """The last word, and before it a verb that may have taken it."""
    return words[-1:] + [word for word in words[-3:-1] if word.kind is Kind.VERB]


def _find_players(words: list[Word]) -> list[Word]:
    """Take words before a colon or a verb for a name, and give `and knocks` its subject."""
    found: list[Word] = []
    for index, word in enumerate(words):
        if word.kind is Kind.COLON or word.kind in _ACTING:
            _name_stranger(found)
        if word.kind is Kind.COLON and found and found[-1].kind in (Kind.PLAYER, Kind.CREDIT):
            found[-1] = found[-1]._replace(text=found[-1].text.removesuffix(":") + ":")
        elif word.kind is Kind.COLON and found and found[-1].kind is Kind.LETTER:
            found[-1] = found[-1]._replace(kind=Kind.VERB)
        elif word.kind is Kind.COLON and found and found[-1].kind in (*VERBS, Kind.LAY):
            continue
        elif word.kind is Kind.AND:
            found.append(word._replace(kind=Kind.BREAK))
            if any(after.kind in _ACTING for after in words[index + 1 : index + 2]):
                found += [earlier for earlier in found if _is_subject(earlier)][-1:]
        else:
            found.append(word)
    return found


def _is_subject(word: Word) -> bool:
    return word.kind is Kind.PLAYER and word.text != "a"


def _name_stranger(found: list[Word]) -> None:
    size = 0
    for word in reversed(found[-_LONGEST_STRANGER:]):
        if word.kind is not Kind.UNKNOWN or not word.text[0].isalpha():
            break
        size += 1
    if size:
        name = " ".join(word.text for word in found[-size:])
        # Without a capital, `then maybe draws` would be the move of someone called maybe.
        if not name[0].islower():
            found[-size:] = [Word(Kind.PLAYER, name, found[-1].line, player_key(name))]
