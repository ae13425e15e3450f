"""A position in, a picture out.

What `__all__` lists is public. The other names here are internal: they serve the bot, and may
change in any release.
"""

from render.board import draw_board
from render.comparison import Panel as Panel
from render.comparison import draw_comparison as draw_comparison
from render.look import THEMES as THEMES
from render.look import Look
from render.replay import draw_replay as draw_replay
from render.share import draw_share as draw_share
from render.stats import StatsRow as StatsRow
from render.stats import draw_stats as draw_stats
from render.text import can_draw as can_draw
from render.words import Badge as Badge
from render.words import Labels as Labels
from render.words import Tone as Tone

__all__ = ["Look", "draw_board"]
