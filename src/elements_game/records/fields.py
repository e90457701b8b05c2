"""From a record's lines to its fields: who plays, what is a title, and what is a list of moves."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, pairwise

from elements_game.locales import LANGUAGES, catalogue
from elements_game.records.keys import (
    HAND_KEYS,
    PLAYER_KEYS,
    Field,
    is_hand,
    misspelt_key,
    read_keys,
)
from elements_game.records.lines import (
    LONGEST_TYPED_LINE,
    plain,
    read_lines,
    read_name,
)
from elements_game.records.players import Players
from elements_game.records.rounds import RESULT_KEYS, TITLE_KEYS
from elements_game.records.titles import is_setting
from elements_game.records.vocabulary import MOVE_KINDS, is_play, vocabulary
from elements_game.rules.errors import RecordError, excerpt
from elements_game.rules.notation.words import (
    BREAKS,
    PRONOUNS,
    REMARKS,
    Kind,
    Word,
    mend_wrap,
    player_key,
    read_line,
    scan,
)
from elements_game.rules.seat import SEATS

# The longest match has 59 rounds, and under 2,000 fields even with one move a line.
_MOST_FIELDS = 5000
_MOST_WORDS = 40_000
_MOST_TITLE_LINES = 5

_PAIRING = re.compile(
    r"(?:(?:players|spieler|names|namen|elements) ?: ?)?(?P<a>[^:,]{2,60}?)"
    r"(?: (?:vs?\.?|versus|against|gegen) |(?<=\w)(?:,| and| und| &) )(?P<b>[^:,]{2,60})",
    re.IGNORECASE,
)
_SEAT_AND_NAME = re.compile(r"(?P<seat>[ab]|p[12]) ?[:=] ?(?P<name>[^\W\d].{1,99})", re.IGNORECASE)
_SEAT_WITH_NAME = re.compile(
    r"(?P<seat>(?:player |spieler )?[ab12]) ?\((?P<name>[^()]+)\)?", re.IGNORECASE
)
_HEADING = re.compile(r"(?P<number>[0-9]{1,3})[-\s:.,(\u2013]+(?P<rest>.+?)\)?")
_HEADING_SCORE = re.compile(
    r"(?P<score>.+ \d+, .+ \d+) \((?:first to|ziel:) (?P<target>\d{1,9})", re.IGNORECASE
)
# Cards inside what would be a name, as in `Mia 123666 Tom`.
_CARDS_IN_NAME = re.compile(r"(?<!\S)(?:[1-6?](?:\W{0,2}[1-6?]){4,}|\?\s)")
_FINAL_SCORE = re.compile(r"[^#]*?\b(?:final score|endstand):(?P<score>[^#]*)", re.IGNORECASE)
_LAST_SCORE = re.compile(r"(?P<rest>.*[^\d\s]) (?P<score>\d\d? ?[-:\u2013] ?\d\d?)")
_SCORE_WORDS = ("for", "für", "to", "zu", "mit", "!")


def read_fields(data: bytes | str) -> tuple[list[Field], Players]:
    """The record's fields in order, and its players. Raises RecordError.

    A line on top that is no field is a `title`, or a `pairing` if the names were taken from it.
    """
    fields = list(islice(read_keys(read_lines(data)), _MOST_FIELDS + 1))
    if len(fields) > _MOST_FIELDS and any(field.key != "text" for field in fields):
        raise RecordError("record.too_many_lines", fields[-1].line)
    fields = _find_names(fields)
    names, pairing = _names(fields)
    fields, players = _find_owners(fields, Players(names))
    _check_names(fields)
    return _Sorter(players, pairing).sort(fields), players


def _find_names(fields: Sequence[Field]) -> list[Field]:
    """`a: Anna` is a name, and `player a: 123666` is a hand if the record has no other."""
    keys = {field.key for field in fields}
    lacks_hands = not keys & {"hand", *HAND_KEYS} and bool(keys & {"moves", "text"})
    found, in_header = [], True
    for field in fields:
        in_header &= field.key not in ("moves", "hand", *HAND_KEYS)
        named = _SEAT_AND_NAME.fullmatch(field.value) if field.key == "text" else None
        if field.key in PLAYER_KEYS and lacks_hands and field.value and is_hand(field.value):
            field = field._replace(key="hand")
        elif field.key in PLAYER_KEYS and not in_header and _is_move(field):
            field = Field(field.line, "text", f"{field.owner}: {field.value}")
        elif named and in_header and _is_name(named["name"], field.line):
            key = PLAYER_KEYS[named["seat"][-1].lower() in "b2"]
            field = field if key in keys else Field(field.line, key, read_name(0, named["name"]))
        found.append(field)
    return found


def _is_move(field: Field) -> bool:
    words = read_line(field.value[:LONGEST_TYPED_LINE], field.line, vocabulary())
    kinds = {word.kind for word in words[:2]}
    return bool(kinds & {*MOVE_KINDS, Kind.NUMBER, Kind.MARKED}) and Kind.UNKNOWN not in kinds


def _is_name(text: str, line: int) -> bool:
    kinds = {word.kind for word in read_line(text, line, vocabulary())}
    return text[0].isupper() and kinds <= {Kind.UNKNOWN, Kind.PLAYER}


def _names(fields: Sequence[Field]) -> tuple[tuple[str, str], int | None]:
    """The names from their lines, or from a title like `Anna vs Ben`, and that title's line."""
    given = {field.key: field.value for field in reversed(fields) if field.key in PLAYER_KEYS}
    titles = [] if given else fields[:_MOST_TITLE_LINES]
    for index, title in enumerate(titles):
        if title.key == "text" and (found := _PAIRING.fullmatch(plain(title.value))):
            later = " ".join(
                f"{field.owner} {plain(field.value)}"
                for field in fields[index + 1 :]
                if field.key not in ("note", "score", "winner")
            )
            pair = [
                "" if player_key(name) in (*PLAYER_KEYS, "a", "b") else name
                for name in found.group("a", "b")
            ]
            used = [name for name in pair if re.search(rf"\b{re.escape(name)}\b", later) and name]
            if used and all(_is_name(name, title.line) for name in pair if name):
                return (pair[0], pair[1]), title.line
    return (given.get(PLAYER_KEYS[0], ""), given.get(PLAYER_KEYS[1], "")), None


