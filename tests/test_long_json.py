"""JSON written in pieces is the standard library's, byte for byte: checksums rest on that."""

import json

import pytest

from ladderlab._io import long_json

VALUES = {
    "small": {"b": [], "a": {}, "é\n": {"z": None, "y": (1.5, True)}, "numbered": {2: 0, 1: 0}},
    "a long list": {"jumps": [[at, {"b": 1, "a": 2}] for at in range(2**16)], "after": 1},
    "a long string": {"text": '"\\\né😀a' * 400_000},
}


@pytest.mark.parametrize("name", VALUES)
@pytest.mark.parametrize(
    "options", [{"sort_keys": True}, {"ensure_ascii": False, "separators": (",", ":")}]
)
def test_the_pieces_join_up_to_what_json_dumps_writes(name, options):
    whole = json.dumps(VALUES[name], **options)
    pieces = list(long_json.pieces(VALUES[name], json.JSONEncoder(**options)))
    assert "".join(pieces) == whole
    assert max(map(len, pieces)) < len(whole) / 2
    assert long_json.parsed(whole) == json.loads(whole)
