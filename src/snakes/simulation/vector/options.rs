//! What costs the kernel work. A copy of it that is compiled without an option pays nothing for it.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Options: u32 {
        const SUMMED_DICE = 1 << 0;
        const EXTRA_TURN = 1 << 1;
        const THREE_SIXES = 1 << 2;
        const CAPTURE = 1 << 3;
        const LAST_CHANCE = 1 << 4;
        const TWO_COUNTERS = 1 << 5;
        const SPLIT_DICE = 1 << 6;
        /// Games begin with counters away from the start.
        const OPENING = 1 << 7;
        /// Each lane knows which seat is rolling.
        const SEATS = 1 << 8;
        /// The last to roll need not be the winner, so how far each seat has got is logged.
        const REACH = 1 << 9;
        const LANDINGS = 1 << 10;
        const RECORDS = 1 << 11;
    }
}

/// Whether a kernel has an option. One that its copy leaves out, or always has, costs no branch.
macro_rules! has {
    ($kernel:expr, $option:ident) => {
        const { K::MAY.contains($crate::snakes::simulation::vector::options::Options::$option) }
        &&(K::MUST.union($kernel.options))
            .contains($crate::snakes::simulation::vector::options::Options::$option)
    };
}
pub(super) use has;

/// A copy of the kernel, for the games that it `fits`.
pub trait KernelCopy {
    const MUST: Options;
    const MAY: Options;
    /// If it is fixed, all the counters can stay in registers.
    const PLAYERS: Option<usize>;

    fn fits(options: Options, players: usize) -> bool {
        options.contains(Self::MUST)
            && Self::MAY.contains(options)
            && Self::PLAYERS.is_none_or(|fixed| fixed == players)
    }
}

macro_rules! copies {
    ($($name:ident: $players:expr, must [$($must:ident),*], may [$($may:ident),*];)*) => {$(
        pub struct $name;

        impl KernelCopy for $name {
            const MUST: Options = Options::empty()$(.union(Options::$must))*;
            const MAY: Options = Self::MUST$(.union(Options::$may))*;
            const PLAYERS: Option<usize> = $players;
        }
    )*};
}

copies! {
    Solo: Some(1), must [], may [EXTRA_TURN, LANDINGS];
    Standard: None, must [EXTRA_TURN], may [CAPTURE];
    LastChance: None, must [EXTRA_TURN, LAST_CHANCE, SEATS, REACH], may [];
    TwoCounters: Some(2), must [EXTRA_TURN, TWO_COUNTERS], may [SEATS];
    SplitDice: Some(2), must [EXTRA_TURN, SPLIT_DICE, SEATS, REACH], may [];
}

pub struct AnyGame;

impl KernelCopy for AnyGame {
    const MUST: Options = Options::empty();
    const MAY: Options = Options::all();
    const PLAYERS: Option<usize> = None;
}
