"""The dice of simulated games, number for number as the Rust draws them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ladderlab.reference.generator import Xoshiro

LANES = 256
BLOCK_GAMES = LANES * 512


def face_of(ticket: int, weights: Sequence[int]) -> int:
    """Each face holds its weight of the tickets."""
    face = 0
    while ticket >= 0:
        ticket -= weights[face]
        face += 1
    return face


def faces_from(stream: Xoshiro, weights: Sequence[int]) -> Iterator[int]:
    while True:
        yield face_of(stream.below(sum(weights)), weights)


def lane_faces(seed: int, block: int, lane: int, weights: Sequence[int]) -> Iterator[int]:
    """The faces of one lane of a block. Four lanes share a generator, 16 bits to each."""
    stream = Xoshiro(seed, b"lanedice", (block * LANES + lane) // 4)
    tickets = sum(weights)
    while tickets > 4096:
        yield [face_of(stream.below(tickets), weights) for _ in range(4)][lane % 4]
    # As many tickets from a word as leave at most 128 of its values unusable.
    fitting = (n for n in range(2, 17) if tickets**n <= 2**16 and 2**16 % tickets**n <= 128)
    per_word = max(fitting, default=1)
    combinations = tickets**per_word
    while True:
        output = stream.next_word()
        words = [output >> 16 * n & 0xFFFF for n in range(4)]
        if all(word * combinations % 2**16 >= 2**16 % combinations for word in words):
            word = words[lane % 4]
            for _ in range(per_word):
                ticket, word = divmod(word * tickets, 2**16)
                yield face_of(ticket, weights)
