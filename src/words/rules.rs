//! What counts as one step, beyond changing a letter.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub add_remove: bool,
    pub max_length: Option<usize>,
    pub anagrams: bool,
}
