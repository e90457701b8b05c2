"""`elements serve`, and what `elements` alone does."""

import re
import threading
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from elements_game.cli.commands._database import DatabaseOption, database_url
from elements_game.cli.options import LanguageOption, language
from elements_game.locales import translate
from elements_game.rules.errors import ElementsError, excerpt
from elements_game.server.settings import DEFAULT_PORT, Settings

if TYPE_CHECKING:
    from elements_game.server.running import Server

_LARGEST = 10**9


class LogLevel(StrEnum):
    """How much is logged. `debug` adds a line for each request."""

    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def _option(flag: str, text: str, metavar: str | None = None, **more: Any) -> Any:
    variable = f"ELEMENTS_{flag.upper().replace('-', '_')}"
    return typer.Option(f"--{flag}", metavar=metavar, envvar=variable, help=text, **more)


def _limit(flag: str, text: str, least: int = 1, most: int = _LARGEST) -> Any:
    return _option(flag, text, "N", min=least, max=most)


def command(
    host: Annotated[str, _option("host", "The address to listen on.", "ADDRESS")] = Settings.host,
    port: Annotated[
        int | None,
        _limit("port", f"By default {DEFAULT_PORT}, or the next one that is free.", 0, 65_535),
    ] = None,
    database: DatabaseOption = None,
    lan: Annotated[bool, _option("lan", "Open the table to your home network.")] = False,
    open_browser: Annotated[bool, typer.Option("--open", help="Open the browser too.")] = False,
    public_url: Annotated[
        str | None, _option("public-url", "Where players reach it through a proxy.", "URL")
    ] = None,
    allowed_host: Annotated[
        list[str] | None, _option("allowed-host", "Another name that it answers to.", "NAME")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None, _option("trusted-proxy", "Whose X-Forwarded-For counts.", "ADDRESS")
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            "--bot",
            metavar="NAME=SPEC",
            help="Offer a bot of your own, such as mine=file.py:Name. [env var: ELEMENTS_BOTS]",
        ),
    ] = None,
    bots_by_environment: Annotated[str, _option("bots", "", hidden=True)] = "",
    body_bytes: Annotated[
        int, _limit("body-bytes", "The largest request.", 1024)
    ] = Settings.body_bytes,
    matches_per_hour: Annotated[
        int, _limit("matches-per-hour", "New matches for each client.")
    ] = Settings.matches_per_hour,
    lookups_per_minute: Annotated[
        int, _limit("lookups-per-minute", "Lists, QR codes and study requests for each client.")
    ] = Settings.lookups_per_minute,
    streams: Annotated[int, _limit("streams", "Open streams.")] = Settings.streams,
    streams_per_client: Annotated[
        int, _limit("streams-per-client", "Open streams for each client.")
    ] = Settings.streams_per_client,
    workers: Annotated[
        int, _limit("workers", "Processes for engine work.", 2, 256)
    ] = Settings.workers,
    bot_queue: Annotated[
        int, _limit("bot-queue", "Bots' moves that may wait for a worker.")
    ] = Settings.bot_queue,
    study_queue: Annotated[
        int, _limit("study-queue", "Hints and reviews that may wait for a worker.")
    ] = Settings.study_queue,
    bot_seconds: Annotated[
        float, _limit("bot-seconds", "A bot's time for one move.", most=3600)
    ] = Settings.bot_seconds,
    invite_seconds: Annotated[
        float, _limit("invite-seconds", "Until an invitation that nobody took expires.")
    ] = Settings.invite_seconds,
    claim_seconds: Annotated[
        float, _limit("claim-seconds", "Until a match can be claimed from a friend who has gone.")
    ] = Settings.claim_seconds,
    log_level: Annotated[LogLevel, _option("log-level", "How much is logged.")] = LogLevel.INFO,
    lang: LanguageOption = None,
) -> None:
    """Serve the table. It is open to this computer alone, unless you say otherwise."""
    from elements_game.server.network import EVERY_ADDRESS

    if lan and host != Settings.host:
        raise ElementsError("server.lan_and_host")
    settings = Settings(
        host=EVERY_ADDRESS if lan else host.strip("[] "),
        port=port,
        database=database_url(database),
        public_url=public_url,
        allowed_hosts=_items(allowed_host),
        trusted_proxies=_items(trusted_proxy),
        bots=_own_bots(bot or re.split(r"[;\n]", bots_by_environment)),
        warm_up=True,
        body_bytes=body_bytes,
        matches_per_hour=matches_per_hour,
        lookups_per_minute=lookups_per_minute,
        streams=streams,
        streams_per_client=streams_per_client,
        workers=workers,
        bot_queue=bot_queue,
        study_queue=study_queue,
        bot_seconds=bot_seconds,
        invite_seconds=invite_seconds,
        claim_seconds=claim_seconds,
    )

    from elements_game.server.running import Server, set_up_logging

    set_up_logging(log_level)
    server = Server(settings)
    _announce(server, settings, qr_code=lan)
    if open_browser:
        import webbrowser

        # Some browsers keep the caller waiting until they are closed.
        threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
    server.serve_until_stopped()


def open_table() -> None:
    """Serve quietly and open the browser, with the settings that the environment gives."""
    app = typer.Typer(add_completion=False)
    app.command()(command)
    typer.main.get_command(app).main(
        ["--open"], standalone_mode=False, default_map={"log_level": LogLevel.WARNING}
    )


def _items(given: list[str] | None) -> tuple[str, ...]:
    return tuple(" ".join(given or ()).replace(",", " ").split())


def _own_bots(given: list[str]) -> dict[str, str]:
    from elements_game.bots import make_bot

    bots = {}
    for text in filter(str.strip, given):
        name, _, spec = (part.strip() for part in text.partition("="))
        if not spec:
            raise ElementsError("server.bad_bot_option", text=excerpt(text))
        if name.lower() in bots:
            raise ElementsError("server.bad_bot_name", text=excerpt(name))
        # A slip in the spec should show now, and not in somebody's match.
        getattr(make_bot(spec), "close", lambda: None)()
        bots[name.lower()] = spec
    return bots


def _announce(server: "Server", settings: Settings, qr_code: bool) -> None:
    import segno

    from elements_game.server.network import lan_url
    from elements_game.server.store.database import describe

    def say(key: str, **params: object) -> None:
        print(translate(language(), key, **params), flush=True)

    say("server.serving", url=server.url)
    say("server.stored_in", where=describe(server.parts.database.url))
    if settings.port is None and server.port != DEFAULT_PORT:
        say("server.other_port", port=DEFAULT_PORT)
    if settings.public_url:
        say("server.serving_public", url=settings.public_url)
    if url := lan_url(settings.host, server.port):
        if qr_code:
            segno.make_qr(url).terminal(compact=True, border=2)
        say("server.serving_lan", url=url)
    elif qr_code:
        say("server.no_lan")
