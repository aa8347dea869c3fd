//! What an ordinary roll does, for a vector of games with up to `N` counters each.
//!
//! A roll is ordinary if it only moves counters and perhaps passes the turn. One that finishes a
//! player, costs a turn or begins a run of sixes is *unusual*.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, mask16x16};

use super::games::{Codes, Games, LANES};
use crate::snakes::Track;
use crate::snakes::model::track::Then;

pub type Vector<S> = i16x16<S>;
pub type Mask<S> = mask16x16<S>;

/// Every 16-bit number is a valid index, so the compiler drops the bounds check.
const ENTRIES: usize = 1 << 16;
/// An entry is the counter's new code, above these flags.
const FLAG_BITS: u32 = 3;
const ROLLS_AGAIN: i16 = 1;
const HITS: i16 = 2;
const UNUSUAL: i16 = 4;
const NO_MOVE: i16 = -1;

/// What decides the shape of the code. The compiler drops much of it where this is a constant.
#[derive(Clone, Copy, PartialEq)]
pub struct Form {
    pub players: i16,
    /// 1 if each player has two counters, and otherwise 0.
    pub pair: i16,
    pub dice: usize,
    pub actions: i16,
    pub split_dice: bool,
    pub has_table: bool,
    pub codes: Codes,
}

impl Form {
    /// The game that learners mostly play.
    pub const TWO_BY_TWO: Self = Self {
        players: 2,
        pair: 1,
        dice: 1,
        actions: 2,
        split_dice: false,
        has_table: false,
        codes: Codes::SQUARES,
    };

    #[inline(always)]
    pub fn slots(self) -> usize {
        (self.players << self.pair) as usize
    }
}

pub struct Table {
    pub form: Form,
    /// By a counter's code, the option and the throw.
    entries: Box<[i16; ENTRIES]>,
    pub code_count: usize,
    pub throw_count: i16,
    start: i16,
    home: i16,
    hits: bool,
    swap: bool,
}

impl Table {
    /// `None` if it would be too large.
    pub fn new(track: &Track, games: &Games, players: usize) -> Option<Self> {
        let (rules, dice, properties) = (track.rules(), &track.rules().dice, track.properties());
        let (codes, options) = (games.codes, track.most_options());
        let code_count = (track.goal() as usize + 2) << codes.shift;
        let throw_count = (dice.faces() as usize).checked_pow(dice.count())?;
        if (code_count * options).checked_mul(throw_count.max(1 << FLAG_BITS))? >= ENTRIES {
            return None;
        }
        let mut entries = Box::new([NO_MOVE; ENTRIES]);
        for column in 0..throw_count {
            let digit = |die| column as u32 / dice.faces().pow(die) % dice.faces() + 1;
            let faces: Vec<u32> = (0..dice.count()).map(digit).collect();
            if faces.iter().any(|&face| dice.weights()[face as usize - 1] == 0) {
                continue;
            }
            let throw = dice.read(&faces);
            for code in 0..code_count {
                let from = codes.counter(track, code as i32);
                if track.is_home(from) || usize::from(from.memory) >= track.memories() {
                    continue;
                }
                for option in 0..track.options(from, throw) {
                    let ruling = track.ruling(from, throw, option);
                    let to = ruling.applied_to(from);
                    let again = ruling.then == Then::RollAgain
                        || ruling.then == Then::AsThrown && rules.rolls_again(throw);
                    let is_unusual = ruling.then == Then::MissTurn
                        || again && properties.remembers_throws
                        || track.is_home(to) && rules.counters == 1;
                    let hits = ruling.by.is_some_and(|by| !track.is_safe(by.rest));
                    let flags = (i16::from(again) * ROLLS_AGAIN)
                        | (i16::from(hits) * HITS)
                        | (i16::from(is_unusual) * UNUSUAL);
                    entries[(code * options + usize::from(option)) * throw_count + column] =
                        (codes.of(track, to) << FLAG_BITS) as i16 | flags;
                }
            }
        }
        Some(Self {
            form: Form {
                players: players as i16,
                pair: rules.counters as i16 - 1,
                dice: rules.dice_per_roll(),
                actions: games.actions as i16,
                split_dice: rules.split_dice,
                has_table: properties.has_table,
                codes,
            },
            entries,
            code_count,
            throw_count: throw_count as i16,
            start: codes.of(track, track.start()) as i16,
            home: codes.of(track, track.placed(track.goal())) as i16,
            hits: rules.hits(),
            swap: rules.swap,
        })
    }
}

