//! Throws for all lanes at once.
//!
//! A throw is held as its total less the least possible, with `Cell::ALIKE` set if summed dice
//! are all alike. Dice that tell faces apart give a throw's index in place of its total. Split dice
//! are two throws.

use std::ops::Range;

use fearless_simd::Simd;

use super::cell::{Cell, Row};
use super::dice_cache::{CACHED_ROLLS, DiceCache, Drawn};
use super::lane_dice::LaneStreams;
use super::own_dice::OwnStreams;
use crate::dice::lanes::{LANES, Packing};
use crate::dice::{DiceSet, own};
use crate::snakes::simulation::setup::Setup;

/// About how many rolls shared streams throw at a time: few enough to stay in the L1 cache.
const SHARED_ROLLS: usize = 30;
/// A game on its own stream can begin only with a batch, so longer ones leave lanes idle.
const OWN_THROWS: usize = 16;
/// Up to this many faces, comparing tickets with each face's bound beats searching.
const MOST_COMPARED_FACES: u32 = 100;

pub enum Streams {
    Shared(Box<LaneStreams>),
    Own(Box<OwnStreams>),
}

pub struct Dice<'a, C> {
    pub streams: Streams,
    dice: &'a DiceSet,
    packing: Option<Packing>,
    pub throws_per_roll: usize,
    /// Faces from 0, one row for each die. Empty for a fair die, whose tickets are its throws.
    faces: Vec<Row<u16>>,
    /// For dice that tell faces apart, the throw for each order in which they can fall.
    falls: Vec<C>,
    throws: Vec<Row<C>>,
    used: usize,
    /// Throws from the `DiceCache`, which are used up before the streams are drawn from.
    cached: &'a [Row<C>],
}

impl<'a, C: Cell> Dice<'a, C> {
    pub fn new(setup: &'a Setup, seed: u64) -> Self {
        let streams = match setup.has_own_dice() {
            true => Streams::Own(OwnStreams::new(own::dice(seed))),
            false => Streams::Shared(Box::new(LaneStreams::UNSET)),
        };
        let rules = setup.track.rules();
        let (dice, packing) = (&rules.dice, Packing::of(&rules.dice));
        let throws = match streams {
            Streams::Own(_) => OWN_THROWS,
            Streams::Shared(_) => {
                SHARED_ROLLS.next_multiple_of(packing.map_or(1, |it| it.per_word))
            }
        };
        let is_plain = dice.count() == 1 && is_fair(dice);
        Self {
            streams,
            dice,
            packing,
            throws_per_roll: 1 + usize::from(rules.split_dice),
            faces: vec![Row::filled(0); if is_plain { 0 } else { throws * dice.count() as usize }],
            falls: if dice.tells_faces_apart() { falls(dice) } else { Vec::new() },
            throws: vec![Row::filled(0); throws],
            used: throws,
            cached: &[],
        }
    }

    pub fn begin_block<S: Simd>(
        &mut self,
        simd: S,
        seed: u64,
        block: u64,
        lanes: Range<usize>,
        cache: Option<&'a DiceCache>,
    ) {
        let (dice, cache) = (self.dice, cache.filter(|_| block == 0));
        let drawn = cache.and_then(|it| it.get_or_draw(seed, dice, || self.draw_ahead(simd, seed)));
        // Loaded dice turn every lane's ticket into a face in place, so each needs a fresh one.
        let lanes = if is_fair(dice) { lanes } else { 0..LANES };
        let (cached, streams) = match drawn {
            Some((throws, streams_after)) => (&throws[..], streams_after.clone()),
            None => (&[][..], LaneStreams::new(seed, block, lanes)),
        };
        self.streams = Streams::Shared(Box::new(streams));
        (self.cached, self.used) = (cached, self.throws.len());
    }

    fn draw_ahead<S: Simd>(&mut self, simd: S, seed: u64) -> Drawn<C> {
        self.streams = Streams::Shared(Box::new(LaneStreams::new(seed, 0, 0..LANES)));
        let mut throws = Vec::with_capacity(CACHED_ROLLS + self.throws.len());
        while throws.len() < CACHED_ROLLS {
            self.throw(simd, self.throws.len());
            throws.extend_from_slice(&self.throws);
        }
        let Streams::Shared(streams) = &self.streams else { unreachable!("they were just set") };
        (throws, LaneStreams::clone(streams))
    }

