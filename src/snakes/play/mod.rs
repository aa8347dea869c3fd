//! A game in progress. It is a list of actions: positions and events both follow from those.

mod action;
pub mod batch;
mod game;
mod history;
mod position;

pub use action::{Action, Event, Faces};
pub use game::{Game, IllegalMove, Setup};
pub use position::Position;
