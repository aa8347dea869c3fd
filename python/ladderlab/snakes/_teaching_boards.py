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
    (3, 22): ("I packed my bag the night before", "My morning was calm"),
    (8, 12): ("I brushed my teeth", "My smile is bright"),
    (15, 27): ("I shared my crayons", "We drew a better picture together"),
    (24, 44): ("I read a little every day", "Long words got easier"),
    (30, 49): ("I said sorry", "We are friends again"),
    (40, 59): ("I watered the seedlings", "Beans grew up the pole"),
    (46, 56): ("I asked for help", "Now I understand"),
    (17, 5): ("I left my boots in the garden", "They filled with rain"),
    (29, 11): ("I stayed up too late", "I yawned all through the story"),
    (36, 25): ("I did not tidy my bricks", "I stepped on one"),
    (47, 33): ("I skipped breakfast", "I had no energy to play"),
    (53, 48): ("I rushed my sums", "I had to do them again"),
    (58, 38): ("I talked over my friend", "I missed the joke"),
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
