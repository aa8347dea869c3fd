"""Files in shapes that public projects use, each against `fixtures/reported/expected.json`."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from ladderlab import FileFormatError
from ladderlab.snakes import Board
from ladderlab.words import Dictionary

REPORTED = Path(__file__).parent / "fixtures" / "reported"
EXPECTED = json.loads((REPORTED / "expected.json").read_text("utf-8"))
REFUSED = ["boards/size-line.txt", "boards/size-line-square.txt", "boards/misspelt.json"]
SAVED = {
    "as it is": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "blank lines": lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
}


@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - {"words/polish-cp1250.txt", *REFUSED}))
def test_a_file_gives_what_it_holds_however_it_is_saved(tmp_path, name, how):
    shutil.copy(REPORTED / "words" / "forbidden.aff", tmp_path)
    path, expected = tmp_path / Path(name).name, EXPECTED[name]
    path.write_bytes(SAVED[how]((REPORTED / name).read_text()))
    if "words" in expected:
        assert list(Dictionary.load(path)) == expected["words"]
    else:
        board = Board.load(path).to_dict()
        assert (board["size"], board["jumps"]) == (expected["size"], expected["jumps"])


@pytest.mark.parametrize("name", REFUSED)
def test_what_could_be_misread_is_refused_by_name(name):
    named = EXPECTED[name].get("error_names") or EXPECTED[name]["or_error_names"]
    with pytest.raises(FileFormatError) as caught:
        Board.load(REPORTED / name)
    assert named in str(caught.value).replace(str(REPORTED / name), "")
