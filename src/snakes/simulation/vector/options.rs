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
        /// The last to roll need not be the winner, so the outcome is logged.
        const OUTCOME = 1 << 9;
        const LANDINGS = 1 << 10;
        const RECORDS = 1 << 11;
        /// Counters wait to enter, and it matters that their code is not that of the start.
        const WAITING = 1 << 12;
        const SPECIALS = 1 << 13;
        const PLAY_ON = 1 << 14;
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
    /// Fixing it spares the loops over the seats.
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
    BareSolo: Some(1), must [], may [LANDINGS];
    Solo: Some(1), must [EXTRA_TURN], may [LANDINGS];
    NoExtraTurn: None, must [], may [SUMMED_DICE, LANDINGS];
    Standard: None, must [EXTRA_TURN], may [SUMMED_DICE, LANDINGS];
    Capturing: None, must [EXTRA_TURN, CAPTURE], may [LANDINGS];
    AnyCapturing: None, must [CAPTURE], may [EXTRA_TURN, SUMMED_DICE, WAITING, LANDINGS];
    ThreeSixes: None, must [EXTRA_TURN, THREE_SIXES], may [CAPTURE, WAITING];
    LastChance: None, must [EXTRA_TURN, LAST_CHANCE, SEATS, OUTCOME], may [];
    Specials: None, must [EXTRA_TURN, SPECIALS], may [];
    PlayOn: None, must [EXTRA_TURN, PLAY_ON, SEATS, OUTCOME], may [];
    Recording: None, must [EXTRA_TURN, RECORDS], may [CAPTURE, SEATS];
    NoChoices: None, must [],
        may [EXTRA_TURN, SUMMED_DICE, THREE_SIXES, CAPTURE, WAITING, LAST_CHANCE, SEATS,
            OUTCOME, LANDINGS];
    TwoCounters: Some(2), must [EXTRA_TURN, TWO_COUNTERS], may [LANDINGS];
    SplitDice: Some(2), must [EXTRA_TURN, SPLIT_DICE, SEATS, OUTCOME], may [LANDINGS];
}

pub struct AnyGame;

impl KernelCopy for AnyGame {
    const MUST: Options = Options::empty();
    const MAY: Options = Options::all();
    const PLAYERS: Option<usize> = None;
}