pub struct Position<S: Simd, const N: usize> {
    /// Seat by seat. Any that the game lacks are -1.
    pub counters: [Vector<S>; N],
    pub seat: Vector<S>,
    /// The faces as the digits of one number, or each of two split dice.
    pub throws: [Vector<S>; 2],
}

pub struct Played<S: Simd, const N: usize> {
    pub counters: [Vector<S>; N],
    flags: Vector<S>,
}

impl<S: Simd, const N: usize> Played<S, N> {
    #[inline(always)]
    pub fn rolls_again(&self) -> Mask<S> {
        (self.flags & ROLLS_AGAIN).simd_eq(ROLLS_AGAIN)
    }

    #[inline(always)]
    pub fn is_ordinary(&self) -> Mask<S> {
        (self.flags & UNUSUAL).simd_eq(0)
    }

    /// Makes it, in these lanes, an ordinary roll that leads to `codes` and keeps the turn.
    #[inline(always)]
    pub fn lead_to(&mut self, codes: &[i16], lanes: Mask<S>) {
        let simd = self.flags.simd;
        for slot in 0..N {
            let code = Vector::splat(simd, codes.get(slot).copied().unwrap_or(-1));
            self.counters[slot] = lanes.select(code, self.counters[slot]);
        }
        self.flags = lanes.select(Vector::splat(simd, ROLLS_AGAIN), self.flags);
    }
}

/// The parts of an action. `own` and `theirs` index the counters.
struct Action<S: Simd> {
    keeps_second: Mask<S>,
    own: Vector<S>,
    theirs: Vector<S>,
    option: Vector<S>,
}

#[derive(Clone, Copy)]
pub struct Moves<'a> {
    pub table: &'a Table,
    pub form: Form,
}

