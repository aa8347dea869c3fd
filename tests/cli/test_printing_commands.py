import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from ladderlab import snakes
from ladderlab.cli import main

CLASSIC = snakes.Board.named("classic")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    return CliRunner().invoke(main, line, catch_exceptions=False)


def test_draw_shows_a_board_file_as_text():
    Path("mine.csv").write_text("from,to\n2,9")
    result = run("snakes draw mine.csv --size 12 --counter red=3 --counter red=0")
    assert result.output == snakes.Board({2: 9}, 12).to_text({"red": (3, 0)}) + "\n"


def test_draw_prints_on_the_paper_asked_for():
    result = run("snakes draw reading -o b.pdf --paper letter --title 'Class 3' --answers --json")
    assert json.loads(result.output)["path"] == "b.pdf"
    board, answers = PdfReader("b.pdf").pages
    assert board.mediabox.height == 792
    assert "Class 3" in board.extract_text()
    assert "dog and log" in answers.extract_text()


def test_a_heat_map_follows_the_rules_given():
    run("snakes draw -o b.svg --heat-map --finish bounce")
    landings = snakes.analyze(CLASSIC, snakes.Rules(finish="bounce")).landings
    assert Path("b.svg").read_text("utf-8") == CLASSIC.to_svg(landings=landings)


def test_values_draws_a_figure_of_the_game_given():
    run("snakes draw -o b.svg --values rolls-left --label Left --finish bounce")
    left = snakes.analyze(CLASSIC, snakes.Rules(finish="bounce")).rolls_left
    assert Path("b.svg").read_text("utf-8") == CLASSIC.to_svg(values=left, label="Left")


def test_rule_flags_draw_the_game_as_it_is_played():
    run("snakes draw -o b.svg --backward --large-print --ink-saver")
    expected = CLASSIC.to_svg(rules=snakes.Rules(backward=True), large_print=True, ink_saver=True)
    assert Path("b.svg").read_text("utf-8") == expected
    run("snakes draw -o b.svg --print-rules --force")
    assert Path("b.svg").read_text("utf-8") == CLASSIC.to_svg(rules=snakes.Rules())


def test_a_worksheet_reports_the_puzzles_that_it_prints():
    result = run("words worksheet -o s.pdf --count 3 --seed 1 --json")
    puzzles = json.loads(result.stdout)["puzzles"]
    _, key = PdfReader("s.pdf").pages
    assert len(puzzles) == 3
    assert all(word in key.extract_text() for puzzle in puzzles for word in puzzle["solution"])


def test_the_flags_that_a_worksheet_names_make_it_again():
    flags = run("words worksheet -o first.svg").output.rpartition("To repeat this, add ")[2]
    run(f"words worksheet -o again.svg {flags}")
    assert Path("first.svg").read_bytes() == Path("again.svg").read_bytes()


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--clues --vocabulary children",
        "--clues --difficulty hard --paper letter",
        "--clues --length 6 --paper a3",
        "--clues --large-print",
        "--large-print --length 5 --add-remove",
    ],
)
def test_a_worksheet_has_as_many_puzzles_as_fit_one_page(options):
    line = f"words worksheet -o s.pdf --force --no-answers --seed 1 {options}"
    result = run(f"{line} --json")
    assert (len(PdfReader("s.pdf").pages), result.stderr) == (1, "")
    for more in range(len(json.loads(result.stdout)["puzzles"]) + 1, 7):
        run(f"{line} --count {more}")
        assert len(PdfReader("s.pdf").pages) > 1


@pytest.mark.parametrize("option", ["--dictionary", "--vocabulary"])
def test_a_short_list_makes_a_short_worksheet_with_no_word_of_a_count(option):
    Path("list.txt").write_text("cat\ncot\ndot\ndog")
    result = run(f"words worksheet -o s.svg --length 3 {option} list.txt --json")
    assert 1 <= len(json.loads(result.stdout)["puzzles"]) <= 6
    assert "makes only" not in result.stderr


