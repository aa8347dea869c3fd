//! The figures of many boards under several rule sets.

use super::distribution::Unit;
use super::figures::Analysis;
use super::model::check_covered;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::parallel::share_out;
use crate::snakes::{Board, Rules, Track, ValidTrack};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Mean(Unit),
    Std(Unit),
    Median(Unit),
    FirstWins,
    SnakeRate,
    LadderRate,
}

/// A row for each board and, within that, for each rule set.
#[derive(Debug)]
pub struct Sweep {
    /// A column for each figure. NaN where the row has a fault.
    pub columns: Vec<Vec<f64>>,
    /// The rows that lack figures, each with the name of its first fatal fault, or `"endless"`
    /// or `"limit"` where a playable board cannot be analysed.
    pub faults: Vec<(usize, &'static str)>,
}

pub fn sweep(
    boards: &[&Board],
    rule_sets: &[&Rules],
    players: usize,
    figures: &[Figure],
    threads: usize,
    monitor: &Monitor,
) -> Result<Sweep> {
    rule_sets.iter().try_for_each(|rules| check_covered(rules, players))?;
    let rows = boards.len() * rule_sets.len();
    let work = |share: &mut Share, row: u64| {
        let row = row as usize;
        let track = Track::new(boards[row / rule_sets.len()], rule_sets[row % rule_sets.len()])?;
        let first = share.values.len();
        share.rows.push(row);
        share.values.resize(first + figures.len(), f64::NAN);
        let fault = fill_row(track, players, figures, &mut share.values[first..], monitor)?;
        share.faults.extend(fault.map(|fault| (row, fault)));
        monitor.advance(1);
        Ok(())
    };
    let mut sweep = Sweep { columns: vec![vec![0.0; rows]; figures.len()], faults: Vec::new() };
    for share in share_out(rows as u64, threads, monitor, Share::default, work)? {
        for (index, &value) in share.values.iter().enumerate() {
            sweep.columns[index % figures.len()][share.rows[index / figures.len()]] = value;
        }
        sweep.faults.extend(share.faults);
    }
    Ok(sweep)
}

/// What one thread has done.
#[derive(Default)]
struct Share {
    rows: Vec<usize>,
    values: Vec<f64>,
    faults: Vec<(usize, &'static str)>,
}

/// Fills in the figures that can be had, and names what stopped any other.
fn fill_row(
    track: Track,
    players: usize,
    figures: &[Figure],
    values: &mut [f64],
    monitor: &Monitor,
) -> Result<Option<&'static str>> {
    let named = |error| match error {
        Error::Limit(_) => Ok(Some("limit")),
        Error::Invalid(_) => Ok(Some("endless")),
        Error::Interrupted => Err(error),
    };
    let analysis = match ValidTrack::inspect(track, monitor) {
        Ok((_, Some(track))) => Analysis::new(track, players, monitor),
        Ok((faults, None)) => {
            return Ok(faults.iter().find(|fault| fault.fatal).map(|fault| fault.kind.name()));
        }
        Err(error) => Err(error),
    };
    let analysis = match analysis {
        Ok(analysis) => analysis,
        Err(error) => return named(error),
    };
    let mut fault = None;
    for (&figure, value) in figures.iter().zip(values) {
        match work_out(&analysis, figure, monitor) {
            Ok(figure) => *value = figure,
            Err(error) => fault = named(error)?,
        }
    }
    Ok(fault)
}

fn work_out(analysis: &Analysis<ValidTrack>, figure: Figure, monitor: &Monitor) -> Result<f64> {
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
    })
}
