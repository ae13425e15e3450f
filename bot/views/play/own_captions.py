"""What is said of a player's own game: how it stands or ended, and what was special about it."""

from collections.abc import Sequence

from bot.service.boards.actions import Phase
from bot.service.boards.endings import Ending
from bot.service.boards.own import OwnFacts
from bot.service.contests.challenges import VisibleChallenge
from bot.service.contests.events import OwnPart
from bot.service.contests.races import closing_time
from bot.service.daily.dailies import DailyResult, DailyRivals
from bot.service.errors import Name
from bot.service.play.sharing import Shared
from bot.service.progress.news import News
from bot.service.visibility import OWN, VisibleGame
from bot.views import descriptions
from bot.views.contests import challenges, events, races
from bot.views.daily import dailies
from bot.views.play.captions import Captions
from bot.views.words import Words, relative_time
from data.races import Race, RaceStage
from data.records import Status
from freecell.solver import Verdict
from freecell.solver.difficulty import Level, Rating
from freecell.variants import MOST_CELLS, Variant
from render import Badge, Highlight, HighlightKind, Tone

_TONES = {Verdict.WINNABLE: Tone.GOOD, Verdict.LOST: Tone.BAD, Verdict.UNKNOWN: Tone.NEUTRAL}


class OwnCaptions(Captions[OwnFacts]):
    """For every kind of own game that has no captions of its own."""

    kind = OWN

    def title(self) -> str:
        return descriptions.title(self.words, self.facts.game.origin)

    def in_chat(self, said: Sequence[str]) -> list[str]:
        return [*said, self.advice(), *self.win_lines(), *self.standing()]

    def at_table(self) -> list[str]:
        """The page has buttons for what chat advises to a player who is stuck."""
        advice = self.advice() if self.cards.phase is Phase.RESIGNED else ""
        # It lays the first line's figures out by itself, unless the moves were limited anyway.
        won = self.win_lines()
        return [advice, *(won if self.cards.limit else won[1:]), *self.standing()]

    def introduction(self) -> str:
        if isinstance(part := self.facts.ending.contest, OwnPart) and self.facts.game.open:
            return events.introduction(self.words, part.event, self.facts.game.origin.stage or 1)
        racing = isinstance(self.facts.ending.contest, Race) and self.facts.game.open
        return self.words("table.race_go") if racing else ""

    def badge(self) -> Badge | None:
        cards, words = self.cards, self.words
        if cards.phase is Phase.RESIGNED:
            return Badge(words("picture.resigned"), Tone.NEUTRAL)
        if cards.phase is Phase.STUCK and not cards.out_of_moves:
            return Badge(words("picture.stuck"), Tone.BAD)
        verdict = cards.verdict
        return Badge(words(f"picture.{verdict}"), _TONES[verdict]) if verdict else None

    def banner(self) -> list[str]:
        words, game = self.words, self.facts.game
        if game.status is not Status.WON:
            return []
        score = descriptions.against_par(words, game.moves, game.par)
        help_used = words("win.help", hints=game.hints, undos=game.undos)
        return [words("picture.solved"), score, help_used]

    def highlights(self) -> list[Highlight]:
        won = self.cards.position.won
        return highlights(self.words, self.facts.game, self.facts.ending) if won else []

    def advice(self) -> str:
        """For a game that is resigned or stuck. It names only what can be done."""
        game, allowed = self.facts.game, self.view.allowed
        if self.cards.phase is Phase.RESIGNED:
            if self.facts.is_contest and not game.open:
                return self.words("board.resigned_for_good")
            if all(offer.name != "review" for offer in self.view.actions):
                return self.words("board.resigned_racing")
            return self.words("board.resigned" if game.moves else "board.resigned_at_deal")
        if self.cards.phase is not Phase.STUCK:
            return ""
        if not game.moves:
            return self.words("board.stuck_at_deal")
        return self.words("board.stuck" if "rescue" in allowed else "board.stuck_no_rescue")

    def win_lines(self) -> list[str]:
        words, game, contest = self.words, self.facts.game, self.facts.ending.contest
        if game.status is not Status.WON:
            return []
        _, score, help_used = self.banner()
        key = "win.solved" if isinstance(contest, Race | VisibleChallenge) else "win.won"
        said = [words(key, title=self.title(), score=score, help=help_used)]
        # A race says why in its own words.
        unexplained = game.helped and not game.hints and not isinstance(contest, Race)
        return [*said, words("win.helped") if unexplained else ""]

    def standing(self) -> list[str]:
        words, game, ending, said = self.words, self.facts.game, self.facts.ending, []
        first = game.result if self.facts.is_contest else None
        now = game.moves, game.seconds, game.status
        if first and (first.moves, first.seconds, Status.WON) != now:
            said.append(words("win.first_counts", moves=first.moves))
        if ending.bests.server:
            said.append(words("win.server_best", moves=ending.bests.server))
        elif ending.bests.own:
            said.append(words("win.own_best", moves=ending.bests.own))
        said.append(news_line(words, ending.news))
        match ending.contest:
            case Race() as race:
                said += races.under_board(words, race, game.owner, playing=game.playing)
                if self.viewer.caller.at_table and game.playing and race.stage is RaceStage.RUNNING:
                    # The page draws the rivals, and is redrawn too often to need every limit.
                    ends = words("table.race_ends", closing=relative_time(closing_time(race)))
                    said = [f"{races.winner_line(words, race)} {ends}".strip()]
            case VisibleChallenge() as challenge:
                said += challenges.under_board(words, challenge, game.owner, playing=game.playing)
            case OwnPart() as part:
                said += events.under_board(words, part, game)
            case DailyResult() as daily:
                said += dailies.result_lines(words, game.variant, daily)
            case DailyRivals() as rivals:
                said.append(dailies.under_board(words, game, rivals))
        if ending.rematch_from is not None:
            said.append(words("challenge.rematch_wanted", name=Name(ending.rematch_from)))
        if ending.kept_streak:
            said.append(words("daily.streak_kept"))
        if ending.rating:
            said.append(_difficulty(words, game.variant, ending.rating))
        if ending.stakes_streak:
            said.append(words("game.streak_in_contest"))
        way_back = any(way.name == "return" and not way.minor for way in self.view.next_steps)
        if (
            way_back
            and self.facts.game_waiting
            and not (game.playing or self.viewer.caller.at_table)
        ):
            waiting = descriptions.title(words, self.facts.game_waiting.origin)
            said.append(words("game.waiting", title=waiting))
        return said


