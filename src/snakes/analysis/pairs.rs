//! Every state of two counters: one player's two, or one each of two players.

use rustc_hash::FxHashMap;

use super::budget::check_moves;
use crate::dice::Throw;
use crate::error::Result;
use crate::memory::{TryGrow, collected, filled};
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::{Choice, StepEvent};
use crate::snakes::model::track::{Counter, Move, Track};

/// Of two players, the one to roll comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    pub counters: [Counter; 2],
    pub streak: u8,
    pub before_turn: Option<[Counter; 2]>,
    pub closing: bool,
    /// Of two players, the other is to miss a turn, and `"cancel"` could lift that.
    pub other_misses: bool,
    pub miss_is_new: bool,
}

impl Pair {
    pub fn of(counters: [Counter; 2]) -> Self {
        let (closing, other_misses, miss_is_new) = Default::default();
        Self { counters, streak: 0, before_turn: None, closing, other_misses, miss_is_new }
    }

    /// Two of a game's counters, with the turn so far if it is the first one's.
    #[inline]
    pub fn at(state: &GameState, slots: [usize; 2], to_roll: bool) -> Self {
        let mut pair = Self::of(slots.map(|slot| state.counters[slot]));
        if to_roll {
            pair.streak = state.streak;
            let cancellable = !state.before_turn.is_empty();
            pair.before_turn = cancellable.then(|| slots.map(|slot| state.before_turn[slot]));
        }
        if state.counters.len() == state.players() {
            let other = state.seats[slots[1]];
            (pair.other_misses, pair.miss_is_new) =
                (other.misses_turn, other.miss_is_new && to_roll);
        }
        pair
    }
}

/// Numbers the pairs: first those that begin a turn, ascending, then the rest as they are met.
#[derive(Debug)]
pub struct Pairs {
    counters: Vec<Counter>,
    /// For each place, the index in `counters` of a counter that is free to move from it.
    index_of: Vec<Option<u32>>,
    others: Vec<Pair>,
    numbers: FxHashMap<Pair, u32>,
}

impl Pairs {
    /// `origins` are pairs that play may not lead to. `moves` is how many moves the caller will
    /// keep for each pair.
    pub fn new(track: &Track, origins: &[Pair], moves: usize) -> Result<Self> {
        let mut resting = track.resting_places()?;
        for counter in origins.iter().flat_map(|pair| pair.counters) {
            resting[counter.place.min(track.goal()) as usize] = true;
        }
        resting[track.goal() as usize] = track.rules().counters == 2;
        let mut counters = Vec::from_iter(Some(track.start()).filter(|start| start.waiting));
        let mut index_of = filled(None, resting.len())?;
        for place in (0..=track.goal()).filter(|&place| resting[place as usize]) {
            index_of[place as usize] = Some(counters.len() as u32);
            counters.try_push(Counter::at(place))?;
        }
        check_moves(counters.len().saturating_pow(2).saturating_mul(moves))?;
        let mut pairs = Self { counters, index_of, others: vec![], numbers: FxHashMap::default() };
        origins.iter().for_each(|&origin| _ = pairs.number(origin));
        Ok(pairs)
    }

    /// A copy that also numbers these.
    pub fn with(&self, more: &[Pair]) -> Result<Self> {
        let mut pairs = Self {
            counters: collected(self.counters.iter().copied())?,
            index_of: collected(self.index_of.iter().copied())?,
            others: vec![],
            numbers: FxHashMap::default(),
        };
        pairs.reserve(self.others.len() + more.len())?;
        self.others.iter().chain(more).for_each(|&pair| _ = pairs.number(pair));
        Ok(pairs)
    }

    /// The counters of which every pair has a number, ascending.
    pub fn counters(&self) -> &[Counter] {
        &self.counters
    }

    /// Makes room to number so many more.
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        self.others.try_reserve(more)?;
        self.numbers.try_reserve(more).map_err(Into::into)
    }

    pub fn count(&self) -> usize {
        self.counters.len().pow(2) + self.others.len()
    }

    pub fn pair(&self, number: usize) -> Pair {
        let each = self.counters.len();
        match number.checked_sub(each * each) {
            Some(other) => self.others[other],
            None => Pair::of([self.counters[number / each], self.counters[number % each]]),
        }
    }

    #[inline]
    pub fn find(&self, pair: &Pair) -> Option<usize> {
        let index = |counter: Counter| match counter.waiting {
            _ if counter.memory > 0 => None,
            true => Some(0),
            false => Some((*self.index_of.get(counter.place as usize)?)? as usize),
        };
        match pair.counters.map(index) {
            [Some(first), Some(second)] if *pair == Pair::of(pair.counters) => {
                Some(first * self.counters.len() + second)
            }
            _ => self.numbers.get(pair).map(|&number| number as usize),
        }
    }

    #[inline]
    pub fn number(&mut self, pair: Pair) -> usize {
        self.find(&pair).unwrap_or_else(|| {
            self.numbers.insert(pair, self.count() as u32);
            self.others.push(pair);
            self.count() - 1
        })
    }
}

