//! How games are stored: side by side in blocks, one in each lane of a vector.

use super::actions::action_count;
use super::setup::BatchSetup;
use crate::dice::{Xoshiro, XoshiroArray};
use crate::error::Result;
use crate::memory::filled;
use crate::snakes::Track;
use crate::snakes::model::state::{GameState, Seat};
use crate::snakes::model::track::Counter;

pub const LANES: usize = 16;

/// A bit for each lane.
pub type Lanes = u16;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [i32; LANES]);

/// One game, taken out of its lane.
pub struct Game {
    pub state: GameState,
    /// The roll that waits to be played.
    pub faces: Vec<u32>,
    pub rolls: u32,
    pub dice: Xoshiro,
    pub luck: Xoshiro,
}

#[derive(Clone)]
pub struct Block {
    pub streams: XoshiroArray<LANES>,
    pub seat: Row,
    pub rolls: Row,
    pub action: Row,
    /// The games whose whole state is their counters and who is to roll.
    pub ordinary: Lanes,
    /// Those whose step has yet to be finished, and those of them with an `action` to play first.
    pub to_play: Lanes,
    pub has_action: Lanes,
    /// Those that were given an illegal action.
    pub illegal: Lanes,
}

/// What an ordinary roll leaves alone.
#[derive(Clone)]
pub struct Extras {
    pub luck: Xoshiro,
    pub streak: u8,
    cancellable: bool,
    closing: bool,
    over: bool,
}

pub struct Games {
    pub codes: Codes,
    pub blocks: Vec<Block>,
    /// These three have entries for each block: one for each counter, die or action.
    pub counters: Vec<Row>,
    pub dice: Vec<Row>,
    pub legal: Vec<Lanes>,
    pub actions: usize,
    /// The rest have entries for each game.
    pub extras: Vec<Extras>,
    pub misses: Vec<bool>,
    seats: Vec<Seat>,
    before_turn: Vec<Counter>,
}

impl Games {
    /// Each must be stored before it is played.
    pub fn new(BatchSetup { track, opening, size, .. }: &BatchSetup) -> Result<Self> {
        let (blocks, zeros) = (size.div_ceil(LANES), Row([0; LANES]));
        let (players, slots) = (opening.players(), opening.counters.len());
        let (streams, actions) = (XoshiroArray::UNSET, action_count(track.rules(), players));
        let [seat, rolls, action] = [zeros; 3];
        let block = Block {
            streams,
            seat,
            rolls,
            action,
            ordinary: 0,
            to_play: 0,
            has_action: 0,
            illegal: 0,
        };
        let luck = Xoshiro([1; 4]);
        let extras = Extras { luck, streak: 0, cancellable: false, closing: false, over: false };
        let remembered = if track.properties().remembers_turn { slots } else { 0 };
        Ok(Self {
            codes: Codes::new(track),
            blocks: filled(block, blocks)?,
            counters: filled(zeros, blocks * slots)?,
            dice: filled(zeros, blocks * track.rules().dice_per_roll())?,
            legal: filled(0, blocks * actions)?,
            actions,
            extras: filled(extras, blocks * LANES)?,
            misses: filled(false, blocks * LANES * players)?,
            seats: filled(Seat::default(), size * players)?,
            before_turn: filled(track.start(), size * remembered)?,
        })
    }

    /// Overwrites `game`, which may be any game of this batch.
    #[inline]
    pub fn load(&self, track: &Track, number: usize, game: &mut Game) {
        let (index, lane, state) = (number / LANES, number % LANES, &mut game.state);
        let (block, extras) = (&self.blocks[index], &self.extras[number]);
        let (players, slots) = (state.players(), state.counters.len());
        for (counter, codes) in state.counters.iter_mut().zip(&self.counters[index * slots..]) {
            *counter = self.codes.counter(track, codes.0[lane]);
        }
        let dice = &self.dice[index * game.faces.len()..];
        game.faces.iter_mut().zip(dice).for_each(|(face, die)| *face = die.0[lane] as u32);
        state.seats.copy_from_slice(&self.seats[number * players..][..players]);
        state.before_turn.clear();
        if extras.cancellable {
            state.before_turn.extend(&self.before_turn[number * slots..][..slots]);
        }
        (state.current, game.rolls) = (block.seat.0[lane] as usize, block.rolls.0[lane] as u32);
        (state.streak, state.closing, state.over) = (extras.streak, extras.closing, extras.over);
        (game.dice, game.luck) = (block.streams.get(lane), extras.luck.clone());
    }

