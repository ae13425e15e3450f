"""Help and rules. The topics come from the declarations, the settings and the catalogues."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache

from bot.catalogues import DEFAULT_LANGUAGE, catalogue, fold, phrases, spellings
from bot.commands.arguments import GAME, Option, Word, games_by_spelling
from bot.commands.declaration import AnyCommand, Section, command, commands
from bot.commands.request import Request
from bot.service.coach.tutorial import COURSES
from bot.service.session import Audience
from bot.settings import SETTINGS
from bot.views.coach.rules import rules_text
from bot.views.reply import Button, Choice, Control, Reply, Select, Style, Tap
from bot.views.words import Words
from freecell.variants import FREECELL, VARIANTS, Variant

_MOST_ALIASES = 8
_MOST_CHOICES = 25
_LABEL_LENGTH = 100


class Subject(Enum):
    # One of help's own pages.
    PAGE = auto()
    COMMAND = auto()
    TERM = auto()
    SETTING = auto()
    GAME = auto()


@dataclass(frozen=True, slots=True)
class Topic:
    subject: Subject
    name: str
    # Whether it was asked for by a word that is also ordinary talk.
    talk: bool = False


START, MOVES, MORE, TERMS = (
    Topic(Subject.PAGE, name) for name in ("start", "moves", "more", "terms")
)
_PAGES = {START: "help", MOVES: "help moves", MORE: "help more"}


def typed_commands() -> list[AnyCommand]:
    return [each for each in commands().values() if each.signature.section]


def terms() -> list[str]:
    """The names of `term.NAME` in the catalogues. A command's page holds the term of its name."""
    keys = (key.partition(".") for key in catalogue(DEFAULT_LANGUAGE))
    return [name for table, _, name in keys if table == "term"]


def _first_words() -> set[str]:
    return {each.name.split()[0] for each in typed_commands()}


@cache
def topics() -> dict[str, Topic]:
    """By folded spelling. Where two share one, the later wins, so names come last."""
    found: dict[str, Topic] = {}
    declared = [(each, Topic(Subject.COMMAND, each.name)) for each in typed_commands()]
    for each, topic in declared:
        found |= dict.fromkeys(phrases(f"talk.{each.key}"), replace(topic, talk=True))
    for each, topic in declared:
        found |= dict.fromkeys(phrases(f"alias.{each.key}"), topic)
    for name in SETTINGS:
        named = (*spellings(name), *phrases(f"setting.{name}"))
        found |= dict.fromkeys(named, Topic(Subject.SETTING, name))
    found |= {word: Topic(Subject.GAME, game.key) for word, game in games_by_spelling().items()}
    named_topics = [
        *(Topic(Subject.TERM, name) for name in terms()),
        *(Topic(Subject.COMMAND, name) for name in _first_words()),
        *(topic for _, topic in declared),
        *(MOVES, MORE, TERMS),
    ]
    for topic in named_topics:
        found |= dict.fromkeys(phrases(f"spelling.term_{topic.name}"), topic)
    found |= {fold(topic.name): topic for topic in named_topics}
    found |= dict.fromkeys(phrases("spelling.term_start"), START)
    return found | dict.fromkeys(phrases("spelling.a_plea"), replace(START, talk=True))


def page_of(words: Words, topic: Topic) -> str:
    name = topic.name
    match topic.subject:
        case Subject.COMMAND:
            return _command_page(words, name)
        case Subject.TERM:
            return words(f"term.{name}")
        case Subject.GAME:
            return rules_text(words, VARIANTS[name])
        case Subject.SETTING:
            setting = SETTINGS[name]
            return words(
                "help.setting",
                name=words(f"setting.{name}"),
                purpose=words(f"option.{setting.option or name}"),
                commands=[f"`settings {name} {word}`" for word in setting.values],
            )
    return _lists(words, topic) if topic in {MORE, TERMS} else words(f"help.{name}")


