//! Word Ladder: dictionaries and the searches over them.
