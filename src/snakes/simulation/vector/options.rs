//! The options that cost the kernel time, and the copies of it that are compiled without some.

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
        /// Counters wait to enter, and something compares places, so waiting must count as the
        /// start.
        const WAITING = 1 << 12;
        const SPECIALS = 1 << 13;
        const PLAY_ON = 1 << 14;
        /// With `CAPTURE`: a counter that is hit goes to where the move began.
        const SWAP = 1 << 15;
        /// Something compares places or puts a counter on one, and codes are not places.
        const SPOTS = 1 << 16;
        /// There are counters or dice to choose between, and every player is greedy.
        const GREEDY = 1 << 17;
    }
}

/// Whether the game has an option. This is a constant where the copy must have it, or cannot.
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
    /// A fixed number of players lets the compiler remove the loops over the seats.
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

// Each figure is the speed-up over the next copy that fits, on `classic` with AVX2.
copies! {
    BareSolo: Some(1), must [], may [LANDINGS]; // 1.07×
    Solo: Some(1), must [EXTRA_TURN], may [LANDINGS]; // 1.1×
    NoExtraTurn: None, must [], may [SUMMED_DICE, LANDINGS]; // 1.35×
    Standard: None, must [EXTRA_TURN], may [SUMMED_DICE, LANDINGS]; // 1.3×
    Capturing: None, must [EXTRA_TURN, CAPTURE], may [LANDINGS]; // 1.1×
    AnyCapturing: None, must [CAPTURE], may [EXTRA_TURN, SUMMED_DICE, WAITING, LANDINGS]; // 1.3×
    Swapping: None, must [CAPTURE, SWAP], may [EXTRA_TURN, LANDINGS];
    ThreeSixes: None, must [EXTRA_TURN, THREE_SIXES], may [CAPTURE, WAITING]; // 1.2×
    LastChance: None, must [EXTRA_TURN, LAST_CHANCE, SEATS, OUTCOME], may []; // 1.15×
    Specials: None, must [EXTRA_TURN, SPECIALS], may []; // 1.4×
    PlayOn: None, must [EXTRA_TURN, PLAY_ON, SEATS, OUTCOME], may []; // 2×
    Recording: None, must [EXTRA_TURN, RECORDS], may [CAPTURE, SEATS]; // 1.5×
    NoChoices: None, must [],
        may [EXTRA_TURN, SUMMED_DICE, THREE_SIXES, CAPTURE, WAITING, LAST_CHANCE, SEATS,
            OUTCOME, LANDINGS]; // 1.4×
    TwoCounters: Some(2), must [EXTRA_TURN, TWO_COUNTERS], may [LANDINGS]; // 1.8×
    SplitDice: Some(2), must [EXTRA_TURN, SPLIT_DICE, SEATS, OUTCOME], may [LANDINGS]; // 1.6×
    GreedyCounters: None, must [TWO_COUNTERS, GREEDY],
        may [EXTRA_TURN, SUMMED_DICE, LANDINGS]; // 2×
    GreedySplit: Some(2), must [EXTRA_TURN, SPLIT_DICE, SEATS, OUTCOME, GREEDY],
        may [LANDINGS]; // 1.7×
}

pub struct AnyGame;

impl KernelCopy for AnyGame {
    const MUST: Options = Options::empty();
    const MAY: Options = Options::all();
    const PLAYERS: Option<usize> = None;
}
