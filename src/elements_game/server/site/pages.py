"""The addresses of the pages. Each is the same for every visitor: only its script knows a token."""

import re
from collections.abc import Callable

from fastapi import APIRouter, HTTPException, Request, Response

from elements_game.coach.course.figures import shipped_figures
from elements_game.coach.course.lessons import PLANS
from elements_game.coach.course.questions import DrillKind
from elements_game.coach.themes import Theme
from elements_game.server.http.pages import render, static_file

_READ = ["GET", "HEAD"]


def _course() -> dict[str, object]:
    return {
        "lessons": PLANS,
        "figures": shipped_figures(),
        "kinds": DrillKind,
        "drill_themes": Theme,
    }


# By path, the screens that a site without a server has too: a template, and what gives its values.
# What a study page shows stands in the address's fragment, which stays in the browser.
SCREENS: dict[str, tuple[str, Callable[[], dict[str, object]]]] = {
    "": ("home.html", dict),
    "me": ("profile.html", dict),
    "rules": ("rules.html", dict),
    "tutorial": ("study/tutorial.html", dict),
    "puzzles": ("study/puzzles.html", dict),
    "analysis": ("study/analysis.html", dict),
    "review": ("study/review.html", dict),
    "learn": ("course/learn.html", _course),
    "lesson": ("course/lesson.html", _course),
    "drills": ("course/drills.html", _course),
    "strategy": ("course/strategy.html", _course),
}

router = APIRouter()


async def page(request: Request) -> Response:
    template, values = SCREENS[request.scope["route"].path.removeprefix("/")]
    return render(request, template, 200, **values())


for _path in SCREENS:
    router.add_api_route(f"/{_path}", page, methods=_READ)


@router.api_route("/notice", methods=_READ)
async def notice_page(request: Request) -> Response:
    settings = request.app.state.settings
    kinds = ["player", "matches", "clubs", "network", "browser"]
    if settings.push_contact:
        kinds.append("alerts")
    if settings.backups and settings.database.strip().startswith("sqlite"):
        kinds.append("backups")
    days, backups = settings.idle_player_days, settings.backups
    return render(request, "notice.html", kinds=kinds, idle_days=days, backups=backups)


def _tidy(linked_id: str) -> str:
    # A link from a chat may have caught a full stop or a bracket, or been typed in capitals.
    tidy = re.search(r"[a-z0-9]{1,32}", linked_id.lower())
    if not tidy:
        raise HTTPException(404)
    return tidy.group()


@router.api_route("/m/{match_id}", methods=_READ)
async def match_page(request: Request, match_id: str) -> Response:
    return render(request, "match.html", match_id=_tidy(match_id))


@router.api_route("/c/{club_id}", methods=_READ)
async def club_page(request: Request, club_id: str) -> Response:
    return render(request, "club/club.html", club_id=_tidy(club_id))


@router.api_route("/static/{stamp}/{path:path}", methods=_READ)
async def static(request: Request, stamp: str, path: str) -> Response:
    return static_file(request, stamp, path)
