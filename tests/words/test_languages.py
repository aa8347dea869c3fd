"""Capitals, accents and letters of other languages."""

import json
import pickle
import random

import pytest
from click.testing import CliRunner

from ladderlab import LadderlabError, UnknownWordError, words
from ladderlab.cli import main
from ladderlab.reference import words as reference
from ladderlab.reference.words.languages import fold_in, is_word_in, look_up
from random_words import all_strings

TURKISH = words.Dictionary(["KIR", "KİR", "KIZ", "SIR"], language="tr")
FRENCH = words.Dictionary({"cote": 1, "côte": 5, "noté": 1, "nota": 1}, fold_accents=True)


def spelt(typed, dictionary):
    (word,) = words.verify([typed], dictionary=dictionary).words
    assert (word in list(dictionary)) == (typed in dictionary)
    return word


def test_turkish_has_two_capitals_for_its_two_is():
    assert list(TURKISH) == ["kir", "kır", "kız", "sır"]
    assert [spelt(typed, TURKISH) for typed in ["KIR", "KİR", "KI\u0307R"]] == ["kır", "kir", "kir"]
    assert words.parse_ladder("KIZ, KIR", dictionary=TURKISH) == ("kız", "kır")
    assert list(TURKISH.without_words(["KIR"]).with_words(["SIZ"])) == ["kir", "kız", "sır", "sız"]
    assert list(words.Dictionary(["KIR"])) == ["kir"]


def test_every_mode_reads_a_typed_word_in_the_dictionarys_language():
    puzzle = words.Puzzle.between("KIZ", "SIR", dictionary=TURKISH)
    assert words.Collaboration(puzzle, ["Ali", "Can"]).propose("Ali", "KIR").ok
    game = words.Referee([puzzle], ["Ali", "Can"])
    game.begin()
    game.rule("KIR", stands=False)
    game.call_time()
    assert game.view()["rounds"][0]["rulings"] == {"kır": False}
    assert puzzle.with_clues({"KIR": "Çayır"}).clues == ("Çayır",)


def test_capitals_find_their_word_where_only_one_fits():
    mixed = words.Dictionary(["straße", "masse", "maße", "λόγος", "πότε", "ποτέ", "été"])
    assert [spelt(typed, mixed) for typed in ["STRASSE", "MASSE", "ΛΟΓΟΣ"]] == [
        "straße",
        "masse",
        "λόγος",
    ]
    assert not any(typed in mixed for typed in ["strasse", "λογος", "ΠΟΤΕ", "ETE"])
    with pytest.raises(UnknownWordError) as caught:
        mixed.level("ΠΟΤΕ")
    assert set(caught.value.suggestions) == {"πότε", "ποτέ"}


def test_folded_accents_are_one_letter_and_words_keep_their_spelling():
    assert words.solve("CÔTE", "nota", dictionary=FRENCH) == ("côte", "noté", "nota")
    assert [spelt(typed, FRENCH) for typed in ["note", "cote", "côté"]] == ["noté", "cote", "côte"]
    assert words.neighbors("cote", dictionary=FRENCH) == ("noté",)
    assert not words.verify(["cote", "côte"], dictionary=FRENCH).ok
    reached = words.verify(["note", "cote"], target="côte", dictionary=FRENCH)
    assert (reached.ok, reached.words) == (True, ("noté", "côte"))


@pytest.mark.parametrize(
    ("language", "listed", "finds", "misses"),
    [
        ("es", "cañón", "cañon", "canon"),
        ("sv-SE", "öré", "öre", "ore"),
        ("ru", "ёлкой", "елкой", "елкои"),
        ("vi", "cậu", "câu", "cau"),
        ("tr", "kâğıt", "KAĞIT", "kagıt"),
        (None, "किताब", "किताब", "कताब"),
    ],
)
def test_a_languages_own_letters_stay_apart(language, listed, finds, misses):
    dictionary = words.Dictionary([listed], language=language, fold_accents=True)
    assert (spelt(finds, dictionary), misses in dictionary) == (listed, False)


@pytest.mark.parametrize("seed", range(8))
def test_steps_under_folded_accents_agree_with_the_reference(seed):
    rng = random.Random(seed)
    listed = rng.sample([word for n in (1, 2, 3) for word in all_strings("aáenñ", n)], 60)
    rules = words.Rules(add_remove=seed % 2 == 1, anagrams=seed % 4 > 1)
    dictionary = words.Dictionary(listed, language="es", fold_accents=True)
    options = {"dictionary": dictionary, "rules": rules}
    bare = {word: reference.without_accents(word, "ñ") for word in dictionary}
    spelling = {plain: min(w for w in bare if bare[w] == plain) for plain in bare.values()}
    graph = reference.Graph(spelling.keys(), rules)
    for word in bare:
        near = graph.neighbors(bare[word])
        assert list(words.neighbors(word, **options)) == sorted(map(spelling.get, near))
        steps = [other for other in bare if words.verify([word, other], **options)]
        assert steps == [other for other in bare if bare[other] in near]
    found, expected = words.survey(3, **options).to_dict(), reference.survey(graph, 3)
    assert found | {"longest": None} == expected | {"longest": None}
    threes = [word for word in bare if len(word) == 3]
    for _ in range(40):
        *pair, avoided = rng.choices(threes, k=3)
        plain = [bare[word] for word in pair]
        assert words.distances([pair], **options).tolist() == graph.distances([plain])
        if bare[avoided] not in plain:
            count = words.count_shortest(*pair, avoid=[avoided], **options)
            assert count == graph.count_shortest(*plain, [bare[avoided]])
            assert count == len(list(words.all_shortest(*pair, avoid=[avoided], **options)))
    drawn = words.puzzles(20, length=3, seed=seed, **options)
    assert len({frozenset([bare[each.start], bare[each.target]]) for each in drawn}) == 20


