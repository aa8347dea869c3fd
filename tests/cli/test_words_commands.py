import csv
import datetime
import json

import pytest
from click.testing import CliRunner

from ladderlab import words
from ladderlab.cli import main


def run(line, *more, typed=None):
    return CliRunner().invoke(main, ["words", *line.split(), *map(str, more)], input=typed)


def report(line, *more):
    return json.loads(run(line, *more, "--json").stdout)


@pytest.fixture
def small(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("cat\ncot\ncog\ndot\ndog\nemu\nParis\nr2d2\n")
    return path


def test_solve_prints_a_ladder_that_verify_accepts():
    solved = run("solve COLD warm")
    assert solved.stdout == " -> ".join(words.solve("cold", "warm")) + "  (4 steps)\n"
    assert run("verify --target warm", typed=solved.stdout.partition("(")[0]).exit_code == 0


def test_solve_adds_a_ladder_in_common_words_where_the_shortest_has_rare_ones():
    english = words.Dictionary.english()
    found = report("solve black white")
    assert found["rare_words"]
    assert words.verify(found["common_ladder"], start="black", target="white").ok
    assert max(map(english.level, found["common_ladder"])) <= 35
    assert "In common words: black" in run("solve black white").stdout


def test_a_rare_start_or_target_does_not_stand_in_the_way_of_common_words():
    found = report("solve blah white --add-remove --avoid whit")
    assert found["rare_words"]
    assert found["common_ladder"][0] == "blah"
    assert words.Dictionary.english().level("blah") > 35


def test_solve_counts_all_shortest_and_lists_up_to_the_limit(small):
    found = report("solve cat dog --limit 1 --dictionary", small)
    assert (found["count"], found["ladders"]) == (2, [["cat", "cot", "cog", "dog"]])
    assert report("solve cat dog --all --avoid COG --dictionary", small)["count"] == 1


def test_no_ladder_exits_with_1_and_notes_on_the_file_go_to_stderr(small):
    result = run("solve cat emu --json --dictionary", small)
    assert (result.exit_code, json.loads(result.stdout)["ladder"]) == (1, None)
    assert "skipped" in result.stderr


def test_verify_explains_each_fault_and_exits_with_1():
    result = run("verify cold cxld warm --target worm")
    assert result.exit_code == 1
    for fault in words.verify(["cold", "cxld", "warm"], target="worm").faults:
        assert f"Word {fault.index + 1}: {fault.message}" in result.stdout


@pytest.mark.parametrize(
    ("ladder", "option"),
    [
        ("path hath", "--allow slang,archaic"),
        ("cat cart", "--add-remove"),
        ("cat act", "--anagrams"),
        ("cat cot --target dog", "--partial"),
    ],
)
def test_an_option_changes_the_verdict(ladder, option):
    assert (run(f"verify {ladder}").exit_code, run(f"verify {ladder} {option}").exit_code) == (1, 0)


def test_verify_reads_a_pipe_with_a_byte_order_mark_but_refuses_utf_16():
    assert run("verify", typed="cat\r\ncot\r\n".encode("utf-8-sig")).exit_code == 0
    assert "UTF-16" in run("verify", typed="cat\ncot\n".encode("utf-16")).stderr


def test_puzzle_sets_what_the_library_sets():
    for line, expected in [
        ("--seed 1 --difficulty hard", [words.puzzle(seed=1, difficulty="hard")]),
        ("--seed 1 --count 3 --length 3", words.puzzles(3, seed=1, length=3)),
        ("--date 2027-01-01 --seed 42", [words.daily(datetime.date(2027, 1, 1), seed=42)]),
        ("--pair cold warm", [words.Puzzle.between("cold", "warm")]),
    ]:
        solutions = [puzzle["solution"] for puzzle in report(f"puzzle {line}")["puzzles"]]
        assert solutions == [list(puzzle.solution) for puzzle in expected]


def test_puzzle_shows_an_answer_only_when_asked():
    assert "->" not in run("puzzle --pair cold warm").stdout
    assert "cold -> " in run("puzzle --pair cold warm --answers").stdout


def test_survey_reports_the_graph(small):
    found = report("survey 3 --dictionary", small)
    assert [found[name] for name in ("words", "edges", "components", "diameter")] == [6, 5, 2, 3]
    assert "(3 steps)" in run("survey 3 --dictionary", small).stdout


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("solve colld warm", "colld"),
        ("solve cat warm", "cat"),
        ("solve cat dog --allow rude", "rude"),
        ("solve cat dog --dictionary absent.txt", "absent.txt"),
        ("solve cat dog --encoding utf-8", "--dictionary"),
        ("puzzle --pair cat dog --length 5", "--length"),
        ("puzzle --pair cat dog --count 2", "--pair"),
        ("puzzle --daily --count 2", "--count"),
        ("puzzle --count 0", "0"),
        ("puzzle --par 99", "99"),
        ("survey 0", "0"),
        ("play match --players Ann", "two or more"),
        ("play race --players Ann,Ann", "Ann"),
        ("play --players Ann,Ben", "one player"),
        ("play race --time-limit nan", "time_limit"),
        ("play race --invalid-step correct", "--invalid-step"),
    ],
)
def test_a_mistake_exits_with_2_and_is_named(line, named):
    result = run(line)
    assert result.exit_code == 2
    assert named in result.stderr


