"""The three shapes of a board file: a sheet with a header, a tree, and plain lines."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, zip_longest
from typing import Any, NamedTuple

from ladderlab._arguments import check_int, short_repr
from ladderlab._core import snakes as core
from ladderlab._errors import FileFormatError, LadderlabError, LimitError
from ladderlab._io.board_draft import (
    ENDS,
    KINDS,
    LESSON_PARTS,
    SETTINGS,
    TEXTS,
    Draft,
    field_of,
    kinds_in,
    whole_number,
)
from ladderlab._io.documents import Document, Row, read_document, within_limits
from ladderlab._io.files import file_path
from ladderlab._io.headings import fold, meaning_of
from ladderlab._io.literals import Code, Pairs
from ladderlab._io.trees import table_records
from ladderlab.snakes._board import Board

MAX_BOARD_FILE_CHARACTERS = 32 * 2**20

# The # of a failed formula, such as #REF!, begins no comment.
_COMMENT = re.compile(r"(?:#(?![A-Z/0]+[!?]|N/A)|//).*")
_SETTING = re.compile(
    r'"?(?P<name>[^\W\d][^\d,;:=\t]*?)(?P<mark>[\s,;:="]+)(?P<value>-?\d[\d., x×]*)(?:squares)?'
)
# A minus is a sign only where it cannot be the dash of "17-4".
_TOKEN = re.compile(r"(?:(?<![\w-])[-−])?\d+(?:\.\d+)?(?:[eE]\+)?\w*|[^\W\d]+|[#<←+/?]")
_ARROW = re.compile(r"\d ?(?:[-–:→]|[-=]>|to) ?\d|[(\[]\d+, ?\d+[)\]]")
_LESSONS = {fold(name): name for name in (*LESSON_PARTS, "options")}
_LESSONS |= {"special": "specials", "specialsquares": "specials"}


def load(new_board: type[Board], path: object, size: object, encoding: str | None) -> Board:
    size = None if size is None else check_int("size", size, 2, limit=core.MAX_SQUARES)
    with within_limits(path := file_path(path)):
        document = read_document(path, encoding)
        fields = read_fields(document, size)
    try:
        board = new_board._from_dict(fields)
    except LadderlabError as error:
        raise document.error(str(error)) from None
    document.warn_of_doubts()
    return board


def read_fields(document: Document, size: int | None) -> dict[str, Any]:
    """The fields of `Board.to_dict`."""
    check_length(document)
    draft = Draft(document)
    if document.suffix == ".xlsx":
        _read_workbook(draft)
    elif delimiter := _find_delimiter(document.text):
        _read_sheet(draft, document.sheets(delimiter)[0].rows, None)
    elif (tree := document.tree()) is not None:
        _read_tree(draft, _unwrap_saved(draft, tree), None, "")
    else:
        _read_lines(draft, [*enumerate(document.text.split("\n"), 1)], None)
    return draft.fields(size)


def check_length(document: Document) -> None:
    if len(document.text) > MAX_BOARD_FILE_CHARACTERS:
        limit = f"{MAX_BOARD_FILE_CHARACTERS:,} characters"
        raise LimitError(f"{document.path}: longer than a board file's limit of {limit}")


def _read_workbook(draft: Draft) -> None:
    """Reads the sheets named for ladders and for snakes, or else the first that holds anything."""
    sheets = draft.document.sheets()
    chosen = [(each, kinds.pop()) for each in sheets if len(kinds := kinds_in(each.name)) == 1]
    if len({kind for _, kind in chosen}) != 2:
        chosen = next(([(each, None)] for each in sheets if each.rows), [])
    texts, unread = [each.name for each, _ in chosen], []
    for sheet in sheets:
        with contextlib.suppress(FileFormatError):  # Another sheet may state the size.
            texts += [" ".join(row.cells) for row in sheet.rows]
            unread += [sheet.name] if sheet.rows and sheet not in (s for s, _ in chosen) else []
    draft.text = "\n".join(texts)
    note = f" (these sheets were not read: {short_repr(unread)})" if unread else ""
    for sheet, kind in chosen:
        try:
            _read_sheet(draft, sheet.rows, kind)
        except FileFormatError as error:
            raise FileFormatError(f"{error}, on the sheet {sheet.name!r}{note}") from None
    if unread:
        draft.document.doubt(note.strip(" ()"))


def _find_delimiter(text: str) -> str | None:
    """That of a header near the top, if there is one."""
    for line in text[: 2**16].split("\n")[:200]:
        if not re.search(r"[{\[=]|^\s*(#\s*\w|//)", line):
            for mark in ",;\t| ":
                cells = [cell for cell in line.split(mark) if cell.strip()]
                # In "the board from start to end", spaces part words and not columns.
                if _is_header(cells) and (mark != " " or all(field_of(c)[1] for c in cells)):
                    return mark
    return None


def _is_header(cells: Sequence[str]) -> bool:
    if any(whole_number(cell) is not None for cell in cells):
        return False
    roles = {field_of(cell)[1] for cell in cells}
    if roles & {"from", "square"} and roles & {"to", *TEXTS}:
        return True
    return bool(roles & {"head", "top"} and roles & {"tail", "bottom"})


def _read_sheet(draft: Draft, rows: list[Row], kind: str | None) -> None:
    if not any(_is_header(row.cells) for row in rows):
        _read_lines(draft, [(row.line, "\t".join(row.cells)) for row in rows], kind)
        return
    header: list[str] = []
    over: list[str] = []
    for line, cells in rows:
        filled = [cell for cell in cells if cell]
        text = " ".join(filled)
        is_lesson = header and field_of(header[0])[1] in TEXTS and any(map(whole_number, cells))
        if _is_header(cells) and not re.match(r"#\s*\w|//", cells[0]):
            header, over = _name_columns(draft, cells, over, line), []
        elif len(filled) == 1 and len(text) > 1 and (heading := meaning_of(text, KINDS)):
            kind = heading
        elif not text.strip(":- "):
            continue  # The rule under a Markdown header.
        elif not is_lesson and _COMMENT.match(text) and not re.fullmatch(r"#\d+", cells[0]):
            kind = kind if kinds_in(text) <= {kind} else None  # Such as "# now the snakes".
        elif not is_lesson and len(filled) < 3 and _read_setting(draft, text, line):
            continue
        elif header:
            named = [*zip_longest(header, cells, fillvalue="")]
            for at, (name, cell) in enumerate(named):  # Only a first column may be an index.
                if cell and not name and (at >= len(header) or (at and whole_number(cell))):
                    advice = "name its column, or quote text that holds a comma"
                    draft.fail(line, f"{short_repr(cell)} has no header: {advice}")
            draft.add_record(named, kind, line)
        elif isinstance(above := _parse_line(text, line), _Line) and above.numbers:
            draft.fail(line, f"{short_repr(text)} is above the header; move it below")
        elif {meaning_of(cell, KINDS) for cell in filled} == {*KINDS}:
            over = [meaning_of(cell, KINDS) or "" for cell in cells]


def _name_columns(draft: Draft, cells: Sequence[str], over: list[str], line: int) -> list[str]:
    """Under a row such as `Ladders,,Snakes,` the first of two `From`s is `ladder From`."""
    names = list(cells)
    if over and sum(bool(field_of(name)[1]) for name in names) >= 4:
        kinds: Iterable[str] = accumulate(over + [""] * len(names), lambda left, own: own or left)
        names = [
            f"{kind} {name}" if kind and field_of(name)[1] in ENDS else name
            for kind, name in zip(kinds, names, strict=False)
        ]
    seen = set()
    for name in names:
        if (field := field_of(name)) in seen and field[1] not in (None, "option"):
            draft.fail(line, f"the column {short_repr(name)} means the same as an earlier one")
        seen.add(field)
    return names


class _Line(NamedTuple):
    at: int
    kind: str | None
    numbers: list[str]
    has_arrow: bool
    has_comma: bool


def _parse_line(text: str, at: int) -> _Line | str:
    """A line's kind and numbers, or else the first thing in it that is neither."""
    if re.search("[;\t]", text):
        text = re.sub(r"(?<=\d),00?\b", "", text)  # Where 6.0 is written 6,0.
    kind, numbers = None, []
    for token in _TOKEN.findall(text):
        if whole_number(token) is not None:
            numbers.append(token)
        elif not kind and (kind := meaning_of(token, KINDS)):
            continue
        elif token.lower() not in (("to",) if numbers else ("a", "from")):
            return str(token)
    return _Line(at, kind, numbers, 2 * len(_ARROW.findall(text)) == len(numbers), "," in text)


