//! Word Ladder: dictionaries and the searches over them.

mod cliques;
pub mod corridor;
pub mod deal;
pub mod dictionary;
pub mod distances;
pub mod entries;
mod flood;
pub mod grade;
pub mod graph;
pub mod near_misses;
pub mod pace;
mod pool;
pub mod query;
pub mod rules;
mod search;
mod shelf;
pub mod spelling;
pub mod survey;
mod sweep;
pub mod user_list;
