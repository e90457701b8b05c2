"""Put the routes, the guard and the parts together."""

import time
from collections.abc import Callable
from random import Random, SystemRandom

from fastapi import FastAPI
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from elements_game.server import pages
from elements_game.server.guard import Guard
from elements_game.server.parts import Parts
from elements_game.server.problems import PROBLEMS, add_handlers
from elements_game.server.routes import events, matches, site
from elements_game.server.settings import Settings
from elements_game.server.study import pages as study_pages
from elements_game.server.study import routes as study


def create_app(
    settings: Settings, *, rng: Random | None = None, clock: Callable[[], float] = time.time
) -> FastAPI:
    """The app, with its database open and migrated. Raises ElementsError if that fails.

    `rng` and `clock` are for tests. No setting reaches them, so served deals always come from
    the system's random source.
    """
    parts = Parts(settings, rng or SystemRandom(), clock)
    app = FastAPI(
        title="Elements",
        version=site.VERSION,
        lifespan=lambda _: parts.running(),
        # FastAPI's two pages for the schema load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        # A redirect would lose a proxy's sub-path.
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.parts = parts
    add_handlers(app)
    for router in (matches.router, events.router, site.router, study.router):
        app.include_router(router, responses=PROBLEMS)
    for router in (study_pages.router, pages.router):
        app.include_router(router, include_in_schema=False)
    app.add_middleware(Guard, settings)
    if settings.trusted_proxies:
        app.add_middleware(ProxyHeadersMiddleware, list(settings.trusted_proxies))
    return app
