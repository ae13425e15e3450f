"""The page's files, compressed once and held in memory."""

import gzip
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from string import Template

import orjson

from bot.catalogues import DEFAULT_LANGUAGE, catalogue, languages
from bot.web.activity import Activity
from render.parts.for_browsers import svg_symbols
from render.pictures.icon import icon_png

_TYPES = {
    "css": "text/css; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": "application/json",
    "mjs": "text/javascript; charset=utf-8",
    "png": "image/png",
    "svg": "image/svg+xml",
    "woff2": "font/woff2",
}
# Why the page refuses a move by itself, and why a socket is turned away. Any other refusal
# arrives in words. A code's beginning stands for all that share it.
_REFUSED_THERE = """
    nothing_to_ not_on_this_board too_many_moves game_too_long together_wait game_resigned watching
    signed_out link_unknown other_ too_many_tables too_many_messages bad_message message_too_large
    activity_ no_channel_left busy stopping not_saved uncertain unreadable_save broken
"""
# The parts of the catalogues that the page words by itself.
_WORDED_THERE = (
    *("table.", "keys.", "rule.", "button.", "menu.", "section.", "picture.", "move."),
    *("unit.", "card.", "rank.", "suit.", "place.", "text.", "word.", "steps.", "chat.box_"),
    *("figure.", "stats.", "daily.streak", "daily.helped", "games.none", "games.past_end"),
    *("review.working", "game.back", "game.restarted", "game.kept", "activity."),
    *("today.", "choice.", "viewer.", "journey.", "badges.", "event.unnamed"),
    *(f"refusal.{code}" for code in _REFUSED_THERE.split()),
)
WORKER = "worker.js"
INDEX = "index.html"
ACTIVITY_INDEX = "activity/index.html"


@dataclass(frozen=True, slots=True)
class File:
    content_type: str
    plain: bytes
    gzipped: bytes


@dataclass(frozen=True, slots=True)
class Page:
    """`release` is a hash of all the files. It is in their addresses, so caches cannot go stale."""

    release: str
    files: dict[str, File]


def load_page(activity: Activity | None = None) -> Page:
    static = files("bot.web") / "static"
    found = _files_in(static)
    for folder in ("screens", "viewer"):
        found |= _files_in(static / folder, f"{folder}/")
    found |= {f"words/{language}.json": _words(language) for language in languages()}
    found |= {f"icon-{size}.png": icon_png(size) for size in (192, 512)}
    symbols = svg_symbols()
    # The plain table neither loads nor stores these.
    inside_discord = _activity_files(static, activity.sdk) if activity else {}
    contents = (content for _, content in sorted((found | inside_discord).items()))
    everything = b"".join([symbols.encode(), *contents])
    release = hashlib.sha256(everything).hexdigest()[:12]
    addresses = [f"static/{release}/{name}" for name in sorted(found) if name != WORKER]
    index = partial(
        Template(found[INDEX].decode()).substitute,
        release=release,
        languages=" ".join(languages()),
        symbols=symbols,
    )
    preloads = _preloads(release, found)
    found[INDEX] = index(application="", preloads=preloads).encode()
    found["files.json"] = orjson.dumps(addresses)
    if activity:
        preloads += _preloads(release, inside_discord)
        found[ACTIVITY_INDEX] = index(application=activity.application, preloads=preloads).encode()
        found |= inside_discord
    return Page(release, {name: _file(name, content) for name, content in found.items()})


def _preloads(release: str, names: Iterable[str]) -> str:
    """Without these, each level of imports would cost another round trip."""
    modules = (name for name in sorted(names) if name.endswith((".js", ".mjs")) and name != WORKER)
    return "".join(f'<link rel="modulepreload" href="static/{release}/{m}">' for m in modules)


def _files_in(folder: Traversable, prefix: str = "") -> dict[str, bytes]:
    return {
        prefix + entry.name: entry.read_bytes()
        for entry in folder.iterdir()
        if entry.name.rpartition(".")[2] in _TYPES
    }


def _activity_files(static: Traversable, sdk: Path) -> dict[str, bytes]:
    modules = sdk / "output"
    return _files_in(static / "activity", "activity/") | {
        f"sdk/{each.relative_to(modules).as_posix()}": each.read_bytes()
        for each in modules.rglob("*.mjs")
    }


def _words(language: str) -> bytes:
    messages = catalogue(DEFAULT_LANGUAGE) | catalogue(language)
    wanted = {key: text for key, text in messages.items() if key.startswith(_WORDED_THERE)}
    return orjson.dumps(wanted, option=orjson.OPT_SORT_KEYS)


def _file(name: str, content: bytes) -> File:
    return File(_TYPES[name.rpartition(".")[2]], content, gzip.compress(content, mtime=0))
