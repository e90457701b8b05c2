"""The study pages. What each shows stands in the address's fragment, which stays in the browser."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from elements_game.server.pages import render

router = APIRouter()


async def study_page(request: Request) -> HTMLResponse:
    return render(request, f"study{request.scope['route'].path}.html")


for path in ("/tutorial", "/puzzles", "/analysis", "/review"):
    router.add_api_route(path, study_page, methods=["GET", "HEAD"])
