//! The figures of a run, from its whole numbers. Each is rounded once, however large the run.

use num_bigint::BigUint;

use super::counts::Count;
use super::histogram::Histogram;
use super::tally::Tally;
use crate::snakes::Track;

/// A figure is NaN where the sample is too small to have it.
impl Histogram {
    pub fn mean(&self) -> f64 {
        ratio(self.sum_of_powers::<1>(), self.total().into())
    }

    pub fn std(&self) -> f64 {
        let (games, sum) = (self.total(), self.sum_of_powers::<1>());
        ratio(self.sum_of_powers::<2>() * games - &sum * &sum, pairs(games)).sqrt()
    }

    /// The standard error of the mean.
    pub fn stderr(&self) -> f64 {
        self.std() / (self.total().max(1) as f64).sqrt()
    }

    /// The mean, the standard deviation and the mean's standard error. They are NaN if any games
    /// were cut off, since those could have gone on for any time.
    pub fn moments(&self, unfinished: u64) -> [f64; 3] {
        if unfinished > 0 { [f64::NAN; 3] } else { [self.mean(), self.std(), self.stderr()] }
    }

    /// The least value that at least so many games did not exceed.
    pub fn least_covering(&self, games: u64) -> Option<u64> {
        let mut so_far = 0;
        let covers = |&(_, more): &(u64, u64)| {
            so_far += more;
            so_far >= games
        };
        self.entries().find(covers).map(|(value, _)| value)
    }
}

impl Tally {
    /// A seat's share of all games, with a shared win split evenly, and its standard error.
    pub fn win_rate(&self, seat: usize) -> (f64, f64) {
        let wins = || self.all_wins().filter(|&(winner, ..)| winner == seat);
        // Shares are counted in parts of a win, so small that every split is a whole number.
        let parts: BigUint = wins().map(|(_, ways, _)| ways).product();
        let sum_of_shares = |power| -> BigUint {
            wins().map(|(_, ways, games)| (&parts / ways).pow(power) * games).sum()
        };
        let (games, won) = (self.games(), sum_of_shares(1));
        let spread = sum_of_shares(2) * games - &won * &won;
        let variance_of_mean = ratio(spread, pairs(games) * games * &parts * &parts);
        (ratio(won, parts * games), variance_of_mean.sqrt())
    }

    /// The shares of all rolls that took a snake, and a ladder. Needs the landings.
    pub fn jump_rates(&self, track: &Track, max_rolls: u64) -> (f64, f64) {
        let cut_off = u128::from(self.unfinished) * u128::from(max_rolls);
        let rolls = self.counts[Count::Rolls].sum_of_powers::<1>() + cut_off;
        let rate = |upward| {
            let on_such_a_jump = |&(square, _): &(i64, &u64)| {
                track.place(square).and_then(|place| track.jumps_upward(place)) == Some(upward)
            };
            let landings = (0..).zip(&self.landings).filter(on_such_a_jump);
            let landed: u128 = landings.map(|(_, &moves)| u128::from(moves)).sum();
            let ignored = self.ignored_jumps[usize::from(upward)];
            ratio(landed.saturating_sub(ignored.into()).into(), rolls.clone())
        };
        (rate(false), rate(true))
    }
}

fn pairs(games: u64) -> BigUint {
    BigUint::from(games) * games.saturating_sub(1)
}

/// The nearest float to a fraction. NaN if it has no denominator.
fn ratio(numerator: BigUint, denominator: BigUint) -> f64 {
    if denominator == BigUint::ZERO {
        return f64::NAN;
    }
    // With this many bits of quotient, the last can stand for the whole remainder.
    let shift = (64 + denominator.bits()).saturating_sub(numerator.bits());
    let scaled = numerator << shift;
    let quotient = u128::try_from(&scaled / &denominator).expect("no figure is as large as 2¹²⁸");
    let is_inexact = scaled % denominator != BigUint::ZERO;
    (quotient | u128::from(is_inexact)) as f64 / 2f64.powi(shift as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_is_rounded_once() {
        let of = |numerator: u128, denominator: u128| ratio(numerator.into(), denominator.into());
        assert_eq!([of(0, 5), of(1, 3), of(7, 2)], [0.0, 1.0 / 3.0, 3.5]);
        // Just over halfway between two floats, which rounding twice would take for a tie.
        assert_eq!(of((((1 << 53) + 1) << 70) + 1, 1 << 70), ((1u64 << 53) + 2) as f64);
        assert!(of(1, 0).is_nan());
    }

    #[test]
    fn the_longest_and_most_games_allowed_do_not_overflow() {
        let (mut lengths, many) = (Histogram::default(), 10u64.pow(15));
        lengths.add(many, many / 2);
        lengths.add(many - 2, many / 2);
        assert_eq!((lengths.mean(), (lengths.std() * 1e9).round()), ((many - 1) as f64, 1e9));
    }
}
