//! A set-up as the kernel plays it: one table of moves, indexed by a counter's code plus its throw.
//!
//! A counter's *code* is 0 at the start, and grows by one with each place. A counter that waits to
//! enter needs entries of its own, so under `enter_on` the places begin after those. Where
//! moves are not sums, `packed` gives out the codes instead.

use super::cell::{BATCH_STEPS, Cell};
use super::options::Options;
use super::packed::{Entry, Packed, Spots, To};
use super::table::LookupTable;
use crate::error::Result;
use crate::memory::{TryGrow, reserved};
use crate::monitor::Monitor;
use crate::snakes::Track;
use crate::snakes::model::rules::{Finish, ThreeSixes};
use crate::snakes::model::state::GameState;
use crate::snakes::model::track::{Counter, Move, Place, Ruling, Then};
use crate::snakes::simulation::counts::Count;
use crate::snakes::simulation::setup::Setup;
use crate::snakes::strategy::Strategy;

/// Every roll turns all the seats, so a larger game is quicker in the scalar engine.
const MOST_PLAYERS: usize = 64;

/// The entries of [`KernelProgram::jumps`].
pub const SNAKE: usize = 1;
pub const LADDER: usize = 2;
/// A wasted roll that changes the memory, and so the code.
pub const WASTED: usize = 3;
/// The entries of [`KernelProgram::specials`].
pub const MISS_TURN: usize = 1;
pub const ROLL_AGAIN: usize = 2;
const END_TURN: usize = 3;
/// The entry of [`KernelProgram::landings`] for a wasted roll.
const NO_LANDING: Place = Place::MAX;

pub fn is_supported(setup: &Setup) -> bool {
    let (track, opening) = (&setup.track, &setup.opening);
    let mut at_first_roll = GameState::new(track, setup.players());
    at_first_roll.counters.clone_from(&opening.counters);
    setup.players() <= MOST_PLAYERS
        && *opening == at_first_roll
        && opening.counters.iter().all(|counter| counter.place >= track.start().place)
}

/// Turns counters into codes, and back.
#[derive(Clone, Copy)]
pub struct Codes {
    start: Counter,
    /// The code of a counter that is on the start and free to move.
    pub first_place: usize,
    pub goal: usize,
    /// How many totals the dice span.
    pub totals: usize,
    /// Above every counter's code. It is the entry of a wasted roll, and the index of a die that
    /// is not played.
    pub no_move: usize,
}

impl Codes {
    fn new(track: &Track) -> Self {
        let (dice, start) = (&track.rules().dice, track.start());
        let totals = (dice.count() * (dice.faces() - 1) + 1) as usize;
        let first_place = if start.waiting { totals } else { 0 };
        let goal = first_place + (track.goal() - start.place) as usize;
        let no_move = goal + (dice.count() * dice.faces()) as usize;
        Self { start, first_place, goal, totals, no_move }
    }

    fn packed(track: &Track, packed: &Packed) -> Self {
        let (goal, totals) = (packed.goal(), packed.width);
        Self { start: track.start(), first_place: 0, goal, totals, no_move: goal + totals }
    }

    pub fn of(&self, counter: Counter) -> usize {
        match counter.waiting {
            true => 0,
            false => self.first_place + (counter.place - self.start.place) as usize,
        }
    }

    /// The inverse of `of`. Every code below `first_place` is the waiting counter.
    pub fn counter(&self, code: usize) -> Counter {
        match code.checked_sub(self.first_place) {
            Some(along) => Counter::at(self.start.place + along as Place),
            None => self.start,
        }
    }
}

pub struct KernelProgram<C> {
    pub options: Options,
    pub players: usize,
    pub penalty: Option<ThreeSixes>,
    pub codes: Codes,
    /// The code on which each move comes to rest.
    pub rests: LookupTable<C>,
    /// Where each move lands.
    pub landings: Vec<Place>,
    /// The moves that ignore a jump, each with whether that jump goes up.
    pub ignoring: Vec<(usize, bool)>,
    /// If they are recorded, whether each move takes a snake or a ladder.
    pub jumps: Option<LookupTable<C>>,
    /// If any move decides who rolls next, what each does.
    pub specials: Option<LookupTable<C>>,
    pub spots: Option<Box<Spots<C>>>,
    /// The least throw that is lucky, as `dice` encodes them.
    pub least_lucky: usize,
    pub opening: Vec<C>,
    /// What the kernel counts. The other lengths follow from these.
    pub counted: Vec<Count>,
}