/// One way for the dice to fall.
#[derive(Clone, Copy, Debug)]
pub struct Roll {
    pub throw: Throw,
    pub second_die: Option<u32>,
    pub chance: f64,
}

/// What playing a choice leads to.
pub struct Played {
    pub after: After,
    pub ends_turn: bool,
    /// The roller has landed on a square that costs the next turn.
    pub misses_turn: bool,
    pub landings: [Option<Move>; 2],
}

pub enum After {
    Play { pair: Pair, other_to_roll: bool },
    Over { roller_wins: bool, other_wins: bool },
}

/// Runs the step on a pair, in a game of one with two counters or else a game of two.
pub struct Stage<'a> {
    track: &'a Track,
    pub state: GameState,
    pub scratch: GameState,
}

impl<'a> Stage<'a> {
    /// About as many multiplications as take the time of one `play`.
    pub const COST: usize = 50;

    pub fn new(track: &'a Track) -> Self {
        let state = GameState::new(track, 2 / track.rules().counters);
        Self { track, scratch: state.clone(), state }
    }

    /// Every roll. The order of split dice only breaks ties, so it can be left out.
    pub fn rolls(&self, ordered: bool) -> Vec<Roll> {
        let dice = &self.track.rules().dice;
        let single = (dice.throws().iter().zip(dice.chances())).map(|(&throw, &chance)| Roll {
            throw,
            second_die: None,
            chance,
        });
        if !self.track.rules().split_dice || self.state.players() == 1 {
            return single.collect();
        }
        let mut rolls = Vec::new();
        for first in single.clone() {
            for second in single.clone().filter(|second| ordered || second.throw >= first.throw) {
                let orders = if ordered || second.throw == first.throw { 1.0 } else { 2.0 };
                let chance = orders * first.chance * second.chance;
                rolls.push(Roll { second_die: Some(second.throw.total), chance, ..first });
            }
        }
        rolls
    }

    pub fn set(&mut self, pair: &Pair) {
        let state = &mut self.state;
        state.counters.copy_from_slice(&pair.counters);
        state.before_turn.clear();
        state.before_turn.extend(pair.before_turn.iter().flatten());
        (state.streak, state.closing) = (pair.streak, pair.closing);
        if let Some(other) = state.seats.get_mut(1) {
            (other.misses_turn, other.miss_is_new) = (pair.other_misses, pair.miss_is_new);
        }
    }

    /// None if the roller has finished.
    pub fn list_choices(&self, roll: &Roll, choices: &mut Vec<Choice>) {
        if let Some(second) = roll.second_die {
            return self.track.list_choices(&self.state, &[roll.throw.total, second], choices);
        }
        if self.track.properties().has_table {
            choices.clear();
            return self.track.add_choices(&self.state, roll.throw, None, choices);
        }
        // The counters that may move do not depend on the throw, so list them for a 1.
        self.track.list_choices(&self.state, &[1], choices);
        choices.iter_mut().for_each(|choice| choice.kept = roll.throw);
    }

    #[inline]
    pub fn play(&mut self, choice: Choice) -> Played {
        let (track, state) = (self.track, &mut self.scratch);
        state.clone_from(&self.state);
        let (mut ends_turn, mut misses_turn, mut landings) = (true, false, [None; 2]);
        track.step(state, choice, &mut |step_event| match step_event {
            StepEvent::Moved { piece, by, .. } => landings[piece.seat] = Some(by),
            StepEvent::RollsAgain { .. } => ends_turn = false,
            StepEvent::WillMiss { seat: 0, .. } => misses_turn = true,
            _ => {}
        });
        let after = if state.over {
            let wins = |seat| state.winners(track).any(|winner| winner == seat);
            After::Over { roller_wins: wins(0), other_wins: wins(1) }
        } else {
            let pair = Pair::at(state, [state.current, 1 - state.current], true);
            let pair = Pair { closing: state.closing, ..pair };
            After::Play { pair, other_to_roll: state.current == 1 }
        };
        Played { after, ends_turn, misses_turn, landings }
    }
}
