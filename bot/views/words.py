"""Putting the catalogues' messages and their facts into words."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property
from string import Formatter

from babel import Locale

from bot.catalogues import DEFAULT_LANGUAGE, catalogue, language_for
from bot.service.errors import ChannelId, Name
from freecell.cards import DECK, SUIT_SYMBOLS, Card, Wanted, rank_label
from freecell.moves import Area, Place
from freecell.variants import VARIANTS, Variant

_ECHO_LENGTH = 40
_NAME_LENGTH = 32
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Discord makes a link of `discord.gg/x` even with no scheme before it.
_LINK = re.compile(r"(?<=:)(?=//)|(?<=\.)(?=\w+/)")
_MARKDOWN = re.compile(r"[\\*_~`|>#\[\]<-]")


@dataclass(frozen=True, slots=True)
class Echo:
    """A player's own input, to be quoted back as code."""

    text: str

    def __str__(self) -> str:
        shown = _one_line(self.text.replace("`", "'")) or " "
        if len(shown) > _ECHO_LENGTH:
            shown = shown[:_ECHO_LENGTH] + "…"
        return f"`{shown}`"


def escape(name: str) -> str:
    """A name as plain text: no markdown, mention or link."""
    return _LINK.sub("\u200b", _MARKDOWN.sub(r"\\\g<0>", isolated(name)))


def isolated(name: str) -> str:
    """On one line. A right-to-left name is fenced in, or the figures after it would swap sides."""
    shown = _one_line(name)
    right_to_left = any(unicodedata.bidirectional(char) in {"R", "AL", "AN"} for char in shown)
    return f"\u2068{shown}\u2069" if right_to_left else shown


def _one_line(text: str) -> str:
    text = _DIRECTION_CONTROLS.sub("", text)
    kept = (" " if unicodedata.category(char) in {"Cc", "Cs"} else char for char in text)
    return " ".join("".join(kept).split()).replace("@", "@\u200b")


class Words:
    """Call with a key and facts. In a message, `{n:card}` counts a unit and `{x!c}` capitalises.

    `spoken` spells cards out, since screen readers call ♥ a "black heart".
    """

    def __init__(self, language: str, spoken: bool) -> None:
        self.language = language
        self.spoken = spoken
        self._messages = catalogue(DEFAULT_LANGUAGE) | catalogue(language)
        self._parsed = {key: list(Formatter().parse(text)) for key, text in self._messages.items()}
        self._plural_form = Locale.parse(language, sep="-").plural_form

    def __call__(self, key: str, /, **facts: object) -> str:
        if not facts:
            return self._messages[key]
        pieces = []
        for literal, name, unit, conversion in self._parsed[key]:
            pieces.append(literal)
            if name:
                text = self.count(unit, facts[name]) if unit else self.show(facts[name])
                pieces.append(text[:1].upper() + text[1:] if conversion else text)
        return "".join(pieces)

    def __contains__(self, key: str) -> bool:
        return key in self._messages

    def count(self, unit: str, number: object) -> str:
        assert isinstance(number, int)
        key = f"unit.{unit}.{self._plural_form(number)}"
        return self(key if key in self else f"unit.{unit}.other", n=number)

    def show(self, fact: object) -> str:
        match fact:
            case str() | int():
                return str(fact)
            case Card():
                return self.card_names[fact] if self.spoken else fact.label
            case Wanted():
                return self._wanted(fact)
            case Place(area=Area.FOUNDATION):
                return self("place.home")
            case Place(area=area, slot=slot):
                return self(f"place.{area.name.lower()}", n=slot + 1)
            case Variant():
                fewer = fact.cells != VARIANTS[fact.key].cells
                return f"{fact.name} ({self.count('cell', fact.cells)})" if fewer else fact.name
            case ChannelId():
                return f"<#{fact.id}>"
            case Name(text=text):
                return escape(text[:_NAME_LENGTH]) if text else self("word.someone")
            case tuple([Wanted(), *_]):
                return f" {self('word.or')} ".join(map(self.show, fact))
            case tuple() | list():
                return ", ".join(map(self.show, fact))
        return str(fact)

    @cached_property
    def card_names(self) -> dict[Card, str]:
        return {card: self._named(card.rank, card.suit.name) for card in DECK}

    @cached_property
    def short_card_names(self) -> dict[Card, str]:
        """For alt text, which has 1024 characters for the whole board."""
        return {
            card: f"{rank_label(card.rank)} {self(f'suit.{card.suit.name.lower()}')}"
            for card in DECK
        }

    def _named(self, rank: int, suit: str) -> str:
        return self("card.named", rank=self._rank(rank), suit=self(f"suit.{suit.lower()}"))

    def _rank(self, rank: int) -> str:
        key = f"rank.{rank_label(rank)}"
        return self(key) if key in self else str(rank)

    def _wanted(self, wanted: Wanted) -> str:
        if wanted.suit is None:
            colour = "red" if wanted.red else "black"
            special = f"card.{colour}_{rank_label(wanted.rank)}"
            return self(special if special in self else f"card.{colour}", rank=wanted.rank)
        if self.spoken:
            return self._named(wanted.rank, wanted.suit.name)
        return rank_label(wanted.rank) + SUIT_SYMBOLS[wanted.suit]


_words = cache(Words)


def words_for(language: str = DEFAULT_LANGUAGE, spoken: bool = False) -> Words:
    return _words(language_for(language) or DEFAULT_LANGUAGE, spoken)


def duration(seconds: float) -> str:
    minutes, second = divmod(max(round(seconds), 0), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def relative_time(seconds: float) -> str:
    """Discord shows it as "in 2 days" or "an hour ago", in the reader's language."""
    return f"<t:{int(seconds)}:R>"