    /// The throws of every lane's next rolls: at least one roll, and no more than `most`.
    pub fn next<S: Simd>(&mut self, simd: S, most: usize) -> &[Row<C>] {
        let most = most * self.throws_per_roll;
        if let Streams::Own(_) = self.streams {
            // None may be left over, since a lane can be given another stream after any batch.
            let throws = most.min(self.throws.len());
            self.throw(simd, throws);
            return &self.throws[..throws];
        }
        if !self.cached.is_empty() {
            let throws;
            (throws, self.cached) = self.cached.split_at(most.min(self.cached.len()));
            return throws;
        }
        if self.used == self.throws.len() {
            self.throw(simd, self.used);
            self.used = 0;
        }
        let first = self.used;
        self.used = self.throws.len().min(first + most);
        &self.throws[first..self.used]
    }

    fn throw<S: Simd>(&mut self, simd: S, throws: usize) {
        let (dice, throws) = (self.dice, &mut self.throws[..throws]);
        let Some(faces) = self.faces.get_mut(..throws.len() * dice.count() as usize) else {
            return self.streams.draw(simd, self.packing.expect("a fair die is packed"), throws);
        };
        match (self.packing, &mut self.streams) {
            (Some(packing), streams) => streams.draw(simd, packing, faces),
            (None, Streams::Shared(streams)) => streams.draw_faces(dice, faces),
            (None, Streams::Own(streams)) => streams.draw_faces(dice, faces),
        }
        let falls = &self.falls[..];
        let holds_tickets = self.packing.is_some() && !is_fair(dice);
        simd.vectorize(
            #[inline(always)]
            || {
                for row in faces.iter_mut().filter(|_| holds_tickets) {
                    tickets_to_faces(dice, row);
                }
                for (throws, faces) in
                    throws.iter_mut().zip(faces.chunks_exact(dice.count() as usize))
                {
                    match falls {
                        [] => add_up(faces, throws),
                        _ => look_up(faces, dice.faces() as u16, falls, throws),
                    }
                }
            },
        );
    }
}

impl Streams {
    fn draw<S: Simd, C: Cell>(&mut self, simd: S, packing: Packing, tickets: &mut [Row<C>]) {
        match self {
            Self::Shared(streams) => streams.draw(simd, packing, tickets),
            Self::Own(streams) => streams.draw(simd, packing.tickets, tickets),
        }
    }
}

fn is_fair(dice: &DiceSet) -> bool {
    dice.weights().iter().all(|&weight| weight == 1)
}

#[inline(always)]
fn tickets_to_faces(dice: &DiceSet, row: &mut Row<u16>) {
    if dice.faces() > MOST_COMPARED_FACES {
        return row.iter_mut().for_each(|cell| *cell = dice.face_of((*cell).into()) as u16 - 1);
    }
    let (tickets, mut bound) = (std::mem::replace(row, Row::filled(0)), 0);
    for &weight in &dice.weights()[..dice.faces() as usize - 1] {
        bound += weight as u16;
        for lane in 0..LANES {
            row[lane] += u16::from(tickets[lane] >= bound);
        }
    }
}

#[inline(always)]
fn add_up<C: Cell>(dice: &[Row<u16>], throws: &mut Row<C>) {
    let mut totals = dice[0];
    let mut alike = Row::<u16>::filled(if dice.len() > 1 { C::ALIKE } else { 0 });
    for faces in &dice[1..] {
        for lane in 0..LANES {
            totals[lane] += faces[lane];
            alike[lane] = if faces[lane] == dice[0][lane] { alike[lane] } else { 0 };
        }
    }
    for lane in 0..LANES {
        throws[lane] = C::of(usize::from(totals[lane] | alike[lane]));
    }
}

/// A fall's number has a digit for each die.
fn falls<C: Cell>(dice: &DiceSet) -> Vec<C> {
    let throw = |fall: u32| {
        let face = |die| fall / dice.faces().pow(die) % dice.faces() + 1;
        let throw = dice.read(&(0..dice.count()).map(face).collect::<Vec<_>>());
        C::of(usize::from(throw.index) | if throw.lucky { C::ALIKE } else { 0 })
    };
    (0..dice.faces().pow(dice.count())).map(throw).collect()
}

#[inline(always)]
fn look_up<C: Cell>(dice: &[Row<u16>], sides: u16, falls: &[C], throws: &mut Row<C>) {
    let mut numbers = dice[0];
    for faces in &dice[1..] {
        for lane in 0..LANES {
            numbers[lane] = numbers[lane] * sides + faces[lane];
        }
    }
    for lane in 0..LANES {
        throws[lane] = falls[usize::from(numbers[lane])];
    }
}