impl<C: Cell> KernelProgram<C> {
    /// For a supported set-up. `None` if the game needs wider cells.
    pub fn new(setup: &Setup, packed: Option<&Packed>, monitor: &Monitor) -> Result<Option<Self>> {
        let (track, rules) = (&**setup.track, setup.track.rules());
        let codes = packed.map_or_else(|| Codes::new(track), |it| Codes::packed(track, it));
        let opening = match packed {
            Some(packed) => packed.opening.clone(),
            None => setup.opening.counters.iter().map(|&at| codes.of(at)).collect(),
        };
        let options = options_of(setup, &opening);
        let spotted = packed.filter(|_| options.contains(Options::SPOTS));
        let largest =
            largest_value(setup, codes, options).max(spotted.map_or(0, Packed::largest_spot));
        if codes.totals > C::ALIKE || largest > C::LARGEST {
            return Ok(None);
        }

        let is_recorded = |count| setup.records.contains(&count);
        let records_jumps = is_recorded(Count::Snakes)
            || is_recorded(Count::Ladders)
            || is_recorded(Count::Wasted) && track.memories() > 1;
        let entries = codes.no_move + 1;
        let (mut rests, mut landings, mut ignoring) =
            (reserved(entries)?, reserved(entries)?, vec![]);
        let mut jumps = records_jumps.then(|| reserved(entries)).transpose()?;
        let mut specials =
            options.contains(Options::SPECIALS).then(|| reserved(entries)).transpose()?;
        for index in 0..entries {
            if index % (1 << 16) == 1 << 15 {
                monitor.check()?;
            }
            let (rest, by, then) = match packed {
                None => summed_move(track, codes, options, index),
                Some(packed) => {
                    let unused = Entry { to: To::Stays, by: None, then: Then::AsThrown };
                    let Entry { to, by, then } =
                        packed.entries.get(index).copied().unwrap_or(unused);
                    ignoring
                        .try_extend(by.and_then(|by| track.ignores(by)).map(|up| (index, up)))?;
                    (packed.code(to), by, then)
                }
            };
            rests.push(C::of(rest.unwrap_or(codes.no_move)));
            landings.push(by.map_or(NO_LANDING, |by| by.landing));
            if let Some(jumps) = &mut jumps {
                jumps.push(C::of(match by.map(|by| track.climbs(by)) {
                    Some(Some(true)) => LADDER,
                    Some(Some(false)) => SNAKE,
                    None if rest.is_some() => WASTED,
                    _ => 0,
                }));
            }
            if let Some(specials) = &mut specials {
                specials.push(C::of(match then {
                    Then::AsThrown => 0,
                    Then::MissTurn => MISS_TURN,
                    Then::RollAgain => ROLL_AGAIN,
                    Then::EndTurn => END_TURN,
                }));
            }
        }
        let seats_leave = options.contains(Options::SPLIT_DICE | Options::LAST_CHANCE)
            || options.contains(Options::PLAY_ON);
        let turns_vary = options.intersects(Options::EXTRA_TURN | Options::SPECIALS);
        let lengths = [(Count::Turns, turns_vary), (Count::Rounds, seats_leave)];
        let lengths = lengths.into_iter().filter_map(|(count, needed)| needed.then_some(count));
        Ok(Some(Self {
            options,
            players: setup.players(),
            penalty: rules.three_sixes,
            codes,
            rests: LookupTable::new(rests)?,
            jumps: jumps.map(LookupTable::new).transpose()?,
            specials: specials.map(LookupTable::new).transpose()?,
            spots: spotted.map(|packed| packed.spots(entries).map(Box::new)).transpose()?,
            landings,
            ignoring,
            least_lucky: if rules.dice.count() > 1 { C::ALIKE } else { codes.totals - 1 },
            opening: opening.into_iter().map(C::of).collect(),
            counted: lengths.chain(setup.records.iter().copied()).collect(),
        }))
    }
}

/// Where moves are sums: the code that the move at an index rests on, that move and what follows.
#[inline(always)]
fn summed_move(
    track: &Track,
    codes: Codes,
    options: Options,
    index: usize,
) -> (Option<usize>, Option<Move>, Then) {
    if index >= codes.goal + codes.totals - 1 {
        return (None, None, Then::AsThrown);
    }
    let (dice, counter) = (&track.rules().dice, codes.counter(index.min(codes.goal - 1)));
    let throw = dice.read(&[(index - codes.of(counter)) as u32 + dice.count()]);
    let Ruling { by, then, .. } = track.ruling(counter, throw, 0);
    // A lone player has no last chance, so how far past the goal they get does not matter.
    let furthest = if options.contains(Options::LAST_CHANCE) { codes.no_move } else { codes.goal };
    (by.map(|by| codes.of(Counter::at(by.rest)).min(furthest)), by, then)
}

