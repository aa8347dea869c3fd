import codecs
import contextlib
import csv
import gzip
import json
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladderlab import FileFormatError, LadderlabError, LadderlabWarning, LimitError, snakes
from ladderlab.snakes import Board
from random_setups import boards

FIXTURES = Path(__file__).parent.parent / "fixtures"
SAMPLES = FIXTURES / "boards"
REPORTED_BOARDS = json.loads((FIXTURES / "reported/boards.json").read_text("utf-8"))
JUMPS = {3: 22, 5: 8, 17: 4, 27: 1}
TAUGHT = Board(JUMPS, 30, columns=5).with_lessons(
    words={1: "go", 2: "кот"},
    questions={6: ("=2+2?", "4")},
    jumps={17: ('I said "no", twice', "I missed\nthe bus")},
)
UNSIZED = ["mapping.json", "python-dict.txt", "sheet.csv", "arrows.txt", "counted.txt"]
READABLE = {
    **dict.fromkeys(
        ["lists.json", "objects.json", "head-tail.json", "letters.txt", "board.toml"],
        Board(JUMPS, 30),
    ),
    **dict.fromkeys(UNSIZED, Board(JUMPS, 30)),
    "grid.json": Board({2: 7, 5: 2}, 9),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("boards")


@pytest.fixture(scope="module")
def load(folder):
    def loaded(content, name="board.txt", **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Board.load(folder / name, **options)

    return loaded


@pytest.mark.parametrize("name", READABLE)
def test_boards_load_as_people_write_them(name):
    assert Board.load(SAMPLES / name, size=30 if name in UNSIZED else None) == READABLE[name]


@pytest.mark.parametrize("name", UNSIZED)
def test_a_small_board_must_be_given_its_size(name):
    with pytest.raises(FileFormatError, match="nothing lies past square 27: give size="):
        Board.load(SAMPLES / name)


@pytest.mark.parametrize("content", ["3,22\n5,8\n17,4", "3,22\n5,8\n17,4\n82,1"])
def test_three_jumps_or_one_past_square_81_need_no_size(load, content):
    assert load(content).size == 100


@pytest.mark.parametrize("name", READABLE)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r"),
        lambda text: gzip.compress(text.encode()),
        lambda text: "Café board\n\n" + text,
        lambda text: "# made in 2 days, 3 nights\n" + text + "\n# the end\n",
        lambda text: text.replace("\n", "  \n\n  "),
        lambda text: text.replace("22", "22.0"),
        str.upper,
    ],
    ids=[
        "bom",
        "utf16",
        "unmarked",
        "cr",
        "gzip",
        "title",
        "comments",
        "spaces",
        "floats",
        "capitals",
    ],
)
def test_how_a_file_was_saved_does_not_change_its_board(load, name, saved):
    content = saved((SAMPLES / name).read_text("utf-8-sig"))
    assert load(content, name, size=30 if name in UNSIZED else None) == READABLE[name]


