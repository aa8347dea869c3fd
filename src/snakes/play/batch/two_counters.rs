//! A quicker batch for the game that learners mostly play: two counters each for one or two players.
//!
//! Games lie side by side in blocks, one in each lane of a vector.

use std::mem::replace;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32, u32x16};

use super::general::{Game, Stepper};
use super::setup::{Arrays, BatchSetup};
use super::streams::{LANES, LaneStreams};
use crate::error::Result;
use crate::memory::collected;
use crate::simd::bitmask_of_words;
use crate::snakes::Track;

/// Every `u16` is a valid index, so the compiler drops the bounds check.
const MOVES: usize = 1 << 16;

type Row = [u16; LANES];

#[repr(align(64))]
struct Block {
    streams: LaneStreams,
    /// The printed squares of the roller's counters, and of the other player's.
    own: [Row; 2],
    other: [Row; 2],
    seat: Row,
    die: Row,
    /// The counter that is to be moved.
    action: Row,
    rolls: [u32; LANES],
}

#[derive(Clone, Copy)]
struct Settings {
    players: usize,
    start: u16,
    goal: u16,
    faces: u16,
    /// The highest face that passes the turn to another player.
    passes_up_to: u16,
    max_rolls: u32,
}

pub struct TwoCounters {
    blocks: Vec<Block>,
    /// Where a counter rests, at `square × faces + face`.
    moves: Box<[u16; MOVES]>,
    settings: Settings,
    level: Level,
}

impl TwoCounters {
    pub fn fits(BatchSetup { track, seats, .. }: &BatchSetup) -> bool {
        let dice = &track.rules().dice;
        let properties = track.properties();
        properties.steps_are_moves()
            && !(properties.players_interact || properties.has_waiting)
            && dice.count() == 1
            && track.rules().counters == 2
            && matches!(seats[..], [None] | [None, None])
            && dice.weights().iter().all(|&weight| weight == 1)
            && (track.goal() as usize + 2) * (dice.faces() as usize) < MOVES
    }

    /// Each game must be set by `write` before the first step.
    pub fn new(setup: &BatchSetup) -> Result<Self> {
        let (track, players) = (&setup.track, setup.seats.len());
        let (square, faces) =
            (|place| track.square(place) as u16, track.rules().dice.faces() as u16);
        let mut moves = Box::new([0; MOVES]);
        for (place, face) in (0..track.goal()).flat_map(|at| (1..=faces).map(move |n| (at, n))) {
            let rest = track.advance(track.placed(place), face.into()).map_or(place, |by| by.rest);
            moves[usize::from(square(place) * faces + face)] = square(rest);
        }
        let settings = Settings {
            players,
            start: square(track.start().place),
            goal: square(track.goal()),
            faces,
            passes_up_to: if players == 1 {
                0
            } else {
                faces - u16::from(track.rules().extra_turn)
            },
            max_rolls: setup.max_rolls,
        };
        let blocks = collected((0..setup.size).step_by(LANES).map(|_| Block {
            streams: LaneStreams::UNSET,
            own: [[settings.start; LANES]; 2],
            other: [[settings.start; LANES]; 2],
            seat: [0; LANES],
            die: [0; LANES],
            action: [0; LANES],
            rolls: [0; LANES],
        }))?;
        Ok(Self { blocks, moves, settings, level: Level::new() })
    }

    /// Stores the actions for `step`, and returns whether they are all legal.
    pub fn set_actions(&mut self, actions: &[i64]) -> bool {
        let (mut all_bits, mut home) = (0, 0);
        dispatch!(self.level, simd => {
            for (block, actions) in self.blocks.iter_mut().zip(actions.chunks(LANES)) {
                for (counter, &action) in block.action.iter_mut().zip(actions) {
                    (*counter, all_bits) = (action as u16, all_bits | action);
                }
                let is_home = block.moved_from(simd).simd_eq(self.settings.goal);
                home |= bitmask_of_words(simd, is_home) & first_lanes(actions.len());
            }
        });
        all_bits & !1 == 0 && home == 0
    }

    pub fn game(&self, number: usize, stepper: &Stepper) -> Result<Game> {
        let (mut game, track) = (stepper.new_game(number)?, &stepper.setup.track);
        let (block, lane) = (&self.blocks[number / LANES], number % LANES);
        let seat = usize::from(block.seat[lane]);
        for (slot, counter) in game.state.counters.iter_mut().enumerate() {
            let side = if slot / 2 == seat { &block.own } else { &block.other };
            let place = track.place(side[slot % 2][lane].into());
            *counter = track.placed(place.expect("a lane holds squares of the track"));
        }
        (game.state.current, game.rolls) = (seat, block.rolls[lane]);
        (game.faces[0], game.dice) = (block.die[lane].into(), block.streams.get(lane));
        Ok(game)
    }

    pub fn write(&mut self, number: usize, track: &Track, game: &Game) {
        let (block, lane) = (&mut self.blocks[number / LANES], number % LANES);
        let seat = game.state.current;
        for (slot, counter) in game.state.counters.iter().enumerate() {
            let side = if slot / 2 == seat { &mut block.own } else { &mut block.other };
            side[slot % 2][lane] = track.square(counter.place) as u16;
        }
        (block.seat[lane], block.rolls[lane]) = (seat as u16, game.rolls);
        block.die[lane] = game.faces[0] as u16;
        block.streams.set(lane, &game.dice);
    }

