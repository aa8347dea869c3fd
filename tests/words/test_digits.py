"""Ladders of digits."""

import json
import pickle

import pytest
from click.testing import CliRunner

from ladderlab import FileFormatError, LadderlabError, UnknownWordError, words
from ladderlab.cli import main

LISTED = [str(n) for n in range(2, 10_000) if all(n % d for d in range(2, min(n, 100)))]
PRIMES = words.Dictionary(LISTED, allow={"digits"})
LADDER = ("1033", "1733", "3733", "3739", "3779", "8779", "8179")


def lines(form, first=1):
    return "".join(form.format(at, prime) + "\n" for at, prime in enumerate(LISTED, first))


def grid(separator):
    return "\n".join(separator.join(LISTED[at : at + 10]) for at in range(0, len(LISTED), 10))


FILES = {
    "plain.txt": lines("{1}"),
    "headed.txt": "prime\n" + lines("{1}"),
    "headed.csv": "Prime\n" + lines('"{1}"'),
    "number.csv": "Number\n" + lines("{1}"),
    "floats.csv": lines("{1}.0"),
    "pandas.csv": ",prime\n" + lines("{},{}", 0),
    "counted.txt": "n,prime\n" + lines("{};{}"),
    "b000040.txt": "# A000040\n" + lines("{} {}"),
    "numbered.txt": lines("{}. {}"),
    "bullets.md": "# Primes\n\n" + lines("- {1}"),
    "named.csv": "gap,word\n" + lines("2,{1}"),
    "line.txt": ",".join(LISTED),
    "titled line.txt": "Primes below 10,000:\n" + ", ".join(LISTED) + ".",
    "grid.txt": "  The First 1,229 Primes\n (the last is 9973)\n\n" + grid("   "),
    "grid.csv": grid(","),
    "array.json": json.dumps([*map(int, LISTED)]),
    "wrapped.json": json.dumps({"primes": [*map(int, LISTED)]}),
}


def test_the_classic_prime_ladder_takes_six_steps():
    assert words.solve("1033", "8179", dictionary=PRIMES).steps == 6
    assert words.verify(LADDER, dictionary=PRIMES).ok
    assert len(words.graph(4, dictionary=PRIMES).words) == 1061


def test_without_the_option_every_refusal_names_it():
    with pytest.raises(LadderlabError, match=r'allow=\{"digits"\}'):
        words.Dictionary(LISTED)
    mixed = words.Dictionary(["cat", *LISTED])
    with pytest.raises(UnknownWordError, match="allow 'digits'"):
        words.solve("1033", "8179", dictionary=mixed)
    assert words.verify(["1033"], dictionary=mixed).faults[0].reasons == ("digits",)


def test_capitals_beside_digits_keep_no_word_out():
    made = words.Dictionary(["cat", "cot", "dot", "R2D2", "007", "1.5", "-3"], allow="digits")
    assert list(made) == ["007", "cat", "cot", "dot", "r2d2"]


@pytest.mark.parametrize("name", FILES)
def test_a_file_of_primes_is_read_with_the_option_and_refused_without(name, tmp_path):
    (tmp_path / name).write_text(FILES[name])
    assert words.Dictionary.load(tmp_path / name, allow={"digits"}) == PRIMES
    with pytest.raises(FileFormatError, match="--allow digits"):
        words.Dictionary.load(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "997\n1,009\n1,013\n", "line 2.*thousands"),
        ("a.csv", '997\n"1,009"\n"1,013"\n', "line 2.*thousands"),
        ("a.csv", "997\n1,009\n1,013\n", "thousands"),
        ("a.csv", "prime,gap\n1009,4\n1013,6\n1019,2\n", "column="),
        ("a.txt", "1 1009 4\n2 1013 6\n3 1019 2\n", "column="),
    ],
)
def test_numbers_that_could_be_read_in_two_ways_are_refused(name, content, cause, tmp_path):
    (tmp_path / name).write_text(content)
    with pytest.raises(FileFormatError, match=cause):
        words.Dictionary.load(tmp_path / name, allow={"digits"})


def test_a_row_number_never_becomes_a_word(tmp_path):
    (tmp_path / "a.csv").write_text(lines("{},{}") + "1230,\nabout 1231,10007\n")
    loaded = words.Dictionary.load(tmp_path / "a.csv", allow={"digits"})
    assert (loaded, [skip.line for skip in loaded.skipped]) == (PRIMES, [1230, 1231])


def test_a_named_column_of_numbers_is_not_its_own_frequency(tmp_path):
    (tmp_path / "a.csv").write_text("1013,x\n1009,y\n1019,z\n")
    loaded = words.Dictionary.load(tmp_path / "a.csv", allow={"digits"}, column=1)
    assert loaded == words.Dictionary(["1009", "1013", "1019"], allow={"digits"})


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1033 → 1733, 3733. (2 steps)", "1033 1733 3733"),
        ("1033-1733-3733", "1033 1733 3733"),
        ("1. 1033\n2. 1733\n3. 3733.", "1033 1733 3733"),
        ("1033 1) 1733 2) 3733", "1033 1733 3733"),
        ("Step 1: 1033, step 2: 1733", "1033 1733"),
        ("1033. 1733. 3733.", "1033 1733 3733"),
        ("1033 173 1734", "1033 173 1734"),
        ("2 3 5", "2 3 5"),
    ],
)
def test_typed_numbers_are_rungs_unless_they_number_the_rungs(typed, expected):
    assert list(words.parse_ladder(typed, dictionary=PRIMES)) == expected.split()


def test_a_game_of_primes_is_set_saved_and_played():
    assert words.puzzle(dictionary=PRIMES, seed=1).start in PRIMES
    solo = words.Solo(words.Puzzle.between("1033", "8179", dictionary=PRIMES))
    for copy in words.Solo.from_json(solo.to_json()), pickle.loads(pickle.dumps(solo)):
        assert copy.puzzle.dictionary == PRIMES
        assert copy.submit(words.parse_ladder(" ".join(LADDER), dictionary=copy.puzzle.dictionary))


def test_the_commands_take_digits(tmp_path):
    def run(*line, typed=None):
        options = ["--dictionary", str(tmp_path / "primes.txt"), "--allow", "digits"]
        return CliRunner().invoke(main, ["words", *line, *options], input=typed).stdout

    (tmp_path / "primes.txt").write_text(FILES["plain.txt"])
    solved = run("solve", "1033", "8179")
    assert "(6 steps)" in solved
    assert run("verify", typed=solved).startswith("Valid: 1033")
    assert "That is par!" in run("play", "--pair", "1033", "8179", typed="\n".join(LADDER[1:]))


def test_remarks_beside_a_column_of_numbers_are_not_taken_for_the_list(tmp_path):
    (path := tmp_path / "primes.csv").write_text(
        "n,prime,Remarks\n1,11,twin\n2,13,twin\n3,23,odd\n"
    )
    with pytest.raises(FileFormatError, match="column="):
        words.Dictionary.load(path, allow={"digits"})
    assert list(words.Dictionary.load(path, allow={"digits"}, column="prime")) == ["11", "13", "23"]
