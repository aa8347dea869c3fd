//! The means of a solo game on a board with few snakes, in a single sweep.
//!
//! This is the method of `system` for the commonest question, which sweeps and board design ask
//! by the thousand. Returns get their columns as they are met, and the rolls and turns ride along
//! in two more, so no graph is stored. Whatever does not fit is left to `system`.

use fearless_simd::{Level, dispatch};

use super::lone;
use crate::snakes::Track;
use crate::snakes::chain::State;

/// Few enough moves to take about a millisecond, so that nobody need be asked whether to go on.
const MOST_MOVES: usize = 200_000;

/// The columns of a row. The origin is a return like the others, and is eliminated last.
const ROLLS: usize = 0;
const TURNS: usize = 1;
const ENDED: usize = 2;
const ORIGIN: usize = 3;

/// Aligned, since a row is read back just after it is written, which stalls across cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<const WIDTH: usize>([f64; WIDTH]);

#[derive(Clone, Copy, Debug)]
pub struct Means {
    pub rolls: f64,
    pub turns: f64,
}

/// From the start of the game.
pub fn means(track: &Track) -> Option<Means> {
    let rules = track.rules();
    let moves = track.goal() as usize * rules.dice.throws().len();
    if rules.three_sixes.is_some() || moves > MOST_MOVES {
        return None;
    }
    // Wider vectors do the same operations on each column, so the bits are the same.
    dispatch!(Level::new(), _simd => match solve::<16>(track) {
        None => solve::<32>(track),
        solved => solved,
    })
}

#[inline(always)]
fn solve<const WIDTH: usize>(track: &Track) -> Option<Means> {
    let dice = &track.rules().dice;
    let (states, origin) = (lone::count(track), lone::number(State::of(track.start())));
    // A node's column is 0 until it is worked out or found to be a return.
    let mut columns = vec![0_u8; states + lone::endings(track)];
    let mut leads = vec![Row([0.0; WIDTH]); columns.len()];
    let mut dense = [[0.0; WIDTH]; WIDTH];
    columns[states..].fill(ENDED as u8);
    leads[states..].iter_mut().for_each(|lead| lead.0[ENDED] = 1.0);
    (columns[origin], leads[origin].0[ORIGIN]) = (ORIGIN as u8, 1.0);
    let mut used = ORIGIN + 1;

    for state in lone::states(track, None).rev().flatten() {
        let number = lone::number(state);
        let column = usize::from(columns[number]);
        columns[number] = u8::MAX;
        let (mut sum, mut away, mut turns) = ([0.0; WIDTH], 0.0, 0.0);
        // The nearest state was the last one written, so it is read last.
        for (&throw, &chance) in dice.throws().iter().zip(dice.chances()).rev() {
            let edge = lone::roll(track, state.counter, throw, chance);
            let to = edge.to as usize;
            if columns[to] == 0 {
                *leads[to].0.get_mut(used)? = 1.0;
                columns[to] = used as u8;
                used += 1;
            }
            let next = &leads[to].0;
            (0..WIDTH).for_each(|index| sum[index] += chance * next[index]);
            away += if to == number { 0.0 } else { chance };
            turns += if edge.ends_turn { chance } else { 0.0 };
        }
        let (stays, mut own) = (1.0 / away, [0.0; WIDTH]);
        (own[ROLLS], own[TURNS]) = (1.0, turns);
        let row = if column == 0 { &mut leads[number].0 } else { &mut dense[column] };
        *row = std::array::from_fn(|index| (sum[index] + own[index]) * stays);
    }

    for column in (ORIGIN + 1..used).rev() {
        let row = dense[column];
        let scale = 1.0 / row[ENDED..column].iter().sum::<f64>();
        for other in &mut dense[ORIGIN..column] {
            let share = other[column] * scale;
            (0..WIDTH).for_each(|index| other[index] += share * row[index]);
        }
    }
    let [rolls, turns] = [ROLLS, TURNS].map(|cost| dense[ORIGIN][cost] / dense[ORIGIN][ENDED]);
    rolls.is_finite().then_some(Means { rolls, turns })
}
