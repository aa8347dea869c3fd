//! The dice of a game that is played move by move.
//!
//! Each roll has a stream of its own, so a save needs only the seed, and undoing a roll cannot
//! change what it will show.

use super::{DiceSet, Xoshiro};

pub fn throw(dice: &DiceSet, count: usize, seed: u64, roll: u64) -> Vec<u32> {
    let mut stream = Xoshiro::keyed(seed, b"one roll", roll);
    (0..count).map(|_| dice.roll_one(&mut stream)).collect()
}

/// What a random strategy draws from at that roll.
pub fn luck(seed: u64, roll: u64) -> Xoshiro {
    Xoshiro::keyed(seed, b"one pick", roll)
}

/// Each round's seats and faces. Those tied for highest roll again, until one is ahead.
///
/// The die is a fair one: a loaded die could tie for ever.
pub fn roll_off(seed: u64, players: usize, faces: u32) -> Vec<Vec<(usize, u32)>> {
    let mut stream = Xoshiro::keyed(seed, b"roll-off", 0);
    let (mut tied, mut rounds): (Vec<usize>, _) = ((0..players).collect(), Vec::new());
    while tied.len() > 1 {
        let mut roll = || stream.below(faces.max(2).into()) as u32 + 1;
        let round: Vec<_> = tied.iter().map(|&seat| (seat, roll())).collect();
        let highest = round.iter().map(|&(_, face)| face).max();
        tied = round
            .iter()
            .filter(|(_, face)| Some(*face) == highest)
            .map(|&(seat, _)| seat)
            .collect();
        rounds.push(round);
    }
    rounds
}