def test_a_daily_worksheet_has_the_puzzle_and_the_date_of_that_day():
    for day in "--daily", "--date 2027-03-14":
        result = run(f"words worksheet -o s.pdf --force {day} --json")
        expected = json.loads(run(f"words puzzle {day} --json").stdout)["puzzles"]
        assert (json.loads(result.stdout)["puzzles"], result.stderr) == (expected, "")
    assert all("14 March 2027" in page.extract_text() for page in PdfReader("s.pdf").pages)


def test_a_worksheet_takes_clues_from_a_file():
    Path("clues.txt").write_text("cot: A small bed\nzebra: Striped")
    result = run("words worksheet -o s.pdf --pair cat dog --clues clues.txt --no-answers")
    (page,) = PdfReader("s.pdf").pages
    assert "A small bed" in page.extract_text()
    assert "zebra" in result.stderr


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("snakes draw -o b.jpg", "b.jpg"),
        ("snakes draw -o nowhere/b.svg", "nowhere"),
        ("snakes draw -o b.pdf --font none.ttf", "none.ttf"),
        ("snakes draw -o b.pdf --title \U000f0000", ".svg"),
        ("snakes draw --title Hello", "--title"),
        ("snakes draw --finish bounce", "--heat-map"),
        ("snakes draw --values rolls-left", "--values"),
        ("snakes draw -o b.svg --values rolls-left --heat-map", "give one"),
        ("snakes draw --counter red", "red=7"),
        ("words worksheet", "--output"),
        ("words worksheet -o s.pdf --count 0", "count"),
        ("words worksheet -o s.pdf --daily --count 2", "--count"),
        ("words worksheet -o s.pdf --start zzzz", "zzzz"),
        ("words worksheet -o s.pdf --clues none.csv", "none.csv"),
    ],
)
def test_a_mistake_exits_with_2_and_writes_nothing(line, named):
    result = run(line)
    assert (result.exit_code, list(Path().iterdir())) == (2, [])
    assert named in result.stderr


@pytest.mark.parametrize(
    ("options", "is_noted"), [("grass green", True), ("grass green --level 35", False)]
)
def test_a_pair_whose_par_needs_rare_words_is_noted(options, is_noted):
    result = run(f"words worksheet -o sheet.svg --pair {options}")
    assert (result.exit_code, "needs rare words" in result.stderr) == (0, is_noted)


WITH_KEYS = [
    ("snakes draw reading --answers -o x.svg", ["x.svg", "x-answers.svg"]),
    ("words worksheet --pair cat dog -o x.png", ["x.png", "x-answers.png"]),
    ("words worksheet --pair cat dog -o x.pdf", ["x.pdf"]),
    (
        "snakes make sums.txt --copies 2 -o x.svg",
        ["x-1.svg", "x-1-answers.svg", "x-2.svg", "x-2-answers.svg"],
    ),
]


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(("line", "names"), WITH_KEYS)
def test_no_file_is_replaced_without_force(line, names):
    Path("sums.txt").write_text("1 + 1 = 2\n2 + 2 = 4")
    for name in names:
        Path(name).write_text("mine")
        before, result = files(), run(line)
        assert (result.exit_code, files()) == (2, before)
        assert f"{name} already exists" in result.stderr
        Path(name).unlink()
    Path(names[-1]).write_text("mine")
    result = run(f"{line} --force")
    assert files().keys() == {"sums.txt", *names}
    assert b"mine" not in files().values()
    assert all(name in result.stdout for name in names)


@pytest.mark.parametrize("source", ["x.svg", "x-answers.svg"])
@pytest.mark.parametrize(
    ("line", "content"),
    [
        ("snakes make {}", "1 + 1 = 2"),
        ("snakes draw --answers {}", json.dumps(snakes.Board.named("reading").to_dict())),
        ("snakes draw reading --answers --font {}", "font"),
        ("words worksheet --clues {}", "cot: A bed"),
        ("words worksheet --dictionary {}", "cat\ncot\ndot\ndog"),
        ("words worksheet --vocabulary {}", "cat\ncot\ndot\ndog"),
    ],
    ids=["list", "board", "font", "clues", "dictionary", "vocabulary"],
)
def test_an_input_is_never_replaced(line, content, source):
    Path(source).write_text(content)
    before, result = files(), run(f"{line.format(source)} -o x.svg --force")
    assert (result.exit_code, files()) == (2, before)
    assert "this command's input" in result.stderr
