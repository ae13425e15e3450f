"""The words of a shared board and of a watched game, and a shared board's replay."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from bot.service.errors import Name
from bot.service.kinds.shared import SharedBoard, Together
from bot.service.kinds.watched import WatchedBoard, WatchedFacts
from bot.views import descriptions
from bot.views.play.captions import Captions
from bot.views.play.move_buttons import move_label
from bot.views.play.sharing import replay_picture
from bot.views.reply import Button, Reply, Tap
from bot.views.words import isolated
from data.shared_boards import LastEvent, Made, Stage
from freecell.game import Game
from render import Badge, Highlight, HighlightKind, Tone, draw_replay, drawable_name

_MOST_CREDITED = 20
_PICTURED_NAME_LENGTH = 16


class WatchedCaptions(Captions[WatchedFacts]):
    kind = WatchedBoard.kind

    def title(self) -> str:
        game = descriptions.title(self.words, self.facts.game.origin)
        return f"👁 {isolated(self.facts.name)} · {game}"


class SharedCaptions(Captions[Together]):
    kind = SharedBoard.kind

    def title(self) -> str:
        game = self.facts.game
        return f"{self.words.show(game.terms.variant)} #{game.deal} · {self.words('together.name')}"

    def in_chat(self, said: Sequence[str]) -> list[str]:
        """What is `said` is for one player, and this message is everyone's."""
        how = self.words("together.lost" if self.facts.game.lost else "together.how")
        return [f"🤝 **{self.title()}**", *self._news(), how if self.cards.playing else ""]

    def at_table(self) -> list[str]:
        """One line while it is played, since a second would shift the cards."""
        lost = self.facts.game.lost and self.cards.playing
        return [self.words("table.together_lost")] if lost else self._news()

    def badge(self) -> Badge | None:
        return Badge(self.words("picture.lost"), Tone.BAD) if self.facts.game.lost else None

    def banner(self) -> list[str]:
        words, game = self.words, self.facts.game
        if game.stage is not Stage.WON:
            return []
        named = [f"{self._pictured(each)} ({moves})" for each, moves in self._by_moves()]
        rows = [" · ".join(named[first : first + 3]) for first in range(0, min(len(named), 9), 3)]
        score = descriptions.against_par(words, game.moves, game.par)
        return [words("together.solved"), score, *rows]

    def highlights(self) -> list[Highlight]:
        best = self.facts.game.stage is Stage.WON and self.facts.is_servers_best
        label = self.words("highlight.server_best")
        return [Highlight(HighlightKind.SERVER_BEST, label)] if best else []

    def replay_drawing(self, game: Game) -> Callable[[], bytes]:
        """Each move's caption names who made it."""
        movers = [self._pictured(each) for each in self.facts.steps[1:]]
        return partial(
            draw_replay,
            game,
            title=self.title(),
            detail=["", *(f"{number} · {name}" for number, name in enumerate(movers, 1))],
            banner=self.banner(),
            highlights=self.highlights(),
            labels=self.viewer.labels,
        )

    def show_replay(self, animation: bytes) -> Reply:
        words = self.words
        said = words("share.replay", title=self.title(), moves=self.cards.moves)
        buttons = [[Button(words("button.remove"), Tap("remove", self.viewer.caller.id))]]
        picture = replay_picture(words, said, animation)
        return Reply(said, words, picture=picture, buttons=buttons, for_others=True)

    def _news(self) -> list[str]:
        """What was last done, and by whom."""
        game, cards = self.facts.game, self.cards
        if game.stage is Stage.WON:
            return self._credits()
        move = move_label(cards.position, game.hint) if game.hint else ""
        if cards.before and cards.step.move and not game.hint:
            move = move_label(cards.before, cards.step.move)
        checked = game.last_event is LastEvent.HINTED and game.hint is None
        key = "checked" if checked else game.last_event
        return [self.words(f"together.{key}", name=self.facts.actor, move=move)]

    def _credits(self) -> list[str]:
        words, game, players = self.words, self.facts.game, self._by_moves()
        score = descriptions.against_par(words, game.moves, game.par)
        score += f", {words('share.helped')}" if game.helped else ""
        named = [
            f"{words.show(Name(each.name))} ({moves})" for each, moves in players[:_MOST_CREDITED]
        ]
        more = ["…"] if len(players) > _MOST_CREDITED else []
        said = [words("together.won", score=score), words("together.credits", names=named + more)]
        if self.facts.is_servers_best:
            said.append(words("together.new_best"))
        elif (best := self.facts.best_before) is not None:
            said.append(words("together.best", score=descriptions.gap_to_par(words, best)))
        return said

    def _by_moves(self) -> list[tuple[Made, int]]:
        """A move of each player's, with their count, the most first. Those who are gone are one."""
        by_player = {each.name and each.player: each for each in self.facts.steps[1:]}
        counts = Counter(each.name and each.player for each in self.facts.steps[1:])
        return [(by_player[player], moves) for player, moves in counts.most_common()]

    def _pictured(self, made: Made) -> str:
        name = drawable_name(made.name or "", made.username or "")
        return name[:_PICTURED_NAME_LENGTH] or self.words("word.someone")
