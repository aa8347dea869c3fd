//! The steps between many pairs: one search each, or searches from many words at once.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use super::dictionary::Word;
use super::graph::{Graph, Node};
use super::indexed::IndexedDictionary;
use super::multi_source_bfs::{MultiSourceBfs, SOURCES};
use super::rules::Rules;
use super::search::Search;
use crate::error::Result;
use crate::memory::{TryGrow, collected, filled, reserved};
use crate::monitor::Monitor;
use crate::parallel::share_out;
use crate::work_meter::WorkMeter;

pub const MAX_PAIRS: usize = 50_000_000;
pub const NO_LADDER: i32 = -1;

const SEARCHES_IN_A_JOB: usize = 256;
const TRIAL_SEARCHES: usize = 16;
/// A pass from many words takes about as long as a plain search that follows every link this
/// many times.
const PASS_COST: usize = 10;

#[derive(Clone, Copy)]
struct Question {
    ends: [Node; 2],
    place: u32,
}

/// Progress is counted in pairs answered.
pub fn distances(
    dictionary: &IndexedDictionary,
    pairs: &[[Word; 2]],
    rules: Rules,
    threads: usize,
    monitor: &Monitor,
) -> Result<Vec<i32>> {
    let meter = &mut WorkMeter::new(monitor);
    let mut answers = reserved(pairs.len())?;
    let mut by_scope = BTreeMap::<usize, Vec<Question>>::new();
    for (place, &[start, target]) in (0..).zip(pairs) {
        let scope = dictionary.scope(start, target, rules)?;
        let graph = dictionary.graph(scope, rules, meter)?;
        let ends = [start, target].map(|word| graph.node(dictionary, word));
        answers.push(AtomicI32::new(if start == target { 0 } else { NO_LADDER }));
        if start != target && graph.component(ends[0]) == graph.component(ends[1]) {
            by_scope.entry(scope).or_default().try_push(Question { ends, place })?;
        }
        meter.spend(1)?;
    }
    monitor.advance((pairs.len() - by_scope.values().map(Vec::len).sum::<usize>()) as u64);
    for (scope, questions) in by_scope {
        let graph = dictionary.graph(scope, rules, meter)?;
        Batch { graph, answers: &answers, threads, monitor }.answer(&questions)?;
    }
    collected(answers.into_iter().map(AtomicI32::into_inner))
}

/// Questions about different words of one component, in one graph.
struct Batch<'a> {
    graph: &'a Graph,
    answers: &'a [AtomicI32],
    threads: usize,
    monitor: &'a Monitor<'a>,
}

impl<'a> Batch<'a> {
    fn answer(&self, questions: &[Question]) -> Result<()> {
        let (trial, rest) = questions.split_at(questions.len().min(TRIAL_SEARCHES));
        let by_searching = self.search(trial)? / trial.len() * rest.len();
        let one_pass = PASS_COST * self.graph.link_count();
        if by_searching > one_pass {
            let sources = self.sources(rest)?;
            if by_searching > one_pass * sources.len().div_ceil(SOURCES) {
                return self.search_together(&sources, rest);
            }
        }
        let jobs = collected(rest.chunks(SEARCHES_IN_A_JOB))?;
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
            self.monitor.advance(questions.len() as u64);
            Ok(meter.spent())
        })
    }

    fn sources(&self, questions: &[Question]) -> Result<Vec<Node>> {
        let mut is_source = filled(false, self.graph.word_count())?;
        questions.iter().for_each(|question| is_source[question.ends[0] as usize] = true);
        collected(
            self.graph.linked_words().iter().copied().filter(|&node| is_source[node as usize]),
        )
    }

    fn search_together(&self, sources: &[Node], questions: &[Question]) -> Result<()> {
        let mut source_numbers = filled(0, self.graph.word_count())?;
        (0u32..)
            .zip(sources)
            .for_each(|(number, &source)| source_numbers[source as usize] = number);
        let batches: Vec<_> = sources.chunks(SOURCES).collect();
        let mut asked = vec![vec![]; batches.len()];
        let meter = &mut WorkMeter::new(self.monitor);
        for &Question { ends: [start, target], place } in questions {
            let number = source_numbers[start as usize];
            asked[number as usize / SOURCES].try_push((number % SOURCES as u32, target, place))?;
            meter.spend(1)?;
        }
        let run = |spare: &mut Option<MultiSourceBfs<'a>>, job: u64| {
            let meter = &mut WorkMeter::new(self.monitor);
            let mut open = collected(asked[job as usize].iter().copied())?;
            let bfs = MultiSourceBfs::reuse(spare, self.graph)?;
            bfs.begin(batches[job as usize])?;
            let mut steps = 0;
            while !open.is_empty() {
                bfs.advance(meter)?;
                steps += 1;
                meter.spend(open.len())?;
                open.retain(|&(lane, target, place)| {
                    let is_reached = bfs.has_reached(lane as usize, target);
                    if is_reached {
                        self.answers[place as usize].store(steps, Relaxed);
                    }
                    !is_reached
                });
            }
            self.monitor.advance(asked[job as usize].len() as u64);
            Ok(())
        };
        share_out(batches.len() as u64, self.threads, self.monitor, || None, run).map(drop)
    }
}
