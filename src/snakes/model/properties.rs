//! What holds of a game, whichever options make it so.
//!
//! Code that does not run the step asks these before it takes a game on. They are worked out here
//! alone, from every field by name. So a new rule does not compile until it has answered each, and
//! is then played slowly or refused, but never wrongly.

use super::board::{Board, Special};
use super::rules::{Rules, ThreeSixes};

#[derive(Clone, Copy, Debug)]
pub struct Properties {
    /// A move depends only on a counter's square plus the total thrown, once it has entered.
    pub moves_by_sum: bool,
    /// Moves come from a user's table, so a counter may have a memory and options.
    pub has_table: bool,
    /// A counter may have to wait before it enters.
    pub has_waiting: bool,
    /// Some roll can be played in more than one way.
    pub has_choices: bool,
    /// One player's roll can move another's counter.
    pub players_interact: bool,
    /// Every roll moves or wastes exactly one counter, besides any that it captures.
    pub one_move_a_roll: bool,
    /// What a throw does can depend on the earlier throws of the turn.
    pub remembers_throws: bool,
    /// A turn can be taken back, so the state holds where it began.
    pub remembers_turn: bool,
    /// A move can cost its player the next turn.
    pub moves_cost_turns: bool,
    /// A move can earn or deny another roll, whatever was thrown.
    pub moves_earn_rolls: bool,
    /// It matters how far past the goal a counter gets.
    pub counts_past_goal: bool,
}

impl Properties {
    pub fn of(board: &Board, rules: &Rules) -> Self {
        let Rules {
            // These only shape the answers of `Track::advance`, or the throws and turns around it.
            start: _,
            finish: _,
            backward: _,
            inverted: _,
            follow_chains: _,
            dice: _,
            extra_turn: _,
            play_on: _,

            goal,
            enter_on,
            counters: _,
            split_dice,
            capture,
            swap,
            three_sixes,
            last_chance,
            moves,
        } = rules;
        let (mut moves_cost_turns, mut moves_earn_rolls) =
            moves.as_ref().map_or((false, false), |table| (table.costs_turns, table.decides_turns));
        for special in board.specials().values() {
            match special {
                Special::MissTurn => moves_cost_turns = true,
                Special::RollAgain => moves_earn_rolls = true,
            }
        }
        Self {
            moves_by_sum: moves.is_none() && goal.is_none_or(|goal| goal == board.size()),
            has_table: moves.is_some(),
            has_waiting: !enter_on.is_empty(),
            has_choices: rules.has_choices(),
            players_interact: *capture || *swap || *split_dice,
            one_move_a_roll: !split_dice && three_sixes.is_none(),
            remembers_throws: three_sixes.is_some(),
            remembers_turn: *three_sixes == Some(ThreeSixes::Cancel),
            moves_cost_turns,
            moves_earn_rolls,
            counts_past_goal: *last_chance,
        }
    }

    /// Whether a move, and not only the throw, can decide who rolls next.
    pub fn moves_change_turns(&self) -> bool {
        self.moves_cost_turns || self.moves_earn_rolls
    }

    /// Whether a lone counter's step comes down to `Track::advance`, and a six rolling again.
    pub fn steps_are_moves(&self) -> bool {
        self.moves_by_sum && !self.remembers_throws && !self.moves_change_turns()
    }
}
