"""Help and rules."""

from bot.catalogues import fold
from bot.commands import topics
from bot.commands.arguments import GAME, Option, Word
from bot.commands.declaration import Audience, Section, command
from bot.commands.request import Request
from bot.commands.topics import MORE, MOVES, START, TERMS, Subject, Topic
from bot.service.lessons import COURSES
from bot.views.reply import Button, Choice, Control, Reply, Select, Style
from bot.views.rules import rules_text
from bot.views.taps import Tap
from bot.views.words import Words
from freecell.variants import FREECELL, Variant

_MOST_CHOICES = 25
_LABEL_LENGTH = 100
_PAGES = {START: "help", MOVES: "help moves", MORE: "help more"}


async def suggest_topics(request: Request, typed: str) -> list[tuple[str, str]]:
    """Spellings that are the text, then begin with it, then hold it; names before aliases."""
    start = fold(typed).strip()
    spelt = [(word, topic) for word, topic in topics.topics().items() if start in word]
    spelt.sort(
        key=lambda pair: (pair[0] != start, not pair[0].startswith(start), pair[0] != pair[1].name)
    )
    first = [] if start else [MOVES, MORE, TERMS, *_terms()]
    found = dict.fromkeys([*first, *(topic for _, topic in spelt if not topic.talk)])
    found.pop(START, None)
    return [(_label(request.words, topic), topic.name) for topic in found][:_MOST_CHOICES]


def _terms() -> list[Topic]:
    return [topics.topics()[name] for name in topics.terms()]


def _label(words: Words, topic: Topic) -> str:
    return f"{topic.name} · {_summary(words, topic)}"[:_LABEL_LENGTH]


def _summary(words: Words, topic: Topic) -> str:
    """The page's first line, without markdown or the name of its command."""
    first = topics.page_of(words, topic).partition("\n")[0]
    return first.replace("*", "").replace("`", "").removeprefix(f"{topic.name}: ")


_TOPIC: Word[Topic] = Word(
    lambda text: topics.topics().get(text),
    START,
    Option("topic", suggest=suggest_topics),
    lambda: [word for word, topic in topics.topics().items() if not topic.talk],
)


@command("help", Section.LEARN, Audience.ASKER).taking(_TOPIC)
async def show_help(request: Request, topic: Topic) -> Reply:
    words, caller = request.words, request.caller
    reply = Reply(topics.page_of(words, topic), words)
    if caller.server and not caller.bot_reads_chat and topic.subject is Subject.PAGE:
        reply.text += f"\n{words('help.no_chat')}"
    course = topic.name if topic.name in COURSES else FREECELL.key
    starts = [_tutorial_button(words, course)]
    if request.player.current_game is None:
        starts.append(Button(words("button.new"), Tap("new"), Style.GOOD))
    pages = [
        Button(words(f"button.help_{page.name}"), Tap(typed, edits=True))
        for page, typed in _PAGES.items()
        if page.name != topic.name
    ]
    explained = [
        Choice(words(f"term.{name}").partition(":")[0].strip("*"), f"help {name}")
        for name in topics.terms()[:_MOST_CHOICES]
    ]
    menu: list[Control] = [Select(words("help.what_is"), Tap("", edits=True), explained)]
    reply.buttons = [starts, pages, menu]
    return reply


@show_help.meant_when
async def _help_is_meant(request: Request, topic: Topic) -> bool | None:
    """As in "help me"."""
    return False if topic.talk else None


@command("rules", Section.LEARN, Audience.ASKER).taking(GAME)
async def rules(request: Request, game: Variant | None) -> Reply:
    words, game = request.words, game or request.player.rules
    reply = Reply(rules_text(words, game), words)
    reply.buttons = [[_tutorial_button(words, game.key)]]
    return reply


def _tutorial_button(words: Words, game: str) -> Button:
    return Button(words("button.tutorial"), Tap(f"tutorial {game}"), Style.PRIMARY)