def _find_owners(fields: Sequence[Field], players: Players) -> tuple[list[Field], Players]:
    """Give each hand its seat. A new name takes the first seat that is free."""
    owners = [_owner(field, players) for field in fields if field.key == "hand"]
    taken = {players.seat(owner) for owner in owners}
    taken |= {SEATS[HAND_KEYS.index(field.key)] for field in fields if field.key in HAND_KEYS}
    found = []
    for field in fields:
        if field.key == "hand":
            owner = _owner(field, players)
            seat = players.seat(owner)
            if seat is not None and (both := _SEAT_WITH_NAME.fullmatch(field.owner)):
                if not (met := players.meet(both["name"], seat)):
                    raise RecordError("record.seat", field.line, text=excerpt(both["name"]))
                players = met
            if seat is None:
                if _CARDS_IN_NAME.search(owner):
                    raise RecordError("record.cards_in_name", field.line, text=excerpt(owner))
                order = SEATS[::-1] if player_key(owner) == "they" else SEATS
                free = [seat for seat in order if seat not in taken and not players.names[seat]]
                if not free or not (met := players.meet(owner, free[0])):
                    raise RecordError("record.seat", field.line, text=excerpt(owner))
                seat, players = free[0], met
                taken.add(seat)
            field = field._replace(key=HAND_KEYS[seat])
        found.append(field)
    return found, players


def _check_names(fields: Sequence[Field]) -> None:
    """`player a: Mia 123666` may hold a hand, unless that seat's hand stands elsewhere."""
    keys = {field.key for field in fields}
    handless = [key for key, hand in zip(PLAYER_KEYS, HAND_KEYS, strict=True) if hand not in keys]
    for field in fields if "format" not in keys else ():
        if field.key in handless and _CARDS_IN_NAME.search(field.value[:LONGEST_TYPED_LINE]):
            raise RecordError("record.cards_in_name", field.line, text=excerpt(field.value))


def _owner(field: Field, players: Players) -> str:
    both = _SEAT_WITH_NAME.fullmatch(field.owner)
    owner = both["seat"] if both else field.owner.strip() or "my"
    if owner in ("1", "2"):
        return f"player {owner}"
    # German has no apostrophe in `Annas Hand`.
    is_genitive = players.seat(owner) is None and players.seat(owner.removesuffix("s")) is not None
    return owner[:-1] if is_genitive else owner


