//! The search for a board that meets a target.
//!
//! It is a local search. Each round measures a batch of *tweaks*, each of which moves one jump.
//! Their effects nearly add up, so a few hundred measurements predict millions of combinations, and
//! only the most promising are measured. That reaches a mean to eight digits within some thousands
//! of boards. The search then moves to the round's best new board, even a worse one, to escape
//! local minima.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::draft::Draft;
use super::generation::Generator;
use super::recipe::Recipe;
use super::target::{Figures, Target};
use super::tweaks::{Change, Grain, promising_mixes, single_tweaks};
use crate::dice::Xoshiro;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::parallel::share_out;
use crate::snakes::analysis::check_covered;
use crate::snakes::model::board::Jump;
use crate::snakes::{Board, Track, ValidTrack};

const FIRST_BATCH: usize = 8;
const LARGEST_BATCH: usize = 256;
/// Once the miss is below this fraction of the target mean, the search uses fine tweaks.
const NEAR: f64 = 0.001;
/// Rounds without a gain, after which the search begins again from a new board.
const PATIENCE: u32 = 6;
/// If exact analysis refuses this many random boards, it is taken to refuse them all.
const FIRST_TRIES: u64 = 8;
/// The least work that repays starting threads.
const MIN_THREADED_WORK: Duration = Duration::from_micros(500);

#[derive(Clone, Debug)]
pub struct Design {
    /// The nearest found.
    pub board: Board,
    pub meets_target: bool,
    pub boards_tried: u64,
}

/// Tries at most `budget` boards. The result does not depend on `threads`.
pub fn design(
    recipe: &Recipe,
    target: &Target,
    seed: u64,
    budget: u64,
    threads: usize,
    monitor: &Monitor,
) -> Result<Design> {
    let request = &recipe.request;
    if target.sampling.is_none() {
        check_covered(&request.rules, target.players())?;
    }
    let mut search = Search {
        recipe,
        target,
        monitor,
        threads,
        random: Xoshiro::keyed(seed, b"designer", 0),
        budget: if request.jumps_to_draw() == 0 { 1 } else { budget },
        tried: 0,
        time_per_board: Duration::ZERO,
        visited: FxHashSet::default(),
        nearest: (f64::INFINITY, Vec::new()),
    };
    let mut generator = Generator::new(recipe)?;
    while !search.is_over() {
        let draft = match generator.next_board(&mut search.random, monitor) {
            Err(Error::Invalid(_)) if search.has_measured() => break,
            drawn => drawn?.clone(),
        };
        match search.try_all(&draft, &[Change::new()])?.remove(0) {
            Ok(figures) => search.refine(draft, figures)?,
            Err(_) if search.has_measured() || search.tried < FIRST_TRIES.min(search.budget) => {}
            Err(refusal) => return Err(refusal),
        }
    }
    let (miss, jumps) = search.nearest;
    Ok(Design {
        board: request.board(jumps)?,
        meets_target: miss == 0.0,
        boards_tried: search.tried,
    })
}

struct Search<'a> {
    recipe: &'a Recipe,
    target: &'a Target<'a>,
    monitor: &'a Monitor<'a>,
    threads: usize,
    random: Xoshiro,
    budget: u64,
    tried: u64,
    /// Decides whether threads are used, and nothing else.
    time_per_board: Duration,
    /// The fingerprints of the boards measured since the last fresh start.
    visited: FxHashSet<u64>,
    /// The least miss so far, and the jumps of its board.
    nearest: (f64, Vec<Jump>),
}

