//! The options that a game is played under. `step` gives them their meaning.

use std::ops::Range;
use std::sync::Arc;

use super::table::MoveTable;
use crate::dice::{DiceSet, Throw};
use crate::error::Result;
use crate::require;

pub const MAX_PLAYERS: usize = 1000;

/// What a roll that is too high does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Exact,
    Bounce,
    Overshoot,
}

/// What the third extra-turn roll in a row does, besides ending the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreeSixes {
    EndTurn,
    Cancel,
    Restart,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    /// 1 for the first square, 0 for just off the board; if unset, 1 unless it has a jump.
    pub start: Option<u32>,
    /// The printed square that wins. If unset, the last in the direction of play.
    pub goal: Option<u32>,
    pub finish: Finish,
    pub extra_turn: bool,
    pub last_chance: bool,
    pub backward: bool,
    pub inverted: bool,
    pub counters: usize,
    pub split_dice: bool,
    pub capture: bool,
    pub swap: bool,
    pub follow_chains: bool,
    pub dice: DiceSet,
    pub enter_on: Vec<u32>,
    pub three_sixes: Option<ThreeSixes>,
    pub play_on: bool,
    /// A house rule, which says where each throw goes. The dice then tell faces apart.
    pub moves: Option<Arc<MoveTable>>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            start: None,
            goal: None,
            finish: Finish::Exact,
            extra_turn: true,
            last_chance: false,
            backward: false,
            inverted: false,
            counters: 1,
            split_dice: false,
            capture: false,
            swap: false,
            follow_chains: true,
            dice: DiceSet::fair(1, 6).expect("one fair die is allowed"),
            enter_on: Vec::new(),
            three_sixes: None,
            play_on: false,
            moves: None,
        }
    }
}

impl Rules {
    /// Refuses options that make no sense together.
    pub fn checked(self) -> Result<Self> {
        require!(self.start.is_none_or(|start| start <= 1), "start must be 0, 1 or None");
        if let Some(goal) = self.goal {
            require!(goal > 1, "goal must be 2 or more: play begins on square 1");
            require!(
                self.finish == Finish::Exact,
                "goal needs finish=\"exact\": a counter may pass it, and wins by stopping on it"
            );
            require!(!self.backward, "goal cannot be combined with backward, whose goal is 1");
        }
        require!((1..=2).contains(&self.counters), "counters must be 1 or 2");
        require!(
            !self.last_chance || self.finish == Finish::Overshoot,
            "last_chance needs finish=\"overshoot\": it is won by getting furthest past the goal"
        );
        require!(
            !self.last_chance || self.counters == 1,
            "last_chance cannot be combined with counters=2: it compares one counter each"
        );
        require!(
            !self.last_chance || !self.play_on,
            "last_chance cannot be combined with play_on: each says what follows the first finish"
        );
        require!(
            self.three_sixes.is_none() || self.extra_turn,
            "three_sixes needs extra_turn: without it nobody rolls three times in a turn"
        );
        require!(
            !self.split_dice || self.dice.count() == 1,
            "split_dice cannot be combined with dice={}: split dice are not summed, so leave \
             dice at 1",
            self.dice.count()
        );
        require!(
            !self.capture || !self.swap,
            "swap cannot be combined with capture: each says where a counter that is hit goes"
        );
        if self.moves.is_some() {
            self.check_takes_table()?;
        }
        let throws = self.dice.throws();
        for &roll in &self.enter_on {
            require!(
                throws.binary_search_by_key(&roll, |throw| throw.total).is_ok(),
                "enter_on has the roll {roll}, which cannot come up with these dice, faces and \
                 weights"
            );
        }
        require!(
            !throws.iter().all(|&throw| self.rolls_again(throw)),
            "with these weights every roll gives an extra turn: change weights or turn \
             extra_turn off"
        );
        Ok(self)
    }

    pub fn check_takes_table(&self) -> Result<()> {
        let others = [
            ("counters=2", self.counters > 1),
            ("split_dice", self.split_dice),
            ("last_chance", self.last_chance),
        ];
        for (name, is_used) in others {
            require!(
                !is_used,
                "with_moves cannot be combined with {name}: its function moves one counter, as \
                 far as the goal"
            );
        }
        Ok(())
    }

    pub fn check_players(&self, players: usize) -> Result<()> {
        require!(
            (1..=MAX_PLAYERS).contains(&players),
            "players must be from 1 to {MAX_PLAYERS}, not {players}"
        );
        require!(!self.split_dice || players > 1, "split_dice needs 2 or more players, not 1");
        Ok(())
    }

    #[inline(always)]
    pub fn rolls_again(&self, throw: Throw) -> bool {
        self.extra_turn && throw.lucky
    }

    /// Whether a game of so many goes on after the first finish.
    #[inline(always)]
    pub fn plays_on(&self, players: usize) -> bool {
        self.play_on && players > 2
    }

    pub fn has_choices(&self) -> bool {
        self.chooses_counter_or_die() || self.most_options() > 1
    }

    pub fn chooses_counter_or_die(&self) -> bool {
        self.counters > 1 || self.split_dice
    }

    /// The most ways in which one counter can play one throw.
    #[inline(always)]
    pub fn most_options(&self) -> usize {
        self.moves.as_ref().map_or(1, |table| table.most_options)
    }

    /// Whether a counter that is landed on must leave.
    #[inline(always)]
    pub fn hits(&self) -> bool {
        self.capture || self.swap
    }

    /// The printed squares of the first square and the goal, on a board of this size.
    pub fn ends(&self, size: u32) -> (u32, u32) {
        if self.backward { (size, 1) } else { (1, self.goal.unwrap_or(size)) }
    }

    /// How far from the far end of the board the squares lie that only a jump can leave.
    pub fn stranded_gaps(&self, size: u32) -> Range<u32> {
        let restarts = self.three_sixes == Some(ThreeSixes::Restart);
        let is_stuck = self.finish == Finish::Exact && !restarts && self.moves.is_none();
        let nearest = u32::from(self.goal.is_none_or(|goal| goal == size));
        if is_stuck { nearest..self.dice.throws()[0].total.min(size) } else { 0..0 }
    }

    /// How many dice one roll throws.
    pub fn dice_per_roll(&self) -> usize {
        if self.split_dice { 2 } else { self.dice.count() as usize }
    }
}
