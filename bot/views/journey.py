"""The journey's map, and the words of a stage."""

from collections.abc import Sequence
from functools import partial

from bot.service.progress.journey import MOST_STARS, Journey, moves_for_most_stars, stars_for
from bot.views.play.own_captions import OwnCaptions
from bot.views.reply import (
    MOST_CHOICES,
    Button,
    Choice,
    Control,
    Picture,
    Reply,
    Select,
    Style,
    Tap,
)
from bot.views.viewer import Viewer
from bot.views.words import Words
from data.records import Kind
from freecell.stages import JOURNEYS, Stage, stages_of
from freecell.variants import VARIANTS
from render import Chapter, Stop, draw_journey, drawable_name


def _stars(count: int) -> str:
    return "★" * count + "☆" * (MOST_STARS - count)


def _idea(words: Words, chapter: str) -> str:
    return words("journey.chapter", name=words(f"chapter.{chapter}"), idea=words(f"idea.{chapter}"))


class StageCaptions(OwnCaptions):
    kind = Kind.JOURNEY

    @property
    def _stage(self) -> Stage:
        origin = self.facts.game.origin
        return stages_of(origin.variant.key)[(origin.stage or 0) - 1]

    @property
    def _earned(self) -> int:
        return stars_for(self._stage, self.facts.game.moves, helped=self.facts.game.helped)

    @property
    def _aim(self) -> str:
        return self.words("journey.aim", moves=moves_for_most_stars(self._stage))

    def introduction(self) -> str:
        return f"{_idea(self.words, self._stage.chapter)} {self._aim}"

    def win_lines(self) -> list[str]:
        words, stage, ending = self.words, self._stage, self.facts.ending
        if not (lines := super().win_lines()):
            return []
        before = ending.news.stars_before
        said = [words("journey.earned", stars=_stars(self._earned), stage=stage.number)]
        if before > self._earned:
            said.append(words("journey.kept", stars=_stars(before)))
        elif self._earned < MOST_STARS:
            said.append(self._aim)
        journey = ending.journey
        if (
            journey
            and not before
            and all(journey.stars[each.number] for each in journey.chapters[stage.chapter])
        ):
            said.append(words("journey.chapter_done", name=words(f"chapter.{stage.chapter}")))
        return [*lines, " ".join(said)]


def stars_in_words(words: Words, journey: Journey, stages: Sequence[Stage]) -> str:
    stars = sum(journey.stars[each.number] for each in stages)
    return words("journey.stars", stars=stars, all=MOST_STARS * len(stages))


def show_map(viewer: Viewer, journey: Journey) -> Reply:
    words, here = viewer.words, journey.next or journey.stages[-1]
    title, stars = (
        words("journey.title", game=journey.variant),
        stars_in_words(words, journey, journey.stages),
    )
    lines = [
        words("journey.summary", title=title, stars=stars),
        _idea(words, here.chapter),
        words("journey.rule"),
    ]
    if viewer.caller.in_terminal and journey.next:
        lines.append(words("journey.typed", stage=here.number))
    stops = {n: Stop(n, earned, n <= journey.last_open) for n, earned in journey.stars.items()}
    chapters = [
        Chapter(words(f"chapter.{key}"), [stops[each.number] for each in stages])
        for key, stages in journey.chapters.items()
    ]
    in_words = "\n".join(
        words(
            "journey.in_words",
            name=words(f"chapter.{key}"),
            stars=stars_in_words(words, journey, stages),
        )
        for key, stages in journey.chapters.items()
        if stages[0].number <= journey.last_open
    )
    heading = " · ".join(
        filter(None, [title, drawable_name(viewer.caller.name, viewer.caller.username)])
    )
    draw = partial(
        draw_journey,
        title=heading,
        detail=stars,
        chapters=chapters,
        here=here.number,
        look=viewer.look,
    )
    picture = Picture("journey.png", draw, in_words, partial(str, in_words))
    reply = Reply(
        "\n".join(lines), words, picture=picture, buttons=_controls(viewer, journey), screen=journey
    )
    reply.facts["journey"] = [
        {"stage": n, "stars": earned, "open": is_open} for n, earned, is_open in stops.values()
    ]
    return reply


def _controls(viewer: Viewer, journey: Journey) -> list[list[Control]]:
    """The buttons name no owner, so that whoever taps one goes on with their own journey."""
    words, game = viewer.words, journey.variant.key
    buttons: list[Control] = [
        Button(VARIANTS[other].name, Tap(f"journey {other}")) for other in JOURNEYS if other != game
    ]
    if journey.next:
        buttons.insert(
            0, Button(words("button.next_stage"), Tap(f"journey {game} next"), Style.GOOD)
        )
    # Where there are too many, those with stars left to earn are listed.
    listed = sorted(
        range(1, journey.last_open + 1), key=lambda n: (journey.stars[n] == MOST_STARS, -n)
    )
    choices = [
        Choice(
            f"{words('journey.stage', stage=n)} {_stars(journey.stars[n])}", f"journey {game} {n}"
        )
        for n in sorted(listed[:MOST_CHOICES], reverse=True)
    ]
    return [[Select(words("journey.choose"), Tap(""), choices)], buttons]
