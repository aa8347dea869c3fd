"""What a classroom needs of a printed board."""

import io

import pytest
from pypdf import PdfReader

from ladderlab.snakes import Board, Game, Rules, lesson_board
from pictures import by_id, colors, elements, pages, printed, texts

CLASSIC = Board.named("classic")
SMALL = Board({2: 9, 11: 4}, 12)
LONG = "Why does a puddle dry up more quickly on a warm and windy day than on a cold one?"


def pdf(board, **options):
    file = io.BytesIO()
    board.draw(file, format="pdf", **options)
    return file


def on_square(svg, square):
    return [each.text for each in by_id(svg)[f"label-{square}"].iterfind("{*}text")]


def test_a_short_question_is_in_its_square_and_a_long_one_in_the_notes():
    asked = {3: ("7 × 8", "56"), 5: ("What is half of ninety?", "45"), 6: (LONG, "Evaporation")}
    svg = SMALL.with_lessons(questions=asked).to_svg()
    assert on_square(svg, 3) == ["3", "7 × 8"]
    assert " ".join(on_square(svg, 5)) == "5 What is half of ninety?"
    assert on_square(svg, 6) == ["6", "?"]
    notes = texts(svg)[texts(svg).index("Questions") + 1 :]
    assert " ".join(notes) == f"6 {LONG}"


def test_a_word_that_is_a_little_too_long_is_narrowed():
    svg = Board(size=42, columns=6).with_lessons(words={3: "pronunciation", 4: "leaf"}).to_svg()
    narrowed = [each.text for each in elements(svg, "text") if each.get("transform")]
    assert narrowed == on_square(svg, 3)[1:] == ["pronunciation"]


@pytest.mark.parametrize("seed", range(3))
def test_no_jump_passes_under_the_text_of_a_lesson_board(seed):
    board = lesson_board([f"{a} × {b}" for a in (6, 12) for b in range(1, 13)], seed=seed)
    found = by_id(board.to_svg())
    points = [
        complex(*map(float, point.split(",")))
        for start, _ in board.jumps
        for part in found[f"jump-{start}"]
        for point in part.get("points", "").split()
    ]
    for square in board.lessons.words:
        plate = found[f"label-{square}"][2]
        x, y, width, height = (float(plate.get(name)) for name in ("x", "y", "width", "height"))
        assert not any(
            x + 1 < at.real < x + width - 1 and y + 1 < at.imag < y + height - 1 for at in points
        )


def test_a_word_is_never_broken_or_cut_short():
    svg = CLASSIC.with_lessons(words={3: "photosynthesis", 4: "leaf"}).to_svg()
    assert (on_square(svg, 3), on_square(svg, 4)) == (["3", "…"], ["4", "leaf"])
    assert texts(svg)[-2:] == ["3", "photosynthesis"]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(("large_print", "points"), [(False, 11), (True, 16)])
@pytest.mark.parametrize("shape", [(18, 6), (42, 6), (100, 10)])
def test_lessons_are_large_enough_to_read(shape, large_print, points, paper):
    said = ["an", "because", "information", "the big red bus", LONG]
    board = Board({2: 9}, shape[0], columns=shape[1]).with_lessons(words=dict(enumerate(said, 8)))
    found = printed(pdf(board, large_print=large_print, paper=paper, title="Week 1", rules=Rules()))
    wanted = set(" ".join(said).split())
    lessons = [(text, size) for page in found for text, size in page if wanted & set(text.split())]
    assert wanted <= {word for text, _ in lessons for word in text.split()}
    assert min(size for _, size in lessons) >= points * (0.99 if paper == "Letter" else 1)


def test_a_board_shrinks_to_keep_its_notes_on_its_page():
    board = Board(size=30, columns=5).with_lessons(questions=dict.fromkeys(range(2, 7), (LONG, "")))
    assert len(pages(pdf(board, title="Science", rules=Rules()))) == 1


