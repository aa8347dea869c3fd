//! How long a designed game should last, and how far a board is from that.

use std::ops::{Add, Sub};
use std::sync::Arc;

use crate::error::Result;
use crate::monitor::Monitor;
use crate::snakes::analysis::{Analysis, Distribution, TAIL, Unit};
use crate::snakes::simulation::{Sampling, Tally};
use crate::snakes::strategy::Plan;
use crate::snakes::{Track, ValidTrack};

#[derive(Clone, Copy)]
pub struct Target<'a> {
    /// One for each seat. `None` is best play, which is solved for each board.
    pub strategies: &'a [Plan],
    pub unit: Unit,
    pub mean: f64,
    pub tolerance: f64,
    pub cap: Option<Cap>,
    /// With it, boards are measured by simulation.
    pub sampling: Option<&'a Sampling>,
}

/// The `quantile` of a game's length may be `at_most` this, in the unit of the mean.
#[derive(Clone, Copy, Debug)]
pub struct Cap {
    pub quantile: f64,
    pub at_most: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    pub mean: f64,
    /// The capped quantile, with a fraction that shows how near it is to the length below.
    pub quantile: f64,
}

impl Add for Figures {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { mean: self.mean + other.mean, quantile: self.quantile + other.quantile }
    }
}

impl Sub for Figures {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { mean: self.mean - other.mean, quantile: self.quantile - other.quantile }
    }
}

impl Target<'_> {
    pub fn players(&self) -> usize {
        self.strategies.len()
    }

    /// By how many rolls, turns or rounds the figures miss. Zero if they do not.
    #[inline]
    pub fn miss(&self, figures: Figures) -> f64 {
        let over_cap = self.cap.map_or(0.0, |cap| figures.quantile - cap.at_most);
        ((figures.mean - self.mean).abs() - self.tolerance).max(0.0) + over_cap.max(0.0)
    }

    /// The miss as a sort key: floats that are not negative sort as their bits do.
    #[inline]
    pub fn rank(&self, figures: Figures) -> u64 {
        self.miss(figures).to_bits()
    }

    /// Figures that meet the target, or nearly, are exactly those of `analyze` or `simulate`.
    /// Others may be rough.
    pub fn measure(&self, track: ValidTrack, monitor: &Monitor) -> Result<Figures> {
        match self.sampling {
            None => self.analysed(&track, monitor),
            Some(sampling) => monitor.without_progress(|it| self.simulated(track, sampling, it)),
        }
    }

    /// Simulates ever more games, and stops as soon as the board clearly misses the target.
    fn simulated(
        &self,
        track: ValidTrack,
        sampling: &Sampling,
        monitor: &Monitor,
    ) -> Result<Figures> {
        const FIRST_GAMES: u64 = 1024;
        let simulator = sampling.simulator(Arc::new(track), self.strategies, monitor)?;
        let mut games = FIRST_GAMES;
        loop {
            let part = Sampling { games: games.min(sampling.games), ..sampling.clone() };
            let tally = part.run(&simulator, 1, false, monitor)?;
            let figures = self.of_sample(&tally, sampling.max_rolls);
            let margin = 4.0 * tally.counts[self.unit.into()].stderr();
            let clearly_misses = (figures.mean - self.mean).abs() > self.tolerance + margin;
            if games >= sampling.games || clearly_misses || tally.unfinished > 0 {
                return Ok(figures);
            }
            games *= 8;
        }
    }

    fn of_sample(&self, tally: &Tally, max_rolls: u64) -> Figures {
        if tally.unfinished > 0 {
            let too_long = (max_rolls + tally.unfinished) as f64;
            return Figures { mean: too_long, quantile: too_long };
        }
        let lengths = &tally.counts[self.unit.into()];
        // The float nearest to a share such as 0.1 may be a little more than it.
        let needed = |cap: Cap| (cap.quantile * tally.games() as f64 * (1.0 - 1e-15)).ceil();
        let quantile = self.cap.and_then(|cap| lengths.least_covering(needed(cap) as u64));
        Figures { mean: lengths.mean(), quantile: quantile.unwrap_or(0) as f64 }
    }

    fn analysed(&self, track: &Track, monitor: &Monitor) -> Result<Figures> {
        if let Some(figures) = self.far_too_long(track, monitor)? {
            return Ok(figures);
        }
        // Cutting the distribution off at this tail changes both figures by far less than the
        // tolerance.
        let spare = self.cap.map_or(1.0, |cap| 1.0 - cap.quantile).min(self.tolerance / self.mean);
        let rough = self.figures(track, (spare / 100.0).max(TAIL), monitor)?;
        let rough = Figures { mean: rounded(rough.mean), quantile: rounded(rough.quantile) };
        let lenient = Self { tolerance: 1.25 * self.tolerance + 1e-11 * self.mean, ..*self };
        if lenient.miss(rough) > 0.0 { Ok(rough) } else { self.figures(track, TAIL, monitor) }
    }

    fn figures(&self, track: &Track, tail: f64, monitor: &Monitor) -> Result<Figures> {
        let analysis = Analysis::from_start(track, self.strategies, monitor)?.with_tail(tail);
        let quantile = match self.cap {
            Some(cap) => smooth_quantile(analysis.distribution(self.unit, monitor)?, cap.quantile),
            None => 0.0,
        };
        Ok(Figures { mean: analysis.mean(self.unit, monitor)?, quantile })
    }

    /// Summing a distribution takes time in proportion to the game's length. So a board far beyond
    /// the target is ranked by one player's mean, which needs no sum.
    fn far_too_long(&self, track: &Track, monitor: &Monitor) -> Result<Option<Figures>> {
        const FAR: f64 = 1000.0;
        if track.properties().has_choices || (self.players() == 1 && self.cap.is_none()) {
            return Ok(None);
        }
        let alone = rounded(Analysis::new(track, 1, monitor)?.mean(self.unit, monitor)?);
        let too_long = alone > FAR + 10.0 * (self.mean + self.tolerance) * self.players() as f64;
        Ok(too_long.then_some(Figures { mean: alone, quantile: alone }))
    }
}

/// The quantile, interpolated towards the length below, so that the search has a slope to follow.
fn smooth_quantile(distribution: &Distribution, q: f64) -> f64 {
    let Some(length) = distribution.quantile(q) else { return distribution.pmf.len() as f64 };
    let to_spare = (1.0 - q - distribution.beyond(length)) / distribution.pmf[length];
    length as f64 - to_spare.clamp(0.0, 0.999)
}

/// Rounded to 40 bits, so that noise in the last digits does not break ties and change the
/// board that a seed gives.
fn rounded(figure: f64) -> f64 {
    f64::from_bits((figure.to_bits() + (1 << 11)) >> 12 << 12)
}