def news_line(words: Words, news: News) -> str:
    """All that a win changed, on one line."""
    said, names = [], [words(f"badge.{each.key}") for each in news.badges]
    if len(names) == 1:
        said.append(words("news.badge", name=names[0], task=words(f"task.{news.badges[0].key}")))
    elif names:
        said.append(words("news.badges", names=names))
    if news.shortest_ever or news.fastest_ever:
        said.append(words("news.shortest" if news.shortest_ever else "news.fastest"))
    if news.skill:
        key = "news.first_skill" if news.skill_before is None else "news.skill_up"
        said.append(words(key, skill=news.skill, rise=news.skill - (news.skill_before or 0)))
    return " · ".join(said)


def _difficulty(words: Words, variant: Variant, rating: Rating) -> str:
    if rating.fewest_cells is None:
        return words("level.lost") if rating.proved else ""
    # A deal that is easy with four cells is not so with one.
    applies = rating.level and variant.cells == MOST_CELLS
    level = words(f"level.was_{rating.level}") if applies else ""
    if variant.deals_to_cells:
        return level
    key = "level.needs" if rating.proved and rating.fewest_cells else "level.won_with"
    return f"{level} {words(key, cells=rating.fewest_cells)}".strip()


def highlights(words: Words, game: VisibleGame | Shared, ending: Ending) -> list[Highlight]:
    """For the picture of a won game, the rarest first."""
    found = []
    match ending.contest:
        case Race() as race if (racer := race.racer(game.owner)) and racer.place:
            key = "highlight.race_won" if racer.place == 1 else "highlight.race"
            found.append(Highlight(HighlightKind.RACE, words(key, n=racer.place), racer.place))
        case VisibleChallenge() as challenge if challenge.winner == game.owner:
            found.append(Highlight(HighlightKind.CHALLENGE, words("highlight.challenge")))
        case DailyResult() as daily:
            found += dailies.highlights(words, daily)
    if ending.bests.server:
        found.append(Highlight(HighlightKind.SERVER_BEST, words("highlight.server_best")))
    elif ending.bests.own:
        found.append(Highlight(HighlightKind.BEST, words("highlight.own_best")))
    if game.par is not None and game.moves < game.par:
        gap = game.par - game.moves
        found.append(Highlight(HighlightKind.UNDER_PAR, words("highlight.under_par", gap=gap)))
    if ending.rating and ending.rating.level is Level.HARD:
        found.append(Highlight(HighlightKind.HARD_DEAL, words("highlight.hard")))
    if game.helped:
        # Only the first four are drawn.
        found[3:] = [Highlight(HighlightKind.HELPED, words("highlight.helped"))]
    return found