def _read_setting(draft: Draft, text: str, line: int) -> bool:
    """Reads a line such as "size 30", "30 squares" or "players=2", and says whether it was one."""
    text = re.sub(r"^(\d+) ([a-z]+)$", r"\2 \1", _COMMENT.sub("", text[:80]).strip(' \t,;"'))
    if not (found := _SETTING.fullmatch(text)):
        return False
    if setting := meaning_of(found["name"], SETTINGS):
        draft.set(setting, found["value"], line)
        return True
    is_property = (
        found["mark"].strip(' "') in ("=", ":") and whole_number(found["value"]) is not None
    )
    if not is_property or meaning_of(found["name"], KINDS) or field_of(found["name"])[1]:
        return False
    draft.pass_over(found["name"], found["value"])
    return True


def _read_lines(draft: Draft, texts: list[tuple[int, str]], kind: str | None) -> None:
    lines: list[_Line] = []
    for at, written in texts:
        if not lines and re.fullmatch(r"(?i)\s*#\s*(to|end)\W+(from|start)\s*", written):
            draft.fail(at, "this comment says that to comes first: make it a header, with no #")
        if not (text := _COMMENT.sub("", written).strip()) or _read_setting(draft, text, at):
            continue
        if isinstance(line := _parse_line(text, at), _Line):
            lines += [line] if line.numbers or line.kind else []
        elif lines or not _is_title(text):
            advice = "write a jump as two numbers, headings as from,to and a title after #"
            draft.fail(at, f"{short_repr(line)} in {short_repr(text)} is not understood: {advice}")
    if not any(line.kind for line in lines) and draft.add_grid([(n.at, n.numbers) for n in lines]):
        return
    index = [whole_number(line.numbers[0]) if len(line.numbers) == 3 else None for line in lines]
    if len(index) > 1 and index in ([*range(len(index))], [*range(1, len(index) + 1)]):
        lines = [line._replace(numbers=line.numbers[1:]) for line in lines]
    _check_first_pair(draft, lines)
    lines = _without_counts(draft, lines)
    for line in lines:
        kind = kind if line.numbers else line.kind
        _add_pairs(draft, line, kind, line.at)


