"""One command's view of the world."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.commands.caller import Caller
from bot.service.errors import RefusedError
from bot.service.resources import Resources, day_of
from bot.service.solver_pool import SolverPool
from bot.views.reply import Reply
from bot.views.words import DEFAULT_LANGUAGE, Words, language_for, words_for
from data.database import Database
from data.errors import UnreadableSaveError
from data.players import Preferences
from data.records import Save, Status
from freecell.variants import FREECELL, AutoPlay, Variant
from render import THEMES, Labels, Look


def words_of(caller: Caller, preferences: Preferences) -> Words:
    chosen = language_for(preferences.language)
    followed = caller.locale or preferences.seen_language or caller.local_locale
    return words_for(chosen or language_for(followed) or DEFAULT_LANGUAGE, preferences.text)


def is_secret(save: Save, now: float) -> bool:
    """Whether the game belongs to a daily or a race that is still open."""
    day = save.origin.day
    return save.race_running or (day is not None and day >= day_of(now))


@dataclass(slots=True)
class Turn:
    resources: Resources
    caller: Caller
    preferences: Preferences
    current: Save | UnreadableSaveError | None
    # Call once nothing more will be written, so that slow work does not hold up the next move.
    release: Callable[[], None]

    @property
    def database(self) -> Database:
        return self.resources.database

    @property
    def solver_pool(self) -> SolverPool:
        return self.resources.solver_pool

    @property
    def now(self) -> float:
        return self.resources.clock()

    @property
    def today(self) -> str:
        return day_of(self.now)

    @property
    def words(self) -> Words:
        return words_of(self.caller, self.preferences)

    @property
    def look(self) -> Look:
        chosen = self.preferences
        theme = chosen.theme if chosen.theme in THEMES else Look().theme
        return Look(theme, chosen.colours == "four", chosen.contrast)

    @property
    def labels(self) -> Labels:
        return Labels(self.words("picture.home"), self.words("picture.next"))

    @property
    def save(self) -> Save | None:
        return self.current if isinstance(self.current, Save) else None

    @property
    def variant(self) -> Variant:
        """The game that is meant when a command names none."""
        return self.save.variant if self.save else FREECELL

    def game(self) -> Save:
        if isinstance(self.current, UnreadableSaveError):
            raise self.current
        if self.current is None:
            raise RefusedError("no_game")
        return self.current

    def game_in_play(self) -> Save:
        save = self.game()
        if save.status is not Status.PLAYING:
            raise RefusedError(f"game_{save.status}")
        return save

    def server(self) -> int:
        if self.caller.server is None:
            raise RefusedError("servers_only")
        return self.caller.server

    def autoplay_for(self, variant: Variant) -> AutoPlay:
        return AutoPlay(self.preferences.autoplay.get(variant.key, variant.default_autoplay))

    def is_secret(self, save: Save) -> bool:
        return is_secret(save, self.now)

    def charge(self, cost: int = 1) -> None:
        """Spend some of the player's allowance of costly commands."""
        if not self.caller.in_terminal:
            self.resources.costly.spend(self.caller.id, cost)

    def note(self, key: str, /, **facts: object) -> Reply:
        return Reply(self.words(key, **facts), self.words)
