//! The dice of a game that is played move by move.
//!
//! Each roll has a stream of its own, so a save needs only the seed, and undoing a roll cannot
//! change what it will show.

use super::{DiceSet, Xoshiro};

/// The faces of roll number `roll`, without end: take one for each die.
pub fn throw(dice: &DiceSet, seed: u64, roll: u64) -> impl Iterator<Item = u32> {
    let mut stream = Xoshiro::keyed(seed, b"one roll", roll);
    std::iter::repeat_with(move || dice.roll_one(&mut stream))
}

/// What a random strategy draws from at that roll.
pub fn luck(seed: u64, roll: u64) -> Xoshiro {
    Xoshiro::keyed(seed, b"one pick", roll)
}

/// The seat that begins. Those tied for highest roll again, until one is ahead.
///
/// The die is a fair one: a loaded die could tie for ever.
pub fn roll_off(seed: u64, players: usize, faces: u32, see: &mut impl FnMut(usize, u32)) -> usize {
    let mut stream = Xoshiro::keyed(seed, b"roll-off", 0);
    let mut tied: Vec<(usize, u32)> = (0..players).map(|seat| (seat, 0)).collect();
    while tied.len() > 1 {
        for (seat, face) in &mut tied {
            *face = stream.below(faces.into()) as u32 + 1;
            see(*seat, *face);
        }
        let highest = tied.iter().map(|&(_, face)| face).max();
        tied.retain(|&(_, face)| Some(face) == highest);
    }
    tied[0].0
}