def _is_title(text: str) -> bool:
    """Whether a line above the jumps can be neither one of them nor the headings over them."""
    words = [word for word in re.split(r"[\W_]+", text.lower()) if word]
    has_cells = re.search(r"[,;\t|=>→]|  | [-/] ", text.strip(",;| "))
    is_pair = len(words) == 2 and not {"board", "game"} & {*words}
    names_an_end = sum(bool(field_of(word)[1]) for word in words[:20]) > 1
    return not (has_cells or is_pair or names_an_end or len(re.findall(r"\d+", text)) > 1)


def _check_first_pair(draft: Draft, lines: list[_Line]) -> None:
    """Two bare numbers may be the board's sides, or counts of the lines below."""
    pairs = [line for line in lines if line.numbers]
    bare = [n for n in pairs if len(n.numbers) == 2 and not (n.kind or n.has_arrow)]
    if not bare or len(pairs) == 1 or any(len(n.numbers) != 2 for n in pairs if not n.has_arrow):
        return
    first, second = (draft.number(number, bare[0].at) for number in bare[0].numbers)
    last = max(whole_number(number) or 0 for line in pairs for number in line.numbers)
    counts = first + second == len(pairs) - 1 or (first == last and second == len(pairs) - 1)
    is_unlike = len(bare) > 2 and all(n.has_comma != bare[0].has_comma for n in bare[1:])
    if len(bare) == 1 or is_unlike or (counts and bare[0] is lines[0]):
        advice = f'write a jump as {first} -> {second}, and a size as "size 30" or "rows 5"'
        draft.fail(bare[0].at, f"{first} {second} may be a jump, a size or counts: {advice}")


