import random
import re

import pytest

from sokoban import sudoku
from sokoban.puzzles.common.config_reading import read_toml

DEFAULT = sudoku.default_config()


def test_moving_turbot_fish_ahead_of_skyscraper_renames_the_step():
    paths = (sudoku.explain(sudoku.generate("Hard", seed=seed)) for seed in range(200))
    path = next(path for path in paths if "Skyscraper" in [step.technique for step in path.steps])
    before = [step.technique for step in path.steps].index("Skyscraper")
    position = path.reached.restarted().after(*path.steps[:before])

    assert sudoku.hint(position).step.technique == "Skyscraper"
    moved = DEFAULT.move("Turbot Fish", before="Skyscraper")
    assert sudoku.hint(position, moved).step.technique == "Turbot Fish"
    turbots = sudoku.steps(position, technique="Turbot Fish")
    assert set(path.steps[before].eliminations) in [set(step.eliminations) for step in turbots]
    names = {step.technique for step in sudoku.explain(position, moved).steps}
    assert not names & {"Skyscraper", "2-String Kite"}


def test_the_catalogue_has_a_finder_for_every_entry():
    assert len(DEFAULT.techniques) == 92
    assert sum("Fish" in each.category for each in DEFAULT.techniques) == 42
    full = sudoku.explain(sudoku.load("graded")[0]).reached
    assert sudoku.steps(full, technique=[each.id for each in DEFAULT.techniques]) == []


def test_every_change_survives_a_file(tmp_path):
    config = (
        DEFAULT.move("x-chain", after="hidden single")
        .disable("Uniqueness", "Colouring")
        .enable("Uniqueness Test 1", "whale")
        .with_level("Wings", "unfair")
        .with_score("X-Wing", 7)
        .with_options(fish_max_fins=2, kraken_type="Mutant", als_overlap=True)
        .with_ceilings(easy=500)
        .with_progress(["naked-single", "x-wing"])
    )
    assert sudoku.load_config(config.save(tmp_path / "mine.toml")) == config != DEFAULT
    assert read_toml(DEFAULT, config.to_toml(complete=True)) == config
    assert read_toml(DEFAULT, DEFAULT.to_toml(complete=True)) == read_toml(DEFAULT, "") == DEFAULT


def test_a_short_file_changes_only_what_it_names():
    config = read_toml(
        DEFAULT,
        """
        order = ["Turbot Fish", "Skyscraper"]
        [techniques]
        xy-wing = true
        [categories]
        wings = false
        """,
    )
    ids = [each.id for each in config.techniques]
    assert ids[22:25] == ["turbot-fish", "2-string-kite", "skyscraper"]
    assert [each.enabled for each in config.select("Wings")] == [False, True, False]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('order = ["skyscrapper"]', "'skyscrapper'; the nearest is 'Skyscraper'"),
        ("[techniques.swordfsh]", "the nearest is 'Swordfish'"),
        ("[options]\nfish_max_fin = 3", "the nearest is 'fish_max_fins'"),
        ("[techniques]\nx-wing = {scor = 1}", "the nearest is 'score'"),
        ("[technique]", "the nearest is 'techniques'"),
        ("net_depth = 3", "belongs under [options]"),
        ("[options]\nnet_depth = true", "net_depth must be a whole number from 1 to 100"),
        ("[options]\nals_overlap = 1", "must be true or false"),
        ('[techniques]\nx-wing = {level = "Har"}', "the nearest is 'Hard'"),
        ("[techniques]\nx-wing = {score = -1}", "must be a whole number"),
        ("[ceilings]\neasy = 5000", "must rise with the level"),
        ('progress = ["x-chain"]', "only techniques up to Hard"),
        ('order = ["x-wing", "X-Wing"]', "X-Wing is listed twice"),
        ("order = 3", "must be a list"),
        ("version = 2", "version 2 is newer"),
        ('kind = "tectonic"', "is for tectonic"),
        ("order = [", "not valid TOML"),
    ],
)
def test_errors_name_the_cause(text, message):
    with pytest.raises(sudoku.InvalidConfig, match=re.escape(message)):
        read_toml(DEFAULT, text)


def test_presets():
    assert [each.id for each in DEFAULT.preset("SSTS")][3:6] == [
        "locked-pair",
        "naked-pair",
        "pointing",
    ]
    assert {each.level for each in DEFAULT.preset("medium")} == {"Easy", "Medium"}
    hard = DEFAULT.disable("W-Wing").preset("Medium + Hard")
    assert {"xy-wing"} == {"w-wing", "xy-wing", "x-chain"} & {each.id for each in hard}
    assert DEFAULT.preset() == DEFAULT.preset("default") == DEFAULT.techniques[:14]


COMMENTED = """\
# My settings
order = [
    "Turbot Fish",  # first, please
    "Skyscraper",
]
Progress = "ssts"  # as on the forum

[categories]
uniqueness = false  # I dislike them

[techniques]  # overrides
w-wing = {score = 3}  # cheap
"X Wing" = false  # too easy
wings = true  # all three

[techniques.swordfish]
Score = 7  # lucky

[options]
# Few fins
"fish max fins" = 3  # is quick
"""


@pytest.mark.parametrize(
    "change",
    [
        lambda config: config,
        lambda config: config.enable("x-wing", "bug+1").with_score("swordfish", 8),
        lambda config: config.disable("w-wing", "xy-wing").with_level("x-wing", "Easy"),
        lambda config: config.move("x-chain", before="naked-pair"),
        lambda config: config.with_options(fish_max_fins=5, als_overlap=True),
        lambda config: config.with_ceilings(easy=1).with_progress(["x-wing", "naked-single"]),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_change_keeps_the_comments(tmp_path, change, ending):
    path = tmp_path / "mine.toml"
    path.write_text(COMMENTED, newline=ending)
    changed = change(sudoku.load_config(path))
    changed.save(path)
    assert sudoku.load_config(path) == changed
    assert set(re.findall("#.*", COMMENTED)) <= set(re.findall("#.*", path.read_text()))


def test_a_setting_is_added_to_a_file_of_tables_alone(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("[options] # mine\nnet_depth = 3")
    changed = sudoku.load_config(path).move("x-wing", after="whale").with_progress("ssts")
    assert sudoku.load_config(changed.save(path)) == changed
    assert "# mine" in path.read_text()


def test_techniques_answer_to_their_common_names():
    assert DEFAULT.technique("unique rectangle type 4").id == "uniqueness-test-4"
    assert DEFAULT.technique("Locked Candidates Type 1").id == "pointing"
    with pytest.raises(sudoku.InvalidConfig, match="no technique has the library code '9999'"):
        sudoku.steps(sudoku.load("graded")[0], technique="9999")


@pytest.mark.parametrize("seed", range(5))
def test_any_reordering_keeps_the_other_comments(tmp_path, seed):
    path, dice = tmp_path / "mine.toml", random.Random(seed)
    path.write_text(COMMENTED)
    ids = [each.id for each in DEFAULT.techniques]
    for anchor in (dice.choice(ids), ids[0], ids[-1]):
        changed = sudoku.load_config(path).move(dice.choice(ids), before=anchor)
        assert sudoku.load_config(changed.save(path)) == changed
        assert "# as on the forum" in path.read_text()


def test_a_technique_that_rises_above_hard_leaves_the_progress_list():
    config = DEFAULT.with_progress(["x-wing", "naked-single"]).with_level("x-wing", "Unfair")
    assert config.progress == ("naked-single",)
    assert read_toml(DEFAULT, config.to_toml()) == config
