"""Small random dictionaries and rules, and word lists of known shape."""

import itertools
import random

from hypothesis import strategies as st

from ladderlab import words
from ladderlab.reference import words as reference

# The last has enough letters for cliques that are kept as hubs.
ALPHABETS = ["ab", "abc", "abcd", ["a", "é", "я", "q\u0301"], [chr(0x4E00 + n) for n in range(40)]]


def all_strings(alphabet, length):
    return ["".join(letters) for letters in itertools.product(alphabet, repeat=length)]


def some_strings(alphabet, length, count, seed=1):
    return random.Random(seed).sample(all_strings(alphabet, length), count)


def twin(dictionary, rules=None):
    levels = {word: dictionary.level(word) for word in dictionary}
    return reference.Graph(levels, rules or words.Rules())


@st.composite
def setups(draw, most_words=90):
    """A dictionary, rules, a word length, and a random source for whatever else a test needs."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    alphabet = rng.choice(ALPHABETS)
    if len(alphabet) > 10:
        length = 2
        possible = [*alphabet, *(a + b for a in alphabet[:3] for b in alphabet)]
        listed = rng.sample(possible, min(len(possible), 2 * most_words) - rng.randrange(20))
    else:
        length = rng.randint(2, 7 - len(alphabet) + (len(alphabet) == 4))
        possible = [word for n in range(1, length + 2) for word in all_strings(alphabet, n)]
        listed = rng.sample(possible, min(most_words, rng.randint(1, len(possible))))
    listed += rng.choices(all_strings(alphabet, length), k=rng.randint(1, most_words // 3))
    kinds = rng.choice([1, 2, 5, 100])
    dictionary = words.Dictionary({word: rng.randrange(kinds) for word in listed})
    rules = words.Rules(
        add_remove=draw(st.booleans()),
        anagrams=draw(st.booleans()),
        max_length=rng.choice([None, length, length + 1]),
    )
    return dictionary, rules, length, rng
