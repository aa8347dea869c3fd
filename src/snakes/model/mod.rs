//! What the game is: the board, the rules, and the step that gives them their meaning.

pub mod board;
pub mod chain;
pub mod properties;
pub mod rules;
pub mod state;
pub mod step;
pub mod table;
pub mod track;
pub mod validation;