@pytest.mark.parametrize(
    "content",
    [
        "to,from\n22,3\n4,17",
        ",from,to\n0,3,22\n1,17,4",
        "#,From square,To square,Notes\n1,3,22,long\n2,17,4,",
        "sep=;\nfrom;to\n3,0;22,0\n17,0;4,0",
        "Class 3, term 2\nfrom\tto\n3\t22\n# not this one\n17\t4",
        "from  to\n3     22\n17    4",
        "Ladder bottom,Ladder top,Snake head,Snake tail\n3,22,17,4",
        "type,top,bottom\nladder,22,3\nsnake,17,4",
        "Ladders\nbottom,top\n3,22\n\nSnakes\nhead,tail\n17,4",
        "size 100\nsquare,to\n1,\n2,2\n3,22\n4,-1\n17,4",
        "0,3,22\n1,17,4",
        "3,0;22,0\n17,0;4,0",
        "3->22, 17->4",
        "SNAKE_MAP = {17: 4}\nladder_positions = [(3, 22)]",
        '{"mean": 3.5, "board": {"size": 100, "columns": 10, "jumps": [[3, 22], [17, 4]]}}',
        "```json\n[[3, 22], [17, 4]]\n```",
        "(3, 22)\n(17, 4)",
        "Ladders: 3-22\nSnakes: 17-4",
        "[ladders]\n3 22\n[snakes]\n17 4",
        "A ladder from 3 to 22.\nA snake from 17 to 4.",
        "const ladders = {3: 22}; // up\nconst snakes = {17: 4,};",
        "[[3, 22], [17, 4]]",
        '[{"type": "Ladder", "from": 3, "to": 22}, {"type": "chute", "from": 17, "to": 4}]',
        '{"from": 3, "to": 22}\n{"from": 17, "to": 4}',
        '{"name": "Mine", "board": {"rows": 10, "cols": 10, "jumps": {"3": 22, "17": 4}}}',
        '{"size": "10x10", "start": 1, "snakes": [[17, 4]], "ladders": [[3, 22]]}',
        '{"start": 1, "finish": 100, "snakes": [[17, 4]], "ladders": [[3, 22]]}',
        '{"start": 0, "finish": "exact", "snake_map": {"17": 4}, "ladder_map": {"3": 22}}',
        "| From | To |\n|:---|---:|\n| 3 | 22 |\n| 17 | 4 |",
        "Ladders,,Snakes,\nFrom,To,From,To\n3,22,17,4",
        "Snakes;;;Ladders\nTop;Bottom;;Top;Bottom\n17;4;;22;3",
        "Snakes,Ladders\nfrom,to\n3,22\n17,4",
        "end_sq,start_sq\n22,3\n4,17",
        "start_sq,end_sq\n3,22\n17,4",
        "## Ladders\n|Bottom|Top|\n|-|-|\n|3|22|\n\n## Snakes\n|Top|Bottom|\n|-|-|\n|17|4|",
        "Ladders\nTop,Bottom,Notes\n22,3,beside a snake\nSnakes\n17,4,",
        "Name,Top,Bottom\nLadder 1,22,3\nSnake 1,17,4",
        ",Head,Tail\nLadder,22,3\nSnake,17,4",
        '[{"name": "snake", "top": 17, "bottom": 4}, {"name": "ladder", "top": 22, "bottom": 3}]',
        "Square,Ladder to,Snake to\n3,22,\n17,,4",
        "# from,to\n3 22\n17 4",
        '{"from": {"0": 3, "1": 17}, "to": {"0": 22, "1": 4}}',
        '{"from": [3, 17], "to": [22, 4], "type": ["ladder", "snake"]}',
        '{"ladders": {"bottom": [3], "top": [22]}, "snakes": {"head": [17], "tail": [4]}}',
        "[[ladders]]\nfrom = 3\nto = 22\n[[snakes]]\nfrom = 17\nto = 4",
    ],
)
def test_other_shapes_of_one_board_agree(load, content):
    assert load(content) == Board({3: 22, 17: 4})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no board here"),
        ('{"size": null, "ladders": [[3, 22]]}', "in size, None is not"),
        ("1\n1\n3 22\n1\n17 4", "line 1: 1 counts"),
        ("1 1\n3 22\n17 4", "line 1: 1 1 may be a jump"),
        ("2\n3 22 17 4", "line 2: a jump is two numbers"),
        ("1\n17 4\n1\n3 22\n2\nAsha\nBen", "line 6: 'Asha'"),
        ("Ladders\n1. 3 to 22\nSnakes\n1. 17 to 4", "line 2: a jump is two numbers"),
        ("Ladder 1: 3 to 22\nSnake 1: 17 to 4", "line 1: a jump is two numbers"),
        ("Von;Nach\n3;22\n17;4", "line 1: 'Von'.*headings as from,to"),
        ("Destino Origen\n22 3\n4 17", "line 1: 'Destino'"),
        ("Ladders,Snakes\n3,17\n8,19", "line 1: 'Snakes'"),
        ("square,word,Ziel\n3,cat,22", "line 2: the key 'Ziel'"),
        ("snakes = load()\nladders = {3: 22}", "line 1: this holds more than plain values"),
        ("size = 5 * 6\nladders = {3: 22}", "line 1: this holds more than plain values"),
        ('{"length": 30, "ladders": [[3, 22]]}', "size is not clear, since 'length' is 30"),
        ('{"layout": {"rows": 5, "cols": 6}, "ladders": [[3, 22]]}', "since 'rows' is 5"),
        ("square,question,answer,option 1,option 2\n3,Moo?,cow,hen,pig", "none of its options"),
        ("3,22\0\n17,4", "not a text file"),
        ("cold\nwarm", "no board here"),
        ("three,22\n17,4", "line 1: 'three'"),
        ("3,2z\n17,4", "line 1: '2z'"),
        ("Big green snake 17 4\n3 22", "line 1: 'Big'"),
        ("3,22\n17,-4", "line 2: the jump 17 -> -4 is off"),
        ("3,22\n17,4.5", "line 2: '4.5'"),
        ("3,22\n17,4,9", "line 2: a jump is two numbers"),
        ("3,22\n8,8", "line 2: .* to itself"),
        ("to 22 from 3", "line 1"),
        ("#REF!,22\n17,4", "line 1: .*#REF!"),
        ("17,4\n#N/A,22", "line 2: .*#N/A"),
        ("Ziel;Start\n22;3\n4;17", "line 1: 'Ziel'"),
        ("1,3,22\n1,17,4", "line 1: a jump is two numbers"),
        ("Ladders,,Snakes,\nFrom,To,From,To\n3,22,4,17", "line 3: the snake 4 -> 17 goes up"),
        ('{"size": 30, "end": 40, "ladders": []}', "size is given as both 30 and 40"),
        ("Snakes\n17 4\n5 62", "line 3: the snake 5 -> 62 goes up"),
        ("3\n17 4\n27 1", "line 1: 3 counts the jumps below it, but there are 2"),
        ("3\n17 4\n27 1\n5 62\n1\n3 22", "line 4: the snake 5 -> 62 goes up"),
        ("2\n1\n3 22\n1\n17 4\n1\n5 8\n1\n27 1", "line 1: 2 counts"),
        ("1 2\n3 22\n17 4\n27 1", "line 1: 1 2 may be a jump, a size or counts"),
        ("2 1\n17 4\n27 1\n3 22", "line 1: 2 1 may be a jump, a size or counts"),
        ("30 2\n3 22\n17 4", "line 1: 30 2 may be a jump, a size or counts"),
        ("Type,Top,Bottom\nSnake,17,4\n,19,7", "line 3: this may be a snake or a ladder"),
        ("## Ladders\nfrom,to\n3,22\n## Snakes\n4,17", "line 5: the snake 4 -> 17 goes up"),
        ("from,to,,,\n3,22,,17,4", "line 2: '17' has no header"),
        ('{"board": [6, 5], "snakes": [[17, 4]]}', "is not a pair"),
        ("Ladders\nTop,Bottom\n22,3\n# now the snakes\n17,4", "line 5: this may be a snake"),
        ("Snake positions\nTop,Bottom\n17,4", "line 3: this may be a snake or a ladder"),
        ("Start,Length\n3,19", "line 1: 'Start'"),
        ("# to,from\n22,3", "line 1: this comment says that to comes first"),
        ("size 30\nsize 40", "line 2: size is given as both 30 and 40"),
        ("size 1.000", "line 1: '1.000'"),
        ("from,to\n3,22\n17,", "line 3: a jump needs a from and a to"),
        ("from,to\n3,22\n,4", "line 3: a jump needs a from and a to"),
        ("from,to\n#REF!,22", "line 2: '#REF!'"),
        ("3,22\nfrom,to\n17,4", "line 1: '3 22' is above the header"),
        ("from,start,to\n3,4,22", "line 1: the column 'start' means the same"),
        ("type,from,to\nrope,3,22", "line 2: 'rope' is not a snake or a ladder"),
        ("square,word\n3,one, two", "line 2: 'two' has no header"),
        ('square,word\n3,"one\n4,two', "line 2: a quotation mark"),
        ("square,word\n3,one\n3,two", "line 3: square 3 has more than one word"),
        ("square,question,answer\n3,,So", "line 2: .* needs its question and answer"),
        ("square,cause,effect\n3,a,b", "line 2: square 3 has a cause and an effect, but no jump"),
        ('{"snaks": [[17, 4]],\n"ladders": []}', "line 1: the key 'snaks'"),
        ('{"ladders": [[3, 22]],\n"sise": 30}', "size is not clear.*sise"),
        ('{"ladders": [[3, 22],\n[9, 5]]}', "line 2: in ladders, the ladder 9 -> 5 goes down"),
        ('{"ladders": [[3, true]]}', "True is not"),
        ('{"size": 30, "rows": 4, "columns": 5}', "30 squares do not make 4 rows of 5"),
        ('{"3": 22,\n"5": }', "not valid JSON.*line 2"),
        ("[-1, -1, 21, -1]", "not a pair"),
        ("[[-1, -1, -1], [-1, 2]]", "this row has 2 cells"),
        ("snakes = {17: print(4)}", "line 1: this holds more than plain values"),
        ('{"format": "ladderlab.board", "version": 99}', "upgrade ladderlab"),
        ('{"format": "ladderlab.board", "version": 1, "size": 9}', "'columns' is missing"),
        ('{"format": "ladderlab.board", "version": 1, "size": null}', "damaged, 'size'"),
        ('{"format": "ladderlab.game", "version": 1}', "not 'ladderlab.board'"),
        (r'{"words": {"3": "\ud800"}}', "not valid Unicode"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(load, content, message):
    with pytest.raises(FileFormatError, match=rf"board\.txt.*{message}"):
        load(content)


@pytest.mark.parametrize(
    ("name", "named"),
    [("snake-going-up.json", "62"), ("off-the-board.csv", "104"), ("typo.csv", "four")],
)
def test_a_wrong_sample_names_the_wrong_value(name, named):
    with pytest.raises(FileFormatError, match=rf"{name}, line \d.*{named}"):
        Board.load(SAMPLES / name)


@pytest.mark.parametrize(
    "content", ['{"from": [3, 17], "to": [22]}', '{"from": {"0": 3}, "to": {"1": 22}}']
)
def test_columns_that_do_not_line_up_are_refused(load, content):
    with pytest.raises(FileFormatError):
        load(content)


def test_a_repeated_key_is_a_duplicate_start(load):
    for board in Board.load(SAMPLES / "twice.json"), load("snakes = {17: 4, 17: 9}"):
        assert [(f.kind, f.squares) for f in snakes.validate(board).faults] == [
            ("duplicate_start", (17,))
        ]


@pytest.mark.parametrize("line", ["Last square,30", "Winning square: 30", "30 spaces"])
def test_a_size_may_go_by_other_names(load, line):
    assert load(f"{line}\nfrom,to\n3,22") == Board({3: 22}, 30)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_odd_lessons_in_unicode_are_believed(load, encoding):
    assert load("square,word\n3,³x ééé".encode(encoding)).lessons.words == {3: "³x ééé"}


def test_size_overrides_the_file():
    assert Board.load(SAMPLES / "lists.json", size=np.int64(50)) == Board(JUMPS, 50)
    assert Board.load(SAMPLES / "off-the-board.csv", size=120) == Board({3: 22, 98: 104}, 120)
    with pytest.raises(FileFormatError, match="27 -> 1 is off a board of 25"):
        Board.load(SAMPLES / "lists.json", size=25)


def test_a_grid_is_numbered_back_and_forth_from_the_bottom_left(load):
    assert load("-1 -1 -1 2\n7 -1 -1 -1") == Board({1: 7, 5: 2}, 8, columns=4)


def test_lessons_can_be_typed_into_columns_or_keys(load):
    board = Board({3: 22}).with_lessons(
        words={3: "#1", 4: "None"}, questions={4: ("2, 4, ?", "6")}, jumps={3: ("I tried", "I won")}
    )
    sheet = (
        'Word,From,To,Question,Answer,Cause,Effect\n#1,3,22,,,I tried,I won\nNone,4,,"2, 4, ?",6'
    )
    keyed = {
        "ladders": [{"from": 3, "to": 22, "cause": "I tried", "effect": "I won"}],
        "words": {"3": "#1", "4": "None"},
        "questions": [{"square": 4, "question": "2, 4, ?", "answer": 6}],
    }
    assert load(sheet) == load(json.dumps(keyed)) == board


@pytest.mark.parametrize(
    "title", ["Our board of 30 squares", "Sise,30", "# size: 30", "My 6x5 board", "Board,5 x 6"]
)
def test_a_size_that_is_only_mentioned_is_refused(load, title):
    with pytest.raises(FileFormatError, match="size is not clear, since the file says"):
        load(f"{title}\nfrom,to\n3,22")
    assert load(f"{title}\nfrom,to\n3,22", size=30) == Board({3: 22}, 30)


def test_a_column_that_is_not_read_is_reported(load):
    with pytest.warns(LadderlabWarning, match="wrod") as caught:
        load("from,to,wrod\n3,22,cat")
    assert caught[0].filename == __file__


@pytest.mark.parametrize("name", ["board-v1.json", "board-v1.csv"])
def test_version_1_files_always_load(name):
    assert Board.load(FIXTURES / name) == TAUGHT


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('{"format"', '// Class 3\n{"format"'),
        ('"version":1,"size":30', '"version":1.0,"size":30.0'),
        ('"version":1,"size":30', '"version":"1","size":"30"'),
        ("]]}", "]],}"),
    ],
)
def test_a_saved_board_can_be_edited_as_freely_as_any_other(load, before, after):
    saved = (FIXTURES / "board-v1.json").read_text(encoding="utf-8")
    assert before in saved
    assert load(saved.replace(before, after)) == TAUGHT


