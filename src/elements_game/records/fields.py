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
from elements_game.records.vocabulary import vocabulary
from elements_game.rules.errors import RecordError, excerpt
from elements_game.rules.notation.words import (
    BREAKS,
    PRONOUNS,
    REMARKS,
    VERBS,
    Kind,
    Word,
    mend_wrap,
    player_key,
    read_line,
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
_MOVE_KINDS = (*VERBS, Kind.MOVE, Kind.LAY)


def read_fields(data: bytes | str) -> tuple[list[Field], Players]:
    """The record's fields in order, without its title, and its players. Raises RecordError."""
    fields = list(islice(read_keys(read_lines(data)), _MOST_FIELDS + 1))
    if len(fields) > _MOST_FIELDS and any(field.key != "text" for field in fields):
        raise RecordError("record.too_many_lines", fields[-1].line)
    fields = _find_names(fields)
    fields, players = _find_owners(fields, Players(_names(fields)))
    return _Sorter(players).sort(fields), players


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
    return bool(kinds & {*_MOVE_KINDS, Kind.NUMBER, Kind.MARKED}) and Kind.UNKNOWN not in kinds


def _is_name(text: str, line: int) -> bool:
    kinds = {word.kind for word in read_line(text, line, vocabulary())}
    return text[0].isupper() and kinds <= {Kind.UNKNOWN, Kind.PLAYER}


def _names(fields: Sequence[Field]) -> tuple[str, str]:
    """The names from their lines, or from a title like `Anna vs Ben` if later lines use them."""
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
                return pair[0], pair[1]
    return given.get(PLAYER_KEYS[0], ""), given.get(PLAYER_KEYS[1], "")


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
                order = SEATS[::-1] if player_key(owner) == "they" else SEATS
                free = [seat for seat in order if seat not in taken and not players.names[seat]]
                if not free or not (met := players.meet(owner, free[0])):
                    raise RecordError("record.seat", field.line, text=excerpt(owner))
                seat, players = free[0], met
                taken.add(seat)
            field = field._replace(key=HAND_KEYS[seat])
        found.append(field)
    return found, players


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

    def __init__(self, players: Players) -> None:
        self._players = players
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
                if part.key in ("moves", "round", *HAND_KEYS) or not self._last_key:
                    self._last_key = part.key
        return self._fields

    def _parts(self, field: Field) -> Sequence[Field]:
        if field.key == "note":
            return []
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
        if first.key in ("winner", "score"):
            return True
        return first.key == "round" and not re.fullmatch(r"[0-9]*", first.value)

    def _heading(self, field: Field) -> list[Field]:
        """`Round 2: South starts`, or a heading as the terminal prints it."""
        found = _HEADING.fullmatch(field.value[:LONGEST_TYPED_LINE])
        if not found or len(field.value) > LONGEST_TYPED_LINE:
            return []
        heading, rest = field._replace(value=found["number"]), field._replace(value=found["rest"])
        if score := _HEADING_SCORE.fullmatch(rest.value):
            return [heading, Field(field.line, "target", score["target"], "heading")]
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
        moves = sum(word.kind in (*_MOVE_KINDS, Kind.NUMBER, Kind.RESIGNS) for word in words)
        if self._is_play(words) and moves > 1:
            raise RecordError("record.setting", field.line, text=excerpt(content))
        return self._title(field)

    def _title(self, field: Field) -> Sequence[Field]:
        content = plain(field.value)[:LONGEST_TYPED_LINE]
        if field.key not in ("winner", "score") and self._is_setting(content):
            raise RecordError("record.setting", field.line, text=excerpt(content))
        self._titles += 1
        if self._titles > _MOST_TITLE_LINES:
            raise RecordError("record.empty")
        return []

    def _is_setting(self, text: str) -> bool:
        """Whether dropping the line might change who starts, the target, a hand or the moves."""
        label, colon, value = (part.strip() for part in text.replace("=", ":").partition(":"))
        if colon and value and not label[-1:].isdigit() and not _TITLE_NUMBERS.fullmatch(label):
            is_number = bool(re.fullmatch(r"[0-9]{1,2}", value))
            if is_number or is_hand(value) or self._players.seat(value) is not None:
                return True
            words = read_line(value, 1, self._players.vocabulary)
            if len(words) > 1 and self._is_play(words):
                return True
        words = read_line(text, 1, self._players.vocabulary)
        named = [word.text for word in words if word.kind is Kind.PLAYER]
        seats = {self._players.seat(name) for name in named if name.lower() not in PRONOUNS}
        is_opening = len(seats - {None}) == 1 and bool(_OPENING_WORDS.search(text))
        return is_opening or (bool(text) and is_hand(text)) or bool(_SETTING_WORDS.search(text))

    def _read(self, field: Field) -> list[Word]:
        words = read_line(field.value, field.line, self._players.vocabulary)
        self._words += len(words)
        if self._words > _MOST_WORDS:
            raise RecordError("record.too_many_lines", field.line)
        return words

    def _is_play(self, words: Sequence[Word]) -> bool:
        """Whether the words are all understood, and tell of a move or of how a round went."""
        kinds = {word.kind for word in words}
        is_numbered = len(words) > 1 and words[0].kind in (Kind.MARKED, Kind.PLAYER)
        tells = bool(kinds & {*_MOVE_KINDS, *REMARKS}) or (is_numbered and self._last_key != "")
        return tells and not kinds & {Kind.UNKNOWN, Kind.COLON}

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
