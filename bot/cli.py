"""The command line. Each command imports what it needs, so that the others start quickly."""

import asyncio
import io
import sys
import tempfile
from importlib import metadata
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from bot.config import SetupError, load_settings
from data.errors import StoreError, UnavailableError
from freecell.variants import VARIANTS, AutoPlay

# Starting again will not help until the host mends something.
EXIT_SETUP = 2
EXIT_FAILED = 1

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
User = Annotated[str, typer.Option(metavar="ID", help="A Discord id, or any name.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each answer.")]


@app.callback(invoke_without_command=True)
def default(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """FreeCell and HalfCell solitaire inside Discord. With no command, it runs the bot."""
    if version:
        typer.echo(f"freecell-bot {metadata.version('freecell-bot')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        run()


@app.command()
def run() -> None:
    """Connect to Discord with DISCORD_TOKEN."""
    from bot.hosting.setup.asking import has_terminal

    settings, question = load_settings(), "The bot is not set up yet. Set it up now?"
    if not settings.token and has_terminal() and typer.confirm(question, default=True):
        _set_up()
        typer.echo("\nStarting the bot. Leave this window open; Ctrl+C stops it.")
        settings = load_settings()
    token = settings.required_token()
    settings.require_lasting_saves()
    from bot.chat.startup.login import UnreachableError
    from bot.hosting.launch import run_bot
    from bot.hosting.logs import start_logging

    start_logging(settings.log_level, token)
    try:
        run_bot(settings)
    # A database server that is down may be up at the next start, as after a reboot.
    except (UnreachableError, UnavailableError) as error:
        _fail(error, EXIT_FAILED)


@app.command()
def setup() -> None:
    """Ask for what is missing, check it, and write .env."""
    from bot.hosting.setup.asking import program

    _set_up()
    typer.echo(f"\nTo use these settings, start or restart the bot: {program()}")


def _set_up() -> None:
    from bot.chat.startup.login import UnreachableError
    from bot.hosting.setup import asking, steps

    try:
        if not asking.has_terminal():
            raise typer.Exit(0 if steps.name_what_is_missing() else EXIT_SETUP)
        steps.set_up()
    except typer.Abort:
        typer.echo(f"\nWhat was saved stays. To carry on, run: {asking.program()} setup")
        raise
    except UnreachableError as error:
        _fail(error, EXIT_FAILED)


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="A fixed port.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Play the real bot on a Discord-like page on this machine, with no token."""
    from bot.hosting.demo import serve_demo

    # The demo's players are made up, so they stay out of the real saves.
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(serve_demo(Path(folder) / "demo.db", port, open_browser=browser))


@app.command()
def web(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="0 is any free one.")] = None,
    user: User = "local",
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Play at a table in the browser, on this machine and the bot's saves, with no token."""
    from bot.hosting.local_table import serve_local_table
    from bot.service.caller import Caller
    from bot.terminal.play import player_id

    player = Caller(player_id(user), in_terminal=True)
    asyncio.run(serve_local_table(load_settings().db, player, port, open_browser=browser))


@app.command()
def play(
    user: User = "local",
    png: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Rewrite this picture before each answer.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play offline from standard input, on the bot's saves."""
    from bot.terminal import play as terminal

    terminal.play(load_settings().db, user, png, as_json=as_json)


@app.command()
def solve(
    file: Annotated[
        Path | None, typer.Argument(help="A board or a solution, or - for stdin.")
    ] = None,
    deals: Annotated[str | None, typer.Option(help="Deal numbers, such as 1-100,617.")] = None,
    variant: Annotated[str, typer.Option(metavar="GAME", help=", ".join(VARIANTS))] = "freecell",
    autoplay: Annotated[
        AutoPlay | None, typer.Option(case_sensitive=False, help="The game's default if left out.")
    ] = None,
    cells: Annotated[
        int | None, typer.Option(metavar="N", help="0 to 4; the game's or file's own if left out.")
    ] = None,
    short: Annotated[bool, typer.Option("--short", help="Search longer for fewer moves.")] = False,
    deep: Annotated[
        bool, typer.Option("--deep", help="Spend up to a second on the fewest moves.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Solve deals or a board file."""
    from bot.terminal.solve import SolveOptions, solve_deals, solve_file

    game = VARIANTS.get(variant.lower())
    if game is None:
        raise SetupError(f"There is no game {variant!r}. The games are {', '.join(VARIANTS)}.")
    options = SolveOptions(cells, autoplay, short, deep, as_json)
    if deals is not None and file is None:
        solve_deals(deals, game, options)
    elif file is not None and deals is None:
        solve_file(file, game, options)
    else:
        raise SetupError("Give either --deals, such as --deals 1-100,617, or a board file.")


@app.command()
def doctor(
    channel: Annotated[
        int | None,
        typer.Option(metavar="ID", min=1, help="Also post, edit and delete a board there."),
    ] = None,
) -> None:
    """Check the settings, database, solver, table, token and application."""
    from bot.hosting.doctor import examine

    async def report() -> bool:
        failed = False
        async for finding in examine(channel):
            typer.echo(finding)
            failed = failed or finding.state == "FAIL"
        return failed

    if asyncio.run(report()):
        raise typer.Exit(EXIT_FAILED)


@app.command()
def backup(
    file: Annotated[str, typer.Argument(help="Where the copy goes.")],
    force: Annotated[
        bool, typer.Option("--force", help="Replace FILE even if it is not an earlier backup.")
    ] = False,
) -> None:
    """Copy the database to a SQLite file; safe while the bot runs."""
    from bot.hosting.copying import back_up

    back_up(load_settings().db, file, force=force)


@app.command()
def copy(
    source: Annotated[str, typer.Argument(help="A file, or a postgresql:// address.")],
    target: Annotated[str, typer.Argument(help="A new file, or an empty database's address.")],
) -> None:
    """Copy every save to another database. Stop the bot first."""
    from bot.hosting.copying import copy_saves

    copy_saves(source, target)


def _fail(error: Exception, code: int) -> NoReturn:
    typer.echo(str(error), err=True)
    sys.exit(code)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, a pipe or a file would get an encoding that has no suit signs.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app()
    except (SetupError, StoreError) as error:
        _fail(error, EXIT_SETUP)