impl Search<'_> {
    fn has_measured(&self) -> bool {
        self.nearest.0 < f64::INFINITY
    }

    fn is_over(&self) -> bool {
        self.nearest.0 == 0.0 || self.tried >= self.budget
    }

    /// Searches from one board, until the search is over or stops improving.
    fn refine(&mut self, mut draft: Draft, mut now: Figures) -> Result<()> {
        self.visited.clear();
        self.visited.insert(draft.fingerprint_after(&[]));
        let (mut batch, mut idle_rounds) = (FIRST_BATCH, 0);
        let mut least_miss = self.target.miss(now);
        while !self.is_over() && idle_rounds < PATIENCE {
            let Some((change, figures)) = self.best_of_round(&mut draft, now, batch)? else {
                break;
            };
            draft.apply(&change);
            now = figures;
            if self.target.miss(now) < least_miss {
                (least_miss, idle_rounds) = (self.target.miss(now), 0);
            } else {
                (batch, idle_rounds) = ((2 * batch).min(LARGEST_BATCH), idle_rounds + 1);
            }
        }
        Ok(())
    }

    fn best_of_round(
        &mut self,
        draft: &mut Draft,
        now: Figures,
        batch: usize,
    ) -> Result<Option<(Change, Figures)>> {
        let (recipe, target) = (self.recipe, self.target);
        let mut tweaks = Vec::new();
        if target.miss(now) < NEAR * target.mean {
            tweaks = single_tweaks(recipe, draft, Grain::Fine, batch, &mut self.random);
        }
        // Tight bounds on length can leave a jump's end no room to move alone.
        if tweaks.len() < batch / 8 {
            tweaks = single_tweaks(recipe, draft, Grain::Coarse, batch, &mut self.random);
        }
        let mut singles = self.measure_valid(draft, tweaks)?;
        let mixes = promising_mixes(target, now, &singles, batch, |mix| {
            draft.allows(mix) && self.visited.insert(draft.fingerprint_after(mix))
        });
        let mixes = self.measure_valid(draft, mixes)?;
        singles.retain(|(tweak, _)| self.visited.insert(draft.fingerprint_after(tweak)));
        Ok(singles.into_iter().chain(mixes).min_by_key(|&(_, figures)| target.rank(figures)))
    }

    /// The changes that give a valid board, each with its figures.
    fn measure_valid(
        &mut self,
        draft: &Draft,
        changes: Vec<Change>,
    ) -> Result<Vec<(Change, Figures)>> {
        let outcomes = self.try_all(draft, &changes)?.into_iter().zip(changes);
        Ok(outcomes.filter_map(|(outcome, change)| Some((change, outcome.ok()?))).collect())
    }

    /// Measures the board that each change makes, up to the budget or the first hit, and notes
    /// the nearest. The inner error says why a board has no figures.
    fn try_all(&mut self, draft: &Draft, changes: &[Change]) -> Result<Vec<Result<Figures>>> {
        let left = if self.is_over() { 0 } else { self.budget - self.tried };
        let jobs = left.min(changes.len() as u64);
        let threads =
            if self.time_per_board * jobs as u32 > MIN_THREADED_WORK { self.threads } else { 1 };
        let first_hit = AtomicU64::new(jobs);
        let measure = |outcomes: &mut Vec<_>, job| {
            if job > first_hit.load(Relaxed) {
                return Ok(());
            }
            let began = Instant::now();
            let outcome = self.measure(draft.jumps_after(&changes[job as usize]));
            if outcome.as_ref().is_ok_and(|&figures| self.target.miss(figures) == 0.0) {
                first_hit.fetch_min(job, Relaxed);
            }
            outcomes.push((job as usize, outcome, began.elapsed()));
            self.monitor.advance(1);
            self.monitor.check()
        };
        let mut outcomes = share_out(jobs, threads, self.monitor, Vec::new, measure)?.concat();
        outcomes.sort_by_key(|&(job, ..)| job);
        outcomes.truncate(first_hit.into_inner() as usize + 1);
        self.tried += outcomes.len() as u64;
        for (job, outcome, time) in &outcomes {
            let Ok(figures) = outcome else { continue };
            self.time_per_board = *time;
            if self.target.miss(*figures) < self.nearest.0 {
                self.nearest = (self.target.miss(*figures), draft.jumps_after(&changes[*job]));
            }
        }
        Ok(outcomes.into_iter().map(|(_, outcome, _)| outcome).collect())
    }

    fn measure(&self, jumps: Vec<Jump>) -> Result<Figures> {
        let request = &self.recipe.request;
        let track = Track::new(&request.board(jumps)?, &request.rules)?;
        match ValidTrack::inspect(track, self.monitor)? {
            (faults, Some(track)) if faults.is_empty() => self.target.measure(track, self.monitor),
            (faults, _) => Err(Error::Invalid(faults[0].kind.name().into())),
        }
    }
}