fn options_of(setup: &Setup, opening: &[usize]) -> Options {
    let (track, rules, has_rivals) = (&setup.track, setup.track.rules(), setup.players() > 1);
    let last_chance = rules.last_chance && has_rivals;
    let plays_on = rules.plays_on(setup.players());
    let logs_outcome = last_chance || rules.split_dice || plays_on;
    let seats_differ = setup.strategies.iter().any(|other| *other != setup.strategies[0]);
    let is_greedy = !seats_differ && setup.strategies[0] == Strategy::Greedy;
    let needs_seats = logs_outcome || seats_differ || setup.records.contains(&Count::LeadChanges);
    let (hits, by_sum) = (rules.hits() && has_rivals, track.properties().moves_by_sum);
    let compares_places = rules.hits() || rules.has_choices() || !setup.records.is_empty();
    let needs_places = hits
        || rules.three_sixes == Some(ThreeSixes::Restart)
        || setup.records.contains(&Count::LeadChanges);
    let options = [
        (Options::SUMMED_DICE, rules.dice.count() > 1),
        (Options::EXTRA_TURN, rules.extra_turn),
        (Options::THREE_SIXES, rules.three_sixes.is_some()),
        (Options::CAPTURE, hits),
        (Options::SWAP, hits && rules.swap),
        (Options::SPOTS, !by_sum && needs_places),
        (Options::LAST_CHANCE, last_chance),
        (Options::TWO_COUNTERS, rules.counters > 1),
        (Options::SPLIT_DICE, rules.split_dice),
        (Options::GREEDY, rules.chooses_counter_or_die() && is_greedy),
        (Options::OPENING, opening.iter().any(|&code| code != 0)),
        (Options::SEATS, needs_seats),
        (Options::OUTCOME, logs_outcome),
        (Options::SPECIALS, track.properties().moves_change_turns()),
        (Options::PLAY_ON, plays_on),
        (Options::RECORDS, !setup.records.is_empty()),
        (Options::WAITING, by_sum && track.start().waiting && compares_places),
    ];
    options.into_iter().filter_map(|(option, used)| used.then_some(option)).collect()
}

/// No cell ever has to hold more than this.
fn largest_value(setup: &Setup, codes: Codes, options: Options) -> usize {
    let (rules, slots) = (setup.track.rules(), setup.opening.counters.len());
    let (moves, furthest) = (1 + usize::from(rules.split_dice), codes.no_move - codes.first_place);
    let victims = match options.contains(Options::CAPTURE) {
        false => 0,
        // Only an opening or a swap can put the counters of several players on one square.
        true if options.intersects(Options::OPENING | Options::SWAP | Options::SPOTS) => slots,
        true => rules.counters,
    };
    let mut largest = codes.no_move;
    if rules.chooses_counter_or_die() {
        // An action is a slot and two bits, and the open ones are counted.
        largest = largest.max(4 * slots);
    }
    if rules.chooses_counter_or_die() && setup.strategies.contains(&Strategy::Greedy) {
        let (up, down) = longest_moves(&setup.track);
        let moved = if rules.split_dice { up + down } else { up.max(down) };
        let swing = moved + moves * victims * furthest;
        let swing = match rules.three_sixes {
            None | Some(ThreeSixes::EndTurn) => swing,
            Some(ThreeSixes::Cancel) => 2 * swing,
            Some(ThreeSixes::Restart) => swing.max(rules.counters * furthest),
        };
        // A roll can change the lead by that much either way.
        largest = largest.max(2 * swing + 1);
    }
    if setup.records.contains(&Count::Captures) {
        largest = largest.max(BATCH_STEPS * moves * victims);
    }
    if setup.records.contains(&Count::LeadChanges) {
        largest = largest.max(rules.counters * furthest);
    }
    largest
}

/// At most how many places one move takes a counter forward, and back.
fn longest_moves(track: &Track) -> (usize, usize) {
    let (mut up, mut down) = (0, 0);
    for &(from, _) in track.jumps() {
        let before = Counter::at(from - 1);
        let rest = track.advance(before, 1).map_or(from, |played| played.rest);
        (up, down) = (up.max(rest.saturating_sub(from)), down.max(from.saturating_sub(rest)));
    }
    let walk = track.rules().dice.count() * track.rules().dice.faces();
    let walk_back = match track.rules().finish {
        Finish::Exact | Finish::Overshoot => 0,
        Finish::Bounce => walk,
    };
    ((up + walk) as usize, (down + walk_back) as usize)
}
