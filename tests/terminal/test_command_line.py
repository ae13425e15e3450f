"""The command line as scripts use it."""

import json
import re
import subprocess
import sys
import tomllib
import urllib.request

import pytest
from PIL import Image

from freecell import Game, deal, formats, parse_move
from freecell.variants import HALFCELL, AutoPlay
from tests.loopback.process import ROOT, environment

pytestmark = pytest.mark.usefixtures("compiled")
COMMAND = [sys.executable, "-m", "bot"]


@pytest.fixture
def run(saves):
    def run(*arguments, typed=b"", **settings):
        options = {"env": environment(saves, **settings), "cwd": saves.parent, "timeout": 120}
        return subprocess.run([*COMMAND, *arguments], input=typed, capture_output=True, **options)

    return run


def answers(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_play_prints_one_line_of_json_for_each_line(run, tmp_path):
    lines = [
        b"board",
        b"new 1",
        b"m 3 c1\\n4 c2",
        b"",
        b"\xff\x00",
        b"undo\r",
        b"hint",
        b"stats",
        b"daily",
    ]
    none, _, chain, blank, junk, undone, hint, stats, daily = answers(
        run("play", "--json", "--png", "board.png", typed=b"\n".join(lines))
    )
    assert (none["ok"], none["game"]) == (False, None)
    assert (blank["ok"], junk["ok"], junk["game"]) == (False, False, chain["game"])
    assert undone["game"] | {"columns": undone["game"]["columns"][0], "par": 0} == {
        "variant": "freecell",
        "deal": 1,
        "kind": "casual",
        "autoplay": "safe",
        "moves": 1,
        "par": 0,
        "status": "playing",
        "columns": ["JD", "KD", "2S", "4C", "3S", "6D", "6S"],
        "cells": ["2H", None, None, None],
        "foundations": [[], [], [], []],
    }
    assert hint["hint"]["verdict"] == "winnable"
    assert re.fullmatch(r"m (c?\d) (c?\d|f)( x\d+)?", hint["hint"]["command"])
    assert (stats["stats"]["played"], stats["stats"]["won"]) == (1, 0)
    assert daily["game"]["deal"] is None
    assert Image.open(tmp_path / "board.png").width == 880


def test_play_keeps_each_users_game_and_shows_a_coloured_board(run):
    run("play", "--user", "ann", typed=b"new 617\nm 1 c\n")
    assert answers(run("play", "--user", "7", "--json", typed=b"board\n"))[0]["game"] is None
    shown = run(
        "play", "--user", "ann", typed=b"board\nquit\nnew 1\n", FORCE_COLOR="1"
    ).stdout.decode()
    assert "FreeCell #617 · Move 1" in shown
    assert re.search(r"\x1b\[[0-9;]+m  J♦ ", shown)
    assert "#1" not in shown


def test_solve_prints_lines_that_win(run):
    arguments = ("--variant", "halfcell", "--short", "--json", "--deals", "1-2,140778")
    *won, lost = answers(run("solve", *arguments))
    assert (lost["deal"], lost["verdict"], lost["moves"]) == (140778, "lost", [])
    for result in won:
        game = Game.begin(deal(result["deal"], HALFCELL), AutoPlay.EAGER)
        for command in result["moves"]:
            game = game.play(parse_move(game.position, command), AutoPlay.EAGER)
        assert game.position.won
        assert result["ms"] >= 0


def test_solve_reads_a_file_as_import_does(run, tmp_path):
    (tmp_path / "board.txt").write_text(formats.write_board(deal(1)).lower(), encoding="utf-16")
    assert b"Board: winnable in" in run("solve", "board.txt").stdout


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["solve"], "either --deals"),
        (["solve", "--deals", "5-1"], "the lower one first"),
        (["solve", "--deals", "1", "--variant", "spider"], "no game 'spider'"),
        (["solve", "absent.txt"], "Cannot read absent.txt"),
        (["solve", "-"], "neither a board nor a deal"),
        (["play", "--png", "absent/board.png"], "a folder that exists"),
        (["backup", "copy.db"], "There is no database"),
    ],
)
def test_bad_arguments_get_advice(run, arguments, advice):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (2, b"")
    assert advice in result.stderr.decode()


def test_settings_come_from_a_dot_env_file(saves):
    (saves.parent / ".env").write_text(
        "\ufeffFREECELL_DB=elsewhere.db\r\nDISCORD_TOKEN=\r\n", "utf-8"
    )
    settings = environment(saves)
    del settings["FREECELL_DB"]
    subprocess.run([*COMMAND, "play"], input=b"", env=settings, cwd=saves.parent, check=True)
    assert (saves.parent / "elsewhere.db").exists()


def test_the_demo_serves_a_page_on_loopback(saves):
    options = {
        "env": environment(saves),
        "cwd": saves.parent,
        "stdout": subprocess.PIPE,
        "text": True,
    }
    with subprocess.Popen([*COMMAND, "demo", "--no-browser"], **options) as demo:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", demo.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<html" in direct.open(address, timeout=30).read()
        finally:
            demo.terminate()
    assert not saves.exists()


def test_the_version_is_the_packages(run):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert run("--version").stdout.decode().split() == ["freecell-bot", declared]


def test_suit_signs_survive_an_output_encoding_that_lacks_them(run):
    assert "♠" in run("play", typed=b"new 1\n", PYTHONIOENCODING="cp1252").stdout.decode()