    pub fn step(&mut self, out: &mut Arrays) {
        let Self { blocks, moves, settings, level } = self;
        dispatch!(*level, simd => {
            for (index, block) in blocks.iter_mut().enumerate() {
                let first = index * LANES;
                let mut ended = block.play(simd, *settings, moves);
                ended &= first_lanes(LANES.min(out.over.len() - first));
                while ended != 0 {
                    block.end(*settings, first, ended.trailing_zeros() as usize, out);
                    ended &= ended - 1;
                }
                block.roll_and_write_arrays(simd, *settings, first, out);
            }
        });
    }
}

impl Block {
    #[inline(always)]
    fn moved_from<S: Simd>(&self, simd: S) -> u16x32<S> {
        let [first, second] = load_both(simd, &self.own);
        load(simd, &self.action).simd_eq(0).select(first, second)
    }

    /// Returns a bit for each game that has ended.
    #[inline(always)]
    fn play<S: Simd>(&mut self, simd: S, settings: Settings, moves: &[u16; MOVES]) -> u64 {
        let Settings { goal, faces, passes_up_to, max_rolls, .. } = settings;
        let die = load(simd, &self.die);
        let mut rest = (self.moved_from(simd) * faces + die).to_array();
        for rest in &mut rest {
            *rest = moves[usize::from(*rest)];
        }
        let (rest, moves_first) = (load(simd, &rest), load(simd, &self.action).simd_eq(0));
        let ([first, second], other) = (load_both(simd, &self.own), load_both(simd, &self.other));
        let own = [moves_first.select(rest, first), moves_first.select(second, rest)];
        let wins = own[0].simd_eq(goal) & own[1].simd_eq(goal);
        let passes = die.simd_le(passes_up_to) & !wins;
        for counter in 0..2 {
            self.own[counter] = passes.select(other[counter], own[counter]).to_array();
            self.other[counter] = passes.select(own[counter], other[counter]).to_array();
        }
        let seat = load(simd, &self.seat);
        self.seat = passes.select(seat ^ 1, seat).to_array();

        let mut ended = bitmask_of_words(simd, wins);
        for (half, rolls) in self.rolls.as_chunks_mut().0.iter_mut().enumerate() {
            let now = u32x16::load_array_ref(simd, rolls) + 1;
            now.store_array(rolls);
            ended |= now.simd_eq(max_rolls).to_bitmask() << (16 * half);
        }
        ended
    }

    /// Reports the game in a lane, and begins another there.
    #[inline(always)]
    fn end(&mut self, settings: Settings, first: usize, lane: usize, out: &mut Arrays) {
        let (Settings { players, start, goal, .. }, game) = (settings, first + lane);
        let wins = self.own[0][lane] == goal && self.own[1][lane] == goal;
        (out.over[game], out.truncated[game]) = (true, !wins);
        let sides = [(&mut self.own, 1.0), (&mut self.other, -1.0)];
        for (side, (counters, reward)) in sides.into_iter().enumerate().take(players) {
            let seat = game * players + (side ^ usize::from(self.seat[lane]));
            out.rewards[seat] = if wins { reward } else { 0.0 };
            for (counter, squares) in counters.iter_mut().enumerate() {
                out.final_positions[2 * seat + counter] = replace(&mut squares[lane], start).into();
            }
        }
        (self.seat[lane], self.rolls[lane]) = (0, 0);
    }

    #[inline(always)]
    fn roll_and_write_arrays<S: Simd>(
        &mut self,
        simd: S,
        settings: Settings,
        first: usize,
        out: &mut Arrays,
    ) {
        self.die = self.streams.throw(settings.faces);
        write(out.dice, first, &[load(simd, &self.die)], i32::from);
        write(out.current, first, &[load(simd, &self.seat)], i32::from);
        let (own, other) = (load_both(simd, &self.own), load_both(simd, &self.other));
        let pairs: [_; 2] = own[0].interleave(own[1]).into();
        write(out.legal, first, &pairs, |square| square != settings.goal);
        if settings.players == 1 {
            return write(out.positions, first, &pairs, i32::from);
        }
        let is_first = load(simd, &self.seat).simd_eq(0);
        // For one counter, its square in the first seat and in the second, game after game.
        let firsts =
            is_first.select(own[0], other[0]).interleave(is_first.select(other[0], own[0]));
        let seconds =
            is_first.select(own[1], other[1]).interleave(is_first.select(other[1], own[1]));
        let (low, high) = (firsts.0.interleave(seconds.0), firsts.1.interleave(seconds.1));
        write(out.positions, first, &[low.0, low.1, high.0, high.1], i32::from);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> u16x32<S> {
    u16x32::load_array_ref(simd, row)
}

#[inline(always)]
fn load_both<S: Simd>(simd: S, rows: &[Row; 2]) -> [u16x32<S>; 2] {
    [load(simd, &rows[0]), load(simd, &rows[1])]
}

/// A bit for each lane that has a game, of which the last block may have fewer.
#[inline(always)]
fn first_lanes(games: usize) -> u64 {
    (1 << games) - 1
}

/// Writes a block's part of an array that has `N` entries for each game, as far as the array goes.
#[inline(always)]
fn write<S: Simd, T, const N: usize>(
    array: &mut [T],
    first: usize,
    vectors: &[u16x32<S>; N],
    convert: impl Fn(u16) -> T,
) {
    let entries = &mut array[N * first..];
    if let Some(whole) = entries.as_chunks_mut::<LANES>().0.first_chunk_mut::<N>() {
        // With constant lengths, this compiles to whole vectors.
        for (entries, vector) in whole.iter_mut().zip(vectors) {
            let values = vector.to_array();
            for lane in 0..LANES {
                entries[lane] = convert(values[lane]);
            }
        }
    } else {
        for (index, entry) in entries.iter_mut().enumerate() {
            *entry = convert(vectors[index / LANES][index % LANES]);
        }
    }
}
