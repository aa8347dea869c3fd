//! Many games that are stepped together, for a learner to play.
//!
//! Game `i` uses the dice of simulated game `i`, and when it ends its successor continues them. So
//! no game depends on the others, or on how many there are.
//!
//! Vectors play the ordinary rolls and most wins. A game that meets any other is left to `Track::step`.

mod actions;
mod arrays;
mod games;
mod moves;
mod saved;
mod scalar;
mod setup;
mod streams;
mod vector;

use games::{LANES, each_lane};
pub use saved::Columns;
use scalar::Stepper;
pub use setup::BatchSetup;
use vector::Kernel;

use crate::dice::own;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::require;
use crate::snakes::model::state::GameState;

pub struct Batch {
    pub stepper: Stepper,
    kernel: Option<Kernel>,
    /// An error has left some games played and others not.
    is_half_stepped: bool,
}

impl Batch {
    /// New games, or the `saved` ones. `scalar` leaves every roll to the step.
    pub fn new(
        setup: BatchSetup,
        saved: Option<&Columns<&[u64]>>,
        scalar: bool,
        monitor: &Monitor,
    ) -> Result<Self> {
        let (opening, dice, luck) =
            (setup.opening.clone(), own::dice(setup.seed), own::luck(setup.seed));
        let stepper = Stepper::new(setup)?;
        let kernel = if scalar { None } else { Kernel::new(&stepper)? };
        let mut batch = Self { stepper, kernel, is_half_stepped: false };
        batch.cover(&opening, monitor)?;
        let stepper = &mut batch.stepper;
        for number in 0..stepper.setup.size {
            (stepper.game.dice, stepper.game.luck) =
                (dice.nth(number as u64), luck.nth(number as u64));
            match saved {
                Some(columns) => saved::read(columns, number, &mut stepper.game, &stepper.setup)?,
                None => stepper.restart(None, monitor)?,
            }
            stepper.store(number);
        }
        Ok(batch)
    }

    /// Readies the strategies for games from this opening too. Returns whether any has changed.
    pub fn cover(&mut self, opening: &GameState, monitor: &Monitor) -> Result<bool> {
        let BatchSetup { track, seats: given, .. } = &self.stepper.setup;
        let mut seats = given.clone();
        for (seat, strategy) in given.iter().enumerate() {
            seats[seat] = match given[..seat].iter().position(|it| it == strategy) {
                Some(earlier) => seats[earlier].clone(),
                None => {
                    strategy.as_ref().map(|it| it.covering(track, opening, monitor)).transpose()?
                }
            };
        }
        let has_changed = seats != *given;
        self.stepper.setup.seats = seats;
        if has_changed && self.kernel.take().is_some() {
            self.kernel = Kernel::new(&self.stepper)?;
        }
        Ok(has_changed)
    }

    /// Plays one action in every game, or in the `chosen` ones, and returns the first game whose
    /// action is illegal. If there is one, a `strict` step plays none. Any other plays the first
    /// legal action in its place.
    pub fn step(
        &mut self,
        actions: &[i64],
        chosen: Option<&[bool]>,
        strict: bool,
        monitor: &Monitor,
    ) -> Result<Option<usize>> {
        self.check_not_half_stepped()?;
        let illegal = self.stepper.games.set_actions(actions, chosen);
        if strict && illegal.is_some() {
            return Ok(illegal);
        }
        self.is_half_stepped = true;
        let stepper = &mut self.stepper;
        stepper.endings.rewards.fill(0.0);
        stepper.endings.over.fill(false);
        stepper.endings.truncated.fill(false);
        if let Some(kernel) = &mut self.kernel {
            kernel.play(stepper, monitor)?;
        }
        for index in 0..stepper.games.blocks.len() {
            for lane in each_lane(stepper.games.blocks[index].to_play) {
                stepper.finish_step(index * LANES + lane, monitor)?;
            }
        }
        self.is_half_stepped = false;
        Ok(illegal)
    }

    /// Restarts each of these games, from an `opening` that is covered or else from the batch's.
    /// With a seed, it gets the dice of that seed's game 0. Without, it continues its own.
    pub fn restart(
        &mut self,
        chosen: &[(usize, Option<u64>)],
        opening: Option<&GameState>,
        monitor: &Monitor,
    ) -> Result<()> {
        if chosen.len() < self.stepper.setup.size {
            self.check_not_half_stepped()?;
        }
        self.is_half_stepped = true;
        for &(number, seed) in chosen {
            self.stepper.load(number);
            if let (Some(seed), game) = (seed, &mut self.stepper.game) {
                (game.dice, game.luck) = (own::dice(seed).nth(0), own::luck(seed).nth(0));
            }
            self.stepper.restart(opening, monitor)?;
            self.stepper.store(number);
        }
        self.is_half_stepped = false;
        Ok(())
    }

    pub fn save(&mut self) -> Result<Columns<Vec<u64>>> {
        self.check_not_half_stepped()?;
        let mut columns = Columns::new();
        for number in 0..self.stepper.setup.size {
            self.stepper.load(number);
            saved::append(&mut columns, &self.stepper.game, &self.stepper.setup)?;
        }
        Ok(columns)
    }

    fn check_not_half_stepped(&self) -> Result<()> {
        require!(!self.is_half_stepped, "a step of this batch was stopped halfway, so restart it");
        Ok(())
    }
}
