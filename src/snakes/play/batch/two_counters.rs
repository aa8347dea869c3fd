//! A quicker batch for the game that learners mostly play: two counters each for one or two players.
//!
//! Games lie side by side in blocks, and every loop over a block is free of branches, so that the
//! compiler makes vectors of it.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::mem::replace;

use fearless_simd::{Level, dispatch};

use super::streams::{LANES, LaneStreams};
use super::{Arrays, BatchSetup};
use crate::dice::own;
use crate::error::Result;
use crate::memory::collected;
use crate::snakes::Features;

const SUPPORTED: Features = Features::moves_and(&[Features::EXTRA_TURN, Features::TWO_COUNTERS])
    .difference(Features::ENTER_ON)
    .difference(Features::SUMMED_DICE);

/// Every `u16` is an index, which spares a check of the bounds.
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
        track.uses_only(SUPPORTED)
            && track.rules().counters == 2
            && matches!(seats[..], [None] | [None, None])
            && dice.weights().iter().all(|&weight| weight == 1)
            && (track.goal() as usize + 2) * (dice.faces() as usize) < MOVES
    }

    pub fn new(setup: &BatchSetup, mut out: Arrays) -> Result<Self> {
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
        let blocks = collected((0..setup.size).step_by(LANES).map(|first| {
            let mut streams = LaneStreams::new(own::dice(setup.seed), first);
            let (die, own) = (streams.throw(faces), [[settings.start; LANES]; 2]);
            let block =
                Block { streams, own, other: own, seat: [0; LANES], die, rolls: [0; LANES] };
            block.show(settings, first, LANES.min(setup.size - first), &mut out);
            block
        }))?;
        Ok(Self { blocks, moves, settings, level: Level::new() })
    }

    /// Whether every action names a counter that is not home.
    pub fn allows(&self, actions: &[i64]) -> bool {
        dispatch!(self.level, _ => {
            let (goal, mut faults) = (self.settings.goal, 0);
            for (Block { own, .. }, actions) in self.blocks.iter().zip(actions.chunks(LANES)) {
                for ((&action, &first), &second) in actions.iter().zip(&own[0]).zip(&own[1]) {
                    let square = if action == 0 { first } else { second };
                    faults |= action & !1 | i64::from(square == goal);
                }
            }
            faults == 0
        })
    }

    pub fn step(&mut self, actions: &[i64], mut out: Arrays) {
        let Self { blocks, moves, settings, level } = self;
        out.rewards.fill(0.0);
        out.over.fill(false);
        out.truncated.fill(false);
        dispatch!(*level, _ => {
            for (index, (block, actions)) in blocks.iter_mut().zip(actions.chunks(LANES)).enumerate() {
                let mut ended = block.play(*settings, moves, actions);
                while ended != 0 {
                    block.end(*settings, index * LANES, ended.trailing_zeros() as usize, &mut out);
                    ended &= ended - 1;
                }
                block.die = block.streams.throw(settings.faces);
                block.show(*settings, index * LANES, actions.len(), &mut out);
            }
        });
    }
}

impl Block {
    /// Returns a bit for each game that has ended.
    #[inline(always)]
    fn play(&mut self, settings: Settings, moves: &[u16; MOVES], actions: &[i64]) -> u64 {
        let Settings { goal, faces, passes_up_to, max_rolls, .. } = settings;
        let (mut counter, mut rest, mut has_ended) = ([0; LANES], [0; LANES], [0; LANES]);
        for (counter, &action) in counter.iter_mut().zip(actions) {
            *counter = action as u16;
        }
        for lane in 0..LANES {
            let [first, second] = [self.own[0][lane], self.own[1][lane]];
            rest[lane] = if counter[lane] == 0 { first } else { second } * faces + self.die[lane];
        }
        for rest in &mut rest {
            *rest = moves[usize::from(*rest)];
        }
        for lane in 0..LANES {
            let (own, rest) = ([self.own[0][lane], self.own[1][lane]], rest[lane]);
            let own = if counter[lane] == 0 { [rest, own[1]] } else { [own[0], rest] };
            let other = [self.other[0][lane], self.other[1][lane]];
            let wins = (own[0] == goal) & (own[1] == goal);
            let passes = (self.die[lane] <= passes_up_to) & !wins;
            for counter in 0..2 {
                self.own[counter][lane] =
                    select_unpredictable(passes, other[counter], own[counter]);
                self.other[counter][lane] =
                    select_unpredictable(passes, own[counter], other[counter]);
            }
            self.seat[lane] ^= u16::from(passes);
            self.rolls[lane] = self.rolls[lane].wrapping_add(1);
            has_ended[lane] = u8::from(wins | (self.rolls[lane] == max_rolls));
        }
        bits(&has_ended) & u64::MAX >> (LANES - actions.len())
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
    fn show(&self, settings: Settings, first: usize, games: usize, out: &mut Arrays) {
        let Self { own, other, seat, die, .. } = self;
        fill(&mut out.current[first..][..games], |lane| seat[lane].into());
        fill(&mut out.dice[first..][..games], |lane| die[lane].into());
        let legal = &mut out.legal.as_chunks_mut().0[first..][..games];
        fill(legal, |lane| [own[0][lane] != settings.goal, own[1][lane] != settings.goal]);
        if settings.players == 1 {
            let positions = &mut out.positions.as_chunks_mut().0[first..][..games];
            return fill(positions, |lane| [own[0][lane].into(), own[1][lane].into()]);
        }
        fill(&mut out.positions.as_chunks_mut().0[first..][..games], |lane| {
            let of = |rows: [&Row; 2]| {
                i32::from(select_unpredictable(seat[lane] == 0, rows[0][lane], rows[1][lane]))
            };
            let [a, b, c, d] = [&own[0], &own[1], &other[0], &other[1]];
            [of([a, c]), of([b, d]), of([c, a]), of([d, b])]
        });
    }
}

/// Sets each of a block's entries, of which the last block may have fewer.
#[inline(always)]
fn fill<T>(entries: &mut [T], value: impl Fn(usize) -> T) {
    match <&mut [T; LANES]>::try_from(&mut *entries) {
        // A known length lets the loop be whole vectors.
        Ok(entries) => (0..LANES).for_each(|lane| entries[lane] = value(lane)),
        Err(_) => (0..LANES).zip(entries).for_each(|(lane, entry)| *entry = value(lane)),
    }
}

/// Flags of 0 or 1 as the bits of a word. One product gathers eight of them in its top byte.
#[inline(always)]
fn bits(flags: &[u8; LANES]) -> u64 {
    let gathered =
        |eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u64::from_le_bytes(from_fn(|byte| gathered(flags.as_chunks().0[byte])))
}
