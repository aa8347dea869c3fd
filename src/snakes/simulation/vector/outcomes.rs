//! Who won each game: read from the kernel's log or, where seats simply take turns in order,
//! worked out from the game's turns, as its rounds are.

use super::cell::{Cell, Row};
use super::options::Options;
use super::program::KernelProgram;
use crate::snakes::simulation::counts::Count;
use crate::snakes::simulation::kept::KeptGames;
use crate::snakes::simulation::tally::Tally;

/// Records the games of a batch, each given as its step, its lane and its index in the piece.
#[inline(never)]
pub fn record<C: Cell>(
    program: &KernelProgram<C>,
    logged: &[Row<C>],
    games: impl Iterator<Item = (usize, usize, usize)>,
    tally: &mut Tally,
    kept: &mut KeptGames,
) {
    let players = program.players;
    for (step, lane, game) in games {
        let mut cells =
            logged[step * (1 + players)..][..1 + players].iter().map(|row| row[lane].get());
        if program.options.contains(Options::PLAY_ON) {
            let finishers = cells.clone().take(players - 1);
            let last = (0..players).sum::<usize>() - finishers.clone().sum::<usize>();
            tally.add_places(finishers.chain([last]));
        }
        let mut record = |winners: &[usize]| {
            tally.add_winners(winners);
            kept.set_winners(game, winners);
        };
        let first = cells.next().expect("a step logs a row for each player");
        if program.options.contains(Options::PLAY_ON) {
            record(&[first]);
            continue;
        }
        let leaders = furthest(cells);
        let seat_of = |from_roller: usize| {
            let seat = first + from_roller;
            seat.min(seat.wrapping_sub(players))
        };
        if leaders.is_power_of_two() {
            record(&[seat_of(leaders.trailing_zeros() as usize)]);
        } else {
            record(&Vec::from_iter((0..players).filter(|at| leaders >> at & 1 == 1).map(seat_of)));
        }
    }
}

/// A bit for each of the largest values. Without a branch, since none could be predicted.
#[inline(always)]
fn furthest(reaches: impl Iterator<Item = usize>) -> u64 {
    let (mut furthest, mut leaders) = (0, 0);
    for (seat, reach) in reaches.enumerate() {
        leaders = (leaders * u64::from(reach <= furthest)) | u64::from(reach >= furthest) << seat;
        furthest = furthest.max(reach);
    }
    leaders
}

/// Fills in the kept columns that follow from the others, once a piece has been played.
pub fn complete_kept<C>(program: &KernelProgram<C>, kept: &mut KeptGames) {
    let [rolls, turns, rounds, ..] = &mut kept.counts.0;
    let (turns, players) = (if turns.is_empty() { rolls } else { turns }, program.players as u64);
    if !program.counted.contains(&Count::Rounds) {
        for (rounds, &turns) in rounds.iter_mut().zip(&**turns) {
            *rounds = (turns as u64).div_ceil(players) as i64;
        }
    }
    if program.options.contains(Options::OUTCOME) {
        return;
    }
    // So far a winner is 0, or -1 where the game was cut off.
    for (winners, &winner) in kept.winners.iter_mut().zip(&*kept.winner) {
        *winners = i16::from(winner >= 0);
    }
    if players > 1 {
        for (winner, &turns) in kept.winner.iter_mut().zip(&**turns).filter(|(seat, _)| **seat >= 0)
        {
            *winner = ((turns as u64 - 1) % players) as i16;
        }
    }
}

/// The same for a thread's whole tally.
pub fn complete_tally<C>(program: &KernelProgram<C>, tally: &mut Tally) {
    let [rolls, turns, rounds, ..] = &mut tally.counts.0;
    if !program.counted.contains(&Count::Turns) {
        turns.clone_from(rolls);
    }
    let players = program.players as u64;
    if players == 1 {
        rounds.clone_from(turns);
        tally.wins[0] = turns.total();
        return;
    }
    let lacks_rounds = !program.counted.contains(&Count::Rounds);
    for (turns, games) in turns.entries() {
        if lacks_rounds {
            rounds.add(turns.div_ceil(players), games);
        }
        if !program.options.contains(Options::OUTCOME) {
            tally.wins[((turns - 1) % players) as usize] += games;
        }
    }
}
