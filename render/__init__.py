"""A position in, a picture out.

What `__all__` lists is public. The other names here are internal: they serve the bot, and may
change in any release.

All pictures share one numbering of colours, so every look uses the same cached sprites and differs
only in its palette. Two colours that meet along a curve need a palette entry to get a smooth edge.

A board is those sprites copied into PNG's row layout and compressed once by ISA-L, with no row
filter, which would save almost nothing. A replay stores only the pixels that change. Drawing runs
in a child process because a thread cannot be killed if it hangs.
"""

from render.parts.captions import Badge, Highlight, HighlightKind, Labels, Tone
from render.parts.lettering import can_draw as can_draw
from render.parts.lettering import drawable_name as drawable_name
from render.parts.look import THEMES as THEMES
from render.parts.look import Look
from render.pictures.badges import Tile as Tile
from render.pictures.badges import draw_badges as draw_badges
from render.pictures.board import draw_board
from render.pictures.journey import Chapter as Chapter
from render.pictures.journey import Stop as Stop
from render.pictures.journey import draw_journey as draw_journey
from render.pictures.podium import Champion as Champion
from render.pictures.podium import Winner as Winner
from render.pictures.podium import draw_podium as draw_podium
from render.pictures.replay import draw_replay as draw_replay
from render.pictures.review import Moment as Moment
from render.pictures.review import Track as Track
from render.pictures.review import draw_review as draw_review
from render.pictures.share import draw_progress as draw_progress
from render.pictures.share import draw_share as draw_share
from render.pictures.stats import Calendar as Calendar
from render.pictures.stats import DayResult as DayResult
from render.pictures.stats import StatsRow as StatsRow
from render.pictures.stats import Trend as Trend
from render.pictures.stats import draw_stats as draw_stats

__all__ = ["Badge", "Highlight", "HighlightKind", "Labels", "Look", "Tone", "draw_board"]
