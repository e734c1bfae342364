"""Try an installed sokoban, from outside the checkout and on any system."""

import json
import os
import pkgutil
import subprocess
import sys
import tempfile
from importlib import import_module
from importlib.metadata import packages_distributions
from pathlib import Path

import sokoban
from sokoban.formats import bundled_collections


def command(*words: str) -> str:
    return subprocess.run(
        [sys.executable, "-m", "sokoban", *words], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def check_package() -> None:
    home = Path(sokoban.__file__).parent
    assert home.parent.name == "site-packages", f"{home} is not an installed copy"
    assert (home / "py.typed").is_file()
    names = [name for name, owners in packages_distributions().items() if "sokoban" in owners]
    assert names == ["sokoban"], names
    for module in pkgutil.walk_packages([str(home)], "sokoban."):
        try:
            import_module(module.name)
        except ModuleNotFoundError as error:
            if error.name not in ("gymnasium", "matplotlib", "reportlab"):  # the extras
                raise
    assert "starter" in bundled_collections()
    for name in bundled_collections():
        assert sokoban.load(name)


def check_commands() -> None:
    script = Path(sys.executable).with_name("sokoban")
    subprocess.run([script, "--version"], check=True)
    batch = ["solve", "starter", "--level=1-9", "--json", "--jobs=2", "--resume=journal"]
    first = command(*batch, "-o", "solved.sok")
    assert [json.loads(line)["status"] for line in first.splitlines()] == ["solved"] * 9
    assert command(*batch) == first
    command("verify", "solved.sok")
    command("render", "starter", "--level=1", "-o", "level.png")
    for kind in ("sudoku", "tectonic"):
        Path("puzzle.txt").write_text(command(kind, "generate", "--seed=1"), encoding="utf-8")
        assert json.loads(command(kind, "solve", "puzzle.txt", "--json"))["status"] == "unique"


def check_window() -> None:
    import pygame

    from sokoban.formats import read_entries
    from sokoban.viewer.app import App
    from sokoban.viewer.document import Document

    pygame.init()
    surface = pygame.display.set_mode((800, 600))
    app = App(Document(list(read_entries("starter")), Path("saves"), print))
    app.draw(surface)
    app.close()
    assert len(set(pygame.image.tobytes(surface, "RGB"))) > 50


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            check_package()
            check_commands()
            check_window()
        finally:
            os.chdir(Path(folder).parent)
    print("The installed package works.")
