//! Players who do not interact, and play on for places until all but one have finished.

use super::distribution::Distribution;
use super::graph::Graph;
use super::race::{Starts, Tally};
use super::total_rolls::{ByLength, Turn};
use super::walk::{ExtraRolls, VANISHING};
use crate::error::Result;
use crate::memory::{TryGrow, filled};
use crate::work_meter::WorkMeter;

#[derive(Debug)]
pub struct Places {
    /// Its `visits` and `rounds` run to the end of the game. It has no `wins` or `turns`.
    pub tally: Tally,
    /// Seat by seat, the chance of each place.
    pub rates: Vec<f64>,
    pub mean_turns: f64,
    /// Round by round, each walk's chances of finishing in it and of being unfinished after it.
    rounds: Vec<Vec<[f64; 2]>>,
}

impl Places {
    pub fn new(graph: &Graph, starts: &Starts, tail: f64, budget: &mut WorkMeter) -> Result<Self> {
        let (players, extra) = (starts.seats.len(), ExtraRolls::of(graph, budget)?);
        let (mut walks, mut tally) = (starts.walks(graph)?, Tally::new(graph, players)?);
        let mut rates = filled(0.0, players * players)?;
        let (mut mean_turns, mut rounds, mut going_on) = (0.0, Vec::new(), 1.0);
        let (mut home, mut plays) = (vec![0.0; players], vec![0.0; players]);
        while going_on > tail {
            for walk in &mut walks {
                walk.take_turn(graph, &extra, budget)?;
            }
            let outcomes =
                walks.iter().map(|it| [it.latest.ended.iter().sum(), it.latest.unfinished]);
            let outcomes: Vec<[f64; 2]> = outcomes.collect();
            // How many are home of the seats after each one, which have yet to play this round.
            let mut later = vec![vec![1.0]];
            for (&at, &home) in starts.seats.iter().zip(&home).skip(1).rev() {
                let seat = [walks[at].previous.unfinished, home];
                later.push(convolve(&later[later.len() - 1], &seat, budget)?);
            }
            let mut earlier = vec![1.0];
            for (seat, (&at, later)) in starts.seats.iter().zip(later.iter().rev()).enumerate() {
                let [ended, unfinished] = outcomes[at];
                let others_home = convolve(&earlier, later, budget)?;
                let places = rates[seat * players..].iter_mut().zip(&others_home);
                places.for_each(|(rate, chance)| *rate += ended * chance);
                tally.rounds.add(rounds.len() + 1, ended * others_home[players - 2])?;
                plays[seat] = others_home[..players - 1].iter().sum();
                mean_turns += plays[seat] * walks[at].previous.unfinished;
                home[seat] += ended;
                earlier = convolve(&earlier, &[unfinished, home[seat]], budget)?;
            }
            starts.add_visits(&mut tally, &walks, &plays);
            going_on = earlier[..players - 1].iter().sum();
            rounds.try_push(outcomes)?;
        }
        // Whoever is still out comes last.
        for (seat, &at) in starts.seats.iter().enumerate() {
            let others: f64 = home[..seat].iter().chain(&home[seat + 1..]).product();
            rates[(seat + 1) * players - 1] += walks[at].latest.unfinished * others;
        }
        tally.set_tail(going_on);
        Ok(Self { tally, rates, mean_turns, rounds })
    }

    pub fn turns(&self, starts: &Starts, budget: &mut WorkMeter) -> Result<Distribution> {
        let mut rounds = (1..).zip(&self.rounds);
        self.lengths(starts, budget, |_| {
            let (turns, outcomes) = rounds.next().expect("every round was kept");
            let turn = |&[ended, unfinished]: &[f64; 2]| Turn {
                ended: ByLength::exactly(turns, ended),
                unfinished: ByLength::exactly(turns, unfinished),
            };
            Ok(outcomes.iter().map(turn).collect())
        })
    }

    /// Adds up the players' own lengths, which `take_turns` gives for each walk a round at a time.
    pub fn lengths(
        &self,
        starts: &Starts,
        budget: &mut WorkMeter,
        mut take_turns: impl FnMut(&mut WorkMeter) -> Result<Vec<Turn>>,
    ) -> Result<Distribution> {
        let mut distribution = Distribution { pmf: Vec::new(), tail: self.tally.rounds.tail };
        let mut was_home = vec![ByLength::default(); starts.origins.len()];
        let mut was_out = vec![ByLength::certain(); starts.origins.len()];
        for rounds_left in (0..self.rounds.len()).rev() {
            let now = take_turns(budget)?;
            let home: Vec<_> =
                was_home.iter().zip(&now).map(|(was, it)| was.or(&it.ended)).collect();
            // Going round the table: before and after the turn that ends the game, with all home
            // so far or with one still out.
            let mut all_home = ByLength::certain();
            let [mut one_out, mut ended, mut ended_one_out] = Default::default();
            for &at in &starts.seats {
                let Turn { ended: ends, unfinished: out } = &now[at];
                let mut and = |so_far: &ByLength, seat| so_far.and(seat, budget);
                ended_one_out = and(&ended_one_out, &was_home[at])?
                    .or(&and(&ended, &was_out[at])?)
                    .or(&and(&one_out, ends)?);
                ended = and(&ended, &was_home[at])?.or(&and(&all_home, ends)?);
                one_out = and(&one_out, &home[at])?.or(&and(&all_home, out)?);
                all_home = and(&all_home, &home[at])?;
            }
            ended_one_out.add_to(&mut distribution)?;
            // Later rounds cost no less than this one.
            let cost = starts.seats.len() * all_home.spread() * home[0].spread() / 2;
            budget.foresee(rounds_left as f64 * cost as f64)?;
            (was_home, was_out) = (home, now.into_iter().map(|turn| turn.unfinished).collect());
        }
        Ok(distribution)
    }
}

/// The distribution of how many players are home, from those of two independent groups.
fn convolve(first: &[f64], second: &[f64], budget: &mut WorkMeter) -> Result<Vec<f64>> {
    budget.spend(first.len() * second.len())?;
    let mut sums = filled(0.0, first.len() + second.len() - 1)?;
    for (count, &theirs) in second.iter().enumerate().filter(|&(_, &it)| it > VANISHING) {
        sums[count..].iter_mut().zip(first).for_each(|(sum, ours)| *sum += ours * theirs);
    }
    Ok(sums)
}
