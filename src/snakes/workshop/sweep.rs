//! The figures of many boards under several rule sets, exact or simulated.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::memory::{TryGrow, filled};
use crate::monitor::Monitor;
use crate::parallel::share_out;
use crate::snakes::analysis::{Analysis, Unit, check_covered, check_solvable};
use crate::snakes::simulation::{Sampling, Tally};
use crate::snakes::strategy::Plan;
use crate::snakes::{Board, Rules, Track, ValidTrack};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Mean(Unit),
    Std(Unit),
    Median(Unit),
    FirstWins,
    SnakeRate,
    LadderRate,
    Stderr(Unit),
    FirstWinsStderr,
    Unfinished,
}

/// What is asked of every board.
pub struct Question<'a> {
    /// One for each seat. `None` is best play, which is solved for each board.
    pub strategies: &'a [Plan],
    pub figures: &'a [Figure],
    /// Without it the figures are exact.
    pub sampling: Option<&'a Sampling>,
}

impl Question<'_> {
    fn work_per_row(&self) -> u64 {
        self.sampling.map_or(1, |sampling| sampling.games)
    }
}

/// A row for each board and, within that, for each rule set.
#[derive(Debug)]
pub struct Sweep {
    /// A column for each figure. NaN where the row has a fault.
    pub columns: Vec<Vec<f64>>,
    /// The rows that lack figures, each with the name of its first fatal fault, or `"endless"`
    /// or `"limit"` where a playable board cannot be analysed or a game was cut off.
    pub faults: Vec<(usize, &'static str)>,
}

/// Tells `monitor` of each row or, where they are simulated, of each game.
pub fn sweep(
    boards: &[&Board],
    rule_sets: &[&Rules],
    question: &Question,
    threads: usize,
    monitor: &Monitor,
) -> Result<Sweep> {
    let Question { strategies, figures, sampling } = *question;
    let players = strategies.len();
    let check = if sampling.is_some() { Rules::check_players } else { check_covered };
    rule_sets.iter().try_for_each(|rules| check(rules, players))?;
    let rows = boards.len() * rule_sets.len();
    // With too few rows to keep the threads busy, they split each row's games instead.
    let shares_games = sampling.is_some_and(|it| rows < 4 * threads && it.games >= 1 << 18);
    let (row_threads, game_threads) = if shares_games { (1, threads) } else { (threads, 1) };
    let work = |results: &mut ThreadResults, row: u64| {
        let row = row as usize;
        let track = Track::new(boards[row / rule_sets.len()], rule_sets[row % rule_sets.len()])?;
        if sampling.is_none() {
            check_solvable(&track, players)?;
        }
        let first = results.values.len();
        results.rows.try_push(row)?;
        results.values.try_extend(figures.iter().map(|_| f64::NAN))?;
        let values = &mut results.values[first..];
        let fault = fill_row(track, question, game_threads, values, monitor).or_else(|error| {
            monitor.advance(question.work_per_row());
            fault_name(error).map(Some)
        })?;
        results.faults.try_extend(fault.map(|fault| (row, fault)))?;
        Ok(())
    };
    let columns = figures.iter().map(|_| filled(0.0, rows)).collect::<Result<_>>()?;
    let mut sweep = Sweep { columns, faults: Vec::new() };
    for results in share_out(rows as u64, row_threads, monitor, ThreadResults::default, work)? {
        for (index, &value) in results.values.iter().enumerate() {
            sweep.columns[index % figures.len()][results.rows[index / figures.len()]] = value;
        }
        sweep.faults.try_extend(results.faults)?;
    }
    Ok(sweep)
}

/// What one thread has done.
#[derive(Default)]
struct ThreadResults {
    rows: Vec<usize>,
    values: Vec<f64>,
    faults: Vec<(usize, &'static str)>,
}

fn fault_name(error: Error) -> Result<&'static str> {
    match error {
        Error::Limit(_) | Error::TooLargeToSolve(_) | Error::OutOfMemory => Ok("limit"),
        Error::Unsolvable(_) => Ok("endless"),
        Error::Invalid(_) | Error::Interrupted => Err(error),
    }
}

/// Fills in the figures that can be worked out, and returns the fault that stopped any other.
fn fill_row(
    track: Track,
    question @ &Question { strategies, figures, sampling }: &Question,
    threads: usize,
    values: &mut [f64],
    monitor: &Monitor,
) -> Result<Option<&'static str>> {
    let (faults, track) = ValidTrack::inspect(track, monitor)?;
    let Some(track) = track else {
        monitor.advance(question.work_per_row());
        return Ok(faults.iter().find(|fault| fault.fatal).map(|fault| fault.kind.name()));
    };
    let (cells, mut fault) = (figures.iter().zip(values), None);
    if let Some(sampling) = sampling {
        let track = Arc::new(track);
        let landings =
            figures.contains(&Figure::SnakeRate) || figures.contains(&Figure::LadderRate);
        let simulator = sampling.simulator(track.clone(), strategies, monitor)?;
        let tally = sampling.run(&simulator, threads, landings, monitor)?;
        cells.for_each(|(&figure, value)| *value = sampled(&tally, &track, sampling, figure));
        fault = (tally.unfinished > 0).then_some("limit");
    } else {
        let analysis = Analysis::from_start(track, strategies, monitor)?;
        for (&figure, value) in cells {
            match exact(&analysis, figure, monitor) {
                Ok(figure) => *value = figure,
                Err(error) => fault = Some(fault_name(error)?),
            }
        }
        monitor.advance(1);
    }
    Ok(fault)
}

fn exact(analysis: &Analysis<ValidTrack>, figure: Figure, monitor: &Monitor) -> Result<f64> {
    Ok(match figure {
        Figure::Mean(unit) => analysis.mean(unit, monitor)?,
        Figure::Std(unit) => analysis.std(unit, monitor)?,
        Figure::Median(unit) => analysis
            .distribution(unit, monitor)?
            .quantile(0.5)
            .map_or(f64::NAN, |length| length as f64),
        Figure::FirstWins => analysis.win_rates(monitor)?[0],
        Figure::SnakeRate => analysis.traffic(monitor)?.snake_rate,
        Figure::LadderRate => analysis.traffic(monitor)?.ladder_rate,
        Figure::Stderr(_) | Figure::FirstWinsStderr | Figure::Unfinished => 0.0,
    })
}

fn sampled(tally: &Tally, track: &Track, sampling: &Sampling, figure: Figure) -> f64 {
    let moments = |unit: Unit| tally.counts[unit.into()].moments(tally.unfinished);
    match figure {
        Figure::Mean(unit) => moments(unit)[0],
        Figure::Std(unit) => moments(unit)[1],
        Figure::Stderr(unit) => moments(unit)[2],
        Figure::Median(unit) => tally.counts[unit.into()]
            .least_covering(tally.games().div_ceil(2))
            .map_or(f64::NAN, |length| length as f64),
        Figure::FirstWins => tally.win_rate(0).0,
        Figure::FirstWinsStderr => tally.win_rate(0).1,
        Figure::SnakeRate => tally.jump_rates(track, sampling.max_rolls).0,
        Figure::LadderRate => tally.jump_rates(track, sampling.max_rolls).1,
        Figure::Unfinished => tally.unfinished as f64,
    }
}
