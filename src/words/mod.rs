//! Word Ladder: dictionaries and the searches over them.

pub mod answer;
mod bfs;
mod cliques;
mod deal;
pub mod dictionary;
mod distance_table;
pub mod distances;
pub mod edits;
pub mod entries;
pub mod grade;
pub mod graph;
pub mod indexed;
mod interner;
pub mod messages;
mod multi_source_bfs;
pub mod near_misses;
mod pool;
pub mod query;
pub mod rules;
mod search;
pub mod setter;
pub mod shortest_path_dag;
pub mod spelling;
pub mod survey;
pub mod user_list;
pub mod verify;
pub mod work_meter;
