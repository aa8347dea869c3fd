"""An app's use of the types. mypy checks it strictly, and a test runs it.

Each `type: ignore` marks a mistake that must be caught, since an unused one is an error.
"""

from typing import Literal, assert_never, assert_type, get_type_hints

from ladderlab import DesignError, InvalidBoardError, snakes
from ladderlab.snakes import events


def square_reached(event: events.AnyEvent) -> int | None:
    match event.kind:
        case "walked" | "bounced":
            return event.squares[-1]
        case "climbed" | "slid" | "sent_back" | "placed" | "moved":
            return event.end
        case "stayed" | "finished" | "asked" | "answered" | "will_miss":
            return event.square
        case (
            "rolled_off" | "goes_first" | "rolled" | "rolls_again" | "read" | "captured" | "swapped"
        ):
            return None
        case "forfeited" | "last_chance" | "resigned" | "won" | "missed_turn" | "skipped":
            return None
        case _:
            assert_never(event)


def winners(event: events.AnyEvent) -> tuple[str, ...]:
    match event:
        case events.Won(players):
            return players
        case _:
            assert_type(event.player, str)
            return ()


def mistakes(game: snakes.Game) -> object:
    event = game.roll()[0]
    return (
        event.squares,  # type: ignore[union-attr]
        event.kind == "waked",  # type: ignore[comparison-overlap]
        event.to_dict()["txet"],  # type: ignore[typeddict-item]
        game.view()["seed"],  # type: ignore[typeddict-item]
    )


def fields_of_errors(invalid: InvalidBoardError, missed: DesignError) -> None:
    assert_type(invalid.report, snakes.Report)
    assert_type(missed.nearest, snakes.Board | None)


game = snakes.Game(rules=snakes.Rules(counters=2), players=["Ada", "Ben"], seed=1)
for event in game.roll(1):
    if event.kind == "rolled":
        assert_type(event, events.Rolled)
    assert_type(event.to_dict()["text"], str)

view = assert_type(game.view(), snakes.GameView)
assert_type(view["positions"]["Ada"], list[int])
assert_type(view["choices"][0]["counter"], int | None)
assert_type(view["board"]["size"], int)
assert_type(game.hint()[0].to_dict()["value"], float | None)
assert_type(snakes.validate().to_dict()["playable"], bool)
assert_type(snakes.analyze().rolls.to_dict()["median"], int | None)
row = snakes.analyze(rules=snakes.Rules(play_on=True), players=2).to_dict()
assert_type(row["median_rounds"], int | None)
assert_type(row["win_rates"], tuple[float, ...] | None)
assert row.keys() == get_type_hints(get_type_hints(snakes.Analysis.to_dict)["return"]).keys()
counts: list[Literal["snakes", "ladders", "captures", "wasted", "lead_changes"]]
counts = ["snakes", "ladders", "captures", "wasted", "lead_changes"]
run = snakes.simulate(None, snakes.Rules(play_on=True), games=9, landings=True, record=counts)
assert_type(run.to_dict()["stderr_rounds"], float)
assert_type(snakes.facts().to_dict()["lift"], int)
assert_type(snakes.generate_many(1).to_dict()["boards"][0]["size"], int)
results: list[snakes.Run | snakes.Facts] = [run, snakes.facts()]
for result in results:
    assert (
        result.to_dict().keys() == get_type_hints(get_type_hints(result.to_dict)["return"]).keys()
    )
assert snakes.Rules(**game.rules.to_dict()) == game.rules
assert game.board.with_lessons(**game.board.lessons.to_dict()) == game.board

assert [square_reached(event) for event in game.choose(**game.choices[0].to_dict())] == [2, 38]
while not game.over:
    game.play_turn()
assert winners(game.history[-1]) == game.winners
