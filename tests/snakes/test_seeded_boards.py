"""The board that a seed gives is a promise. A failure here means that it has been broken."""

import pytest

from ladderlab.snakes import Rules, design, generate


def written(board):
    return " ".join(f"{start}>{end}" for start, end in board.jumps)


@pytest.mark.parametrize(
    ("request_", "jumps"),
    [
        ({"seed": 1}, "4>68 7>11 14>2 27>31 39>62 43>76 50>60 63>32 64>49 79>56 85>67 92>30"),
        (
            {"seed": 2**64 - 1, "size": 40, "ladders": 3, "snakes": 2, "max_length": 12},
            "5>11 13>25 20>16 22>32 30>21",
        ),
        (
            {"seed": 3, "snakes": 3, "ladders": 2, "rules": Rules(dice=2, backward=True)},
            "2>33 45>27 66>17 72>97 84>57",
        ),
    ],
)
def test_a_seed_keeps_its_generated_board(request_, jumps):
    assert written(generate(**request_)) == jumps


@pytest.mark.parametrize(
    ("request_", "jumps"),
    [
        (
            {"seed": 1, "mean_rolls": 30, "tolerance": 0.01, "ladders": 8, "snakes": 6},
            "18>1 25>8 29>97 39>55 41>31 42>77 44>93 46>95 48>83 49>59 50>100 62>51 84>67 85>26",
        ),
        (
            {"seed": 1, "mean_rounds": 25, "at_most": 50, "players": 3},
            "16>9 21>4 25>10 28>36 31>79 33>72 34>80 46>57 53>74 85>26 90>68 94>60",
        ),
        (
            {
                "seed": 6,
                "mean_rolls": 66.978705,
                "tolerance": 5e-7,
                "ladders": 5,
                "snakes": 5,
                "rules": Rules(start=0, extra_turn=False),
            },
            "5>79 12>25 30>4 37>57 43>67 78>90 88>7 89>60 95>65 99>61",
        ),
    ],
)
def test_a_seed_keeps_its_designed_board(request_, jumps):
    assert written(design(**request_)) == jumps