class _Sorter:
    """Decides what each line without a key is, by where it stands."""

    def __init__(self, players: Players, pairing: int | None) -> None:
        self._players, self._pairing = players, pairing
        self._is_round_over = False
        self._fields: list[Field] = []
        self._last_key = ""
        self._titles = self._words = 0

    def sort(self, fields: Sequence[Field]) -> list[Field]:
        fields = list(fields)
        for index, field in enumerate(fields, 1):
            following = fields[index] if index < len(fields) else None
            is_moves = field.key == "moves" or (field.key, self._last_key) == ("text", "moves")
            if is_moves and following and following.key == "text":
                own, rest = mend_wrap(field.value, following.value, self._players.vocabulary)
                field, fields[index] = field._replace(value=own), following._replace(value=rest)
            for part in self._parts(field):
                self._fields.append(part)
                if part.key in (*TITLE_KEYS, *RESULT_KEYS):
                    continue
                if part.key in ("round", *HAND_KEYS) or part.words:
                    self._is_round_over = _ends_round(part.words)
                if part.key in ("moves", "round", *HAND_KEYS) or not self._last_key:
                    self._last_key = part.key
        return self._fields

    def _parts(self, field: Field) -> Sequence[Field]:
        if field.key == "note":
            return []
        is_prose = field.key == "moves" or (field.key == "text" and self._last_key)
        return (is_prose and self._with_score(field)) or self._without_score(field)

    def _with_score(self, field: Field) -> list[Field]:
        """The line's parts if it ends in a score. Until a round is over, `6-5` is two moves."""
        if len(field.value) > LONGEST_TYPED_LINE:
            return []
        text, score = plain(field.value), field._replace(key="score")
        if found := _FINAL_SCORE.match(field.value):
            return [*self._without_score(field), score._replace(value=plain(found["score"]))]
        if self._is_round_over and self._is_score(text):
            return [score._replace(value=text)]
        if found := _LAST_SCORE.fullmatch(text):
            rest = field._replace(value=found["rest"].rstrip(",;."))
            if _ends_round(self._read(rest)[-1:]):
                return [*self._without_score(rest), score._replace(value=found["score"])]
        return []

    def _is_score(self, text: str) -> bool:
        """Whether it is two numbers and whose they are. `Anna: 6-5` may be her row of moves."""
        words = list(scan(text, 1, self._players.vocabulary))
        words = [word for word in words if word.text not in _SCORE_WORDS]
        numbers = [word.number for word in words if word.kind in (Kind.NUMBER, Kind.MARKED)]
        kinds = [word.kind for word in words if word.kind not in (Kind.COLON, *BREAKS)]
        if kinds[:1] == [Kind.PLAYER] and len(kinds) == 3 and 0 not in numbers:
            return False
        known = {Kind.NUMBER, Kind.MARKED, Kind.PLAYER, Kind.WINS, Kind.LOSES}
        return len(numbers) == 2 and set(kinds) <= known

    def _without_score(self, field: Field) -> Sequence[Field]:
        if field.key == "moves":
            return list(self._moves(field, self._read(field)))
        if field.key == "round" and (heading := self._heading(field)):
            return heading
        if field.key == "moves?":
            words = self._read(field)
            if not words or self._begins_with_a_move(words):
                return list(self._moves(field, words))
            return self._text(field._replace(value=f"moves {field.value}"))
        if field.key == "text":
            return self._text(field)
        if not self._last_key and self._is_title(field):
            return self._title(field)
        return [field]

    def _is_title(self, first: Field) -> bool:
        """Whether a first line only looks like a field, as `Format: best of three` does."""
        if first.key == "format":
            return not first.value.lower().startswith("elements")
        return first.key == "round" and not re.fullmatch(r"[0-9]*", first.value)

    def _heading(self, field: Field) -> list[Field]:
        """`Round 2: South starts`, or a heading as the terminal prints it."""
        found = _HEADING.fullmatch(field.value[:LONGEST_TYPED_LINE])
        if not found or len(field.value) > LONGEST_TYPED_LINE:
            return []
        heading, rest = field._replace(value=found["number"]), field._replace(value=found["rest"])
        if score := _HEADING_SCORE.fullmatch(rest.value):
            target = Field(field.line, "target", score["target"], "heading")
            return [heading, target, Field(field.line, "score", score["score"])]
        inner = next(read_keys([(field.line, rest.value)]))
        if inner.key in ("starter", "target"):
            return [heading, inner]
        words = self._read(rest)
        return [heading, *self._moves(rest, words)] if self._is_play(words) else []

    def _text(self, field: Field) -> Sequence[Field]:
        content = plain(field.value)
        last = self._fields[-1] if self._fields else None
        if last and last.key in HAND_KEYS and not last.value and is_hand(content):
            self._fields[-1] = last._replace(value=content)
            return []
        if self._last_key and _is_commentary(content):
            return []
        if not self._last_key and len(content) > LONGEST_TYPED_LINE:
            return self._title(field)
        words = self._read(field)
        if self._is_play(words) and (self._last_key or _says_who_starts(words)):
            return list(self._moves(field, words))
        if self._last_key == "moves" and self._begins_with_a_move(words):
            return list(self._moves(field, words))
        if meant := misspelt_key(content):
            raise RecordError("record.misspelt", field.line, text=excerpt(content), field=meant)
        if self._last_key:
            raise RecordError("record.unknown_line", field.line, text=excerpt(content))
        moves = sum(word.kind in (*MOVE_KINDS, Kind.NUMBER, Kind.RESIGNS) for word in words)
        if self._is_play(words) and moves > 1:
            raise RecordError("record.setting", field.line, text=excerpt(content))
        return self._title(field)

    def _title(self, field: Field) -> Sequence[Field]:
        content = plain(field.value)[:LONGEST_TYPED_LINE]
        if is_setting(content, self._players):
            raise RecordError("record.setting", field.line, text=excerpt(content))
        self._titles += 1
        if self._titles > _MOST_TITLE_LINES:
            raise RecordError("record.empty")
        return [Field(field.line, "pairing" if field.line == self._pairing else "title", content)]

    def _read(self, field: Field) -> list[Word]:
        words = read_line(field.value, field.line, self._players.vocabulary)
        self._words += len(words)
        if self._words > _MOST_WORDS:
            raise RecordError("record.too_many_lines", field.line)
        return words

    def _is_play(self, words: Sequence[Word]) -> bool:
        return is_play(words, numbered=bool(self._last_key))

    def _begins_with_a_move(self, words: Sequence[Word]) -> bool:
        first = next((word for word in words if word.kind not in BREAKS), None)
        if first and first.kind is Kind.PLAYER and self._players.seat(first.text) is None:
            return self._is_play(words) or first.action in PRONOUNS.values()
        return first is None or first.kind not in (Kind.UNKNOWN, Kind.COLON)

    def _moves(self, field: Field, words: Sequence[Word]) -> Iterator[Field]:
        """The line's moves, with `North starts` before them and `North scores 2` after them."""
        moves: list[Word] = []
        remarks: list[Field] = []
        for word in words:
            if word.kind not in REMARKS:
                moves.append(word)
            elif moves and moves[-1].kind is Kind.PLAYER:
                owner = moves.pop().text.removesuffix(":")
                text = f"{owner} {word.text}"
                remarks.append(Field(field.line, word.kind.name.lower(), text, owner, (word,)))
            else:
                raise RecordError("record.nobody", field.line, text=excerpt(word.text))
        yield from (Field(r.line, "starter", r.owner) for r in remarks if r.key == "starts")
        if any(word.kind not in BREAKS for word in moves):
            yield Field(field.line, "moves", "", words=(*moves, Word(Kind.GAP, "\n", field.line)))
        elif not remarks:
            yield Field(field.line, "moves", "")
        for remark in remarks:
            if remark.key == "resigns":
                yield Field(field.line, "resigned", remark.owner)
            elif remark.key != "starts":
                yield remark


def _ends_round(words: Sequence[Word]) -> bool:
    return any(word.action in ("K", "F") for word in words if word.kind is Kind.MOVE)


def _says_who_starts(words: Sequence[Word]) -> bool:
    return (Kind.PLAYER, Kind.STARTS) in pairwise(word.kind for word in words)


def _is_commentary(text: str) -> bool:
    return len(text) <= LONGEST_TYPED_LINE and bool(_commentary().fullmatch(text))


@cache
def _commentary() -> re.Pattern[str]:
    """What a replay prints besides the hands and the moves, so that it can be read back."""
    keys = ("reason_higher", "reason_tie", "reason_over", "unfinished", "to_move", "hands_hidden")
    texts = (str(catalogue(code)[f"terminal.{key}"]) for code in LANGUAGES for key in keys)
    patterns = [re.sub(r"\\\{\w+\\\}", ".{1,60}", re.escape(text.rstrip("."))) for text in texts]
    showdown = r".{1,30} (?:\[[1-6]\]|no cards|keine Karten).* (?:total|Summe) \d+"
    return re.compile("|".join([*patterns, showdown]))
