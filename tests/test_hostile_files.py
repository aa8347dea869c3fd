"""A small file has a small cost, and a damaged one gives nothing but a `LadderlabError`."""

import gzip
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from ladderlab import LimitError, snakes, words
from marks import needs_memory_cap, sized

FIXTURES = Path(__file__).parent / "fixtures"
DEPTH = sized(10**5, 10**6)
ALIASES = "a0: &a0 [[3, 22]]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)
)


@pytest.mark.parametrize("load", [snakes.Board.load, words.Dictionary.load])
@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("lists.json.gz", "[" + "[]," * 10**6 + "[]]", "unpack it first"),
        ("words.txt.gz", "a b c\n" * 10**6, "unpack it first"),
        ("aliases.yaml", ALIASES, "aliases"),
        ("circle.yaml", "snakes: &a [*a]", "aliases"),
        ("long.yaml", "- word: cat\n  count: 1\n" * 10**4, "YAML is past the limit"),
        ("deep.yaml", "- " * 2000, "nested too deeply"),
        ("long.py", "snakes = [" + "(17, 4), " * 10**4 + "]", "write it as JSON"),
        ("deep.toml", "a = " + "[" * 10**5, "nested too deeply"),
        ("deep.js", "const a = " + "[" * DEPTH + "1" + "]" * DEPTH, "nested too deeply"),
    ],
    ids=lambda value: value[:14],
)
def test_a_small_file_that_asks_for_much_is_refused(tmp_path, load, name, content, message):
    pack = gzip.compress if name.endswith(".gz") else bytes
    (tmp_path / name).write_bytes(pack(content.encode()))
    with pytest.raises(LimitError, match=f"{name}.*{message}"):
        load(tmp_path / name)


@pytest.mark.parametrize("load", [snakes.Board.load, words.Dictionary.load])
@pytest.mark.parametrize("piece", ["a b\n", "[],", "- ", "a=1;"])
def test_padding_does_not_buy_a_packed_file_more_work(tmp_path, load, piece):
    padding = random.Random(1).randbytes(30_000).hex()
    (tmp_path / "padded.gz").write_bytes(gzip.compress(f"{piece * 150_000}# {padding}".encode()))
    with pytest.raises(LimitError, match="words, lines and brackets; unpack it first"):
        load(tmp_path / "padded.gz")


def test_records_in_indented_json_open_however_well_they_pack(tmp_path):
    english = list(words.Dictionary.english())[:20_000]
    same = {"language": "en", "source": "our list", "offensive": False, "meaning": None, "tags": []}
    content = json.dumps({"words": [{"word": word} | same for word in english]}, indent=4).encode()
    packed_size = (tmp_path / "list.gz").write_bytes(gzip.compress(content, 6))
    assert len(content) > 40 * packed_size
    assert list(words.Dictionary.load(tmp_path / "list.gz")) == english


def test_a_long_real_list_and_a_tightly_packed_save_still_open(tmp_path):
    english = list(words.Dictionary.english())
    (tmp_path / "list.gz").write_bytes(gzip.compress(json.dumps(english, indent=4).encode(), 6))
    assert list(words.Dictionary.load(tmp_path / "list.gz")) == english
    spaced = (FIXTURES / "run-v1.json").read_bytes() + b" " * 2**19
    (tmp_path / "run.gz").write_bytes(gzip.compress(spaced))
    assert snakes.Run.load(tmp_path / "run.gz") == snakes.Run.load(FIXTURES / "run-v1.json")


@pytest.mark.parametrize("load", [snakes.Game.load, snakes.Run.load, words.Solo.load])
def test_a_gzipped_save_that_asks_for_much_is_refused(tmp_path, load):
    (tmp_path / "save.gz").write_bytes(gzip.compress(b'{"moves": [' + b"[]," * 10**6 + b"[]]}"))
    with pytest.raises(LimitError, match="unpack it first"):
        load(tmp_path / "save.gz")


@needs_memory_cap
def test_damaged_files_give_nothing_but_a_ladderlab_error():
    cases = sized(600, 20_000)
    command = [sys.executable, Path(__file__).with_name("fuzz.py"), "--cases", str(cases)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert (done.returncode, done.stderr) == (0, "")
    result = json.loads(done.stdout)
    assert result["faults"] == 0
    assert 0 < sum(result["accepted"].values()) < sum(result["tried"].values()) == cases
