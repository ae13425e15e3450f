"""What `help` can explain, found from the declarations, the settings and the catalogues."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache

from bot.catalogues import DEFAULT_LANGUAGE, catalogue, fold, phrases, spellings
from bot.commands.arguments import games_by_spelling
from bot.commands.declaration import AnyCommand, Section, commands
from bot.settings import SETTINGS
from bot.views.rules import rules_text
from bot.views.words import Words
from freecell.variants import VARIANTS

_MOST_ALIASES = 8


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
