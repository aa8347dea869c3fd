//! Choices as whole numbers:
//! `((die × counters + counter) × opponents + opponent) × counters + their counter`,
//! without the factors that the rules do not have. Under a table of moves it is the option.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i64x8, u8x16};

use super::games::{Games, LANES, Lanes, each_lane};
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

impl Games {
    /// Readies every game, or the `chosen` ones, to play its action or else the first legal one.
    /// Returns the first game whose action is illegal.
    pub fn set_actions(&mut self, actions: &[i64], chosen: Option<&[bool]>) -> Option<usize> {
        let mut first_illegal = None;
        let blocks = self.blocks.iter_mut().zip(self.legal.chunks_exact(self.actions));
        dispatch!(Level::new(), simd => for (index, (block, legal)) in blocks.enumerate() {
            let first = index * LANES;
            let mut to_play = Lanes::MAX >> LANES.saturating_sub(actions.len() - first);
            if let Some(chosen) = chosen {
                let flags = u8x16::load_array(simd, padded(&chosen[first..]).map(u8::from));
                to_play = flags.simd_ne(0).to_bitmask() as Lanes;
            }
            let given = padded(&actions[first..]);
            let given = i64x8::from_slice(simd, &given[..8])
                .saturating_narrow(i64x8::from_slice(simd, &given[8..]));
            (block.to_play, block.has_action, block.illegal) = (to_play, to_play, to_play);
            block.action.0 = given.to_array();
            for (action, lanes) in (0..).zip(legal) {
                block.illegal &= !(lanes & given.simd_eq(action).to_bitmask() as Lanes);
            }
            for lane in each_lane(block.illegal) {
                first_illegal.get_or_insert(first + lane);
                let closed = legal.iter().take_while(|&lanes| lanes >> lane & 1 == 0);
                block.action.0[lane] = closed.count() as i32;
            }
        });
        first_illegal
    }
}

/// The first entries, of which the last block may have too few.
#[inline(always)]
fn padded<T: Copy + Default>(entries: &[T]) -> [T; LANES] {
    match entries.first_chunk() {
        Some(&whole) => whole,
        None => std::array::from_fn(|lane| entries.get(lane).copied().unwrap_or_default()),
    }
}
