//! What a game uses beyond one counter, one fair die and an exact finish.
//!
//! Every shortcut that does not run the step lists the features that it handles, and leaves other
//! games to code that does. So a new rule is at first played slowly or refused, but never wrongly.

use super::rules::{Finish, Rules, ThreeSixes};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Features: u32 {
        const JUMPS = 1 << 0;
        const CHOSEN_START = 1 << 1;
        const BOUNCE = 1 << 2;
        const OVERSHOOT = 1 << 3;
        const BACKWARD = 1 << 4;
        const INVERTED = 1 << 5;
        const CHAINS_STOP = 1 << 6;
        const ENTER_ON = 1 << 7;
        const SUMMED_DICE = 1 << 8;
        const EXTRA_TURN = 1 << 9;
        const THREE_SIXES = 1 << 10;
        const LAST_CHANCE = 1 << 11;
        const CAPTURE = 1 << 12;
        const TWO_COUNTERS = 1 << 13;
        const SPLIT_DICE = 1 << 14;
        const PLAY_ON = 1 << 15;
        const MISS_TURN = 1 << 16;
        const ROLL_AGAIN = 1 << 17;
    }
}

impl Features {
    /// Those that only decide where one throw takes one counter. They come free to any code that
    /// gets its throws from the `DiceSet` and its moves from `Track::advance`.
    pub const MOVES: Self = Self::JUMPS
        .union(Self::CHOSEN_START)
        .union(Self::BOUNCE)
        .union(Self::OVERSHOOT)
        .union(Self::BACKWARD)
        .union(Self::INVERTED)
        .union(Self::CHAINS_STOP)
        .union(Self::ENTER_ON)
        .union(Self::SUMMED_DICE);

    /// `MOVES` and these others: the form in which a shortcut lists what it handles.
    pub const fn moves_and(others: &[Self]) -> Self {
        match others {
            [] => Self::MOVES,
            [first, rest @ ..] => first.union(Self::moves_and(rest)),
        }
    }

    pub fn when(self, used: bool) -> Self {
        if used { self } else { Self::empty() }
    }
}

impl Rules {
    /// Names every field and variant, so that a new one does not compile until it is listed.
    pub fn features(&self) -> Features {
        let Self {
            start,
            finish,
            extra_turn,
            last_chance,
            backward,
            inverted,
            counters,
            split_dice,
            capture,
            follow_chains,
            dice,
            enter_on,
            three_sixes,
            play_on,
        } = self;
        let finish = match finish {
            Finish::Exact => Features::empty(),
            Finish::Bounce => Features::BOUNCE,
            Finish::Overshoot => Features::OVERSHOOT,
        };
        let three_sixes = match three_sixes {
            None => Features::empty(),
            Some(ThreeSixes::EndTurn | ThreeSixes::Cancel | ThreeSixes::Restart) => {
                Features::THREE_SIXES
            }
        };
        finish
            | three_sixes
            | Features::CHOSEN_START.when(start.is_some())
            | Features::EXTRA_TURN.when(*extra_turn)
            | Features::LAST_CHANCE.when(*last_chance)
            | Features::BACKWARD.when(*backward)
            | Features::INVERTED.when(*inverted)
            | Features::TWO_COUNTERS.when(*counters > 1)
            | Features::SPLIT_DICE.when(*split_dice)
            | Features::CAPTURE.when(*capture)
            | Features::CHAINS_STOP.when(!follow_chains)
            | Features::SUMMED_DICE.when(dice.count() > 1)
            | Features::ENTER_ON.when(!enter_on.is_empty())
            | Features::PLAY_ON.when(*play_on)
    }
}
