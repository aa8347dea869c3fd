//! The actions of a game, kept in pages that copies of the game share.
//!
//! A page holds the position that it opens with. So a copy costs one pointer, an undo plays
//! part of one page again, and a position is stored only once in many rolls.

use std::iter::successors;
use std::sync::Arc;

use super::action::Action;
use super::position::Position;

/// A page ends with the move that brings it to this many actions.
const PAGE_ACTIONS: usize = 128;

#[derive(Clone)]
pub struct Entry {
    pub action: Action,
    pub begins_move: bool,
}

#[derive(Clone)]
pub struct Page {
    pub opening: Position,
    /// Empty only on the first page.
    pub entries: Vec<Entry>,
    earlier: Option<Arc<Page>>,
}

#[derive(Clone)]
pub struct History {
    last: Arc<Page>,
}

impl History {
    pub fn new(opening: Position) -> Self {
        Self { last: Arc::new(Page { opening, entries: Vec::new(), earlier: None }) }
    }

    /// Records an action that is taken from `before`.
    pub fn push(&mut self, before: &Position, entry: Entry) -> &Action {
        if entry.begins_move && self.last.entries.len() >= PAGE_ACTIONS {
            let (entries, earlier) = (Vec::with_capacity(PAGE_ACTIONS), Some(self.last.clone()));
            self.last = Arc::new(Page { opening: before.clone(), entries, earlier });
        }
        let entries = &mut Arc::make_mut(&mut self.last).entries;
        entries.push(entry);
        &entries[entries.len() - 1].action
    }

    /// Forgets the last move. Returns whether there was one.
    pub fn pop_move(&mut self) -> bool {
        let Some(kept) = self.last.entries.iter().rposition(|entry| entry.begins_move) else {
            return false;
        };
        match &self.last.earlier {
            Some(earlier) if kept == 0 => self.last = earlier.clone(),
            _ => Arc::make_mut(&mut self.last).entries.truncate(kept),
        }
        true
    }

    pub fn last_page(&self) -> &Page {
        &self.last
    }

    /// From the first to the last.
    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        let pages: Vec<_> = successors(Some(&*self.last), |page| page.earlier.as_deref()).collect();
        pages.into_iter().rev()
    }
}

/// Iterative, since dropping a long chain by recursion would overflow the stack.
impl Drop for Page {
    fn drop(&mut self) {
        while let Some(mut page) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = page.earlier.take();
        }
    }
}
