//! Many games that are stepped together, for a learner to play.
//!
//! Game `i` uses the dice of simulated game `i`, and when it ends its successor continues them. So
//! no game depends on the others, or on how many there are.

mod actions;
mod general;
mod saved;
mod setup;
mod streams;
mod two_counters;

pub use actions::action_count;
use general::{Game, Stepper, row};
pub use saved::Columns;
pub use setup::{Arrays, BatchSetup};
use two_counters::TwoCounters;

use crate::dice::own;
use crate::error::Result;
use crate::memory::{TryGrow, reserved};
use crate::monitor::Monitor;
use crate::require;

pub struct Batch {
    stepper: Stepper,
    games: Games,
    /// An error has left some games played and others not.
    is_half_stepped: bool,
}

enum Games {
    General(Vec<Game>),
    TwoCounters(Box<TwoCounters>),
}

impl Batch {
    /// New games, or the `saved` ones. `general` turns off the two-counter fast path.
    pub fn new(
        setup: BatchSetup,
        saved: Option<&Columns<&[u64]>>,
        general: bool,
        mut out: Arrays,
        monitor: &Monitor,
    ) -> Result<Self> {
        let (size, mut stepper) = (setup.size, Stepper::new(setup)?);
        let mut games = match TwoCounters::fits(&stepper.setup) && !general {
            true => Games::TwoCounters(TwoCounters::new(&stepper.setup)?.into()),
            false => Games::General(reserved(size)?),
        };
        for number in 0..size {
            let mut game = stepper.new_game(number)?;
            match saved {
                Some(columns) => saved::read(columns, number, &mut game, &stepper.setup)?,
                None => stepper.restart(&mut game, monitor)?,
            }
            stepper.write_arrays(&game, number, &mut out);
            match &mut games {
                Games::General(games) => games.push(game),
                Games::TwoCounters(games) => games.write(number, &stepper.setup.track, &game),
            }
        }
        Ok(Self { stepper, games, is_half_stepped: false })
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
        self.check_not_half_stepped()?;
        let is_chosen = |number: usize| chosen.is_none_or(|chosen| chosen[number]);
        let all_are_legal = match &mut self.games {
            Games::General(_) => false,
            Games::TwoCounters(games) => games.set_actions(actions),
        };
        if !all_are_legal {
            let rows = out.legal.chunks_exact(out.legal.len() / actions.len());
            for (number, (&action, legal)) in actions.iter().zip(rows).enumerate() {
                let is_legal = usize::try_from(action).is_ok_and(|at| legal.get(at) == Some(&true));
                if !is_legal && is_chosen(number) {
                    return Ok(Some(number));
                }
            }
        }
        self.is_half_stepped = true;
        out.rewards.fill(0.0);
        out.over.fill(false);
        out.truncated.fill(false);
        let stepper = &mut self.stepper;
        match &mut self.games {
            Games::General(games) => {
                for (number, game) in games.iter_mut().enumerate().filter(|(n, _)| is_chosen(*n)) {
                    stepper.step(game, number, actions[number], &mut out, monitor)?;
                }
            }
            Games::TwoCounters(games) => {
                // Vectors play every lane, so the games that were not chosen are restored
                // afterwards.
                let mut held = Vec::new();
                for number in (0..chosen.map_or(0, <[_]>::len)).filter(|&n| !is_chosen(n)) {
                    held.try_push((number, games.game(number, stepper)?))?;
                }
                games.step(&mut out);
                for (number, game) in held {
                    games.write(number, &stepper.setup.track, &game);
                    stepper.write_arrays(&game, number, &mut out);
                    (out.over[number], out.truncated[number]) = (false, false);
                    row(out.rewards, number, game.state.players()).fill(0.0);
                }
            }
        }
        self.is_half_stepped = false;
        Ok(None)
    }

    /// Restarts each of these games. With a seed, it gets the dice of that seed's game 0. Without,
    /// it continues its own.
    pub fn restart(
        &mut self,
        chosen: &[(usize, Option<u64>)],
        mut out: Arrays,
        monitor: &Monitor,
    ) -> Result<()> {
        if chosen.len() < self.stepper.setup.size {
            self.check_not_half_stepped()?;
        }
        self.is_half_stepped = true;
        for &(number, seed) in chosen {
            let mut restart = |game: &mut Game, stepper: &mut Stepper| {
                if let Some(seed) = seed {
                    (game.dice, game.luck) = (own::dice(seed).nth(0), own::luck(seed).nth(0));
                }
                stepper
                    .restart(game, monitor)
                    .map(|()| stepper.write_arrays(game, number, &mut out))
            };
            match &mut self.games {
                Games::General(games) => restart(&mut games[number], &mut self.stepper)?,
                Games::TwoCounters(games) => {
                    let mut game = games.game(number, &self.stepper)?;
                    restart(&mut game, &mut self.stepper)?;
                    games.write(number, &self.stepper.setup.track, &game);
                }
            }
        }
        self.is_half_stepped = false;
        Ok(())
    }

    pub fn save(&self) -> Result<Columns<Vec<u64>>> {
        self.check_not_half_stepped()?;
        let (mut columns, setup) = (Columns::new(), &self.stepper.setup);
        for number in 0..setup.size {
            let game = match &self.games {
                Games::General(games) => &games[number],
                Games::TwoCounters(games) => &games.game(number, &self.stepper)?,
            };
            saved::append(&mut columns, game, setup)?;
        }
        Ok(columns)
    }

    fn check_not_half_stepped(&self) -> Result<()> {
        require!(!self.is_half_stepped, "a step of this batch was stopped halfway, so restart it");
        Ok(())
    }
}
