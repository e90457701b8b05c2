"""Put the routes, the guard and the wiring together."""

import time
from collections.abc import Callable
from random import Random, SystemRandom

from fastapi import FastAPI
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from elements_game.server.http.addresses import trusted_networks
from elements_game.server.http.guard import Guard
from elements_game.server.http.problems import PROBLEMS, add_handlers
from elements_game.server.live.handover import Handover
from elements_game.server.settings import Settings
from elements_game.server.site import installing, pages
from elements_game.server.site.routes import VERSION
from elements_game.server.site.solo import solo_routes
from elements_game.server.study.routes import LARGE_BODIES
from elements_game.server.wiring import Wiring


def create_app(
    settings: Settings, *, rng: Random | None = None, clock: Callable[[], float] = time.time
) -> FastAPI:
    """The app, with its database open and migrated. Raises ElementsError if that fails.

    `rng` and `clock` are for tests. No setting reaches them, so served deals always come from
    the system's random source.
    """
    solo = solo_routes(settings.site) if settings.site else None
    wiring = Wiring(settings, rng or SystemRandom(), clock)
    app = FastAPI(
        title="Elements",
        version=VERSION,
        lifespan=lambda _: wiring.running(),
        # FastAPI's two pages for the schema load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        # A redirect would lose a proxy's sub-path.
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.wiring = wiring
    # For what every feature uses: rendering a page, finding a seat, and finding the player.
    app.state.settings, app.state.access = settings, wiring.access
    app.state.players = wiring.players
    add_handlers(app)
    for router in wiring.routers():
        app.include_router(router, responses=PROBLEMS)
    app.include_router(pages.router, include_in_schema=False)
    app.include_router(installing.router, include_in_schema=False)
    if solo:
        app.include_router(solo)
    app.add_middleware(Handover)
    # By keyword: some versions of Starlette put the app after any other arguments.
    app.add_middleware(Guard, settings=settings, large_bodies=LARGE_BODIES)
    if settings.trusted_proxies:
        app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=trusted_networks(settings))
    return app
