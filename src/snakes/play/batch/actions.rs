//! Choices as whole numbers:
//! `((die × counters + counter) × opponents + opponent) × counters + their counter`,
//! without the factors that the rules do not have. Under a table of moves it is the option.

use crate::snakes::Rules;
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::Choice;

pub fn action_count(rules: &Rules, players: usize) -> usize {
    rules.counters
        * if rules.split_dice { 2 * (players - 1) * rules.counters } else { rules.most_options() }
}

/// Of two dice alike, the first is the one kept. A choice with no gift counts as giving it to the
/// next player's first counter.
#[inline]
pub fn action_of(choice: Choice, rules: &Rules, state: &GameState, faces: &[u32]) -> usize {
    if !rules.split_dice {
        return choice.counter + usize::from(choice.option);
    }
    let (die, players) = (usize::from(choice.kept.total != faces[0]), state.players());
    let (opponent, theirs) = choice.gift.map_or((0, 0), |gift| {
        ((gift.to.seat + players - state.current - 1) % players, gift.to.counter)
    });
    ((die * rules.counters + choice.counter) * (players - 1) + opponent) * rules.counters + theirs
}
