//! Facts about a board, figures of many, and new boards made at random or to order.

mod design;
mod draft;
mod facts;
mod generation;
mod recipe;
mod shortest;
mod sweep;
mod target;
mod tweaks;

pub use design::design;
pub use facts::Facts;
pub use generation::{MAX_BOARDS, generate_many};
pub use recipe::{Recipe, Request};
pub use shortest::shortest_game;
pub use sweep::{Figure, Question, sweep};
pub use target::{Cap, Target};
