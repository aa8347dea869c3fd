//! The first throws of a seed, drawn once for a caller that plays them on many boards.

use std::any::Any;
use std::sync::OnceLock;

use super::cell::{Cell, Row};
use super::lane_dice::LaneStreams;
use crate::dice::DiceSet;

/// Enough for a few thousand games, and few enough to stay in the processor's cache.
pub const CACHED_ROLLS: usize = 2000;

/// Holds the throws of the first seed, dice and cell width that it is asked for, and no others.
#[derive(Default)]
pub struct DiceCache(OnceLock<(u64, DiceSet, Box<dyn Any + Send + Sync>)>);

/// The first throws of block 0, and the state of the streams after them.
pub type Drawn<C> = (Vec<Row<C>>, LaneStreams);

impl DiceCache {
    pub(super) fn get_or_draw<C: Cell>(
        &self,
        seed: u64,
        dice: &DiceSet,
        draw: impl FnOnce() -> Drawn<C>,
    ) -> Option<&Drawn<C>> {
        let (its_seed, its_dice, drawn) =
            self.0.get_or_init(|| (seed, dice.clone(), Box::new(draw())));
        drawn.downcast_ref().filter(|_| (*its_seed, its_dice) == (seed, dice))
    }
}
