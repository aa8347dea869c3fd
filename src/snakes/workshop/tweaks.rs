//! Choosing the changes to a board that are worth measuring.

use rustc_hash::FxHashSet;

use super::draft::{Draft, Tweak};
use super::recipe::{Recipe, is_ladder};
use super::target::{Figures, Target};
use crate::dice::Xoshiro;
use crate::snakes::model::board::Jump;

/// Predicting a mix by adding effects errs by about their product over the mean. This fraction of
/// that error counts against the mix. More would confine the search to a few small tweaks.
const INTERACTION_PENALTY: f64 = 0.05;

/// Tweaks of different jumps, made together.
pub type Change = Vec<Tweak>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    /// A jump may move in any way.
    Coarse,
    /// Only where a jump leads may move. Such effects add up some fifty times more exactly.
    Fine,
}

/// Up to `count` different tweaks that the draft allows. Kept jumps never move.
pub fn single_tweaks(
    recipe: &Recipe,
    draft: &mut Draft,
    grain: Grain,
    count: usize,
    random: &mut Xoshiro,
) -> Vec<Change> {
    const DRAWS_EACH: usize = 10;
    let request = &recipe.request;
    let (kept, free) = (request.base.jumps().len(), request.jumps_to_draw());
    let mut seen = FxHashSet::default();
    let draw = |_| {
        let slot = kept + random.below(free as u64) as usize;
        let old = draft.jumps()[slot];
        let tweak = Tweak { slot, jump: moved(recipe, old, grain, random) };
        let is_permitted = request.permits(tweak.jump) && is_ladder(tweak.jump) == is_ladder(old);
        (is_permitted && tweak.jump != old && seen.insert(tweak) && draft.allows(&[tweak]))
            .then(|| vec![tweak])
    };
    (0..count * DRAWS_EACH).filter_map(draw).take(count).collect()
}

/// The jump drawn afresh, or with one end or both shifted, perhaps off the board. Shifts of every
/// scale are about equally common, so that there are large and small effects to choose from.
fn moved(recipe: &Recipe, jump: Jump, grain: Grain, random: &mut Xoshiro) -> Jump {
    let request = &recipe.request;
    let (start, end) = request.flip_if_inverted(jump);
    let scale = 2 << random.below(u64::from(request.size().ilog2()));
    let shift = random.below(2 * scale + 1) as i32 - scale as i32;
    let (new_start, new_end) = (start.wrapping_add_signed(shift), end.wrapping_add_signed(shift));
    match if grain == Grain::Fine { 0 } else { random.below(4) } {
        0 => request.flip_if_inverted((start, new_end)),
        1 => request.flip_if_inverted((new_start, end)),
        2 => request.flip_if_inverted((new_start, new_end)),
        _ => recipe.draw(is_ladder(jump), random),
    }
}

/// Up to `count` *mixes*, pairs and triples of measured tweaks, that would come nearest to the
/// target if their effects added up. Each pair is tried with the third tweak that suits it best.
pub fn promising_mixes(
    target: &Target,
    now: Figures,
    singles: &[(Change, Figures)],
    count: usize,
    mut is_wanted: impl FnMut(&Change) -> bool,
) -> Vec<Change> {
    let effects = singles.iter().map(|(change, figures)| (change[0], *figures - now));
    let mut effects: Vec<_> = effects.filter(|(_, effect)| effect.mean != 0.0).collect();
    effects.sort_by(|a, b| a.1.mean.total_cmp(&b.1.mean));

    // A mix is three descending indices into `effects`; a pair repeats its last.
    let mut ranked: Vec<(u64, [u16; 3])> = Vec::new();
    let mut offer = |figures, products: f64, mix: [usize; 3]| {
        let likely_miss = target.miss(figures) + INTERACTION_PENALTY * products / now.mean;
        ranked.push((likely_miss.to_bits(), mix.map(|index| index as u16)));
    };
    for (first, &(one, effect)) in effects.iter().enumerate() {
        let mut too_weak = 0;
        for (second, &(other, other_effect)) in effects[..first].iter().enumerate().rev() {
            if one.slot == other.slot {
                continue;
            }
            let pair = now + effect + other_effect;
            let (a, b) = (effect.mean.abs(), other_effect.mean.abs());
            offer(pair, a * b, [first, second, second]);
            // As the second effect falls, the third that is needed can only rise.
            while too_weak < second && pair.mean + effects[too_weak].1.mean < target.mean {
                too_weak += 1;
            }
            let nearest = too_weak.min(second).saturating_sub(1)..second.min(too_weak + 1);
            for (third, &(last, last_effect)) in nearest.clone().zip(&effects[nearest]) {
                if last.slot != one.slot && last.slot != other.slot {
                    offer(
                        pair + last_effect,
                        a * b + (a + b) * last_effect.mean.abs(),
                        [first, second, third],
                    );
                }
            }
        }
    }
    // Some will be refused, and some will have been measured before.
    let shortlist = 4 * count;
    if shortlist < ranked.len() {
        ranked.select_nth_unstable(shortlist);
        ranked.truncate(shortlist);
    }
    ranked.sort_unstable();

    let change = |(_, mix): (u64, [u16; 3])| {
        let mut change = mix.map(|index| effects[usize::from(index)].0).to_vec();
        change.dedup();
        change
    };
    ranked.into_iter().map(change).filter(|change| is_wanted(change)).take(count).collect()
}