@st.composite
def taught_boards(draw, texts):
    board = draw(boards())
    columns = draw(st.integers(1, board.size))
    board = Board(board.jumps, board.size, columns=columns).with_specials(board.specials)
    squares, pairs = st.integers(1, board.size), st.tuples(texts, texts)
    questions = draw(st.dictionaries(squares, pairs, max_size=3))
    wrong = st.lists(texts.filter(str.strip), min_size=1, max_size=3)
    return board.with_lessons(
        words=draw(st.dictionaries(squares, texts, max_size=3)),
        questions=questions,
        options={
            at: [*draw(wrong), answer]
            for at, (_, answer) in questions.items()
            if answer.strip() and draw(st.booleans())
        },
        jumps={start: draw(pairs) for start, _ in board.jumps[: draw(st.integers(0, 3))]},
    )


AWKWARD = st.sampled_from([*"\"',;\t\n#=+-@ 1é{[", "from", "to", "size", "snake", "None", "//"])
AWKWARD_TEXTS = st.lists(AWKWARD, min_size=1, max_size=5).map("".join)


@given(taught_boards(st.text() | AWKWARD_TEXTS))
def test_json_keeps_every_board(folder, board):
    board.save(folder / "saved.json")
    assert Board.load(folder / "saved.json") == board


