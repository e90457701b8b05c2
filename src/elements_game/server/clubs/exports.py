"""Results as CSV for a spreadsheet, and records as one ZIP file."""

import asyncio
import csv
import io
import re
import time
import unicodedata
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa

from elements_game.locales import translate
from elements_game.ratings.model import Player
from elements_game.records.record import write_record
from elements_game.server.clubs import meetings, repository, schemas
from elements_game.server.clubs.model import Club
from elements_game.server.clubs.views import ClubViews, as_results, named_in
from elements_game.server.db.database import Database
from elements_game.server.matches.service import MatchService
from elements_game.table.match import OnlineMatch

MOST_RESULTS = 10_000

_MATCHES_AT_ONCE = 200
# Where numbers have a decimal comma, a spreadsheet expects semicolons.
_SEPARATORS = {"de": ";"}
# The dates that a ZIP file can hold.
_ZIP_EPOCH, _ZIP_END = (1980, 1, 1, 0, 0, 0), (2107, 12, 31, 0, 0, 0)
_MONTH = (
    "jan(uary?)?|feb(ruary?)?|mar(ch)?|märz?|mrz|apr(il)?|ma[iy]|ju[nl][eiy]?|aug(ust)?"
    "|sep(t|tember)?|o[ck]t(ober)?|nov(ember)?|de[cz](ember)?"
)
# A formula or a leading apostrophe, a truth or error value, and a number, a date or a time.
_NOT_TEXT = re.compile(
    r"[=+\-@'].*|true|false|wahr|falsch|#n/?[av]|#\w+(/0)?[!?]"
    rf"|(?=.*\d)(\([\d.,]+\)|([\d\s.,:/%$€£¥+-]|{_MONTH}|(?<=\d)[et](?=[+-]?\d))+([ap]m?)?)",
    re.IGNORECASE,
)
# Opened with the other separator, a cell would begin here.
_INNER_FORMULA = re.compile(r'(?<=[,;])(?=[ "]*[=+\-@])')

Cell = str | int | None


class Results(NamedTuple):
    """Results, the oldest first, with everyone whom they name."""

    results: Sequence[schemas.ClubResult]
    people: Mapping[str, schemas.Who]


class Exports:
    """Only members get any of it."""

    def __init__(self, database: Database, views: ClubViews, matches: MatchService) -> None:
        self._database, self._views, self._matches = database, views, matches

    async def of_club(self, player: Player, club_id: str) -> Results:
        """The results of the club's latest matches, with those that its organiser has given."""

        def work(db: sa.Connection) -> tuple[Club, list[schemas.ClubResult]]:
            club = repository.get_club(db, club_id)
            club.check_member(player.id)
            kinds = meetings.latest_results, meetings.given_results
            rows = [row for read in kinds for row in read(db, club_id, MOST_RESULTS)]
            return club, as_results(sorted(rows, key=lambda row: row.ended_at)[-MOST_RESULTS:])

        club, results = await self._database.read_long(work)
        return Results(results, await self._views.people(club, named_in(results)))

    async def of_league(self, player: Player, league_id: str) -> Results:
        """All of a league's results. Forfeits have no time, and come last."""
        league = await self._views.league(player, league_id)
        in_order = sorted(league["results"], key=lambda each: each["at"] or float("inf"))
        return Results(in_order, league["people"])

    async def records(self, found: Results, language: str) -> bytes:
        """A record file for each of the matches that is still stored."""
        name = partial(_name, found.people, language)
        played = {match_id: each for each in found.results if (match_id := each["match"])}
        ids, content = list(played), io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:

            def add(matches: Iterable[OnlineMatch]) -> None:
                for match in sorted(matches, key=lambda match: match.updated_at):
                    when, result = time.gmtime(match.updated_at), played[match.id]
                    words = re.findall(r"\w+", f"{name(result['winner'])} {name(result['loser'])}")
                    path = f"{time.strftime('%Y-%m-%d', when)}-{'-'.join(words)}-{match.id}.txt"
                    entry = zipfile.ZipInfo(path, min(max(when[:6], _ZIP_EPOCH), _ZIP_END))
                    entry.external_attr = 0o644 << 16
                    archive.writestr(entry, write_record(match.record), zipfile.ZIP_DEFLATED)

            for start in range(0, len(ids), _MATCHES_AT_ONCE):
                batch = await self._matches.find_many(ids[start : start + _MATCHES_AT_ONCE])
                await asyncio.to_thread(add, batch.values())
            await asyncio.to_thread(archive.close)
        return content.getvalue()


def results_csv(found: Results, language: str) -> bytes:
    """A row for each result. The points have a column each, since `6:3` would become a time."""
    name = partial(_name, found.people, language)
    rows: list[list[Cell]] = [
        [
            None
            if each["at"] is None
            else time.strftime("%Y-%m-%d %H:%M", time.gmtime(each["at"])),
            as_text(name(each["winner"])),
            as_text(name(each["loser"])),
            *(each["points"] or (None, None)),
            translate(language, f"club.ending.{each['ending']}"),
        ]
        for each in found.results
    ]
    columns = "time", "winner", "loser", "winner_points", "loser_points", "ending"
    return _csv(columns, rows, language)


def standings_csv(league: schemas.LeagueView, language: str) -> bytes:
    """A row for each entrant, best first."""
    rows: list[list[Cell]] = [
        [
            line["place"],
            as_text(_name(league["people"], language, line["player"])),
            *(line["wins"], line["losses"], line["direct"], line["difference"]),
            translate(language, "club.withdrawn") if line["withdrawn"] else None,
        ]
        for line in league["standings"]
    ]
    columns = "place", "name", "wins", "losses", "direct", "difference", "note"
    return _csv(columns, rows, language)


def as_text(name: str) -> str:
    """The name, with an apostrophe before whatever a spreadsheet would not take as text."""
    name = _INNER_FORMULA.sub("'", name)
    return f"'{name}" if _NOT_TEXT.fullmatch(unicodedata.normalize("NFKC", name)) else name


def _name(people: Mapping[str, schemas.Who], language: str, id_: str) -> str:
    who = people[id_]
    if who["kind"] == "deleted":
        return translate(language, "club.deleted_player")
    # Of the bots, only the levels have a rating.
    if who["kind"] == "bot" and who["rating"] is not None:
        return translate(language, f"page.level.{who['name']}")
    return who["name"] or translate(language, "club.nameless", id=id_[:4])


def _csv(columns: Sequence[str], rows: Iterable[Sequence[Cell]], language: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=_SEPARATORS.get(language, ","))
    writer.writerow(translate(language, f"club.column.{column}") for column in columns)
    writer.writerows(rows)
    # Without the byte order mark, Excel garbles every umlaut.
    return text.getvalue().encode("utf-8-sig")
