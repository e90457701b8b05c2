"""What the site offers. It is asked once, when the site is built."""

from typing import Any

from elements_game.bots import BOT_NAMES
from elements_game.rules.view import HIGHEST_TARGET
from elements_game.study.desk import Routes
from elements_game.table.limits import MOST_SUMMARIES, NAME_LENGTH

routes = Routes()


@routes.get("/api/server")
async def describe_server() -> dict[str, Any]:
    """Of a server's facts, those that mean something without one."""
    from importlib.metadata import version

    return {
        "version": version("elements-game"),
        "bots": BOT_NAMES,
        "loopback_only": False,
        "lan_url": None,
        "public_url": None,
        "limits": {
            "name_length": NAME_LENGTH,
            "highest_target": HIGHEST_TARGET,
            "summaries": MOST_SUMMARIES,
        },
    }
