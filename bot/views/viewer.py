"""Whom a reply is made for."""

from dataclasses import dataclass

from bot import settings
from bot.catalogues import DEFAULT_LANGUAGE, language_for
from bot.service.caller import Caller
from bot.settings import Preferences
from bot.views.reply import Reply
from bot.views.words import Words, words_for
from render import Labels, Look


@dataclass(frozen=True, slots=True)
class Viewer:
    caller: Caller
    preferences: Preferences

    @property
    def words(self) -> Words:
        return words_of(self.preferences, self.caller.locale, self.caller.local_locale)

    @property
    def look(self) -> Look:
        chosen = self.preferences
        return Look(
            chosen[settings.THEME],
            chosen[settings.COLOURS] == "four",
            chosen[settings.CONTRAST],
            chosen[settings.NEXT],
        )

    @property
    def labels(self) -> Labels:
        return Labels(self.words("picture.home"), self.words("picture.next"))

    def how_to_type(self, move: str, *, hidden: bool = False) -> str:
        """As `/move` where chat goes unread, or where rivals could copy a `hidden` game."""
        in_chat = self.caller.bot_reads_chat and not (hidden and self.caller.in_server)
        return move if in_chat else f"/move {move.removeprefix('m ')}"

    def note(self, key: str, /, **facts: object) -> Reply:
        return Reply(self.words(key, **facts), self.words)


def words_of(preferences: Preferences, locale: str | None = None, local: str = "en") -> Words:
    """In the language that the player chose, or else that of their Discord or of the server."""
    followed = locale or preferences.seen_language or local
    language = language_for(preferences[settings.LANGUAGE]) or language_for(followed)
    return words_for(language or DEFAULT_LANGUAGE, preferences[settings.TEXT])
