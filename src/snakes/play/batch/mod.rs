//! Many games that are stepped together, for a learner to play.
//!
//! Game `i` begins on the streams of simulated game `i`, and each game that takes its place goes on
//! with them. So no game depends on the others, or on how many there are.

mod actions;
mod general;
mod saved;
mod setup;
mod streams;
mod two_counters;

pub use actions::action_count;
use general::{Dealer, Game, row};
pub use saved::Columns;
pub use setup::{Arrays, BatchSetup};
use two_counters::TwoCounters;

use crate::dice::own;
use crate::error::Result;
use crate::memory::{TryGrow, reserved};
use crate::monitor::Monitor;
use crate::require;

pub struct Batch {
    dealer: Dealer,
    games: Games,
    /// An error has left some games played and others not.
    is_cut_short: bool,
}

enum Games {
    General(Vec<Game>),
    TwoCounters(Box<TwoCounters>),
}

impl Batch {
    /// New games, or the `saved` ones. `general` passes over the quicker path, which plays alike.
    pub fn new(
        setup: BatchSetup,
        saved: Option<&Columns<&[u64]>>,
        general: bool,
        mut out: Arrays,
        monitor: &Monitor,
    ) -> Result<Self> {
        let (size, mut dealer) = (setup.size, Dealer::new(setup)?);
        let mut games = match TwoCounters::fits(&dealer.setup) && !general {
            true => Games::TwoCounters(TwoCounters::new(&dealer.setup)?.into()),
            false => Games::General(reserved(size)?),
        };
        for number in 0..size {
            let mut game = dealer.new_game(number)?;
            match saved {
                Some(columns) => saved::read(columns, number, &mut game, &dealer.setup)?,
                None => dealer.restart(&mut game, monitor)?,
            }
            dealer.show(&game, number, &mut out);
            match &mut games {
                Games::General(games) => games.push(game),
                Games::TwoCounters(games) => games.write(number, &dealer.setup.track, &game),
            }
        }
        Ok(Self { dealer, games, is_cut_short: false })
    }

    /// Plays one action in every game, or in the `chosen` ones. If any is illegal, it plays none
    /// and returns the first game that has one.
    pub fn step(
        &mut self,
        actions: &[i64],
        chosen: Option<&[bool]>,
        mut out: Arrays,
        monitor: &Monitor,
    ) -> Result<Option<usize>> {
        self.check_whole()?;
        let is_chosen = |number: usize| chosen.is_none_or(|chosen| chosen[number]);
        let is_cleared = match &mut self.games {
            Games::General(_) => false,
            Games::TwoCounters(games) => games.accepts(actions),
        };
        if !is_cleared {
            let rows = out.legal.chunks_exact(out.legal.len() / actions.len());
            for (number, (&action, legal)) in actions.iter().zip(rows).enumerate() {
                let is_legal = usize::try_from(action).is_ok_and(|at| legal.get(at) == Some(&true));
                if !is_legal && is_chosen(number) {
                    return Ok(Some(number));
                }
            }
        }
        self.is_cut_short = true;
        out.rewards.fill(0.0);
        out.over.fill(false);
        out.truncated.fill(false);
        let dealer = &mut self.dealer;
        match &mut self.games {
            Games::General(games) => {
                for (number, game) in games.iter_mut().enumerate().filter(|(n, _)| is_chosen(*n)) {
                    dealer.step(game, number, actions[number], &mut out, monitor)?;
                }
            }
            Games::TwoCounters(games) => {
                // Vectors play every lane, so the games that sit out are put back afterwards.
                let mut held = Vec::new();
                for number in (0..chosen.map_or(0, <[_]>::len)).filter(|&n| !is_chosen(n)) {
                    held.try_push((number, games.game(number, dealer)?))?;
                }
                games.step(&mut out);
                for (number, game) in held {
                    games.write(number, &dealer.setup.track, &game);
                    dealer.show(&game, number, &mut out);
                    (out.over[number], out.truncated[number]) = (false, false);
                    row(out.rewards, number, game.state.players()).fill(0.0);
                }
            }
        }
        self.is_cut_short = false;
        Ok(None)
    }

    /// Begins each of these games again: on the streams of a seed's game 0, or else on its own.
    pub fn restart(
        &mut self,
        chosen: &[(usize, Option<u64>)],
        mut out: Arrays,
        monitor: &Monitor,
    ) -> Result<()> {
        if chosen.len() < self.dealer.setup.size {
            self.check_whole()?;
        }
        self.is_cut_short = true;
        for &(number, seed) in chosen {
            let mut restart = |game: &mut Game, dealer: &mut Dealer| {
                if let Some(seed) = seed {
                    (game.dice, game.luck) = (own::dice(seed).nth(0), own::luck(seed).nth(0));
                }
                dealer.restart(game, monitor).map(|()| dealer.show(game, number, &mut out))
            };
            match &mut self.games {
                Games::General(games) => restart(&mut games[number], &mut self.dealer)?,
                Games::TwoCounters(games) => {
                    let mut game = games.game(number, &self.dealer)?;
                    restart(&mut game, &mut self.dealer)?;
                    games.write(number, &self.dealer.setup.track, &game);
                }
            }
        }
        self.is_cut_short = false;
        Ok(())
    }

    pub fn save(&self) -> Result<Columns<Vec<u64>>> {
        self.check_whole()?;
        let (mut columns, setup) = (Columns::new(), &self.dealer.setup);
        for number in 0..setup.size {
            let game = match &self.games {
                Games::General(games) => &games[number],
                Games::TwoCounters(games) => &games.game(number, &self.dealer)?,
            };
            saved::append(&mut columns, game, setup)?;
        }
        Ok(columns)
    }

    fn check_whole(&self) -> Result<()> {
        require!(!self.is_cut_short, "a step of this batch was stopped halfway, so restart it");
        Ok(())
    }
}
