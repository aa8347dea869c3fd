//! A pre-filter that rules out many start words at once: those whose ladders all score too low.
//!
//! Without this, a dense list with no hard puzzle is refused only after a search from every word.

use rustc_hash::FxHashMap;

use super::grade::Traits;
use super::graph::{Graph, Node};
use super::multi_source_bfs::{Bits, MultiSourceBfs, NO_BITS, SOURCES, union};
use super::pool::{NOT_AN_END, Request};
use crate::error::Result;
use crate::work_meter::WorkMeter;

pub struct Screen<'a> {
    graph: &'a Graph,
    request: &'a Request<'a>,
    common_level: u32,
    rarest_level: u32,
    bfs: Option<MultiSourceBfs<'a>>,
    screened: usize,
}

impl<'a> Screen<'a> {
    pub fn new(graph: &'a Graph, request: &'a Request, common_level: u32) -> Self {
        let levels = (0..graph.word_count() as Node).map(|node| graph.level(node));
        let rarest_level = levels.max().unwrap_or(common_level);
        Self { graph, request, common_level, rarest_level, bfs: None, screened: 0 }
    }

    /// Screens the next of a pool's `ends`, and returns the places of those that have no partner.
    pub fn next_batch(
        &mut self,
        ends: &[Node],
        end_at: &[u32],
        letters: &[u32],
        meter: &mut WorkMeter,
    ) -> Result<Vec<usize>> {
        let (Request { length, pars, scores, .. }, first) = (self.request, self.screened);
        self.screened = ends.len().min(first + SOURCES);
        let spelt = |end: usize| letters[end * length..][..*length].iter().copied().enumerate();
        let mut sources_with = FxHashMap::<(usize, u32), Bits>::default();
        for (lane, end) in (first..self.screened).enumerate() {
            sources_with.try_reserve(*length)?;
            for letter in spelt(end) {
                sources_with.entry(letter).or_default()[lane / 64] |= 1 << (lane % 64);
            }
        }
        let bfs = MultiSourceBfs::reuse(&mut self.bfs, self.graph)?;
        bfs.begin(&ends[first..self.screened])?;
        let mut may_have_partner = NO_BITS;
        for par in 1..=*pars.end().min(scores.end()) {
            if bfs.advance(meter)? == 0 {
                break;
            }
            // At best there is one ladder, of the rarest words. Fewer differing letters then mean
            // more detours, and so a higher score.
            let level_sum = (u64::from(par) + 1) * u64::from(self.rarest_level);
            let can_score = |&differing_letters: &u32| {
                let best = Traits { par, differing_letters, ladders: 1, level_sum };
                best.score(self.common_level) >= *scores.start()
            };
            let most_differing = (1..=*length as u32).rfind(can_score);
            let Some(most_differing) = most_differing.filter(|_| pars.contains(&par)) else {
                continue;
            };
            let (mut near, mut work) = (vec![NO_BITS; most_differing as usize + 1], 0);
            bfs.for_each_in_ring(|node, reached| {
                let end = end_at.get(node as usize).copied().unwrap_or(NOT_AN_END);
                if end == NOT_AN_END || union(may_have_partner, reached) == may_have_partner {
                    return;
                }
                // `near[n]` has the sources that differ from this word in n letters at most.
                near.fill(reached);
                for letter in spelt(end as usize) {
                    let same = sources_with.get(&letter).unwrap_or(&NO_BITS);
                    let mut one_fewer = NO_BITS;
                    for bits in &mut near {
                        let kept = std::array::from_fn(|at| bits[at] & same[at]);
                        one_fewer = std::mem::replace(bits, union(kept, one_fewer));
                    }
                }
                may_have_partner = union(may_have_partner, near[most_differing as usize]);
                work += length * near.len();
            });
            meter.spend(work)?;
        }
        let has_no_partner = |lane: usize| may_have_partner[lane / 64] >> (lane % 64) & 1 == 0;
        Ok((first..self.screened).filter(|end| has_no_partner(end - first)).collect())
    }
}
