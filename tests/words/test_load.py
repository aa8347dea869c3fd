import gzip
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladderlab import FileFormatError, LadderlabError, LadderlabWarning, LimitError
from ladderlab.words import Dictionary
from marks import examples

SAMPLES = Path(__file__).parent.parent / "fixtures" / "word_lists"
REPORTED = SAMPLES.parent / "reported"
EXPECTED = json.loads((SAMPLES.parent / "reported_words.json").read_text("utf-8"))
PLAIN = Dictionary(["cold", "word", "warm"])
RANKED = Dictionary({"cold": 3, "word": 1, "warm": 2})


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")

    def write_and_load(content, name="list.txt", **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Dictionary.load(folder / name, **options)

    return write_and_load


@pytest.mark.filterwarnings("ignore:.*stems only")
@pytest.mark.parametrize(
    "path", sorted(set(SAMPLES.iterdir()) - {SAMPLES / "empty.txt"}), ids=lambda path: path.name
)
@pytest.mark.filterwarnings("ignore:.*were skipped")
def test_each_sample_gives_its_words(path):
    others = {"decomposed": "amí ano año", "latin-1": "bär bår bör för", "cyrillic": "кат кит кот"}
    loaded = Dictionary.load(path, encoding="cp1252" if path.stem == "latin-1" else None)
    assert list(loaded) == others.get(path.stem, "card cold cord ward warm").split()


@pytest.mark.parametrize(
    "content",
    [
        "word\ncold\nwarm",
        "word cold\nwarm",
        "word,cold,warm",
        "word;cold;\nwarm;;",
        "word\tcold\twarm",
        "word,\ncold,\nwarm",
        '"word", "cold", "warm"',
        "['word', 'cold', 'warm']",
        "# mine\ncold # chilly\n\n// more\n word \nwarm",
        "WORDS = ['word', 'cold', 'warm']",
        'export default ["word","cold","warm"];',
        'const words: string[] = [\n"word", "cold",\n"warm",\n];',
        "word, cold, warm, ice cream",
        "word, 5, cold, warm",
        "cold - not hot\nword – a unit of speech\nwarm - quite hot, but not very",
        "Our glossary\n\ncold: icy, chilly\nword: term\nwarm: quite hot",
        "1. cold = froid\n2. word = mot\n3. warm = chaud",
        "Word,French\ncold,froid\nword,mot\nwarm,chaud",
        "1.cold\n2.word\n3.warm",
        "co\xadld\u200b\n\ufeffword\u2028warm",
        "- cold\n- word\n- warm",
        "1. cold\n2. word\n3. warm",
        "0,cold\n1,word\n2,warm",
        "1.0\tcold\n2.0\tword\n3.0\twarm",
        ",word\n0,cold\n1,word\n2,warm",
        "#,word\n1,cold\n2,word\n3,warm",
        "my own list\ncold\nword\nice cream\nwarm",
        "For class three:\n\ncold word warm",
        "Our list, third edition.\n\ncold, word, warm",
        "word,clue\ncold,icy\nword,term\nwarm,tepid",
        'cold,"not hot,\nat all"\nword,a unit of speech\nwarm,quite hot',
        "word,length\ncold,4\nword,4\nwarm,5",
        '["cold", "word", "warm", null, 7, "\\ud800"]',
        '{"title": "mine", "words": ["cold", "word", "warm"]}',
        '{"c": ["cold"], "w": ["word", "warm"]}',
        '{"0": "cold", "1": "word", "2": "warm"}',
        '{"word": {"0": "cold", "1": "word", "2": "warm"}}',
        '{"word":{"0":"cold","1":"word","2":"warm"},"pos":{"0":"adj","1":"n","2":"adj"}}',
        '[["cold"], ["word"], ["warm"]]',
        '{"cold": "not hot", "word": "a unit", "warm": "quite hot"}',
        '{"cold": {"pos": "adj"}, "word": {"pos": "n"}, "warm": {"pos": "adj"}}',
        "cold\rword\rwarm".encode("utf-16"),
        gzip.compress(b"cold\nword\nwarm", mtime=0),
    ],
    ids=repr,
)
@pytest.mark.filterwarnings("ignore:.*were skipped")
def test_a_list_reads_alike_however_it_is_laid_out(load, content):
    assert load(content) == PLAIN


@pytest.mark.parametrize(
    "content",
    [
        "cold 900\nword 8\nwarm 70",
        "word 8\ncold 900\nwarm 70",
        "cold:900\nword:8\nwarm:70",
        "cold - 900\nword - 8\nwarm - 70",
        "    900 cold\n      8 word\n     70 warm",
        "cold 1,200\nword 8\nwarm 70",
        'word,count\ncold,"1,200"\nword,8.0\nwarm,70',
        "Wort;Häufigkeit\ncold;1.200,5\nword;0,8\nwarm;70",
        "cold\t1e-3\nword\t1e-7\nwarm\t2e-5",
        "Our list,,\n,,\n,Word, Frequency \n0,cold,900\n1,word,8\n\n2,warm,70",
        "Our list\ncold,900\nword,8\nwarm,70",
        "Word,Syllable count,Country,Frequency\ncold,1,UK,900\nword,3,US,8\nwarm,2,UK,70",
        "Word,FreqRank\ncold,1\nword,3\nwarm,2",
        "rank,word\n1,cold\n2,warm\n3,word",
        "rank\tpos\tlemma\tfreq\n1\tadj\tcold\t900\n2\tadj\twarm\t70\n3\tn\tword\t8",
        "Our list,\nMade on,3 May 2026\n,\ncold,900\nword,8\nwarm,70",
        "Our,Corpus\nword,count\ncold,900\nword,8\nwarm,70",
        "word,NaN\ncold,900\nwarm,70",
        "COLD\t900\nWORD\t8\nWARM\t70\nTotal\t978",
        '```json\n// mine\n{\n"cold": 900,\n"word": 8,\n"warm": 70\n}\n```',
        "1,cold,900\n2,word,8\n3,warm,70",
        "word,count\ncold,900\nword,N/A\nword,count\nwarm,70\nwarm,1",
        "| word | count |\n| --- | --- |\n| cold | 900 |\n| word | 8 |\n| warm | 70 |",
        '{"cold": 900, "word": 8, "warm": 70, "cold": 1}',
        '[["cold", 900], ["word", 8], ["warm", 70]]',
        '{"cold": "1,900", "word": "8", "warm": " 70.5"}',
        '{"word": {"0": "cold", "1": "word", "2": "warm"}, "count": {"0": 900, "1": 8, "2": 70}}',
        '{"word": ["cold", "word", "warm"], "count": [900, 8, 70]}',
        '{"count": {"cold": 900, "word": 8, "warm": 70}}',
        '{"title": "mine", "english": {"cold": 900, "word": 8, "warm": 70}}',
        '{"0":{"word":"cold","n":9},"1":{"word":"word","n":1},"2":{"word":"warm","n":7}}',
        '{"word": "cold", "freq": 9}\n{"word": "word", "freq": 1}\n{"word": "warm", "freq": "7"}',
    ],
    ids=repr,
)
def test_a_frequency_column_gives_commonness(load, content):
    assert load(content) == RANKED


SIX = Dictionary(["cat", "cot", "dot", "dog", "hat", "hot"])


@pytest.mark.parametrize(
    "content",
    [
        "Pupil,Word\nAnn,cat\nBen,cot\nCy,dot\nDi,dog\nEd,hat\nFay,hot",
        "word,plural\ncat,cats\ncot,cots\ndot,dots\ndog,dogs\nhat,hats\nhot,hots",
        "Term,Spelling word\nfall,cat\nfall,cot\nfall,dot\nspring,dog\nspring,hat\nspring,hot",
        "cat\tn\ncot\tnoun\ndot\tverb\ndog\tv.\nhat\tnoun\nhot\tadj",
        "Week,Word 1,Word 2,Word 3\n1,cat,cot,dot\n1,dog,hat,hot",
        'Week,Words\n1,"cat, cot, dot"\n2,"dog, hat, hot"',
        "No,Word,No,Word\n1,cat,4,dog\n2,cot,5,hat\n3,dot,6,hot",
        "Week 1,cat,cot,dot,dog\nWeek 2,hat,hot",
        "Week 1: cat cot dot\nWeek 2: dog hat hot",
        "first: cat, cot, dot\nsecond: dog, hat, hot",
        "-at: cat hat\n-ot: cot dot hot\nog: dog dog",
        "1. cat\n2. cot\n3. dot\n1. dog\n2. hat\n3. hot",
        "Word,Letter count\ncat,3\ncot,4\ndot,5\ndog,6\nhat,7\nhot,8",
    ],
    ids=repr,
)
def test_a_class_list_gives_all_its_words_and_no_others(load, content):
    assert load(content) == SIX


def test_a_sheet_of_one_column_may_have_a_heading(load):
    loaded = load("word\ncold\nwarm", "list.csv")
    assert (list(loaded), loaded.skipped) == (["cold", "warm"], (("word", "a heading", 1),))


@pytest.mark.parametrize(
    "content", ["count\n900", ",Frequency\n,900\n,8", "count;rank\n900;1\n8;2"]
)
def test_a_sheet_of_numbers_that_has_lost_its_words_is_refused(load, content):
    with pytest.raises(FileFormatError, match="line 1: no column of words"):
        load(content, "list.csv")


@pytest.mark.parametrize(("field", "others"), [("freq", 0), ("score", 200)])
def test_words_that_could_name_columns_are_keys_like_any_other(load, field, others):
    listed = ["count", "entry", *list(Dictionary.english())[:others]]
    content = json.dumps({word: {field: len(word)} for word in listed})
    assert list(load(content)) == sorted(listed)


@pytest.mark.filterwarnings("ignore:.*were skipped")
def test_what_was_skipped_is_reported_with_its_line(load):
    loaded = load("Our list.\n\ncold\nice cream\nParis\nit's\nwarm\nword")
    assert [tuple(skipped) for skipped in loaded.skipped] == [
        ("Our list.", "a title", 1),
        ("ice cream", "several words", 4),
        ("Paris", "proper", 5),
        ("it's", "not a word", 6),
    ]


def test_lines_are_counted_right_through_a_long_file(load):
    loaded = load("cold\n" * 300_000 + "it's\nwarm")
    assert (list(loaded), loaded.skipped[0].line) == (["cold", "warm"], 300_001)


@pytest.mark.parametrize("filler", ['"cold"', '"' + "," * 50 + '"'], ids=["words", "commas"])
@pytest.mark.filterwarnings("ignore:.*were skipped")
def test_a_json_array_of_megabytes_is_read_to_its_end(load, filler):
    opening = '["cold", "word", ' + f"{filler}, " * (2**20 // len(filler))
    assert load(opening + '"warm"]') == PLAIN
    with pytest.raises(FileFormatError, match="not valid JSON"):
        load(opening + "]")


def test_numbers_that_are_not_used_are_noted(load):
    loaded = load("cold,4,900\nword,3,8\nwarm,2,70")
    assert loaded == PLAIN
    assert loaded.notes == ("Only the words of column 1 were read",)


def test_row_numbers_with_gaps_are_not_frequencies(load):
    listed = [a + b for a in "abcde" for b in "abcde"]
    content = "".join(f"{3 * row}\t{word}\n" for row, word in enumerate(listed))
    assert load(content) == Dictionary(listed)


def test_words_of_nothing_but_accents_are_believed_in_unicode(load):
    assert list(load("ééé\nééà")) == ["ééà", "ééé"]


def test_hunspell_gives_stems_in_the_encoding_of_its_affix_file_and_says_so(tmp_path):
    (tmp_path / "ru.aff").write_text("SET KOI8-R\n")
    (tmp_path / "ru.dic").write_bytes("2\nкот/AB\tpo:noun\nкит po:noun\n".encode("koi8-r"))
    with pytest.warns(LadderlabWarning, match="stems only"):
        loaded = Dictionary.load(tmp_path / "ru.dic")
    assert (list(loaded), loaded.skipped) == (["кит", "кот"], ())
    assert "stems only" in loaded.notes[0]


def test_options_reach_the_dictionary(load):
    content = "кот\nкит\nКиев".encode("cp1251")
    loaded = load(content, encoding="cp1251", allow={"proper"}, common=["кот"])
    assert loaded == Dictionary(["кот", "кит", "киев"], common=["кот"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n", "list.txt: no words found"),
        ("word,count\n", "no words found"),
        ("{\\rtf1\\ansi\ncold\\\nwarm}", "rich text"),
        ("%PDF-1.4\nstream\nendobj", "a PDF"),
        ("кот\nкит".encode("cp1251"), "encoding"),
        ("words = []", "no words found"),
        ("12\n13", "no words found; '13' is skipped"),
        ("word,count\ncold,900\nwarm,lots\nword,8", "list.txt, line 3: .* 'warm' is 'lots'"),
        ("word,count\ncold,1,200\nwarm,70", "line 2: .* more cells"),
        ("cold;900\nwarm;1.200", "line 2: 1.200 may be thousands or a fraction"),
        ('["cold",\n"warm"', "line 2: not valid JSON"),
        ('{"cold": Infinity}', "'cold' is 'Infinity'"),
        ('{"cold": ["icy"], "warm": ["tepid"]}', "which of .* is the list"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_place(load, content, message):
    with pytest.raises(FileFormatError, match=message):
        load(content)


@pytest.mark.parametrize(
    ("opening", "piece", "times"),
    [("", "[", 10**5), ("", "a", 1001), ("", "\n", 11**7), ("", "a,", 11**7), ("[", '"",', 11**7)],
)
def test_a_file_past_a_limit_is_refused_by_name(load, opening, piece, times):
    with pytest.raises(LimitError, match=r"list\.txt"):
        load(opening + piece * times)


PIECES = [*"\n\n\n\t ,;|\"'[]{}:/#-.", "word", "count", "rank", "cold", "Oz", "1", "2,5", "²", "é"]


@pytest.mark.filterwarnings("ignore:.*stems only")
@examples(200)
@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.binary(max_size=30),
    st.sampled_from(["a.txt", "a.csv", "a.json", "a.dic"]),
)
def test_any_file_gives_words_or_a_clear_refusal(load, content, name):
    with suppress(LadderlabError):
        assert len(load(content, name)) > 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "content",
    [
        '{"data": {"en": {"list": ["cold", "word", "warm"]}}, "version": 1}',
        '{"columns": ["word"], "index": [0, 1, 2], "data": [["cold"], ["word"], ["warm"]]}',
        "import os\nWORDS = {'cold', 'w\\x6frd',\n  'warm'}  # it's three\nprint(WORDS)",
        'module.exports = {words: ["cold", "word", "warm"]};',
        'title = "mine"\n[list]\nwords = ["cold", "word", "warm"]',
        "return ['cold', 'word', 'warm'];",
        "cold = (1) icy\nword = (1) a term\nwarm = ['wo:m]",
        '{"meta": {"by": "me"}, "words": {"cold": "icy", "word": "term", "warm": "tepid"}}',
        '{"cold": {"like": ["icy"]}, "word": {"like": ["term"]}, "warm": {"like": []}}',
        "cold*40,12\nword\nwarm+2",
        "cold 4\nword 4\nwarm 4",
    ],
)
def test_words_are_found_whatever_surrounds_them(load, content):
    assert load(content) == PLAIN


def test_a_list_of_small_words_is_no_glossary(load):
    assert len(load("the of and a to\nin is you that it\nhe was for on are")) == 15


def test_yaml_is_read_by_its_suffix(load):
    assert load("title: mine\nwords:\n  cold: 9\n  word: 1\n  warm: 5", "list.yaml") == RANKED


def test_lengths_are_not_taken_for_frequencies(load):
    assert load("ox,2\nhorse,5\ncat,3") == Dictionary(["ox", "horse", "cat"])


TWO_LANGUAGES = "english,french,score,rank\ncold,froid,9,3\nword,mot,1,1\nwarm,chaud,5,2"
RECORDS = '[{"en": "cold", "uses": 1, "x": 9}, {"en": "word", "x": 1}, {"en": "warm", "x": 5}]'


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("cold,9\nword,1\nwarm,5", {"frequency": None}, PLAIN),
        (TWO_LANGUAGES, {"column": "English", "frequency": None}, PLAIN),
        (TWO_LANGUAGES, {"column": "english", "frequency": "score"}, RANKED),
        (TWO_LANGUAGES, {"column": "french"}, Dictionary({"mot": 3, "chaud": 2, "froid": 1})),
        ("froid cold 1 9\nmot word 2 1\nchaud warm 3 5", {"column": 2, "frequency": 4}, RANKED),
        ("mine\ncold\nword\nwarm", {"column": "mine"}, PLAIN),
        (RECORDS, {"column": "en", "frequency": "x"}, RANKED),
        ('{"fr": ["mot"], "en": ["cold", "word", "warm"]}', {"column": "en"}, PLAIN),
    ],
)
def test_the_caller_can_name_the_columns(load, content, options, expected):
    assert load(content, **options) == expected


@pytest.mark.parametrize("name", ["column", "frequency"])
@pytest.mark.parametrize("wrong", ["german", 9, 0, "", 1.5])
def test_a_column_that_is_not_there_is_refused(load, name, wrong):
    with pytest.raises((LadderlabError, TypeError), match=f"no column {wrong!r}|{name} must"):
        load(TWO_LANGUAGES, **{name: wrong})


@pytest.mark.filterwarnings("error")
def test_losing_more_than_a_small_share_brings_a_warning(load):
    with pytest.warns(LadderlabWarning, match="2 of 4 entries were skipped.*'dot%'") as caught:
        load("cat\ncot\ndot%\ndog%\n")
    assert caught[0].filename == __file__
    assert len(load("Our list.\n\n" + "cat\n" * 30 + "dot%\ndog%").skipped) == 3


@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
@pytest.mark.parametrize(
    ("setup", "flags", "written"),
    [
        ("", "!NCZ", ["X!", "XN", "C", "NZ"]),
        ("FLAG long", ["Fw", "Na", "Cx", "Ze"], ["XxFw", "Na", "CxXx", "NaZe"]),
        ("FLAG num", ["1", "2", "30", "4"], ["11,1", "2", "30,7", "2,4"]),
        ("AF 4\nAF X!\nAF N\nAF C\nAF NZ", "!NCZ", ["1", "2", "3", "4"]),
    ],
    ids=["letters", "long", "numbers", "aliases"],
)
def test_hunspell_stems_that_are_not_words_are_left_out(tmp_path, setup, flags, written):
    options = "FORBIDDENWORD {0}\nNEEDAFFIX {1}\nONLYINCOMPOUND {2}\nSFX {3} Y 1\nSFX {3} 0 0 ."
    (tmp_path / "a.aff").write_text(f"{setup}\n{options.format(*flags)}")
    stems = "7\ncta/{0}\ncta\nhous/{1}\nmini/{2}\ncat/{3}\ndot/{1}\ndot"
    (tmp_path / "a.dic").write_text(stems.format(*written))
    loaded = Dictionary.load(tmp_path / "a.dic")
    assert list(loaded) == ["cat", "dot"]
    assert {"forbidden", "needs an affix", "only in compounds"} == {
        s.reason for s in loaded.skipped
    }


def test_progress_can_stop_the_reading_of_a_long_list(load):
    calls = []

    def stop(done, total):
        calls.append((done, total))
        if len(calls) == 3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        load("cat,5\n" * 50_000, progress=stop)
    assert calls == [(0, 1)] * 3


@pytest.mark.parametrize(
    "content",
    [
        "- null\n- no\n- ~",
        "words: [null, no]\ntitle: null",
        "null: 2\nno: 1",
        "- {word: 'null', frequency: 2}\n- {word: no, frequency: null}",
        "word: [null, no]\nfrequency: [2, null]",
    ],
)
def test_null_is_a_word_in_yaml(load, content):
    assert list(load(content, "list.yaml")) == ["no", "null"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "list.txt",
            "COLD not hot [adj -ER]\nWORD a unit of speech [n -S]\nWARM quite hot [adj -ER]",
        ),
        ("list.txt", "Words for class three\ncold word warm"),
        (
            "list.txt",
            "cold not at all hot to the touch\nword a unit of the language\nwarm a bit of heat",
        ),
        ("list.csv", "pets,cat\npets,dog\npets,cot\nother,dot\nother,hat\nother,hot"),
        ("list.csv", "1,cat,cot,dot\n2,dog,hat,hot"),
        ("list.csv", "cat,cot\ndot,dog\nhat,\nhot,\ncat,"),
        ("list.txt", "1. cat   4. dog\n2. cot   5. hat\n3. dot   6. hot"),
        ("list.txt", "we see a cat\nwe see a dog"),
        ("list.txt", "cold froid\nwarm chaud"),
        ("list.txt", "0 cat cot\n1 dot dog hat"),
        ("list.txt", "pets: cat, dog, rat\nfarm: cow, pig"),
        ("list.tsv", "cold\tlots\nword\t8\nwarm\t70"),
        ("list.csv", "ran,run,9\nsat,sit,3"),
        ("list.csv", "Clue\nicy\ntepid"),
        ("list.csv", "English,French\ncold,froid"),
        ("list.swift", 'let words = [\n"cat",\n"cot"\n].map { $0 }'),
    ],
)
def test_a_shape_that_could_be_misread_is_refused_with_its_line(load, name, content):
    with pytest.raises(FileFormatError, match=r"line \d: .*; "):
        load(content, name)