@pytest.mark.parametrize(("count", "answer"), [(40, "56"), (198, "144"), (45, LONG)])
def test_the_answers_fit_on_one_page(count, answer):
    asked = dict.fromkeys(range(2, count + 2), ("7 × 8", answer))
    *_, before, last = pages(pdf(Board(size=200).with_lessons(questions=asked), answers=True))
    assert last.startswith("Answers")
    assert "Answers" not in before
    assert last.count(answer.split()[-1]) >= count


@pytest.mark.parametrize("options", [{}, {"title": "Class 3", "rules": Rules()}])
def test_a_wide_board_turns_the_page_sideways(options):
    (page,) = PdfReader(pdf(Board(size=60, columns=10), **options)).pages
    assert page.mediabox.width > page.mediabox.height


def test_ink_saver_fills_nothing_and_uses_no_colour():
    svg = Board.named("reading").to_svg({"red": 4}, ink_saver=True, title="Reading")
    assert colors(svg, "polygon") == {"#ffffff"}
    assert {each.get("fill") for each in elements(svg, "rect") if float(each.get("width")) > 9} == {
        "#ffffff"
    }
    assert all(color[1:3] * 3 == color[1:] for color in colors(svg))


def test_a_backward_game_starts_at_the_top():
    forward, backward = SMALL.to_svg(), SMALL.to_svg(rules=Rules(backward=True))
    assert (on_square(forward, 1), on_square(forward, 12)) == (["1", "Start"], ["12", "Home"])
    assert (on_square(backward, 1), on_square(backward, 12)) == (["1", "Home"], ["12", "Start"])
    assert "from 12 down to 1" in " ".join(texts(backward))


def test_an_inverted_game_marks_the_other_end_of_each_jump():
    svg = SMALL.with_lessons(jumps={2: ("a", "b")}).to_svg(rules=Rules(inverted=True))
    assert [on_square(svg, at)[0] for at in (2, 4, 9, 11)] == ["2", "4 ▲11", "9 ▼2", "11"]
    assert by_id(svg)["jump-4"].get("class") == "jump snake"
    assert texts(svg)[-2:] == ["9 ▼2", "a → b"]
    assert "up the snakes and down the ladders" in " ".join(texts(svg))


@pytest.mark.parametrize("start", [None, 0, 1])
@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.parametrize("inverted", [False, True])
@pytest.mark.parametrize("jumps", [{1: 8}, {8: 1}, {5: 12}, {}])
def test_the_printed_start_is_that_of_the_game(jumps, inverted, backward, start):
    board, rules = Board(jumps, 12), Rules(start=start, backward=backward, inverted=inverted)
    is_off_board = "Begin off the board" in board.to_svg(rules=rules)
    assert is_off_board == (Game(board, rules).start == 0)


def test_every_variation_is_told_differently():
    variations = [
        *({name: True} for name in ("backward", "inverted", "split_dice", "capture")),
        *({"finish": finish} for finish in ("exact", "bounce", "overshoot")),
        *({"three_sixes": effect} for effect in ("end_turn", "cancel", "restart")),
        {"finish": "overshoot", "last_chance": True},
        {"start": 0, "enter_on": (1, 6)},
        {"start": 0},
        {"extra_turn": False},
        {"counters": 2},
        {"chains": "stop"},
        {"dice": 2},
        {"faces": 8},
    ]
    chained = Board({2: 5, 5: 9}, 12)
    pictures = (texts(chained.to_svg(rules=Rules(**options))) for options in variations)
    told = {" ".join(said for said in picture if said.endswith(".")) for picture in pictures}
    assert len(told) == len(variations)


def test_rules_are_printed_only_when_given_and_can_be_replaced():
    assert "roll" not in SMALL.to_svg()
    assert texts(SMALL.to_svg(rules=Rules(), instructions="Lance le dé."))[-2:] == [
        "Home",
        "Lance le dé.",
    ]
