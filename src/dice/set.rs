//! The dice that a game is played with, and what they can show.

use super::Xoshiro;
use crate::error::Result;
use crate::require;

pub const MAX_DICE: u32 = 16;
pub const MAX_FACES: u32 = 1000;
/// The most sets of faces that dice can tell apart.
pub const MAX_FACE_SETS: usize = 30_000;

/// What the rules need to know about one throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Throw {
    pub total: u32,
    /// The top face of a single die, or summed dice all alike: what can earn an extra turn.
    pub lucky: bool,
    /// A single die's face, from 0. Of dice that tell faces apart, which set of faces it is.
    pub index: u16,
}

/// One or more identical dice, whose faces are summed.
#[derive(Clone, Debug, PartialEq)]
pub struct DiceSet {
    count: u32,
    weights: Vec<u32>,
    /// The running totals of the weights.
    bounds: Vec<u32>,
    throws: Vec<Throw>,
    chances: Vec<f64>,
    /// Where it matters which faces make a total, each set of them, ascending. Otherwise empty.
    face_sets: Vec<Vec<u32>>,
}

impl DiceSet {
    /// `weights` has one whole number for each face. They add up to less than 2³².
    pub fn new(count: u32, weights: Vec<u32>) -> Result<Self> {
        require!((1..=MAX_DICE).contains(&count), "dice must be from 1 to {MAX_DICE}");
        let faces = weights.len();
        require!((2..=MAX_FACES as usize).contains(&faces), "faces must be from 2 to {MAX_FACES}");
        let total: u64 = weights.iter().map(|&weight| u64::from(weight)).sum();
        require!(total > 0, "weights are all zero: give at least one face a weight");
        require!(total <= u64::from(u32::MAX), "weights add up to 2**32 or more");
        let face_chances: Vec<f64> = weights.iter().map(|&w| f64::from(w) / total as f64).collect();
        let (throws, chances) = outcomes(count as usize, &face_chances).into_iter().unzip();
        let running = |sum: &mut u32, &weight| {
            *sum += weight;
            Some(*sum)
        };
        let bounds = weights.iter().scan(0, running).collect();
        Ok(Self { count, weights, bounds, throws, chances, face_sets: Vec::new() })
    }

    /// The same dice, with a throw for each set of faces and not only for each total.
    pub fn telling_faces_apart(mut self) -> Result<Self> {
        if self.count == 1 {
            return Ok(self);
        }
        let mut sets: Vec<(Vec<u32>, f64)> = vec![(Vec::new(), 1.0)];
        for thrown in 1..=self.count {
            for (set, so_far) in std::mem::take(&mut sets) {
                for face in set.last().copied().unwrap_or(1)..=self.faces() {
                    let (weight, set) =
                        (self.weights[face as usize - 1], [&set[..], &[face]].concat());
                    // One more die multiplies the orders in which the set can fall by this much.
                    let orders =
                        f64::from(thrown) / set.iter().filter(|&&it| it == face).count() as f64;
                    let chance = so_far * orders * f64::from(weight) / f64::from(self.tickets());
                    sets.extend((weight > 0).then_some((set, chance)));
                }
                require!(
                    sets.len() <= MAX_FACE_SETS,
                    "these dice have over {MAX_FACE_SETS} throws"
                );
            }
        }
        self.face_sets = sets.iter().map(|(set, _)| set.clone()).collect();
        let mut outcomes: Vec<_> =
            sets.iter().map(|(set, chance)| (self.read(set), *chance)).collect();
        outcomes.sort_by_key(|&(throw, _)| throw);
        (self.throws, self.chances) = outcomes.into_iter().unzip();
        Ok(self)
    }

    pub fn tells_faces_apart(&self) -> bool {
        !self.face_sets.is_empty()
    }