@given(taught_boards(AWKWARD_TEXTS.map(str.strip).filter(bool)), st.sampled_from(["csv", "tsv"]))
def test_a_spreadsheet_keeps_every_board_that_can_be_typed_into_one(folder, board, suffix):
    board.save(folder / f"saved.{suffix}")
    assert Board.load(folder / f"saved.{suffix}") == board


@pytest.mark.parametrize("word", ["", " padded", "a\rb", "a\0b"])
def test_a_spreadsheet_refuses_a_lesson_that_it_would_change(tmp_path, word):
    with pytest.raises(LadderlabError, match=r"save the board as \.json"):
        Board().with_lessons(words={1: word}).save(tmp_path / "board.csv")
    assert not list(tmp_path.iterdir())


def test_a_lesson_is_never_saved_as_a_formula(tmp_path):
    words = dict(enumerate(["=1+1", "+x", "-x", "@SUM(A1)"], 1))
    Board().with_lessons(words=words).save(tmp_path / "board.csv")
    rows = csv.DictReader((tmp_path / "board.csv").read_text().splitlines())
    assert [row["word"] for row in rows] == [f"'{word}" for word in words.values()]


def test_json_is_not_saved_under_another_formats_name(tmp_path):
    with pytest.raises(LadderlabError, match="use draw"):
        Board().save(tmp_path / "board.pdf")