impl Moves<'_> {
    #[inline(always)]
    pub fn is_legal<S: Simd, const N: usize>(self, now: &Position<S, N>, action: i16) -> Mask<S> {
        let action = self.parts(now.seat, Vector::splat(now.seat.simd, action));
        let (own, home) = (counter_in(&now.counters, action.own), self.table.home);
        if self.form.has_table {
            return self.entry(own, now.throws[0], action.option).simd_ne(NO_MOVE);
        }
        if !self.form.split_dice {
            return own.simd_ne(home);
        }
        let repeats = action.keeps_second & now.throws[0].simd_eq(now.throws[1]);
        !(repeats | own.simd_eq(home) | counter_in(&now.counters, action.theirs).simd_eq(home))
    }

    #[inline(always)]
    pub fn play<S: Simd, const N: usize>(
        self,
        now: &Position<S, N>,
        action: Vector<S>,
    ) -> Played<S, N> {
        let Action { keeps_second, own, theirs, option } = self.parts(now.seat, action);
        let (mut counters, [first, second]) = (now.counters, now.throws);
        let mut flags =
            self.move_counter(&mut counters, own, keeps_second.select(second, first), option);
        if self.form.split_dice {
            let given = keeps_second.select(first, second);
            flags |= self.move_counter(&mut counters, theirs, given, option) & UNUSUAL;
        }
        Played { counters, flags }
    }

    #[inline(always)]
    pub fn has_finished<S: Simd, const N: usize>(
        self,
        counters: &[Vector<S>; N],
        seat: Vector<S>,
    ) -> Mask<S> {
        let (Form { pair, codes, .. }, home) = (self.form, self.table.home);
        let first = counter_in(counters, seat << pair as u32);
        let last = counter_in(counters, (seat << pair as u32) + pair);
        (first >> codes.shift).simd_eq(home >> codes.shift) & first.simd_eq(last)
    }

    /// Plays as `Strategy::Greedy` does. The roll is unusual if any way to play it is.
    #[inline(always)]
    pub fn play_greedily<S: Simd, const N: usize>(self, now: &Position<S, N>) -> Played<S, N> {
        let (simd, Form { codes, pair, has_table, actions, .. }) = (now.seat.simd, self.form);
        let (zero, goal) = (Vector::splat(simd, 0), self.table.home >> codes.shift);
        let mut best = Played { counters: now.counters, flags: zero };
        let (mut to_beat, mut all_flags) = (Vector::splat(simd, i16::MIN), zero);
        for action in 0..actions {
            let (played, mut lead) = (self.play(now, Vector::splat(simd, action)), zero);
            for slot in 0..N {
                let to_go = ((played.counters[slot] >> codes.shift) - goal).abs();
                // All ones, which negates a distance but for a constant.
                let is_own = now.seat.simd_eq(slot as i16 >> pair).to_vector();
                lead += if has_table { !to_go & is_own } else { to_go ^ is_own };
            }
            let is_legal = self.is_legal(now, action);
            let is_better = is_legal & lead.simd_gt(to_beat);
            for slot in 0..N {
                best.counters[slot] = is_better.select(played.counters[slot], best.counters[slot]);
            }
            best.flags = is_better.select(played.flags, best.flags);
            all_flags |= is_legal.select(played.flags, zero);
            to_beat = is_better.select(lead, to_beat);
        }
        Played { flags: best.flags | (all_flags & UNUSUAL), ..best }
    }

    /// The inverse of `action_of`.
    #[inline(always)]
    fn parts<S: Simd>(self, seat: Vector<S>, action: Vector<S>) -> Action<S> {
        let (pair, slots) = (self.form.pair, self.form.slots() as i16);
        let (first, zero) = (seat << pair as u32, Vector::splat(seat.simd, 0));
        if !self.form.split_dice {
            let (own, keeps_second) = (first + (action & pair), Mask::splat(seat.simd, false));
            return Action { keeps_second, own, theirs: zero, option: action };
        }
        let gifts = slots - 1 - pair;
        let (keeps_second, action) = reduced(action, gifts << pair);
        let (moves_second, gift) = reduced(action, gifts);
        let theirs = reduced(first + gift + (1 + pair), slots).1;
        Action { keeps_second, own: moves_second.select(first + 1, first), theirs, option: zero }
    }

    #[inline(always)]
    fn entry<S: Simd>(self, from: Vector<S>, throw: Vector<S>, option: Vector<S>) -> Vector<S> {
        let row = if self.form.has_table { from * self.form.actions + option } else { from };
        let (mut found, indices) = (row, row * self.table.throw_count + throw);
        // `black_box` forces a trip through memory, which beats extracting from a register.
        let (entries, indices) = (&*self.table.entries, std::hint::black_box(&indices));
        for lane in 0..LANES {
            found[lane] = entries[usize::from(indices[lane] as u16)];
        }
        found
    }

    /// Returns the move's flags.
    #[inline(always)]
    fn move_counter<S: Simd, const N: usize>(
        self,
        counters: &mut [Vector<S>; N],
        mover: Vector<S>,
        throw: Vector<S>,
        option: Vector<S>,
    ) -> Vector<S> {
        let (Table { start, home, hits, swap, .. }, Form { pair, codes, .. }) =
            (self.table, self.form);
        let (from, partner) = (counter_in(counters, mover), counter_in(counters, mover ^ pair));
        let (entry, shift) = (self.entry(from, throw, option), codes.shift);
        let to = (entry.cast_unsigned() >> FLAG_BITS).cast_signed();
        if *hits {
            let mut refuge = Vector::splat(to.simd, *start);
            if *swap {
                let left = from >> shift;
                refuge = left.simd_eq(start >> shift).select(refuge, left << shift);
            }
            for (slot, counter) in counters.iter_mut().enumerate() {
                let is_hit = (entry & HITS).simd_eq(HITS)
                    & (*counter >> shift).simd_eq(to >> shift)
                    & (mover | pair).simd_ne(slot as i16 | pair);
                *counter = is_hit.select(refuge | (*counter & codes.memory_mask as i16), *counter);
            }
        }
        for (slot, counter) in counters.iter_mut().enumerate() {
            *counter = mover.simd_eq(slot as i16).select(to, *counter);
        }
        (to.simd_eq(*home) & partner.simd_eq(*home)).select(entry | UNUSUAL, entry)
    }
}

#[inline(always)]
pub fn counter_in<S: Simd, const N: usize>(counters: &[Vector<S>; N], at: Vector<S>) -> Vector<S> {
    let mut found = counters[0];
    for (slot, &counter) in counters.iter().enumerate().skip(1) {
        found = at.simd_eq(slot as i16).select(counter, found);
    }
    found
}

/// Division, for numbers below twice the divisor: whether it goes, and the remainder.
#[inline(always)]
pub fn reduced<S: Simd>(number: Vector<S>, divisor: i16) -> (Mask<S>, Vector<S>) {
    let goes = number.simd_gt(divisor - 1);
    (goes, goes.select(number - divisor, number))
}