    pub fn fair(count: u32, faces: u32) -> Result<Self> {
        Self::new(count, vec![1; faces.min(MAX_FACES + 1) as usize])
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn faces(&self) -> u32 {
        self.weights.len() as u32
    }

    pub fn weights(&self) -> &[u32] {
        &self.weights
    }

    /// A die is thrown by drawing a *ticket*, a uniform number below this. A face has as many
    /// tickets as its weight.
    #[inline]
    pub fn tickets(&self) -> u32 {
        self.bounds[self.bounds.len() - 1]
    }

    #[inline]
    pub fn face_of(&self, ticket: u32) -> u32 {
        // On a fair die the ticket is the face, less one.
        let guess = ticket as usize;
        if self.bounds.get(guess) == Some(&(ticket + 1)) && self.weights[guess] > 0 {
            return ticket + 1;
        }
        self.bounds.partition_point(|&bound| bound <= ticket) as u32 + 1
    }

    #[inline(always)]
    pub fn roll_one(&self, stream: &mut Xoshiro) -> u32 {
        self.face_of(stream.below(self.tickets().into()) as u32)
    }

    /// Every throw that can come up, ascending.
    pub fn throws(&self) -> &[Throw] {
        &self.throws
    }

    /// The probability of each of [`throws`](Self::throws).
    pub fn chances(&self) -> &[f64] {
        &self.chances
    }

    /// The throw that these faces make.
    #[inline(always)]
    pub fn read(&self, faces: &[u32]) -> Throw {
        match *faces {
            [face] => Throw { total: face, lucky: face == self.faces(), index: face as u16 - 1 },
            _ => Throw {
                total: faces.iter().sum(),
                lucky: faces.iter().all(|&face| face == faces[0]),
                index: if self.tells_faces_apart() { self.index_of(faces) } else { 0 },
            },
        }
    }

    #[inline(never)]
    fn index_of(&self, faces: &[u32]) -> u16 {
        let sorted = &mut [0; MAX_DICE as usize][..faces.len()];
        sorted.copy_from_slice(faces);
        sorted.sort_unstable();
        self.face_sets.partition_point(|set| set[..] < *sorted) as u16
    }
}

/// The chance of each throw. Mixed and all-alike throws are convolved separately, so that nothing
/// is subtracted and an impossible throw has a chance of exactly zero.
fn outcomes(count: usize, face_chances: &[f64]) -> Vec<(Throw, f64)> {
    let faces = face_chances.len();
    let mut alike = face_chances.to_vec();
    let mut mixed = vec![0.0; count * faces + 1];
    for thrown in 1..count {
        let mut next = vec![0.0; mixed.len()];
        for (index, &chance) in face_chances.iter().enumerate() {
            for (sum, before) in next[index + 1..].iter_mut().zip(&mixed[..=thrown * faces]) {
                *sum += before * chance;
            }
            for (other, before) in alike.iter().enumerate().filter(|&(other, _)| other != index) {
                next[(other + 1) * thrown + index + 1] += before * chance;
            }
        }
        alike.iter_mut().zip(face_chances).for_each(|(all, one)| *all *= one);
        mixed = next;
    }
    let mixed =
        (0..).zip(mixed).map(|(total, chance)| (Throw { total, lucky: false, index: 0 }, chance));
    let alike = (1..).zip(alike).map(|(face, chance)| {
        let (total, index) = (face * count as u32, if count > 1 { 0 } else { face as u16 - 1 });
        (Throw { total, lucky: count > 1 || face == faces as u32, index }, chance)
    });
    let mut outcomes: Vec<_> = mixed.chain(alike).filter(|&(_, chance)| chance > 0.0).collect();
    outcomes.sort_by_key(|&(throw, _)| throw);
    outcomes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_dice_make_four_as_a_double_or_in_two_mixed_ways() {
        let dice = DiceSet::fair(2, 6).unwrap();
        let in_36: Vec<_> = (dice.throws().iter().zip(dice.chances()))
            .filter(|(throw, _)| throw.total <= 4)
            .map(|(throw, chance)| (throw.total, throw.lucky, (chance * 36.0).round() as u32))
            .collect();
        assert_eq!(in_36, [(2, true, 1), (3, false, 2), (4, false, 2), (4, true, 1)]);
    }

    #[test]
    fn a_face_with_no_weight_never_comes_up() {
        let dice = DiceSet::new(3, vec![1, 0, 2]).unwrap();
        let totals: Vec<_> = dice.throws().iter().map(|throw| throw.total).collect();
        assert_eq!(totals, [3, 5, 7, 9]);
        assert!((dice.chances().iter().sum::<f64>() - 1.0).abs() < 1e-15);
    }
}
