"""Guesses the language of Han characters, since their glyphs differ between languages."""

from __future__ import annotations

import re

LETTERS = re.compile(
    "[\u1100-\u11ff\u3000-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
)

FAMILIES = {
    "zh-Hans": r"\b(SC|CN|GB)\b|YaHei|SimSun|WenQuanYi",
    "zh-Hant": r"\b(TC|TW)\b|JhengHei|MingLiU",
    "ja": r"\bJP\b|Hiragino (Sans$|Kaku)|Yu Gothic|Meiryo|MS Gothic|^IPA",
    "ko": r"\bKR\b|Malgun|Apple SD|Nanum",
}
"""For each language, the names of the font families that have its forms."""

_OWN_LETTERS = {"ja": re.compile("[ぁ-ゖァ-ヺｦ-ﾝ]"), "ko": re.compile("[가-힣]")}
# A national character set lists the characters that its language uses.
_CHARACTER_SETS = {"zh-Hans": "gb2312", "zh-Hant": "big5", "ja": "shift_jis", "ko": "euc_kr"}
# From these codes on, the Japanese and Korean sets list rare, traditional characters.
_FIRST_RARE = {"ja": b"\x98\x9f", "ko": b"\xca\xa1"}


def languages(text: str, rare: float = 0.5) -> list[str]:
    """The languages that fit the text best. With no sign of any, that is all of them.

    `rare` is how much a character counts for a language that seldom uses it.
    """
    if certain := [language for language, own in _OWN_LETTERS.items() if own.search(text)]:
        return certain
    han = {char for char in LETTERS.findall(text) if char.isalpha()}
    known = {language: sum(_weight(char, language, rare) for char in han) for language in FAMILIES}
    return [language for language, count in known.items() if count == max(known.values())]


def _weight(char: str, language: str, rare: float) -> float:
    code = char.encode(_CHARACTER_SETS[language], "ignore")
    return 0 if not code else rare if code >= _FIRST_RARE.get(language, b"\xff") else 1
