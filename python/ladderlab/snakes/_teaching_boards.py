"""The two boards that come with lessons: for each name, its layout and its lessons."""

from typing import Any

_READING_WORDS = """
    go cat sat mat hat bat
    dog log fog hop top pot
    sun run bun cup bug hug
    pig dig big sit pin win
    hen pen ten bed red home
"""

_HABITS = {
    (3, 16): ("I packed my bag the night before", "My morning was calm"),
    (8, 21): ("I brushed my teeth", "My smile is bright"),
    (14, 27): ("I shared my crayons", "We drew a better picture together"),
    (22, 37): ("I read a little every day", "Long words got easier"),
    (30, 43): ("I said sorry", "We are friends again"),
    (39, 53): ("I watered the seedlings", "Beans grew up the pole"),
    (45, 57): ("I asked for help", "Now I understand"),
    (19, 5): ("I left my boots in the garden", "They filled with rain"),
    (26, 12): ("I stayed up too late", "I yawned all through the story"),
    (35, 18): ("I did not tidy my bricks", "I stepped on one"),
    (47, 32): ("I skipped breakfast", "I had no energy to play"),
    (55, 41): ("I rushed my sums", "I had to do them again"),
    (58, 49): ("I talked over my friend", "I missed the joke"),
}

TEACHING_BOARDS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "reading": (
        {"jumps": {3: 11, 8: 17, 15: 23, 14: 6, 21: 10, 28: 19}, "size": 30},
        {
            "words": dict(enumerate(_READING_WORDS.split(), 1)),
            "questions": {
                5: ("Which word in this row is a pet?", "cat"),
                9: ("Which two words in this row rhyme with fog?", "dog and log"),
                16: ("What is the first letter of cup?", "c"),
                20: ("Change the d of dig to a w. What do you get?", "wig"),
                25: ("Which word in this row is a number?", "ten"),
            },
        },
    ),
    "good-habits": (
        {"jumps": list(_HABITS), "size": 60, "columns": 10},
        {"jumps": {start: lesson for (start, _), lesson in _HABITS.items()}},
    ),
}
