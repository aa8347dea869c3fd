"""What the headings of a sheet and the keys of a tree mean."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable
from itertools import islice
from typing import NamedTuple

from ladderlab._io.documents import Row

HEADINGS: dict[str, str] = {
    # Boards
    "size": "size, board size, n, squares, cells, tiles, spaces, total cells, total squares, "
    "num squares, num cells, number of squares, number of cells, number of tiles, "
    "number of spaces, goal, last square, final square, winning square",
    "columns": "columns, cols, width, board columns, board cols",
    "rows": "rows, height, board rows",
    "ladder": "ladder, ladders, l, up",
    "snake": "snake, snakes, s, down, chute, chutes, slide, slides",
    "jumps": "jumps, moves, transitions, portals, board, grid, game, config, data, default, "
    "exports, settings, snakes and ladders, snakes ladders, chutes and ladders",
    "tiles": "tiles, squares, cells, spaces",
    "from": "from, start, source, src, origin, begin",
    "to": "to, end, destination, dest, dst, target, finish, goes to, leads to, jump to",
    "head": "head, mouth",
    "tail": "tail",
    "top": "top",
    "bottom": "bottom, foot, base",
    "jump kind": "type, kind",
    "square": "square, cell, tile, position",
    "special": "special",
    "miss_turn": "miss turn, miss a turn, miss a go, miss, skip turn, skip a turn, skip, "
    "lose turn, lose a turn",
    "roll_again": "roll again, again, throw again, go again, extra roll, extra turn",
    "board note": "id, index, no, number, row, unnamed, name, title, label, note, notes, comment, "
    "description, author, date, colour, color, players, dice, rules, seed, format, version, x, y",
    # Word lists
    "word": "word, words, word list, word form, headword, spelling word, spelling words, key word,"
    " key words, target word, new word, new words, sight word, sight words, tricky words,"
    " english word, vocabulary word, vocab word, wort, wörter, mot, mots, palabra, palabras,"
    " palavra, parola, woord, слово",
    "headword": "lemma, term, token, entry, expression, spelling, spellings, spelling list,"
    " vocabulary",
    "word list": "list, data, entries, items, dictionary, vocabulary, exports, default",
    "frequency": "frequency, freq, freq count, word frequency, occurrences, zipf, per million,"
    " frequency per million, häufigkeit, frecuencia, frequenza, fréquence, частота",
    "count": "count, counts, word count, n, uses, total, anzahl",
    "rank": "rank, ranking, rang, freq rank, frequency rank, level",
    "about a word": "definition, meaning, translation, clue, hint, pos, part of speech, category,"
    " topic, notes, tags, example, sentence, synonyms, pronunciation, difficulty",
    # Lessons and clues
    "question": "question, questions, q, question text, prompt, sum, sums, problem, problems",
    "answer": "answer, answers, a, result, results, solution, solutions",
    "key": "key, answer key, correct, correct answer, correct answers, correct option, right "
    "answer",
    "options": "options, choices",
    "front": "front, term",
    "back": "back, definition",
    "cause": "cause, causes",
    "effect": "effect, effects",
    "lesson kind": "kind, type, jump, ladder or snake, snake or ladder",
    "good": "good, ladder, ladders, l, up",
    "bad": "bad, snake, snakes, s, down, chute, chutes, slide, slides",
    "lesson word": "word, words, word list, sight word, sight words, spelling, spellings, "
    "spelling word, spelling words, vocabulary",
    "clue": "clue, clues",
    "language": "English, Spanish, French, German, Italian, Portuguese, Dutch, Polish, Russian, "
    "Turkish, Arabic, Hindi, Chinese, Japanese, Korean, Latin, Greek, Welsh, Irish, español, "
    "inglés, français, anglais, Deutsch, Englisch, italiano, português, Nederlands, polski",
}
"""Each meaning's spellings, between commas. Case, accents, spaces and punctuation do not count."""

_ROWS_SEARCHED = 30


class Header(NamedTuple):
    at: int
    """Its index among the rows."""
    row: Row
    meanings: tuple[str | None, ...]
    """Of each of its cells."""

    def column(self, meaning: str) -> int | None:
        """The first that has this meaning."""
        return self.meanings.index(meaning) if meaning in self.meanings else None


def fold(name: str) -> str:
    """A name's letters and digits in lower case, without a note such as "(optional)"."""
    name = re.split(r"(?<=\S)\s*\(|\s[-–]\s", name[:200])[0]
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


_SPELLINGS = {meaning: set(map(fold, names.split(","))) for meaning, names in HEADINGS.items()}


def meaning_of(name: object, wanted: Iterable[str]) -> str | None:
    """The first wanted meaning that has this spelling."""
    folded = fold(name) if isinstance(name, str) else None
    return next((meaning for meaning in wanted if folded in _SPELLINGS[meaning]), None)


def find_header(rows: Iterable[Row], wanted: Collection[str]) -> Header | None:
    """The row near the top that names the most wanted meanings; of equals, the first."""
    headers = (
        Header(at, row, tuple(meaning_of(cell, wanted) for cell in row.cells[:200]))
        for at, row in enumerate(islice(rows, _ROWS_SEARCHED))
    )
    named = (header for header in headers if any(header.meanings))
    return max(named, key=lambda header: len({*header.meanings} - {None}), default=None)