@pytest.mark.parametrize("asked", ["puzzle --count 3 --answers", "puzzle --start axle --answers"])
def test_the_seed_alone_repeats_a_random_draw(asked):
    *drawn, note = run(asked).stdout.splitlines()
    flags = note.removeprefix("To repeat this, add ")
    assert flags.startswith("--seed ")
    assert run(f"{asked} {flags}").stdout.splitlines() == drawn


def test_a_vocabulary_file_says_what_it_skipped(tmp_path):
    (tmp_path / "week.txt").write_text("cold\ncord\ncard\nward\nit's\n")
    result = run(f"puzzle --vocabulary {tmp_path / 'week.txt'} --seed 1")
    assert '1 skipped, such as "it\'s"' in result.stderr


@pytest.mark.parametrize("flags", ["--seed 1", "--daily", "--pair cold warm", "--length 6"])
def test_the_default_vocabulary_is_everyday_whatever_else_is_given(flags):
    assert report(f"puzzle {flags}")["puzzles"][0]["vocabulary"] == "everyday"


def test_a_range_of_dates_is_the_same_as_csv_as_json_and_day_by_day():
    line = "puzzle --vocabulary everyday --date 2028-02-28 --until 2028-03-01"
    rows = list(csv.DictReader(run(line, "--csv").stdout.splitlines()))
    assert [row["date"] for row in rows] == ["2028-02-28", "2028-02-29", "2028-03-01"]
    for row, record in zip(rows, report(line)["puzzles"], strict=True):
        puzzle = words.daily(datetime.date.fromisoformat(row["date"]), vocabulary="everyday")
        assert record == {"date": row["date"], **puzzle.to_dict()}
        assert tuple(row["solution"].split()) == puzzle.solution
        assert tuple(row[f"clue_{rung}"] for rung in range(1, puzzle.par)) == puzzle.clues
    assert "--until" in run("puzzle --date 2028-02-28 --until 2028-02-27").stderr


def test_csv_that_is_not_ascii_has_the_mark_that_excel_needs(tmp_path):
    (tmp_path / "ru.txt").write_text("кот\nкит\nлит\nлик\nлук\n", "utf-8")
    result = run("puzzle --csv --length 3 --dictionary", tmp_path / "ru.txt")
    assert result.stdout_bytes.startswith(b"\xef\xbb\xbfstart,"), result.stderr


def test_a_vocabulary_can_be_a_file_and_a_ladder_can_be_given(tmp_path):
    (tmp_path / "term.txt").write_text("Cold\ncord\ncard\nward\n")
    (found,) = report("puzzle --vocabulary", tmp_path / "term.txt")["puzzles"]
    assert set(found["solution"]) == {"cold", "cord", "card", "ward"}
    assert "everyday" in run("puzzle --vocabulary evryday").stderr
    assert report("puzzle --ladder cat,cot,cog,dog")["puzzles"][0]["solution"][2] == "cog"


def test_graph_lists_each_pair_one_step_apart(small):
    listed = run("graph 3 --dictionary", small).stdout
    assert listed == "cat\tcot\ncog\tcot\ncog\tdog\ncot\tdot\ndog\tdot\n"
    found = report("graph 3 --vocabulary children")
    assert found == words.graph(3, vocabulary="children").to_dict()


def test_a_site_fixes_an_end_and_a_spelling():
    (found,) = report("puzzle --date 2027-01-01 --target goal --spelling UK")["puzzles"]
    assert found == words.daily(datetime.date(2027, 1, 1), target="goal", spelling="uk").to_dict()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_puzzles_that_were_printed_as_json_can_be_excluded(tmp_path, encoding):
    (path := tmp_path / "week-1.json").write_text(run("puzzle --seed 1 --json").stdout, encoding)
    (found,) = report("puzzle --seed 1 --exclude", path)["puzzles"]
    assert found["solution"] != list(words.puzzle(seed=1).solution)
    for content in "cold warm", '{"puzzles": [{"solution": 5}]}', "[]":
        path.write_text(content)
        assert "is not what --json prints" in run("puzzle --exclude", path).stderr