def _command_page(words: Words, name: str) -> str:
    key = name.replace(" ", "_")
    lines = [f"**`{name}`**: {words(f'command.{key}')}."]
    lines += [words(each) for each in (f"about.{key}", f"term.{key}") if each in words]
    lines += [
        f"• `{each.name}`: {words(f'command.{each.key}')}"
        for each in typed_commands()
        if each.name.startswith(f"{name} ")
    ]
    if f"usage.{key}" in words:
        lines.append(words("help.usage", usage=words(f"usage.{key}")))
    if f"alias.{key}" in words and (aliases := words(f"alias.{key}")):
        others = [f"`{alias.strip()}`" for alias in aliases.split(",")[:_MOST_ALIASES]]
        lines.append(words("help.aliases", aliases=others))
    return "\n".join(lines)


def _lists(words: Words, topic: Topic) -> str:
    if topic == TERMS:
        names = {"terms": terms(), "settings": SETTINGS, "games": VARIANTS}
        quoted = {key: [f"`{name}`" for name in listed] for key, listed in names.items()}
        return words("help.terms", **quoted)
    lines = [words("help.more")]
    for section in Section:
        listed = (each.name for each in typed_commands() if each.signature.section is section)
        firsts = [f"`{name}`" for name in dict.fromkeys(name.split()[0] for name in listed)]
        lines.append(f"**{words(f'section.{section}')}:** {words.show(firsts)}")
    return "\n".join([*lines, words("help.games", games=[f"`{key}`" for key in VARIANTS])])


async def suggest_topics(request: Request, typed: str) -> list[tuple[str, str]]:
    """Spellings that are the text, then begin with it, then hold it; names before aliases."""
    start = fold(typed).strip()
    spelt = [(word, topic) for word, topic in topics().items() if start in word]
    spelt.sort(
        key=lambda pair: (pair[0] != start, not pair[0].startswith(start), pair[0] != pair[1].name)
    )
    first = [] if start else [MOVES, MORE, TERMS, *_terms()]
    found = dict.fromkeys([*first, *(topic for _, topic in spelt if not topic.talk)])
    found.pop(START, None)
    return [(_label(request.words, topic), topic.name) for topic in found][:_MOST_CHOICES]


def _terms() -> list[Topic]:
    return [topics()[name] for name in terms()]


def _label(words: Words, topic: Topic) -> str:
    return f"{topic.name} · {_summary(words, topic)}"[:_LABEL_LENGTH]


def _summary(words: Words, topic: Topic) -> str:
    """The page's first line, without markdown or the name of its command."""
    first = page_of(words, topic).partition("\n")[0]
    return first.replace("*", "").replace("`", "").removeprefix(f"{topic.name}: ")


_TOPIC: Word[Topic] = Word(
    lambda text: topics().get(text),
    START,
    Option("topic", suggest=suggest_topics),
    lambda: [word for word, topic in topics().items() if not topic.talk],
)


@command("help", Section.LEARN, Audience.ASKER).taking(_TOPIC)
async def show_help(request: Request, topic: Topic) -> Reply:
    words, caller = request.words, request.caller
    reply = Reply(page_of(words, topic), words)
    if caller.server and not caller.bot_reads_chat and topic.subject is Subject.PAGE:
        reply.text += f"\n{words('help.no_chat')}"
    if (contact := request.player.resources.contact) and topic.subject is Subject.PAGE:
        reply.text += f"\n{words('help.contact', contact=contact)}"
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
        for name in terms()[:_MOST_CHOICES]
    ]
    menu: list[Control] = [Select(words("help.what_is"), Tap("", edits=True), explained)]
    reply.buttons = [starts, pages, menu]
    return reply


@show_help.meant_when
async def _help_is_meant(request: Request, topic: Topic) -> bool | None:
    """As in "help me"."""
    return False if topic.talk else None


@command("rules", Section.LEARN, Audience.ASKER, at_table=True).taking(GAME)
async def rules(request: Request, game: Variant | None) -> Reply:
    words, game = request.words, game or request.player.rules
    reply = Reply(rules_text(words, game), words)
    reply.buttons = [[_tutorial_button(words, game.key)]]
    return reply


def _tutorial_button(words: Words, game: str) -> Button:
    return Button(words("button.tutorial"), Tap(f"tutorial {game}"), Style.PRIMARY)
