//! A game in progress. It is a list of actions: positions and events both follow from those.

mod action;
pub mod batch;
mod game;
mod history;
mod odds;
mod position;
mod setup;

pub use action::{Action, Event, Faces, Question};
pub use game::{Game, IllegalMove};
pub use odds::simulated_odds;
pub use position::Position;
pub use setup::Setup;