@pytest.mark.parametrize(
    "content",
    ["[" * 100_000, '{"board":' * 900 + "1" + "}" * 900, "size 99999999999", " " * (2**25 + 1)],
    ids=["deep lists", "deep keys", "size", "length"],
)
def test_a_file_past_a_limit_is_refused(load, content):
    with pytest.raises(LimitError):
        load(content, "board.json")


@pytest.mark.parametrize(
    "arguments", [{"path": None}, {"path": ""}, {"size": 1}, {"size": 2.5}, {"size": 10**30}]
)
def test_wrong_arguments_are_refused_by_name(arguments):
    with pytest.raises((LadderlabError, TypeError), match=next(iter(arguments))):
        Board.load(**{"path": SAMPLES / "lists.json"} | arguments)


@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
@given(
    st.sampled_from([*sorted(SAMPLES.iterdir()), *sorted(FIXTURES.glob("board-v1.*"))]), st.data()
)
def test_a_damaged_file_gives_a_board_or_a_clear_error(load, sample, data):
    content = sample.read_bytes()
    at = data.draw(st.integers(0, len(content)))
    patch = data.draw(st.binary(max_size=3) | AWKWARD_TEXTS.map(str.encode))
    with contextlib.suppress(FileFormatError, LimitError):
        board = load(
            content[:at] + patch + content[at + data.draw(st.integers(0, 9)) :], sample.name
        )
        assert Board(board.jumps, board.size).jumps == board.jumps


