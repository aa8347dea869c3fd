"""Bytes to text, rows of cells, and files that are written whole."""

import contextlib
import csv
import errno
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from ladderlab import FileFormatError, snakes
from ladderlab._io.documents import read_document
from ladderlab._io.files import decoded, read_bytes, write_whole
from ladderlab._io.formula_guard import guard, unguard

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs locks on files")


def read_rows(document):
    return document.sheets()[0].rows


@pytest.mark.parametrize("text", ["café", "ééé\nééà\n", "ação\nnão\n", "square,word\n3,³x ééé"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_read_without_being_named(text, encoding):
    assert decoded(text.encode(encoding), "list.txt") == text


@pytest.mark.parametrize(
    ("text", "encoding"), [("kot\nmąka", "cp1250"), ("kol\nkuş", "cp1254"), ("a\n7 × 8", "cp1252")]
)
def test_a_code_page_is_refused_until_it_is_named(text, encoding):
    with pytest.raises(FileFormatError, match=r"line 2: .*CSV UTF-8.*encoding=.*--encoding"):
        decoded(text.encode(encoding), "list.txt")
    assert decoded(text.encode(encoding), "list.txt", encoding) == text


@pytest.mark.parametrize(
    "text", ["-5", "'-5", "a;=1+1;", "a,@b", "a\t+1", "a\n=1", 'a;"=1"', "'+','-'", "a;\u2060=1"]
)
def test_guarded_text_is_no_formula_under_any_separator_and_reads_back(tmp_path, text):
    with (tmp_path / "a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["a", "b"], [1, guard(text)], [2, "c"]])
    lines = (tmp_path / "a.csv").read_text("utf-8").splitlines()
    for separator in ",;\t|":
        cells = [cell for row in csv.reader(lines, delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip('" ').startswith(tuple("=+-@"))]
    assert read_rows(read_document(tmp_path / "a.csv"))[1].cells == ("1", text)


@pytest.mark.parametrize(
    ("name", "content", "rows"),
    [
        ("a.txt", "cat\n\nice cream\n", [(1, ("cat",)), (3, ("ice cream",))]),
        ("a.txt", "1,000 + 1\n2 + 2", [(1, ("1,000 + 1",)), (2, ("2 + 2",))]),
        ("a.csv", "7 × 8,56\n2 + 2,4", [(1, ("7 × 8", "56")), (2, ("2 + 2", "4"))]),
        (
            "a.csv",
            'Sums;\n"a,\nb"; 1,5\nc;2',
            [(1, ("Sums", "")), (2, ("a,\nb", "1,5")), (4, ("c", "2"))],
        ),
    ],
)
def test_rows_come_with_their_lines(tmp_path, name, content, rows):
    (tmp_path / name).write_text(content, "utf-8")
    assert read_rows(read_document(tmp_path / name)) == rows


@pytest.mark.parametrize("text", ["1/2", "3-4", "007", "\u20601/2"])
def test_what_excel_would_make_a_date_or_a_number_is_guarded(text):
    assert (guard(text), unguard(guard(text)), guard("56")) == ("\u2060" + text, text, "56")


def test_a_quotation_mark_that_never_closes_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text('a,b\n"c,d\ne,f\n')
    with pytest.raises(FileFormatError, match="line 2: a quotation mark"):
        read_rows(read_document(tmp_path / "a.csv"))


def test_a_run_can_be_saved_only_where_there_is_no_file(tmp_path):
    first, second = (snakes.simulate(games=9, seed=seed) for seed in (1, 2))
    first.save(tmp_path / "run.json", overwrite=False)
    with pytest.raises(FileExistsError, match=r"run\.json"):
        second.save(tmp_path / "run.json", overwrite=False)
    assert snakes.Run.load(tmp_path / "run.json") == first
    assert [path.name for path in tmp_path.iterdir()] == ["run.json"]


def test_of_many_who_write_one_new_file_exactly_one_succeeds(tmp_path):
    def write(content):
        with contextlib.suppress(FileExistsError):
            write_whole(tmp_path / "new", content, overwrite=False)
            return content

    with ThreadPoolExecutor(8) as pool:
        written = [content for content in pool.map(write, "abcdefgh") if content]
    assert written == [(tmp_path / "new").read_text()]


@posix_only
def test_the_next_save_removes_what_a_killed_one_left(tmp_path):
    program = (
        "import os, sys; from ladderlab import snakes;"
        "os.fsync = lambda _: os._exit(9); snakes.Board().save(sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", program, tmp_path / "a.json"]).returncode == 9
    assert [path.suffix for path in tmp_path.iterdir()] == [".part"]
    (tmp_path / "download.part").write_text("not ours")
    snakes.Board().save(tmp_path / "b.json")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["b.json", "download.part"]


def test_a_save_under_way_keeps_its_draft(tmp_path, monkeypatch):
    def save_meanwhile(_):
        monkeypatch.undo()
        write_whole(tmp_path / "b", "second")

    monkeypatch.setattr(os, "fsync", save_meanwhile)
    write_whole(tmp_path / "a", "first")
    assert [path.read_text() for path in sorted(tmp_path.iterdir())] == ["first", "second"]


def test_a_save_waits_for_a_reader_to_close_the_file(tmp_path):
    write_whole(path := tmp_path / "a", "old")
    with path.open() as reader:
        (closing := threading.Timer(0.1, reader.close)).start()
        write_whole(path, "new")
        closing.join()
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("a", "new")]


def test_readers_and_writers_of_one_file_never_fail_or_see_half(tmp_path):
    write_whole(path := tmp_path / "a", "a" * 9999)

    def use(letter):
        write_whole(path, letter * 9999)
        return read_bytes(path)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(use, "ab" * 50)) <= {b"a" * 9999, b"b" * 9999}


def test_a_file_that_stays_in_use_is_named_and_left_as_it_was(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    write_whole(path := tmp_path / "a.json", "old")
    monkeypatch.setattr(time, "sleep", lambda _: None)
    if sys.platform != "win32":
        monkeypatch.setattr(os, "replace", refuse)
    with path.open(), pytest.raises(PermissionError, match=r"open in another program.*a\.json"):
        write_whole(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
