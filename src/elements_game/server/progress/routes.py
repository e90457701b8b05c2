"""What a player is learning. All of it is theirs alone, but for what an opponent saw."""

from fastapi import APIRouter, Request

from elements_game.server.http.limits import Rate
from elements_game.server.http.requests import BodyLastRoute, client_of
from elements_game.server.players.access import AsPlayer
from elements_game.server.progress.service import ProgressService
from elements_game.study.progress.schemas import Habits, Mistake, MistakeAnswer, Progress, Solved
from elements_game.table.fields import Id


def progress_routes(service: ProgressService, lookups: Rate) -> APIRouter:
    """Each request counts against `lookups`."""
    router = APIRouter(prefix="/api/me", route_class=BodyLastRoute)

    @router.get("/progress")
    async def show_progress(player: AsPlayer, request: Request) -> Progress:
        """The points lost in the latest matches, their luck, and the weakest themes."""
        lookups.spend(client_of(request))
        return await service.progress(player.id)

    @router.get("/opponents/{id}/habits")
    async def show_habits(player: AsPlayer, id: Id, request: Request) -> Habits:
        """How often an opponent, or the player themselves, folds and knocks, beside the coach."""
        lookups.spend(client_of(request))
        return await service.habits(player.id, id)

    @router.get("/mistakes")
    async def list_mistakes(player: AsPlayer, request: Request) -> list[Mistake]:
        """The mistakes that are still to be got right, in the order in which they come back."""
        lookups.spend(client_of(request))
        return await service.mistakes(player.id)

    @router.post("/mistakes", status_code=204)
    async def answer_mistake(player: AsPlayer, asked: MistakeAnswer, request: Request) -> None:
        """A right answer settles a mistake, and a wrong one sends it to the back."""
        lookups.spend(client_of(request))
        await service.answer(player.id, asked.id, asked.right)

    @router.post("/solved")
    async def join_solved(player: AsPlayer, asked: Solved, request: Request) -> Solved:
        """Add these marks to the player's, and give them all. Unknown ids are left out."""
        lookups.spend(client_of(request))
        return await service.join_solved(player.id, asked)

    return router
