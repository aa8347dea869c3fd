//! Random boards with no fault, by rejection sampling.

use std::sync::Mutex;

use super::draft::{Draft, Objection};
use super::recipe::{Recipe, is_ladder};
use crate::dice::Xoshiro;
use crate::error::{Error, Result};
use crate::memory::{collected, filled, reserved};
use crate::monitor::Monitor;
use crate::parallel::try_share_out;
use crate::snakes::Track;
use crate::snakes::model::board::Jump;
use crate::snakes::model::validation::{FaultKind, faults};

pub const MAX_BOARDS: usize = 10_000_000;
/// The most jumps on all the boards of one call.
pub const MAX_GENERATED_JUMPS: usize = 100_000_000;

/// About how many draws one board may take before its request is refused.
const MAX_DRAWS: u64 = 5_000_000;
/// About how many squares a thread takes at a time.
const SQUARES_PER_JOB: usize = 20_000;

/// How many draws were thrown away for each of [`FaultKind::OF_JUMPS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rejections(pub [u64; FaultKind::OF_JUMPS.len()]);

/// The jumps of `count` boards, one board after another. Board number `i` has a stream of its
/// own, so it depends neither on `count` nor on `threads`.
pub fn generate_many(
    recipe: &Recipe,
    seed: u64,
    count: usize,
    threads: usize,
    monitor: &Monitor,
) -> Result<(Vec<[u32; 2]>, Rejections)> {
    let each = recipe.request.jumps();
    if count.saturating_mul(each) > MAX_GENERATED_JUMPS {
        return Err(Error::Limit(format!(
            "{count} boards of {each} jumps are past the limit of {MAX_GENERATED_JUMPS} jumps in \
             one call: make them in batches, with a seed for each"
        )));
    }
    let per_job = SQUARES_PER_JOB.div_ceil(recipe.request.size() as usize);
    let mut jumps = filled([0; 2], count * each)?;
    let slots = collected(jumps.chunks_mut((per_job * each).max(1)).map(Mutex::new))?;
    let run_job = |generator: &mut Generator, job: u64| {
        let first = job as usize * per_job;
        let boards = per_job.min(count - first);
        let mut made = reserved(boards * each)?;
        for index in first..first + boards {
            let mut random = Xoshiro::keyed(seed, b"generate", index as u64);
            let draft = generator.next_board(&mut random, monitor)?;
            made.extend(draft.jumps().iter().map(|&(from, to)| [from, to]));
        }
        // Boards without jumps have no slot.
        if let Some(slot) = slots.get(job as usize) {
            slot.lock().expect("each slot has one job").copy_from_slice(&made);
        }
        monitor.advance(boards as u64);
        Ok(())
    };
    let jobs = count.div_ceil(per_job) as u64;
    let generators = try_share_out(jobs, threads, monitor, || Generator::new(recipe), run_job)?;
    let total = |kind| generators.iter().map(|generator| generator.rejected.0[kind]).sum();
    let rejected = Rejections(std::array::from_fn(total));
    Ok((jumps, rejected))
}

pub struct Generator<'a> {
    recipe: &'a Recipe,
    draft: Draft<'a>,
    rejected: Rejections,
    draws: u64,
}

impl<'a> Generator<'a> {
    pub fn new(recipe: &'a Recipe) -> Result<Self> {
        let draft = Draft::new(&recipe.request)?;
        Ok(Self { recipe, draft, rejected: Rejections::default(), draws: 0 })
    }

    /// Draws jump by jump. It starts afresh when no further jump will fit, or when the whole
    /// board turns out to have dead squares.
    pub fn next_board(&mut self, random: &mut Xoshiro, monitor: &Monitor) -> Result<&Draft<'a>> {
        let request = &self.recipe.request;
        let check_cost = u64::from(request.size()) * request.rules.dice.throws().len() as u64;
        let (mut crowded, mut dead) = (0, 0);
        let blocked = |rejected: Rejections| rejected.0[FaultKind::DeadSquares as usize];
        let blocked_before = blocked(self.rejected);
        self.draws = 0;
        while self.draws + (crowded + dead) * check_cost <= MAX_DRAWS + 4 * check_cost {
            self.draft.clear();
            if !self.fill(random, monitor)? {
                crowded += 1;
                continue;
            }
            let track = Track::new(&request.board(self.draft.jumps().to_vec())?, &request.rules)?;
            let Some(fault) = faults(&track, monitor)?.pop() else {
                return Ok(&self.draft);
            };
            self.rejected.0[fault.kind as usize] += 1;
            dead += 1;
            monitor.check()?;
        }
        let mostly_walls = 2 * (blocked(self.rejected) - blocked_before) > self.draws;
        Err(Error::Invalid(if crowded > dead && !mostly_walls {
            format!(
                "found no way, in {} tries, to fit {} ladders and {} snakes {}: {}",
                crowded + dead,
                request.ladders,
                request.snakes,
                request.bounds(),
                request.remedy()
            )
        } else {
            format!(
                "found no way, in {} tries, to avoid dead_squares, from which these dice never \
                 reach the goal: change the dice, the finish or the number of jumps",
                crowded + dead
            )
        }))
    }

    /// Returns whether every jump found room.
    fn fill(&mut self, random: &mut Xoshiro, monitor: &Monitor) -> Result<bool> {
        let (recipe, request) = (self.recipe, &self.recipe.request);
        for square in request.stranded_squares() {
            let (lowest, highest) = request.around(square).into_inner();
            let leaving = || {
                let end = lowest + random.below(u64::from(highest - lowest + 1)) as u32;
                Some(request.flip_if_inverted((square, end))).filter(|&jump| request.permits(jump))
            };
            if !self.draft.has_jump_from(square) && !self.add_one(leaving, monitor)? {
                return Ok(false);
            }
        }
        loop {
            // In random order, so that neither kind is always left the last free squares.
            let (ladders, snakes) = (self.draft.to_add(true), self.draft.to_add(false));
            if ladders + snakes == 0 {
                return Ok(true);
            }
            let ladder = random.below(u64::from(ladders + snakes)) < u64::from(ladders);
            if !self.add_one(|| Some(recipe.draw(ladder, random)), monitor)? {
                return Ok(false);
            }
        }
    }

    /// Adds the first jump drawn that fits, unless too many in a row do not.
    fn add_one(
        &mut self,
        mut draw: impl FnMut() -> Option<Jump>,
        monitor: &Monitor,
    ) -> Result<bool> {
        let max_draws = u64::from(self.recipe.request.size()).pow(2).min(100_000);
        for _ in 0..max_draws {
            self.draws += 1;
            if self.draws.is_multiple_of(4096) {
                monitor.check()?;
            }
            let Some(jump) = draw().filter(|&jump| self.draft.to_add(is_ladder(jump)) > 0) else {
                continue;
            };
            match self.draft.objection_to(jump) {
                Some(Objection::Fault(kind)) => self.rejected.0[kind as usize] += 1,
                Some(Objection::SharedEnd) => {}
                None => {
                    self.draft.add(jump);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
