import json
import pickle
import subprocess
import sys

import pytest

from ladderlab import FileFormatError, LadderlabError, words
from word_games import ALSO_SHORT, LONG, NOT_A_WORD, PUZZLE, SHORT, SMALL


@pytest.fixture
def bests(tmp_path):
    return tmp_path / "new folder" / "bests.json"


def test_only_a_shorter_valid_ladder_is_a_new_best():
    solo = words.Solo(PUZZLE)
    for ladder, improved, best in [
        (LONG, True, LONG),
        (NOT_A_WORD, False, LONG),
        (SHORT, True, SHORT),
        (ALSO_SHORT, False, SHORT),
    ]:
        solo.submit(ladder)
        assert (solo.view()["improved"], list(solo.best)) == (improved, best)
    assert solo.view()["attempts"] == 4


def test_an_onlooker_sees_no_ladder_until_play_is_over():
    solo = words.Solo(PUZZLE, player="Ann")
    solo.submit(LONG)
    assert (solo.view()["best"], solo.view("Ann")["best"]) == (None, LONG)
    solo.call_time()
    assert (solo.view()["best"], solo.view()["solution"]) == (LONG, SHORT)


def test_a_best_is_kept_for_its_player_pair_rules_and_dictionary(bests):
    words.Solo(PUZZLE, bests=bests).submit(LONG)
    assert list(words.Solo(PUZZLE, bests=bests).best) == LONG
    assert words.Solo(PUZZLE, bests=bests, player="Ann").best is None
    between = words.Puzzle.between
    for other in [
        between("cat", "hog", dictionary=SMALL),
        between("cat", "dog", dictionary=SMALL, rules=words.Rules(anagrams=True)),
        between("cat", "dog", dictionary=SMALL.without_words(["emu"])),
        between("cat", "dog"),
    ]:
        assert words.Solo(other, bests=bests).best is None


def test_a_name_finds_its_best_however_its_accents_were_typed(bests):
    words.Solo(PUZZLE, player="Zo\u00eb", bests=bests).submit(LONG)
    assert list(words.Solo(PUZZLE, player="Zoe\u0308", bests=bests).best) == LONG


def test_the_order_of_the_words_removed_from_a_list_does_not_matter(bests):
    first, second = (
        words.Puzzle.between("cat", "dog", dictionary=words.Dictionary.english().without_words(out))
        for out in (["emu", "gnu"], ["gnu", "emu"])
    )
    words.Solo(first, bests=bests).submit(LONG)
    assert list(words.Solo(second, bests=bests).best) == LONG


@pytest.mark.parametrize(("level", "same"), [(70, None), (45, 40)])
def test_levels_that_give_the_same_words_share_their_bests(bests, level, same):
    def solo(level):
        english = words.Dictionary.english(level=level)
        return words.Solo(words.Puzzle.between("cat", "cot", dictionary=english), bests=bests)

    solo(level).submit(["cat", "cot"])
    assert list(solo(same).best) == ["cat", "cot"]


def test_a_longer_ladder_never_replaces_one_saved_meanwhile(bests):
    slow, quick = words.Solo(PUZZLE, bests=bests), words.Solo(PUZZLE, bests=bests)
    quick.submit(SHORT)
    slow.submit(LONG)
    assert (list(slow.best), slow.view()["improved"]) == (SHORT, False)
    assert list(words.Solo(PUZZLE, bests=bests).best) == SHORT


def test_processes_that_share_the_file_lose_no_best(bests):
    script = """if True:
        import sys
        from ladderlab import words
        puzzle = words.Puzzle.between("a", "b", dictionary=words.Dictionary(["a", "b"]))
        print(flush=True), input()
        for number in range(40):
            solo = words.Solo(puzzle, player=f"{sys.argv[2]}{number}", bests=sys.argv[1])
            solo.submit(["a", "b"])
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    writers = [subprocess.Popen([sys.executable, "-c", script, bests, n], **pipes) for n in "xyz"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"go\n")
    for writer in writers:
        writer.communicate()
        assert writer.returncode == 0
    assert len(json.loads(bests.read_text())["bests"]) == 120


@pytest.mark.parametrize(
    "content",
    [
        "my shopping list",
        '{"format": "ladderlab.words.bests", "version": 2, "bests": []}',
        '{"format": "ladderlab.words.bests", "version": 1, "bests": [7]}',
        '{"format": "ladderlab.words.bests", "version": 1, "bests": {}}',
        '{"format": "ladderlab.words.bests", "version": 1, "bests": [{"player": "Ben",'
        ' "start": "a", "target": "b", "rules": {}, "dictionary": "", "ladder": NaN}]}',
    ],
)
def test_a_damaged_file_is_named_and_left_as_it_is(tmp_path, content):
    path = tmp_path / "bests.json"
    solo = words.Solo(PUZZLE, bests=path)
    path.write_text(content)
    for call in (lambda: solo.submit(SHORT), lambda: words.Solo(PUZZLE, bests=path)):
        with pytest.raises(FileFormatError, match=r"bests\.json"):
            call()
    assert path.read_text() == content


def test_a_folder_is_refused_as_the_file_of_bests(tmp_path):
    with pytest.raises(LadderlabError, match="ordinary file"):
        words.Solo(PUZZLE, bests=tmp_path)


def test_a_pickle_keeps_the_file_of_bests_but_json_never_names_it(bests):
    solo = words.Solo(PUZZLE, bests=bests)
    assert "bests.json" not in solo.to_json()
    pickle.loads(pickle.dumps(solo)).submit(LONG)
    assert list(words.Solo.from_json(solo.to_json(), bests=bests).best) == LONG
