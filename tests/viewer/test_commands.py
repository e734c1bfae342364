"""`sokoban play` and `sokoban replay`."""

import subprocess
import sys

import pygame
import pytest
from click.testing import CliRunner

from sokoban.cli import main
from sokoban.viewer.common.window import Window

BOARD = "######\n#@ $.#\n######\n"


@pytest.fixture
def run(monkeypatch):
    """Run a command, and close its window when all is still."""
    sessions = []

    def rest(window, app):
        app.update(1)
        if not app.busy:
            sessions.append(app.document.session)
            pygame.event.post(pygame.Event(pygame.QUIT))

    monkeypatch.setattr(Window, "rest", rest)

    def invoke(*words, stdin=BOARD):
        result = CliRunner().invoke(main, words, input=stdin, catch_exceptions=False)
        return result, sessions[-1].game if sessions else None

    return invoke


def test_play_opens_the_starter_levels(run):
    result, game = run("play")
    assert (result.exit_code, result.output, game.level.title) == (0, "", "First Push")


@pytest.mark.parametrize(
    ("words", "stored", "moves"),
    [
        (["replay", "-"], "", "rR"),
        (["replay", "-"], "\nSolution\nrlrR\n", "rlrR"),
        (["replay", "-", "--solution", "2(rl)rr"], "\nSolution\nrlrR\n", "rlrlrR"),
        (["play", "-", "--solution", "r"], "", "r"),
    ],
)
def test_moves_come_from_the_option_the_file_or_the_solver(run, words, stored, moves):
    result, game = run(*words, stdin=BOARD + stored)
    assert (result.exit_code, game.moves) == (0, moves)


@pytest.mark.parametrize(
    ("words", "stdin", "complaint"),
    [
        (["replay", "-", "--solution", "x"], BOARD, "unknown symbol 'x'"),
        (["play", "-"], "######\n#@$..#\n######", "1 box but 2 goals"),
        (["play", "nowhere.sok"], "", "no such file"),
    ],
)
def test_bad_input_opens_no_window(run, words, stdin, complaint):
    result, game = run(*words, stdin=stdin)
    assert (result.exit_code, game) == (2, None)
    assert complaint in result.stderr


@pytest.mark.parametrize("command", ["play", "replay"])
def test_an_illegal_solution_is_rejected(run, command):
    result, game = run(command, "-", "--solution", "rrr", stdin=BOARD)
    assert (result.exit_code, game) == (1, None)
    assert "move 3: the box at E2" in result.stderr


def test_no_display_points_to_render(run, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    result, _ = run("play")
    assert result.exit_code == 2
    assert "no display" in result.stderr
    assert "sokoban render" in result.stderr


def test_the_library_and_the_commands_load_without_pygame():
    code = "import sys, sokoban, sokoban.cli; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
