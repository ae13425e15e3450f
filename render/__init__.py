"""A position in, a picture out.

What `__all__` lists is public. The other names here are internal: they serve the bot, and may
change in any release.
"""

from render.board_picture import draw_board
from render.captions import Badge, Highlight, HighlightKind, Labels, Tone
from render.lettering import can_draw as can_draw
from render.lettering import drawable_name as drawable_name
from render.look import THEMES as THEMES
from render.look import Look
from render.podium_picture import Champion as Champion
from render.podium_picture import Winner as Winner
from render.podium_picture import draw_podium as draw_podium
from render.replay_picture import draw_replay as draw_replay
from render.review_picture import Moment as Moment
from render.review_picture import draw_review as draw_review
from render.share_picture import draw_progress as draw_progress
from render.share_picture import draw_share as draw_share
from render.stats_panels import Calendar as Calendar
from render.stats_panels import DayResult as DayResult
from render.stats_panels import Trend as Trend
from render.stats_picture import StatsRow as StatsRow
from render.stats_picture import draw_stats as draw_stats

__all__ = ["Badge", "Highlight", "HighlightKind", "Labels", "Look", "Tone", "draw_board"]
