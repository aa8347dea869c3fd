"""xoshiro256++ (Blackman and Vigna), keyed through SplitMix64 (Steele, Lea and Flood)."""

from __future__ import annotations

_WORD = 2**64


def _mix(key: int) -> int:
    z = (key + 0x9E3779B97F4A7C15) % _WORD
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % _WORD
    z = (z ^ z >> 27) * 0x94D049BB133111EB % _WORD
    return z ^ z >> 31


def _rotated(word: int, bits: int) -> int:
    return (word << bits | word >> 64 - bits) % _WORD


class Xoshiro:
    """Stream number `index` of those that serve `purpose`, a name of eight bytes."""

    def __init__(self, seed: int, purpose: bytes, index: int) -> None:
        a = _mix(seed)
        b = _mix(a ^ int.from_bytes(purpose, "little"))
        c = _mix(b ^ index)
        d = _mix(c)
        self.state = _mix(d ^ a), _mix(d + b), c, d

    def next_word(self) -> int:
        a, b, c, d = self.state
        self.state = a ^ d ^ b, b ^ c ^ a, c ^ a ^ (b << 17) % _WORD, _rotated(d ^ b, 45)
        return (_rotated((a + d) % _WORD, 23) + a) % _WORD

    def below(self, bound: int) -> int:
        """An exactly uniform number below `bound`, by Lemire's multiply-and-reject."""
        while True:
            number, rest = divmod(self.next_word() * bound, _WORD)
            if rest >= _WORD % bound:
                return number
