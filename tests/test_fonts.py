"""Which font each letter is set in. The fonts are made here, so none need be installed."""

import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont, newTable
from pypdf import PdfReader

from ladderlab import LadderlabError
from ladderlab._render.drawing import fonts
from ladderlab._render.drawing.pdf_text import fallback_font
from ladderlab._render.drawing.scene import Text
from ladderlab._render.drawing.shaping import typeset
from ladderlab.snakes import Board
from pictures import elements

BOARD = Board(size=4)
HAN = "直学习學習校図書館のは한"


def font(family, chars):
    """A font whose every letter is a triangle."""
    names = [".notdef", *(f"u{ord(char):05X}" for char in chars)]
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((250, 700))
    pen.lineTo((500, 0))
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict(zip(map(ord, chars), names[1:], strict=True)))
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (600, 0)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": family, "psName": family.replace(" ", "")})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    builder.setupMaxp()
    return builder.font


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The machine's only folder of fonts."""
    monkeypatch.setattr(fonts, "_FOLDERS", [str(tmp_path)])
    fonts.system_fonts.cache_clear()
    yield tmp_path
    fonts.system_fonts.cache_clear()


@pytest.fixture
def collection(installed):
    several = TTCollection()
    several.fonts = [font(f"Test {region}", HAN) for region in ("JP", "KR", "SC", "TC", "HK")]
    several.save(installed / "test.ttc")
    return installed / "test.ttc"


def embedded(title, **options):
    """The test's fonts in a PDF, each with the number of letters that it holds."""
    BOARD.draw(file := io.BytesIO(), format="pdf", title=title, **options)
    found = {}
    for each in PdfReader(file).pages[0]["/Resources"]["/Font"].values():
        if "Test" in each["/BaseFont"]:
            data = each["/FontDescriptor"]["/FontFile2"].get_data()
            name = each["/BaseFont"].partition("+")[2].partition("-")[0]
            found[name] = TTFont(io.BytesIO(data))["maxp"].numGlyphs - 1
    return found


@pytest.mark.parametrize("second", ["a.ttf", "b.ttf"])
def test_fonts_that_share_a_name_or_a_path_keep_their_letters(tmp_path, second):
    for name, letters in ("a.ttf", "αβ"), (second, "жзи"):
        font("Test", letters).save(tmp_path / name)
        assert embedded(letters, font=tmp_path / name) == {"Test": len(letters)}


def test_installed_files_of_one_name_are_both_used(installed):
    for folder in "αж":
        (installed / folder).mkdir()
        font(f"Test{ord(folder)}", folder).save(installed / folder / "same.ttf")
    assert list(embedded("αж").values()) == [1, 1]


@pytest.mark.parametrize("is_given", [False, True])
@pytest.mark.parametrize(
    ("title", "region"),
    [
        ("学习", "SC"),
        ("學習", "TC"),
        ("直の", "JP"),
        ("図書館", "JP"),
        ("한直", "KR"),
        ("学校", "SC"),
    ],
)
def test_han_characters_take_the_forms_of_their_language(collection, is_given, title, region):
    assert [*embedded(title, font=collection if is_given else None)] == [f"Test{region}"]


@pytest.mark.parametrize(
    ("line", "rest", "region"),
    [("直", "のは", "JP"), ("學", "のは", "JP"), ("直", "學習", "TC"), ("直", "学习", "SC")],
)
def test_a_line_that_shows_no_language_follows_the_picture(collection, line, rest, region):
    (placed,) = typeset(Text(line, 0, 0, 10), fonts.Fonts(fallback_font, line + rest))
    assert placed.face.family == f"Test {region}"


def test_a_face_is_chosen_by_name(collection):
    assert [*embedded("学习", font=collection, font_face="test hk")] == ["TestHK"]
    assert [*embedded("学习", font_face="Test JP")] == ["TestJP"]
    with pytest.raises(LadderlabError, match=r"'Tset' is in .*which has Test JP, Test KR"):
        embedded("学习", font=collection, font_face="Tset")
    with pytest.raises(LadderlabError, match="no font called 'Tset' is installed"):
        embedded("学习", font_face="Tset")


@pytest.mark.parametrize(("title", "tag"), [("学习", "zh-Hans"), ("直の", "ja"), ("直", None)])
def test_an_svg_names_the_language_that_its_text_shows(title, tag):
    (root,) = elements(BOARD.to_svg(title=title), "svg")
    assert root.get("{http://www.w3.org/XML/1998/namespace}lang") == tag


def test_an_svg_asks_for_the_chosen_face():
    BOARD.draw(file := io.BytesIO(), format="svg", title="学习", font_face='A "<b>')
    assert elements(file.getvalue(), "svg")[0].get("font-family").startswith(r'"A \"<b>", ')
    assert b"xml:lang" not in file.getvalue()


@pytest.mark.parametrize("format", ["pdf", "png"])
def test_colour_emoji_are_refused_as_such(installed, format):
    colored = font("Test Emoji", "⭐")
    colored["sbix"] = newTable("sbix")
    colored.save(installed / "emoji.ttf")
    for title in "⭐", "🐍":
        with pytest.raises(LadderlabError, match="is a colour emoji"):
            BOARD.draw(io.BytesIO(), format=format, title=title)
    with pytest.raises(LadderlabError, match="is a colour font"):
        BOARD.draw(io.BytesIO(), format=format, font=installed / "emoji.ttf")