def test_a_program_gives_only_a_list_with_a_known_or_given_name(load):
    program = "const colours = ['red', 'tan'];"
    with pytest.raises(FileFormatError, match=r"colours.*column="):
        load(program, "list.js")
    with pytest.raises(FileFormatError, match=r"easyWords.*column="):
        load("const easyWords = ['cat'];\nconst allWords = easyWords.concat(more);", "list.js")
    assert list(load(program, "list.js", column="colours")) == ["red", "tan"]
    assert list(load(f"{program}\nconst words = ['cat'];", "list.js")) == ["cat"]


@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
def test_a_zero_affix_makes_a_word_only_where_its_condition_matches(tmp_path):
    rules = "NEEDAFFIX X\nSFX S Y 1\nSFX S 0 0/L [^s-x]t is:sg\nPFX P Y 1\nPFX P 0 0 d."
    (tmp_path / "a.aff").write_text(rules)
    (tmp_path / "a.dic").write_text("5\nchat/SX\nbutt/SX\nest/SX\ndo/PX\nado/PX")
    assert list(Dictionary.load(tmp_path / "a.dic")) == ["butt", "chat", "do"]


@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
@pytest.mark.parametrize("name", [name for name in EXPECTED if name.startswith("words/")])
def test_each_reported_list_is_read_right_or_fairly_refused(name):
    expected = EXPECTED[name]
    if encoding := expected.get("give_encoding"):
        with pytest.raises(FileFormatError, match="encoding"):
            Dictionary.load(REPORTED / name)
    if name in ("words/with-sounds.dict", "words/typed-array.rs"):
        with pytest.raises(FileFormatError, match=r"line 1: .*(column=|a program)"):
            Dictionary.load(REPORTED / name)
        return
    loaded = set(Dictionary.load(REPORTED / name, encoding=encoding))
    assert loaded >= {*expected["has"]} if "has" in expected else loaded == {*expected["words"]}


def test_hunspell_flags_may_be_bytes_that_are_not_text(tmp_path):
    (tmp_path / "hu.aff").write_bytes(b"SET UTF-8\nNEEDAFFIX u\nAF 2\nAF \xe9u\nAF \xf5\n")
    (tmp_path / "hu.dic").write_text("2\nlov/1\nkő/2\n", encoding="utf-8")
    with pytest.warns(LadderlabWarning):
        assert list(Dictionary.load(tmp_path / "hu.dic")) == ["kő"]


@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
def test_a_plain_list_that_begins_with_a_number_is_not_hunspell(tmp_path):
    listed = [first + second for first in "abcdefghij" for second in "abcdefghij"]
    (tmp_path / "dutch").write_text("\n".join(["06", *listed, "km/u"]), encoding="utf-8")
    assert "km" not in Dictionary.load(tmp_path / "dutch")


@pytest.mark.parametrize("column", [None, "word", 2])
def test_a_list_of_nothing_but_separators_is_refused(tmp_path, column):
    (tmp_path / "list.txt").write_text("|||\n", encoding="utf-8")
    with pytest.raises(LadderlabError, match=r"list\.txt"):
        Dictionary.load(tmp_path / "list.txt", column=column)
