import json
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from ladderlab import snakes
from ladderlab.cli import main
from pictures import pages, printed

WORDS = """
    the and said was you they have come some were there little
    one when out what people because could friend would their water laugh
"""
SUMS = {f"{a} × {b}": a * b for a in (6, 7, 8, 12) for b in range(3, 13)}
LONG = [
    f"Why does puddle {n} dry up more quickly on a warm day than on a cold one?" for n in range(12)
]


@pytest.fixture(autouse=True)
def in_a_folder_of_lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("\n".join(WORDS.split()))
    Path("sums.csv").write_text("".join(f"{q},{a}\n" for q, a in SUMS.items()), "utf-8")
    Path("long.txt").write_text("\n".join(LONG))


def make(line):
    return CliRunner().invoke(main, f"snakes make {line}", catch_exceptions=False)


@pytest.mark.parametrize(
    ("line", "lessons", "points"),
    [
        ("words.txt", WORDS.split(), 11),
        ("words.txt --ink-saver", WORDS.split(), 11),
        ("words.txt --large-print", WORDS.split(), 16),
        ("sums.csv --no-answers", SUMS, 11),
        ("long.txt", LONG, 11),
    ],
)
def test_a_list_becomes_one_readable_page(line, lessons, points):
    make(f"{line} -o board.pdf --seed 1")
    (page,) = printed("board.pdf")
    said = f" {' '.join(text for text, _ in page)} "
    assert all(f" {lesson} " in said for lesson in lessons)
    assert min(size for _, size in page) >= points


def test_the_answers_have_the_second_page():
    result = make("sums.csv -o board.pdf --seed 1 --minutes 15 --title Tables")
    board, answers = pages("board.pdf")
    assert "about 15 minutes" in result.output
    assert "4 playing, at 30 seconds a turn" in result.output
    assert "=" not in board
    assert answers.startswith("Answers: Tables")
    assert all(f"{question} = {answer}" in answers for question, answer in SUMS.items())


def test_copies_differ_and_warn_once():
    book = openpyxl.Workbook()
    book.active.append(["cat", "hat", "mat"])
    book.create_sheet("Week 2").append(["dog"])
    book.save("few.xlsx")
    result = make("few.xlsx -o b.json --copies 6 --seed 1 --json")
    boards = [snakes.Board.load(f"b-{number}.json") for number in range(1, 7)]
    assert len({board.jumps for board in boards}) == 6
    assert json.loads(result.stdout)["boards"][5]["board"] == boards[5].to_dict()
    assert result.stderr.count("Warning") == 1


def test_copies_in_one_file_are_the_pages_of_the_separate_ones():
    make("sums.csv -o apart.pdf --copies 2 --take 8 --seed 1")
    result = make("sums.csv -o all.pdf --copies 2 --take 8 --seed 1 --one-file --json")
    boards, keys = zip(pages("apart-1.pdf"), pages("apart-2.pdf"), strict=True)
    assert pages("all.pdf") == [*boards, *keys]
    assert [each["path"] for each in json.loads(result.stdout)["boards"]] == ["all.pdf"] * 2
    assert "already exists" in make("sums.csv -o all.pdf --copies 2 --one-file").stderr


def test_each_player_gets_a_counter_to_cut_out():
    make("words.txt -o with.pdf --players 3 --seed 1")
    make("words.txt -o without.pdf --players 3 --seed 1 --no-cutouts")
    assert pages("with.pdf")[0].split() == [*pages("without.pdf")[0].split(), "1", "2", "3"]


def test_some_items_are_taken_from_a_long_list():
    Path("long.txt").write_text("\n".join(f"{n} + 1 = {n + 1}" for n in range(400)))
    assert "--take" in make("long.txt -o b.json").stderr
    assert "take" in make("words.txt -o b.json --take 299").stderr
    for name in "ab":
        make(f"long.txt -o {name}.json --take 8 --seed 1")
    board = snakes.Board.load("a.json")
    assert board == snakes.Board.load("b.json")
    answers = [int(answer) for _, answer in board.lessons.questions.values()]
    assert (len(set(answers)), answers) == (8, sorted(answers))
    assert answers[-1] > 8


def test_the_seed_that_is_named_makes_the_board_again():
    seed = make("words.txt -o first.svg").output.rpartition("Seed ")[2].rstrip(".\n")
    make(f"words.txt -o again.svg --seed {seed}")
    assert Path("first.svg").read_bytes() == Path("again.svg").read_bytes()


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("none.txt -o b.pdf", "none.txt"),
        ("words.txt", "--output"),
        ("words.txt -o b.png --copies 2 --one-file", "--one-file"),
        ("words.txt -o b.doc", "b.doc"),
        ("words.txt -o b.pdf --size 10", "size"),
        ("sums.csv -o sums.csv", "input"),
        ("sums.csv -o sums.csv --force", "input"),
        ("words.txt -o b.pdf --copies 2 --font none.ttf", "none.ttf"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(line, named):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = make(line)
    assert (result.exit_code, {path: path.read_bytes() for path in Path().iterdir()}) == (2, before)
    assert named in result.stderr


def test_a_list_is_read_in_the_encoding_that_is_named():
    Path("pl.txt").write_text("mąka\nręka\nłąka", encoding="cp1250")
    assert make("pl.txt --encoding cp1250 -o pl.json").stderr == ""
    assert [*snakes.Board.load("pl.json").lessons.words.values()] == ["mąka", "ręka", "łąka"]
