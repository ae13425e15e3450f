"""The panel on which a manager plans an event. Each control carries the whole plan."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton

from bot.service.contests.events import MOST_DEALS, Plan
from bot.service.daily.schedule import zone_name
from bot.views.descriptions import terms_in_words
from bot.views.reply import Button, Choice, Control, Reply, Select, Style, Tap
from bot.views.words import Words
from data.records import Terms
from freecell.solver.difficulty import levels_for
from freecell.variants import MOST_CELLS, VARIANTS, Variant

NAME_BOX = "name"
_HOURS = (1, 2, 3, 6, 12, 24, 48, 72, 7 * 24, 14 * 24, 30 * 24)
_DAYS_OFFERED = 21
_USUAL_HOUR = 20


def _length_in_words(words: Words, hours: int) -> str:
    return words.count("hour", hours) if hours % 24 else words.count("day", hours // 24)


def rules_in_words(words: Words, terms: Terms, deals: int, *, by_time: bool) -> str:
    ranking = words("event.by_time" if by_time else "event.by_points")
    return f"{terms_in_words(words, terms)} · {words.count('deal', deals)} · {ranking}"


@dataclass(frozen=True, slots=True)
class Planner:
    words: Words
    plan: Plan
    zone: str
    now: float

    def show(self, *, second_page: bool) -> Reply:
        words, plan = self.words, self.plan
        said = words(
            "event.plan",
            rules=rules_in_words(words, plan.terms, plan.deals, by_time=plan.by_time),
            length=_length_in_words(words, plan.hours),
            start=f"<t:{plan.starts_at:.0f}:F>" if plan.starts_at else words("event.now"),
        )
        if second_page:
            said += f"\n{words('event.zone', zone=zone_name(self.zone))}"
        return Reply(
            said, words, buttons=self._second_page() if second_page else self._first_page()
        )

    def _typed(self, plan: Plan) -> str:
        start = plan.starts_at and f"at {self._local(plan.starts_at):%Y-%m-%d %H:%M}"
        parts = [
            plan.terms.as_typed(),
            f"{plan.deals} deals {plan.hours}h",
            "by time" * plan.by_time,
        ]
        return " ".join(filter(None, [*parts, start or ""]))

    def _local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, ZoneInfo(self.zone))

    def _menu(self, page: str, name: str, plans: dict[str, Plan]) -> list[Control]:
        choices = [
            Choice(label, f"event {page} {self._typed(plan)}", chosen=plan == self.plan)
            for label, plan in plans.items()
        ]
        return [Select(self.words(f"menu.{name}"), Tap(name, edits=True), choices)]

    def _button(self, label: str, command: str, style: Style = Style.PLAIN) -> Button:
        tap = Tap(f"{command} {self._typed(self.plan)}", edits=True)
        return Button(self.words(f"button.{label}"), tap, style)

    def _in(self, variant: Variant, level: str | None) -> Plan:
        """The level is dropped where there are no such deals."""
        mode = variant.default_autoplay
        kept = level if level in levels_for(variant, mode) else None
        return replace(self.plan, terms=Terms(variant, mode, kept))

    def _first_page(self) -> list[list[Control]]:
        words, plan, terms = self.words, self.plan, self.plan.terms
        games = {
            each.name: plan if key == terms.variant.key else self._in(each, terms.level)
            for key, each in VARIANTS.items()
        }
        deals = {words.count("deal", n): replace(plan, deals=n) for n in range(1, MOST_DEALS + 1)}
        lengths = {_length_in_words(words, n): replace(plan, hours=n) for n in _HOURS}
        rankings = {
            words(f"menu.by_{key}"): replace(plan, by_time=key == "time")
            for key in ("points", "time")
        }
        menus = {
            "event_game": games,
            "event_deals": deals,
            "event_length": lengths,
            "event_ranking": rankings,
        }
        create = self._button("event_create", f"{NAME_BOX} {words.language}", Style.GOOD)
        return [
            *(self._menu("plan", name, plans) for name, plans in menus.items()),
            [self._button("event_later", "event when"), create],
        ]

    def _second_page(self) -> list[list[Control]]:
        words, plan, terms = self.words, self.plan, self.plan.terms
        local, locale = self._local(self.now), words.language.replace("-", "_")
        usual = local.replace(hour=_USUAL_HOUR, minute=0, second=0, microsecond=0)
        chosen = self._local(plan.starts_at) if plan.starts_at else usual
        days = {words("event.now").capitalize(): replace(plan, starts_at=None)}
        for day in (local.date() + timedelta(n) for n in range(_DAYS_OFFERED)):
            at = datetime.combine(day, chosen.timetz()).timestamp()
            # Today, the next full hour stands in for one that has passed.
            at = (
                at
                if at > self.now
                else (usual.replace(hour=local.hour) + timedelta(hours=1)).timestamp()
            )
            days[format_skeleton("MMMEd", self._local(at).date(), locale=locale)] = replace(
                plan, starts_at=at
            )
        times = (chosen.replace(hour=hour, minute=0) for hour in range(24))
        starts = (each if each > local else each + timedelta(1) for each in times)
        hours = {f"{each:%H:%M}": replace(plan, starts_at=each.timestamp()) for each in starts}
        fewest = terms.variant.cells if terms.variant.deals_to_cells else 1
        cells = {
            words.count("cell", n): self._in(terms.variant.with_cells(n), terms.level)
            for n in range(MOST_CELLS, fewest - 1, -1)
        }
        levels = {
            words(f"menu.level_{level or 'any'}"): self._in(terms.variant, level)
            for level in (None, *levels_for(terms.variant, terms.variant.default_autoplay))
        }
        menus = {"event_day": days, "hour": hours, "event_cells": cells, "event_level": levels}
        return [
            *(self._menu("when", name, plans) for name, plans in menus.items()),
            [self._button("back", "event plan")],
        ]
