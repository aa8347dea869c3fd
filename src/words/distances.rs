//! The steps between many pairs: one search each, or shared sweeps where those are cheaper.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use super::dictionary::{Dictionary, Word};
use super::graph::{Graph, Node};
use super::multi_source_bfs::{SOURCES, Sweep};
use super::rules::Rules;
use super::search::Search;
use super::work_meter::WorkMeter;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::parallel::share_out;

pub const MAX_PAIRS: usize = 50_000_000;
pub const NO_LADDER: i32 = -1;

const SEARCHES_IN_A_JOB: usize = 256;
const TRIAL_SEARCHES: usize = 16;
/// A sweep takes about as long as following every link this many times in a plain search.
const SWEEP_COST: usize = 10;

#[derive(Clone, Copy)]
struct Question {
    ends: [Node; 2],
    place: u32,
}

pub fn distances(
    dictionary: &Dictionary,
    pairs: &[[Word; 2]],
    rules: Rules,
    threads: usize,
    monitor: &Monitor,
) -> Result<Vec<i32>> {
    let meter = &mut WorkMeter::new(monitor);
    let mut answers = Vec::with_capacity(pairs.len());
    let mut by_scope = BTreeMap::<usize, Vec<Question>>::new();
    for (place, &[start, target]) in (0..).zip(pairs) {
        let scope = dictionary.scope(start, target, rules)?;
        let graph = dictionary.graph(scope, rules, meter)?;
        let ends = [start, target].map(|word| graph.node(dictionary, word));
        answers.push(AtomicI32::new(if start == target { 0 } else { NO_LADDER }));
        if start != target && graph.component(ends[0]) == graph.component(ends[1]) {
            by_scope.entry(scope).or_default().push(Question { ends, place });
        }
        meter.spend(1)?;
    }
    for (scope, questions) in by_scope {
        let graph = dictionary.graph(scope, rules, meter)?;
        Batch { graph, answers: &answers, threads, monitor }.answer(&questions)?;
    }
    Ok(answers.into_iter().map(AtomicI32::into_inner).collect())
}

/// Questions about different words of one component, in one graph.
struct Batch<'a> {
    graph: &'a Graph,
    answers: &'a [AtomicI32],
    threads: usize,
    monitor: &'a Monitor<'a>,
}

impl Batch<'_> {
    fn answer(&self, questions: &[Question]) -> Result<()> {
        let (trial, rest) = questions.split_at(questions.len().min(TRIAL_SEARCHES));
        let by_searching = self.search(trial)? / trial.len() * rest.len();
        let one_sweep = SWEEP_COST * self.graph.link_count();
        if by_searching > one_sweep {
            let sources = self.sources(rest);
            if by_searching > one_sweep * sources.len().div_ceil(SOURCES) {
                return self.sweep(&sources, rest);
            }
        }
        let jobs: Vec<_> = rest.chunks(SEARCHES_IN_A_JOB).collect();
        let search = |_: &mut (), job| self.search(jobs[job as usize]).map(drop);
        share_out(jobs.len() as u64, self.threads, self.monitor, || (), search).map(drop)
    }

    /// Returns the work that it took.
    fn search(&self, questions: &[Question]) -> Result<usize> {
        let meter = &mut WorkMeter::new(self.monitor);
        Search::with(|search| {
            for question in questions {
                if let Some(steps) = search.distance(self.graph, question.ends, &[], meter)? {
                    self.answers[question.place as usize].store(steps as i32, Relaxed);
                }
            }
            Ok(meter.spent())
        })
    }

    fn sources(&self, questions: &[Question]) -> Vec<Node> {
        let mut is_source = vec![false; self.graph.word_count()];
        questions.iter().for_each(|question| is_source[question.ends[0] as usize] = true);
        self.graph.tour().iter().copied().filter(|&node| is_source[node as usize]).collect()
    }

    fn sweep(&self, sources: &[Node], questions: &[Question]) -> Result<()> {
        let mut seats = vec![0; self.graph.word_count()];
        (0u32..).zip(sources).for_each(|(seat, &source)| seats[source as usize] = seat);
        let batches: Vec<_> = sources.chunks(SOURCES).collect();
        let mut asked = vec![vec![]; batches.len()];
        let meter = &mut WorkMeter::new(self.monitor);
        for &Question { ends: [start, target], place } in questions {
            let seat = seats[start as usize];
            asked[seat as usize / SOURCES].push((seat % SOURCES as u32, target, place));
            meter.spend(1)?;
        }
        let run = |sweep: &mut Sweep, job: u64| {
            let (meter, mut open) =
                (&mut WorkMeter::new(self.monitor), asked[job as usize].clone());
            sweep.begin(batches[job as usize]);
            let mut steps = 0;
            while !open.is_empty() {
                sweep.advance(meter)?;
                steps += 1;
                meter.spend(open.len())?;
                open.retain(|&(lane, target, place)| {
                    let is_reached = sweep.has_reached(lane as usize, target);
                    if is_reached {
                        self.answers[place as usize].store(steps, Relaxed);
                    }
                    !is_reached
                });
            }
            Ok(())
        };
        let new_sweep = || Sweep::new(self.graph);
        share_out(batches.len() as u64, self.threads, self.monitor, new_sweep, run).map(drop)
    }
}