@pytest.mark.parametrize("goal", ["end", "finish", "target"])
def test_beside_the_lists_of_a_board_its_end_is_its_size(load, goal):
    assert load(f'{{"start": 1, "{goal}": 30, "ladders": [[3, 22]]}}') == Board({3: 22}, 30)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "content",
    [
        '{"columns": ["from", "to"], "index": [0, 1], "data": [[3, 22], [17, 4]]}',
        "from,to\n3,2.2E+01\n1.7e1,4",
        "3 2.2E+01\n17 4",
        '{"a": {"b": [{"c": {"snakes": [[17, 4]], "ladders": [[3, 22]]}}]}}',
        "{snakes: [{from: 17, to: 4}], // down\n ladders: ['3-22',],}",
        "const snakes = new Map([[17, 4]]);\n/* 5 8 */\nlet ladders = Object.freeze({3: 22});",
        "int[][] snakes = {{17, 4}};\nint[][] ladders = {{3, 22}};",
        'import random\ntitle = "a\\d\\777"\nsnakes = {17: 4}\nladders = [(3, 22)]',
        "snakes = {17: 4}\nladders = {3: 22}\nname = [1if a else b]",
        "class Game:\n  def __init__(self):\n    self.jumps = {3: 22, 17: 4}\n    roll(1, 6)",
        "snakes:\n- - 17\n  - 4\nladders: [3:22]",
        "Our board\n[(3, 22), (17, 4),]",
        "name: &up [[3, 22]]\nladders: *up\nsnakes:\n  17: 4",
        "Players: 2\n3,22\n17,4",
    ],
)
def test_a_board_is_found_in_any_syntax_without_a_warning(load, content):
    assert load(content) == Board({3: 22, 17: 4})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"snakes": [[17, 4]], "bonus": [[5, 9]]}', "the key 'bonus'"),
        ('{"snakes": [[17, 4]], "bonus": {"more": {"5": 9}}}', "the key 'bonus'"),
        ('{"snakes": [[17, 4]], "bonus": "5-9"}', "the key 'bonus'"),
        ('{"snaeks": [{"top": 17, "bottom": 4}]}', "the key 'snaeks'"),
        ('{"cells": [{"id": 1, "next": 2}, {"id": 2, "next": 9}]}', "the key 'next'"),
        ('{"easy": {"snakes": [[17, 4]]}, "hard": {"snakes": [[27, 1]]}}', "another board"),
        ('[{"square": 3, "destnation": 22}]', "the key 'destnation'"),
        ("ladders=3:22\nsnaeks=27:5", "line 2: 'snaeks'"),
        ("sise=30\nladders=3:22", "size is not clear.*sise"),
        ("snakes = {17: 4}\nsnakes[27] = 1", "line 2: this holds more than plain values"),
        ("snakes = {17: 4}\ndraw(\n  (5, 9),\n)", "line 3: this holds more than plain values"),
        ("5 8\n2,15\n9,27", "line 1: 5 8 may be a jump"),
        ("L 3 22\nS 17 4\n2 6", "line 3: 2 6 may be a jump"),
        ("Snakes\n(4, 17)", "line 2: the snake 4 -> 17 goes up"),
        ("3,2.25E+01", "'2.25E\\+01'"),
    ],
)
def test_what_could_be_a_jump_or_a_size_is_never_passed_over(load, content, message):
    with pytest.raises(FileFormatError, match=message):
        load(content)


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ('{"diceSides": 6, "ladders": [[3, 22]]}', "diceSides"),
        ('{"window": {"w": 800, "h": 600}, "ladders": [[3, 22]]}', "window"),
        ("dice.faces=6\nladders=3:22", "dice.faces"),
    ],
)
def test_a_setting_that_cannot_be_a_jump_is_passed_over_with_a_note(load, content, named):
    with pytest.warns(LadderlabWarning, match=f"not read: .*{named}"):
        assert load(content) == Board({3: 22})


