"""Help and rules."""

from bot.commands.arguments import GAME, keyword
from bot.commands.declaration import Audience, Section, command, commands
from bot.commands.request import Request
from bot.views.reply import Button, Reply, Style
from bot.views.rules import rules_text
from bot.views.taps import Tap
from bot.views.words import Words
from freecell.variants import VARIANTS, Variant

_TOPIC = keyword("topic", "moves", "more", "all", "commands", offered=("moves", "more"))


@command("help", Section.LEARN, Audience.ASKER).taking(_TOPIC)
async def show_help(request: Request, topic: str | None) -> Reply:
    words, caller = request.words, request.caller
    page = "start" if topic is None else "moves" if topic == "moves" else "more"
    reply = Reply(_command_list(words) if page == "more" else words(f"help.{page}"), words)
    if caller.server and not caller.bot_reads_chat:
        reply.text += f"\n{words('help.no_chat')}"
    pages = {"start": "help", "moves": "help moves", "more": "help more"}
    rows = [
        [
            Button(words(f"button.help_{name}"), Tap(typed, edits=True))
            for name, typed in pages.items()
            if name != page
        ]
    ]
    if request.player.current_game is None:
        rows[0].insert(0, Button(words("button.new"), Tap("new"), Style.GOOD))
    reply.buttons = rows
    return reply


def _command_list(words: Words) -> str:
    lines = [words("help.more")]
    for section in Section:
        names = (name for name, each in commands().items() if each.signature.section is section)
        listed = [f"`{name}`" for name in dict.fromkeys(name.split()[0] for name in names)]
        lines.append(f"**{words(f'section.{section}')}:** {words.show(listed)}")
    return "\n".join([*lines, words("help.games", games=[f"`{key}`" for key in VARIANTS])])


@command("rules", Section.LEARN, Audience.ASKER).taking(GAME)
async def rules(request: Request, game: Variant | None) -> Reply:
    return Reply(rules_text(request.words, game or request.player.rules), request.words)
