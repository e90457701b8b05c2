"""The addresses of the pages. Each is the same for every visitor: only its script knows a token."""

import re

from fastapi import APIRouter, HTTPException, Request, Response

from elements_game.coach.course.figures import shipped_figures
from elements_game.coach.course.lessons import PLANS
from elements_game.coach.course.questions import DrillKind
from elements_game.coach.themes import Theme
from elements_game.server.http.pages import render, static_file

_READ = ["GET", "HEAD"]
# What a study page shows stands in the address's fragment, which stays in the browser.
_TEMPLATES = {
    "/": "home.html",
    "/me": "profile.html",
    "/rules": "rules.html",
    "/tutorial": "study/tutorial.html",
    "/puzzles": "study/puzzles.html",
    "/analysis": "study/analysis.html",
    "/review": "study/review.html",
}
_COURSE_PAGES = ("/learn", "/lesson", "/drills", "/strategy")

router = APIRouter()


async def page(request: Request) -> Response:
    return render(request, _TEMPLATES[request.scope["route"].path])


async def course_page(request: Request) -> Response:
    template = f"course{request.scope['route'].path}.html"
    return render(
        request,
        template,
        lessons=PLANS,
        figures=shipped_figures(),
        kinds=DrillKind,
        drill_themes=Theme,
    )


for _path in _TEMPLATES:
    router.add_api_route(_path, page, methods=_READ)
for _path in _COURSE_PAGES:
    router.add_api_route(_path, course_page, methods=_READ)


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
