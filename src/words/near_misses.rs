//! The words that someone may have meant.

use super::dictionary::{Dictionary, Word};
use super::spelling::Alphabet;
use crate::error::Result;
use crate::memory::TryGrow;
use crate::work_meter::WorkMeter;

const SUGGESTIONS: usize = 5;

/// The words fewest typos away, two at most: those of the same length first, then the commonest.
/// Words that are never shown are passed over.
pub fn near_misses(
    dictionary: &Dictionary,
    folded: &str,
    meter: &mut WorkMeter,
) -> Result<Vec<Word>> {
    let (mut alphabet, mut typed, mut spelt) = (Alphabet::default(), vec![], vec![]);
    alphabet.spell(&dictionary.language().compared(folded), &mut typed)?;
    let never_shown = dictionary.never_shown()?;
    // Two typos would turn a short word into anything at all.
    for typos in 1..=(typed.len() / 2).clamp(1, 2) {
        let mut found = vec![];
        for length in typed.len().saturating_sub(typos)..=typed.len() + typos {
            for &word in dictionary.of_length(length) {
                spelt.clear();
                alphabet.spell(&dictionary.compared(word), &mut spelt)?;
                if are_within(typos, &typed, &spelt) && !never_shown.contains(&word) {
                    found.try_push((length != typed.len(), dictionary.level(word), word))?;
                }
                meter.spend(length)?;
            }
        }
        if !found.is_empty() {
            return Ok(meter.sorted(found)?.iter().take(SUGGESTIONS).map(|miss| miss.2).collect());
        }
    }
    Ok(vec![])
}

/// A typo changes, adds or drops a letter, or swaps two that are side by side.
///
/// This gives up at the first typo too many. `strsim::osa_distance` fills its whole matrix: it
/// measured 5 times slower on English words of seven letters, and 3,000 times on words of 1,000.
fn are_within(typos: usize, a: &[u32], b: &[u32]) -> bool {
    let alike = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let (a, b) = (&a[alike..], &b[alike..]);
    if a.is_empty() || b.is_empty() || typos == 0 {
        return a.len().max(b.len()) <= typos;
    }
    let after = |in_a: usize, in_b: usize| are_within(typos - 1, &a[in_a..], &b[in_b..]);
    let swapped = a.get(1) == Some(&b[0]) && b.get(1) == Some(&a[0]);
    after(1, 1) || after(1, 0) || after(0, 1) || (swapped && after(2, 2))
}
