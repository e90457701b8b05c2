"""`elements serve`, and what `elements` alone does."""

import inspect
import os
import re
import sys
import threading
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from elements_game.cli.commands._database import DatabaseOption, database_url
from elements_game.cli.commands._spelling import lan_command
from elements_game.cli.options import LanguageOption, language
from elements_game.locales import translate
from elements_game.rules.errors import ElementsError, excerpt
from elements_game.server.settings import DEFAULT_PORT, NOTICE_BYTES, Limit, Settings, limits

if TYPE_CHECKING:
    from elements_game.server.serve import Server


class LogLevel(StrEnum):
    """How much is logged. `debug` adds a line for each request."""

    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def _option(flag: str, text: str, metavar: str | None = None, **more: Any) -> Any:
    variable = f"ELEMENTS_{flag.upper().replace('-', '_')}"
    return typer.Option(f"--{flag}", metavar=metavar, envvar=variable, help=text, **more)


def _limit(flag: str, limit: Limit) -> Any:
    return _option(flag, limit.help, "N", min=limit.least, max=limit.most)


def _with_limits(function: Callable[..., None]) -> Callable[..., None]:
    """Give the command a flag for each limit that the settings declare."""
    *options, _ = inspect.signature(function).parameters.values()
    for name, (kind, limit) in limits().items():
        annotation = cast(Any, Annotated)[kind, _limit(name.replace("_", "-"), limit)]
        default, keyword = getattr(Settings, name), inspect.Parameter.KEYWORD_ONLY
        options.append(inspect.Parameter(name, keyword, default=default, annotation=annotation))
    function.__dict__["__signature__"] = inspect.Signature(options)
    return function


@_with_limits
def command(
    host: Annotated[str, _option("host", "The address to listen on.", "ADDRESS")] = Settings.host,
    port: Annotated[
        int | None,
        _limit(
            "port", Limit(f"By default {DEFAULT_PORT}, or the next one that is free.", 0, 65_535)
        ),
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
    push_contact: Annotated[
        str | None,
        _option("push-contact", "Offer turn alerts. Push services may write to this.", "EMAIL"),
    ] = None,
    site: Annotated[
        Path | None, _option("site", "Also serve what `site` wrote, for play offline.", "FOLDER")
    ] = None,
    notice: Annotated[
        Path | None, _option("notice", "A text that every page links to: a legal notice.", "FILE")
    ] = None,
    no_lobby: Annotated[bool, _option("no-lobby", "Do not offer Play anyone.")] = False,
    log_level: Annotated[LogLevel, _option("log-level", "How much is logged.")] = LogLevel.INFO,
    lang: LanguageOption = None,
    **chosen_limits: Any,
) -> None:
    """Serve the table. It is open to this computer alone, unless you say otherwise."""
    from elements_game.server.http.addresses import EVERY_ADDRESS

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
        push_contact=push_contact,
        site=Path(os.path.expanduser(site)) if site else None,
        notice=_read_notice(notice) if notice else None,
        lan_command=lan_command(sys.argv[1:]),
        lobby=not no_lobby,
        warm_up=True,
        **chosen_limits,
    )

    from elements_game.machine_code import compiling_aside

    # Before the server's own imports, which keep one core busy.
    with compiling_aside():
        _serve(settings, log_level, qr_code=lan, open_browser=open_browser)


def _serve(settings: Settings, log_level: LogLevel, *, qr_code: bool, open_browser: bool) -> None:
    from elements_game.server.serve import Server, set_up_logging

    set_up_logging(log_level)
    server = Server(settings)
    _announce(server, settings, qr_code=qr_code)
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


def _read_notice(path: Path) -> str:
    with Path(os.path.expanduser(path)).open("rb") as file:
        content = file.read(NOTICE_BYTES + 1)
    if len(content) > NOTICE_BYTES:
        raise ElementsError("host.notice_too_long", path=path, most=NOTICE_BYTES)
    try:
        text = "\n".join(content.decode("utf-8-sig").splitlines()).strip()
    except UnicodeError:
        text = ""
    # A Mac's editor saves rich text unless it is told otherwise.
    if not text or "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise ElementsError("host.notice_not_text", path=path)
    return text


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

    from elements_game.server.db.daily import backups_of
    from elements_game.server.db.database import describe
    from elements_game.server.http.addresses import is_loopback_only, lan_url

    def say(key: str, **params: object) -> None:
        print(translate(language(), key, **params), flush=True)

    database = server.wiring.database
    # Behind a proxy, as in a container, the inner address may be of use to no other device.
    lan = lan_url(settings.host, server.port) if qr_code or not settings.public_url else None
    say("server.serving", url=server.url)
    say("server.stored_in", where=describe(database.url))
    if database.path and settings.backups:
        say("host.backups_in", where=backups_of(database.path))
    if settings.port is None and server.port != DEFAULT_PORT:
        say("server.other_port", port=DEFAULT_PORT)
    if settings.public_url:
        say("server.serving_public", url=settings.public_url)
    if is_loopback_only(settings):
        say("host.how_to_lan", command=settings.lan_command)
    elif lan:
        if qr_code:
            segno.make_qr(lan).terminal(compact=True, border=2)
        say("server.serving_lan", url=lan)
    elif qr_code:
        say("server.no_lan")
