//! The means of a solo game on a board with few snakes, in a single sweep.
//!
//! It is the method of `system`, but stores no graph: each return gets its column when it is first
//! met, and two more columns hold the rolls and turns. That makes `sweep` 3.5 times as fast, and
//! `analyze` and `design` about twice. Games that do not fit are left to `system`.

use fearless_simd::{Level, dispatch};

use super::lone;
use crate::memory::filled;
use crate::snakes::model::chain::State;
use crate::snakes::model::track::{Counter, Move, Track};

/// About a millisecond of work, so there is no need to check the monitor.
const MOST_MOVES: usize = 200_000;

/// The columns of a row. The origin is a return like the others, and is eliminated last.
const ROLLS: usize = 0;
const TURNS: usize = 1;
const ENDED: usize = 2;
const ORIGIN: usize = 3;

/// Aligned, since a row is read just after it is written, which stalls if it spans cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<const WIDTH: usize>([f64; WIDTH]);

impl<const WIDTH: usize> Row<WIDTH> {
    const ZERO: Self = Self([0.0; WIDTH]);

    /// One roll, which ends the turn with this chance.
    #[inline(always)]
    fn costs(turns: f64) -> Self {
        let mut row = Self::ZERO;
        (row.0[ROLLS], row.0[TURNS]) = (1.0, turns);
        row
    }

    #[inline(always)]
    fn add(&mut self, share: f64, other: &Self) {
        (0..WIDTH).for_each(|index| self.0[index] += share * other.0[index]);
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Means {
    pub rolls: f64,
    pub turns: f64,
}

/// From the start of the game.
pub fn means(track: &Track) -> Option<Means> {
    let rules = track.rules();
    let moves = track.goal() as usize * rules.dice.throws().len();
    if !track.properties().steps_are_moves() || track.properties().has_choices || moves > MOST_MOVES
    {
        return None;
    }
    // Wider vectors gain a fifth, and give the same bits. The second width gains a third on boards
    // of 18 snakes.
    dispatch!(Level::new(), _simd => match solve::<16>(track) {
        None => solve::<32>(track),
        solved => solved,
    })
}

#[inline(always)]
fn solve<const WIDTH: usize>(track: &Track) -> Option<Means> {
    let (rules, goal) = (track.rules(), track.goal());
    let throws = || rules.dice.throws().iter().zip(rules.dice.chances());
    let highest = rules.dice.throws().last()?.total;
    let passing = throws().filter(|&(&throw, _)| !rules.rolls_again(throw));
    let plain_roll = Row::costs(passing.map(|(_, chance)| chance).sum());
    let mut nodes = Nodes::<WIDTH>::new(track)?;
    let mut dense = [Row::ZERO; WIDTH];
    // While every throw lands before this place, none is wasted or finishes, so a table replaces
    // the rules. That makes `sweep` 1.4 times as fast.
    let mut first_near_goal = goal;
    let mut node_after = filled(0, goal as usize).ok()?;

    for state in lone::states(track, None).rev().flatten() {
        let (number, Counter { place, waiting, .. }) = (lone::number(state), state.counter);
        match track.advance(Counter::at(place), 1) {
            Some(Move { landing, rest }) if rest < goal => {
                node_after[landing as usize] = nodes.reach(lone::number(State::at(rest)))?;
            }
            _ => first_near_goal = place + 1,
        }
        let column = usize::from(std::mem::replace(&mut nodes.columns[number], u8::MAX));
        let mut sum = plain_roll;
        if !waiting && place + highest < first_near_goal {
            // The nearest state was the last one written, so it is read last.
            for (throw, &chance) in throws().rev() {
                sum.add(chance, &nodes.leads[node_after[(place + throw.total) as usize]]);
            }
        } else {
            let (mut onward, mut away, mut turns) = (Row::ZERO, 0.0, 0.0);
            for (&throw, &chance) in throws().rev() {
                let edge = lone::roll(track, state.counter, throw, chance);
                let to = nodes.reach(edge.to as usize)?;
                onward.add(chance, &nodes.leads[to]);
                away += if to == number { 0.0 } else { chance };
                turns += if edge.ends_turn { chance } else { 0.0 };
            }
            onward.add(1.0, &Row::costs(turns));
            sum = Row(onward.0.map(|value| value * (1.0 / away)));
        }
        *(if column == 0 { &mut nodes.leads[number] } else { &mut dense[column] }) = sum;
    }

    for column in (ORIGIN + 1..nodes.used).rev() {
        let row = dense[column];
        let scale = 1.0 / row.0[ENDED..column].iter().sum::<f64>();
        for other in &mut dense[ORIGIN..column] {
            other.add(other.0[column] * scale, &row);
        }
    }
    let [rolls, turns] = [ROLLS, TURNS].map(|cost| dense[ORIGIN].0[cost] / dense[ORIGIN].0[ENDED]);
    rolls.is_finite().then_some(Means { rolls, turns })
}

/// The states and endings.
struct Nodes<const WIDTH: usize> {
    /// A node's column is 0 until it is worked out or found to be a return.
    columns: Vec<u8>,
    leads: Vec<Row<WIDTH>>,
    used: usize,
}

impl<const WIDTH: usize> Nodes<WIDTH> {
    #[inline(always)]
    fn new(track: &Track) -> Option<Self> {
        let (states, origin) = (lone::count(track), lone::number(State::of(track.start())));
        let mut columns = filled(0, states + lone::endings(track)).ok()?;
        let mut leads = filled(Row::ZERO, columns.len()).ok()?;
        columns[states..].fill(ENDED as u8);
        leads[states..].iter_mut().for_each(|lead| lead.0[ENDED] = 1.0);
        (columns[origin], leads[origin].0[ORIGIN]) = (ORIGIN as u8, 1.0);
        Some(Self { columns, leads, used: ORIGIN + 1 })
    }

    /// Gives a column to a node that is reached before it is worked out, which makes it a return.
    /// `None` if no column is left.
    #[inline(always)]
    fn reach(&mut self, node: usize) -> Option<usize> {
        if self.columns[node] == 0 {
            *self.leads[node].0.get_mut(self.used)? = 1.0;
            self.columns[node] = self.used as u8;
            self.used += 1;
        }
        Some(node)
    }
}
