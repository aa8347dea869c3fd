//! Who won each game. It is read from the kernel's log or, where seats simply take turns in order,
//! worked out from the number of turns.

use super::cell::{BATCH_STEPS, Cell, Row};
use super::options::Options;
use super::program::KernelProgram;
use crate::snakes::simulation::counts::Count;
use crate::snakes::simulation::kept::KeptGames;
use crate::snakes::simulation::tally::Tally;

/// Records the games of a batch, each given as its step, its lane and its index in the piece.
pub fn record<C: Cell>(
    program: &KernelProgram<C>,
    logged: &[Row<C>],
    games: impl Iterator<Item = (usize, usize, usize)>,
    tally: &mut Tally,
    kept: &mut KeptGames,
) {
    let each = logged.len() / BATCH_STEPS;
    let games = games.map(move |(step, lane, game)| (&logged[step * each..][..each], lane, game));
    match program.options.contains(Options::PLAY_ON) {
        true => record_places(program.players, games, tally, kept),
        false => record_winners(program.players, games, tally, kept),
    }
}

#[inline(never)]
fn record_places<'a, C: Cell>(
    players: usize,
    games: impl Iterator<Item = (&'a [Row<C>], usize, usize)>,
    tally: &mut Tally,
    kept: &mut KeptGames,
) {
    for (rows, lane, game) in games {
        let finishers = rows.iter().map(|row| row[lane].get());
        let last = players * (players - 1) / 2 - finishers.clone().sum::<usize>();
        tally.add_places(finishers.chain([last]));
        let winner = rows[0][lane].get();
        tally.add_winners(&[winner]);
        kept.set_winners(game, &[winner]);
    }
}

#[inline(never)]
fn record_winners<'a, C: Cell>(
    players: usize,
    games: impl Iterator<Item = (&'a [Row<C>], usize, usize)>,
    tally: &mut Tally,
    kept: &mut KeptGames,
) {
    let mut sharers = Vec::new();
    for (rows, lane, game) in games {
        if let [winner] = rows {
            tally.add_winners(&[winner[lane].get()]);
            kept.set_winners(game, &[winner[lane].get()]);
            continue;
        }
        let leaders =
            rows[1..].iter().rev().fold(0, |bits, row| bits << C::WIDTH | row[lane].get() as u64);
        let seat_of = |from_roller: usize| {
            let seat = rows[0][lane].get() + from_roller;
            seat.min(seat.wrapping_sub(players))
        };
        if leaders.is_power_of_two() {
            let winner = seat_of(leaders.trailing_zeros() as usize);
            tally.add_winners(&[winner]);
            kept.set_winners(game, &[winner]);
        } else {
            sharers.clear();
            sharers.extend((0..players).filter(|at| leaders >> at & 1 == 1).map(seat_of));
            tally.add_winners(&sharers);
            kept.set_winners(game, &sharers);
        }
    }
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

/// Fills in the counts and wins of a thread's tally that follow from the others.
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
