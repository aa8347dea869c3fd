//! Exact answers, without sampling.