    #[inline]
    pub fn store(
        &mut self,
        track: &Track,
        number: usize,
        game: &Game,
        legal: impl Iterator<Item = usize>,
    ) {
        let (index, lane, state) = (number / LANES, number % LANES, &game.state);
        let GameState { counters, seats, current, streak, before_turn, closing, over } = state;
        for (codes, &at) in row(&mut self.counters, index, counters.len()).iter_mut().zip(counters)
        {
            codes.0[lane] = self.codes.of(track, at);
        }
        let dice = row(&mut self.dice, index, game.faces.len()).iter_mut();
        dice.zip(&game.faces).for_each(|(die, &face)| die.0[lane] = face as i32);
        let actions = row(&mut self.legal, index, self.actions);
        actions.iter_mut().for_each(|lanes| *lanes &= !(1 << lane));
        legal.for_each(|action| actions[action] |= 1 << lane);
        row(&mut self.seats, number, seats.len()).copy_from_slice(seats);
        let misses = row(&mut self.misses, number, seats.len()).iter_mut().enumerate();
        misses.for_each(|(seat, it)| *it = seats[seat].misses_turn && state.will_miss(track, seat));
        let cancellable = !before_turn.is_empty() && track.properties().remembers_turn;
        if cancellable {
            row(&mut self.before_turn, number, counters.len()).copy_from_slice(before_turn);
        }
        let (luck, streak, closing, over) = (game.luck.clone(), *streak, *closing, *over);
        self.extras[number] = Extras { luck, streak, cancellable, closing, over };

        let block = &mut self.blocks[index];
        (block.seat.0[lane], block.rolls.0[lane]) = (*current as i32, game.rolls as i32);
        block.streams.set(lane, &game.dice);
        // A game that has ended has no roll.
        let is_ordinary = (game.faces[0] > 0 && streak == 0 && !cancellable && !closing)
            && seats.iter().all(|seat| *seat == Seat::default());
        block.ordinary = block.ordinary & !(1 << lane) | Lanes::from(is_ordinary) << lane;
    }
}

/// A counter as one number: its printed square, above any bits for its memory and for waiting.
#[derive(Clone, Copy, PartialEq)]
pub struct Codes {
    pub shift: u32,
    waiting_bits: i32,
    pub memory_mask: i32,
}

impl Codes {
    pub const SQUARES: Self = Self { shift: 0, waiting_bits: 0, memory_mask: 0 };

    fn new(track: &Track) -> Self {
        let waiting_bits = i32::from(track.properties().has_waiting);
        let shift = waiting_bits as u32 + track.memories().next_power_of_two().ilog2();
        Self { shift, waiting_bits, memory_mask: (1 << shift) - (1 << waiting_bits) }
    }

    #[inline]
    pub fn of(self, track: &Track, Counter { place, waiting, memory }: Counter) -> i32 {
        let tag = i32::from(memory) << self.waiting_bits | i32::from(waiting) & self.waiting_bits;
        (track.square(place) as i32) << self.shift | tag
    }

    #[inline]
    pub fn counter(self, track: &Track, code: i32) -> Counter {
        let square = i64::from(code >> self.shift);
        Counter {
            // A square past the goal is no square of the board.
            place: track.place(square).unwrap_or_else(|| square.abs_diff(track.square(0)) as u32),
            waiting: code & self.waiting_bits != 0,
            memory: ((code & self.memory_mask) >> self.waiting_bits) as u8,
        }
    }
}

#[inline(always)]
pub fn row<T>(array: &mut [T], number: usize, width: usize) -> &mut [T] {
    &mut array[number * width..][..width]
}

#[inline(always)]
pub fn each_lane(lanes: Lanes) -> impl Iterator<Item = usize> {
    let nonzero = |lanes: Lanes| (lanes != 0).then_some(lanes);
    std::iter::successors(nonzero(lanes), move |lanes| nonzero(lanes & (lanes - 1)))
        .map(|lanes| lanes.trailing_zeros() as usize)
}