def _without_counts(draft: Draft, lines: list[_Line]) -> list[_Line]:
    """Checks each count. Of two counted lists, one is the ladders and the other the snakes."""
    starts = [at for at, line in enumerate(lines) if len(line.numbers) == 1]
    lists = [lines[a + 1 : b] for a, b in zip(starts, [*starts[1:], None], strict=False)]
    for at, below in zip(starts, lists, strict=True):
        count, found = lines[at].numbers[0], sum(len(line.numbers) // 2 for line in below)
        if whole_number(count) != found:
            cause = f"{count} counts the jumps below it, but there are {found}"
            draft.fail(lines[at].at, f'{cause}; a size is written "size {count}"')
    if len(starts) > 2:
        draft.fail(lines[starts[2]].at, "another board begins here; keep one in each file")
    if len(lists) == 2 and starts[0] == 0 and all(lists) and not any(n.kind for n in lines):
        start, end = (whole_number(number) or 0 for number in lists[0][0].numbers[:2])
        for at, kind in zip(starts, KINDS if end > start else KINDS[::-1], strict=True):
            lines[at] = lines[at]._replace(kind=kind)
    return [
        line._replace(numbers=[]) if len(line.numbers) == 1 else line
        for line in lines
        if line.kind or len(line.numbers) != 1
    ]


def _add_pairs(draft: Draft, line: _Line, kind: str | None, place: int | str) -> None:
    if len(line.numbers) not in (0, 2) and not line.has_arrow:
        draft.fail(place, f"a jump is two numbers, from and to, not {short_repr(line.numbers)}")
    for start, end in zip(line.numbers[::2], line.numbers[1::2], strict=True):
        draft.add_jump(start, end, line.kind or kind, place)


def _unwrap_saved(draft: Draft, tree: object) -> object:
    """Checks that a saved board is whole, and takes one out of a command's `--json` output."""
    fields = {str(key): value for key, value in tree} if isinstance(tree, Pairs) else {}
    whole = {"size": str, "columns": str, "jumps": list}
    if str(fields.get("format")).startswith("ladderlab."):
        from ladderlab._io.saved_setup import BOARD_FORMAT  # Others need not wait for msgspec.

        version = whole_number(fields.get("version")) or fields.get("version")
        BOARD_FORMAT.check(fields["format"], version, str(draft.document.path))
        for name, kind in whole.items():
            if not isinstance(fields.get(name), kind):
                draft.fail("", f"damaged, {name!r} is missing or of the wrong type")
    board = fields.get("board")
    is_output = isinstance(board, Pairs) and whole.keys() <= {str(key) for key, _ in board}
    return board if is_output else tree


def _read_tree(draft: Draft, value: object, kind: str | None, place: str) -> None:
    """Reads a value that holds jumps, or a whole board."""
    if isinstance(value, Pairs):
        for record in table_records(value, _is_header) or [value]:
            _read_object(draft, record, kind, place)
    elif isinstance(value, list):
        is_rows = all(type(row) is list and {*map(type, row)} == {str} for row in value)
        if not kind and is_rows and draft.add_grid([(place, row) for row in value]):
            return
        if all(whole_number(each) is None for each in value):
            for each in value:
                _read_tree(draft, each, kind, place)
        elif len(value) == 2 and fold(place) not in ("board", "grid"):
            draft.add_jump(value[0], value[1], kind, place)
        else:
            cause = f"{short_repr(value)} is not a pair [from, to] in a list of jumps"
            draft.fail(place, cause, *value[:3])
    elif isinstance(value, str) and isinstance(line := _parse_line(value, 0), _Line):
        _add_pairs(draft, line, kind, place)
    elif value is not None:
        draft.fail(place, f"expected jumps such as [[3, 22]], not {short_repr(value)}", value)


def _read_object(draft: Draft, pairs: Pairs, kind: str | None, place: str) -> None:
    is_board, cells = _lists_jumps(pairs), []
    is_record = any(field_of(str(key))[1] for key, _ in pairs)  # Its size may be left empty.
    for key, value in pairs:
        if not isinstance(key, str):
            draft.fail(place, f"{short_repr(key)} cannot be a key")
        name, inside = _meaning_of_key(key), f"{place[-90:]}.{key[:30]}".strip(".")
        is_plain = not isinstance(value, list | Pairs)
        if isinstance(value, Code):
            _check_code(draft, name, value)
        elif whole_number(key) is not None:
            draft.add_jump(key, value, kind, place)
        elif name in (*KINDS, "jumps") or not (key or is_plain):
            _read_tree(draft, value, name if name in KINDS else kind, inside)
        elif name == "tiles" and isinstance(value, list):
            _read_tiles(draft, value, inside)
        elif fold(key) in _LESSONS and not is_plain:
            _read_lessons(draft, _LESSONS[fold(key)], value, inside)
        elif (is_board or not is_record) and (setting := meaning_of(key, SETTINGS)):
            draft.set(setting, value, inside)
        elif is_board and field_of(key)[1]:
            if field_of(key) == (None, "to") and whole_number(value):
                draft.set("size", value, inside)
            elif not is_plain:
                draft.refuse_name(key, place)
        elif is_plain and not _could_be_jumps(key, value):
            cells.append((key, value))
        else:
            _read_unknown(draft, key, value, inside)
    draft.add_record(cells, kind, place)


def _meaning_of_key(key: str) -> str | None:
    """`snake_map` and `SNAKES_LIST` hold snakes."""
    name = re.sub("(?<=.)(map|dict|list|positions)$", "", fold(key))
    return meaning_of(name, [*KINDS, "jumps", "tiles", *SETTINGS])


def _lists_jumps(pairs: Pairs) -> bool:
    holders = (_meaning_of_key(str(key)) for key, value in pairs if isinstance(value, list | Pairs))
    return any(name in (*KINDS, "jumps", "tiles") for name in holders)


def _read_unknown(draft: Draft, key: str, value: object, place: str) -> None:
    """Under an unknown name a board may be wrapped, but what could be a jump is refused."""
    if isinstance(value, Pairs) and _lists_jumps(value):
        if draft.jumps:
            draft.fail(place, "another board may begin here; keep one in each file")
        _read_object(draft, value, None, place)
        return
    if _could_be_jumps(key, value):
        draft.refuse_name(key, place.rpartition(".")[0])
    if not isinstance(value, list | Pairs):
        draft.pass_over(key, value)
    for inner_key, inner in value if isinstance(value, Pairs) else ():
        _read_unknown(draft, inner_key if meaning_of(inner_key, SETTINGS) else key, inner, place)
    for inner in value if isinstance(value, list) else ():
        _read_unknown(draft, key, inner, place)


def _could_be_jumps(key: str, value: object) -> bool:
    if meaning_of(key, ["board note"]) or field_of(key)[1] in TEXTS:
        return False
    if isinstance(value, Pairs):
        keys = [str(key) for key, each in value if whole_number(each) is not None]
        return any(whole_number(key) or field_of(key)[1] for key in keys)
    if isinstance(value, list):
        parts = [part for each in value for part in (each if isinstance(each, Pairs) else [each])]
        return sum(bool(whole_number(p[1] if type(p) is tuple else p)) for p in parts) > 1
    return isinstance(value, str) and bool(_ARROW.match(value))


def _read_tiles(draft: Draft, tiles: list[Any], place: str) -> None:
    """Objects that each describe a square. If they describe every one, they give the size."""
    for tile in tiles:
        if not isinstance(tile, Pairs):
            draft.fail(place, f"{short_repr(tile)} is not an object such as {{id: 2, to: 6}}")
        cells = [("square" if key in ("id", "number") else str(key), value) for key, value in tile]
        # What happens on a square may be in an object of its own.
        cells = [c for cell in cells for c in (cell[1] if isinstance(cell[1], Pairs) else [cell])]
        _read_object(draft, Pairs(cells), None, place)
    if len(tiles) > 1 and draft.squares == set(range(1, len(tiles) + 1)):
        draft.settings.setdefault("size", len(tiles))


def _read_lessons(draft: Draft, name: str, entries: Any, place: str) -> None:
    for entry in entries:
        if isinstance(entry, Pairs):
            _read_object(draft, entry, None, place)
        elif isinstance(entry, list | tuple) and len(entry) > 1:
            texts = entry[1] if isinstance(entry[1], list) else entry[1:]
            draft.add_lesson(name, entry[0], texts, place)
        else:
            draft.fail(place, f"{short_repr(entry)} is not a square with its lesson", entry)


def _check_code(draft: Draft, name: str | None, code: Code) -> None:
    """Statements are passed over, unless they could add a jump or give the size."""
    is_about_jumps = re.search(r"(?i)snake|ladder|chute|jump|board|moves|^\W*\d|\d: ?\d", code.text)
    if (name and re.search(r"[\d(]", code.text)) or (
        is_about_jumps and len(re.findall(r"\b\d+", code.text)) > 1
    ):
        draft.fail(code.line, "this holds more than plain values, and code is never run")