@pytest.mark.filterwarnings("error")
def test_lessons_in_a_named_encoding_are_believed(load):
    content = "square,word\n3,łąka".encode("cp1250")
    assert load(content, encoding="cp1250").lessons.words == {3: "łąka"}
    with pytest.raises(LadderlabError, match="'polish' is not known"):
        load(content, encoding="polish")


def test_rows_that_suggest_another_size_are_refused(load):
    def sheet(squares):
        return "square,word\n" + "".join(f"{square},go\n" for square in squares)

    for last in 40, 90:
        with pytest.raises(FileFormatError, match=f"nothing lies past square {last}"):
            load(sheet(range(1, last + 1)))
    assert load("size 40\n" + sheet(range(1, 41))).size == 40
    assert load(sheet(range(2, 99, 2))).size == load(sheet([3, 9, 40])).size == 100


def test_options_and_open_questions_are_saved_in_columns(tmp_path):
    board = Board(size=9).with_lessons(
        questions={2: ("2 - 7?", "-5"), 3: ("Name a mammal", "")}, options={2: ("5", "-5", "9")}
    )
    board.save(tmp_path / "quiz.csv")
    assert (tmp_path / "quiz.csv").read_text("utf-8-sig").splitlines()[:2] == [
        "square,to,question,answer,option 1,option 2,option 3,size,columns",
        "2,,2 - 7?,'-5,5,'-5,9,9,3",
    ]
    assert Board.load(tmp_path / "quiz.csv") == board


@pytest.mark.parametrize("name", REPORTED_BOARDS)
def test_a_reported_file_is_read_or_refused_as_expected(name):
    expected, path = REPORTED_BOARDS[name], FIXTURES / "reported" / name
    if path.suffix == ".xlsx":
        pytest.importorskip("openpyxl")
    if expected.keys() & {"error_names", "or_error_names", "may_refuse"}:
        named = expected.get("error_names") or expected.get("or_error_names", "not known")
        with pytest.raises(FileFormatError) as caught:
            Board.load(path)
        assert named in str(caught.value).replace(str(path), "")
    else:
        with warnings.catch_warnings(action="ignore", category=LadderlabWarning):
            board = Board.load(path).to_dict()
        assert (board["size"], board["jumps"]) == (expected["size"], expected["jumps"])