def test_twins_are_one_word_and_keep_the_spelling_that_was_given():
    listed = ["pâle", "pale", "rale", "râle", "râlé", "rate", "raté", "rite"]
    agreed = {"dictionary": words.Dictionary(listed, fold_accents=True)}
    assert words.solve("pale", "rate", avoid={"râlé"}, **agreed) is None
    assert words.solve("pâle", "raté", **agreed) == ("pâle", "rale", "raté")
    assert list(words.all_shortest("pâle", "raté", **agreed)) == [("pâle", "rale", "raté")]
    with pytest.raises(LadderlabError, match="two different"):
        words.Puzzle.between("rate", "raté", **agreed)
    with pytest.raises(LadderlabError, match="its own start"):
        words.solve("pale", "rate", avoid={"pâle"}, **agreed)
    spellings = ["pâle", "râlé", "raté", "rite"]
    assert sorted(words.puzzle(vocabulary=spellings, **agreed).solution) == sorted(spellings)
    assert words.puzzle(start="pâle", **agreed).solution == ("pâle", "rale", "rate", "rite")


@pytest.mark.parametrize("language", [None, "tr", "az", "fa", "ca"])
@pytest.mark.parametrize("alphabet", ["iıIİ\u0307", "l·ŀĿa", "مر\u200c-", "a1²-\u0301"])
def test_a_languages_words_and_steps_agree_with_the_reference(language, alphabet):
    rng = random.Random(1)
    typed = ["".join(rng.choices(alphabet, k=rng.randint(1, 4))) for _ in range(150)]
    kinds = ["proper", "abbreviation", "hyphenated", "digits"]
    dictionary = words.Dictionary(typed, language=language, allow=kinds)
    folded = {fold_in(language, each) for each in typed}
    listed = sorted(word for word in folded if is_word_in(language, word))
    assert list(dictionary) == listed
    rules = words.Rules(add_remove=True)
    for word in listed:
        expected = [other for other in listed if reference.is_step(word, other, rules)]
        assert list(words.neighbors(word, dictionary=dictionary, rules=rules)) == expected


@pytest.mark.parametrize("alphabet", ["aäsß", "οόσςι"])
def test_look_up_by_capitals_agrees_with_the_reference(alphabet):
    every = [word for length in (1, 2, 3) for word in all_strings(alphabet, length)]
    dictionary = words.Dictionary(random.Random(1).sample(every, 30))
    listed = list(dictionary)
    for typed in every + [word.upper() for word in every]:
        found = spelt(typed, dictionary) if typed in dictionary else None
        assert found == look_up(typed, listed)


@pytest.mark.parametrize(
    ("language", "listed"), [("fa", ["می\u200cروم", "می\u200cرود"]), ("ca", ["cel·la", "col·la"])]
)
@pytest.mark.parametrize("form", ["{}\n{}\n", "word,count\n{},2\n{},1\n", "{} 2\n{} 1\n", "{}, {}"])
def test_a_mark_inside_a_word_is_part_of_it_only_in_its_language(language, listed, form, tmp_path):
    (tmp_path / "list.txt").write_text(form.format(*listed), encoding="utf-8")
    dictionary = words.Dictionary.load(tmp_path / "list.txt", language=language)
    assert set(dictionary) == set(listed)
    assert words.solve(*listed, dictionary=dictionary).steps == 1
    assert words.survey(5, dictionary=dictionary).words == 2
    assert words.parse_ladder(" - ".join(listed).upper(), dictionary=dictionary) == tuple(listed)
    assert len(words.Dictionary(listed)) == 0


@pytest.mark.parametrize(
    ("dictionary", "pair"), [(TURKISH, ("KIZ", "SIR")), (FRENCH, ("côte", "nota"))]
)
def test_a_language_is_part_of_the_fingerprint_and_survives_saves_and_pickles(dictionary, pair):
    assert dictionary != words.Dictionary({word: -dictionary.level(word) for word in dictionary})
    assert pickle.loads(pickle.dumps(dictionary)) == dictionary
    puzzle = words.Puzzle.between(*pair, dictionary=dictionary)
    saved = words.Solo(puzzle).to_json()
    assert json.loads(saved)["version"] == 2
    assert words.Solo.from_json(saved).submit(puzzle.solution).ok
    assert words.Solo.from_json(saved).puzzle == puzzle


def test_a_language_is_named_by_its_code():
    with pytest.raises(LadderlabError, match="'tr'"):
        words.Dictionary(["kır"], language="Turkish")


def test_the_command_line_takes_a_language(tmp_path):
    (tmp_path / "tr.txt").write_text("KIZ\nKIR\nKÂR\nKAŞ\n", encoding="utf-8")
    flags = ["--dictionary", str(tmp_path / "tr.txt"), "--language", "tr", "--fold-accents"]
    shown = CliRunner().invoke(main, ["words", "verify", "KIZ", "KIR", "KAR", "KAŞ", *flags]).stdout
    assert shown == "Valid: kız -> kır -> kâr -> kaş  (3 steps)\n"
