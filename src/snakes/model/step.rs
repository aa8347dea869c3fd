//! The rules of the game, as one deterministic step from a state and a choice to the next state.

use super::rules::ThreeSixes;
use super::state::GameState;
use super::track::{Counter, Move, Place, Then, Track};
use crate::dice::Throw;

/// One player's counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub seat: usize,
    pub counter: usize,
}

/// The die handed to an opponent under `split_dice`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gift {
    pub roll: u32,
    pub to: Piece,
}

/// A roll and what is to be done with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub kept: Throw,
    pub counter: usize,
    pub gift: Option<Gift>,
    /// Which of a table's answers is played.
    pub option: u8,
}

impl Choice {
    /// The only way to play a throw when the rules offer no choices.
    pub fn forced(kept: Throw) -> Self {
        Self { kept, counter: 0, gift: None, option: 0 }
    }
}

/// What happens during a step, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepEvent {
    Moved {
        piece: Piece,
        from: Counter,
        roll: u32,
        by: Move,
    },
    Wasted {
        piece: Piece,
        at: Counter,
        roll: u32,
    },
    /// Captured or swapped.
    Captured {
        piece: Piece,
        at: Counter,
        by: usize,
        to: Place,
    },
    Forfeited {
        seat: usize,
        penalty: ThreeSixes,
    },
    /// Put back by a `three_sixes` penalty.
    Returned {
        piece: Piece,
        from: Counter,
        to: Counter,
    },
    LastChance {
        finisher: usize,
    },
    RollsAgain {
        seat: usize,
    },
    /// The move before costs the next turn.
    WillMiss {
        seat: usize,
        at: Place,
    },
    /// A whole turn with no roll. It comes in the step that ends the turn before it.
    MissedTurn {
        seat: usize,
    },
    TurnPassed {
        to: usize,
    },
}

impl Track {
    /// Replaces `choices` with the ways to play these faces, in the order that breaks ties.
    #[inline(always)]
    pub fn list_choices(&self, state: &GameState, faces: &[u32], choices: &mut Vec<Choice>) {
        choices.clear();
        let dice = &self.rules().dice;
        match *faces {
            [first, second] if self.rules().split_dice => {
                self.add_choices(state, dice.read(&[first]), Some(second), choices);
                if first != second {
                    self.add_choices(state, dice.read(&[second]), Some(first), choices);
                }
            }
            _ => self.add_choices(state, dice.read(faces), None, choices),
        }
    }

    /// Adds the ways to keep this throw, and to give away the `spare` die if there is one.
    #[inline(always)]
    pub fn add_choices(
        &self,
        state: &GameState,
        kept: Throw,
        spare: Option<u32>,
        out: &mut Vec<Choice>,
    ) {
        let unfinished = |seat| {
            let counters = state.counters_of(self, seat).iter().enumerate();
            counters.filter(|&(_, &at)| !self.is_home(at)).map(|(counter, _)| counter)
        };
        for counter in unfinished(state.current) {
            if self.penalty(state.streak, kept).is_some() {
                return out.push(Choice { counter, ..Choice::forced(kept) });
            }
            let listed = out.len();
            if let Some(roll) = spare {
                for seat in state.others().filter(|&seat| !state.seats[seat].resigned) {
                    for to in unfinished(seat).map(|counter| Piece { seat, counter }) {
                        out.push(Choice {
                            kept,
                            counter,
                            gift: Some(Gift { roll, to }),
                            option: 0,
                        });
                    }
                }
            }
            if out.len() == listed {
                out.push(Choice { counter, ..Choice::forced(kept) });
            }
            if self.properties().has_table {
                let others = 1..self.options(state.counters[state.current], kept);
                out.extend(others.map(|option| Choice { option, ..Choice::forced(kept) }));
            }
        }
    }

    /// The penalty that a throw brings after `streak` extra-turn rolls in a row.
    #[inline(always)]
    pub fn penalty(&self, streak: u8, throw: Throw) -> Option<ThreeSixes> {
        self.rules().three_sixes.filter(|_| streak == 2 && throw.lucky)
    }

    /// [`step`](Self::step), for a caller who needs no events.
    pub fn step_quietly(&self, state: &mut GameState, choice: Choice) {
        self.step(state, choice, &mut |_| {});
    }

    /// Plays one of the choices of [`list_choices`](Self::list_choices).
    #[inline(always)]
    pub fn step(&self, state: &mut GameState, choice: Choice, see: &mut impl FnMut(StepEvent)) {
        let (rules, seat) = (self.rules(), state.current);
        if let Some(penalty) = self.penalty(state.streak, choice.kept) {
            self.forfeit(state, penalty, see);
            return self.end_turn(state, see);
        }
        let is_six = rules.rolls_again(choice.kept);
        if self.properties().remembers_turn
            && state.before_turn.is_empty()
            && (is_six || self.properties().moves_earn_rolls)
        {
            state.before_turn.clone_from(&state.counters);
        }

        let own = Piece { seat, counter: choice.counter };
        let again = match self.move_piece(state, own, choice.kept, choice.option, see) {
            Some(Then::AsThrown) => is_six,
            Some(then) => then == Then::RollAgain,
            None => return self.finish(state, seat, see),
        };
        if let Some(gift) = choice.gift
            && self.move_piece(state, gift.to, rules.dice.read(&[gift.roll]), 0, see).is_none()
            && !state.closing
        {
            return self.finish(state, gift.to.seat, see);
        }

        if again {
            state.streak = if is_six && rules.three_sixes.is_some() { state.streak + 1 } else { 0 };
            see(StepEvent::RollsAgain { seat });
        } else {
            self.end_turn(state, see);
        }
    }

    /// Puts a counter on a place so that `"cancel"` will not move it back. Returns where it was.
    pub fn put(&self, state: &mut GameState, piece: Piece, place: Place) -> Counter {
        let slot = state.slots(self, piece.seat).start + piece.counter;
        if let Some(before) = state.before_turn.get_mut(slot) {
            *before = self.put_on(*before, place);
        }
        let placed = self.put_on(state.counters[slot], place);
        std::mem::replace(&mut state.counters[slot], placed)
    }

    /// Takes an unfinished player out of the game, to the worst rank that is free.
    pub fn resign(&self, state: &mut GameState, seat: usize, see: &mut impl FnMut(StepEvent)) {
        state.seats[seat].rank = (state.ranked_finishers() + state.playing()) as u16;
        state.seats[seat].resigned = true;
        if state.playing() <= 1 {
            state.over = true;
        } else if seat == state.current {
            self.end_turn(state, see);
        }
    }

    /// Returns what follows, or `None` if the last of the player's counters is now home.
    #[inline(always)]
    fn move_piece(
        &self,
        state: &mut GameState,
        piece: Piece,
        throw: Throw,
        option: u8,
        see: &mut impl FnMut(StepEvent),
    ) -> Option<Then> {
        let slot = state.slots(self, piece.seat).start + piece.counter;
        let (from, roll) = (state.counters[slot], throw.total);
        let ruling = self.ruling(from, throw, option);
        let moved = ruling.applied_to(from);
        state.counters[slot] = moved;
        if let Some(by) = ruling.by {
            see(StepEvent::Moved { piece, from, roll, by });
            if self.is_home(moved) {
                return (!state.has_finished(self, piece.seat)).then_some(Then::AsThrown);
            }
            if self.rules().hits() && !self.is_safe(by.rest) {
                self.hit(state, piece.seat, by.rest, self.refuge(from.place), see);
            }
        } else {
            see(StepEvent::Wasted { piece, at: from, roll });
        }
        if ruling.then == Then::MissTurn {
            let seat = &mut state.seats[piece.seat];
            seat.miss_is_new |= !seat.misses_turn && !state.before_turn.is_empty();
            seat.misses_turn = true;
            see(StepEvent::WillMiss { seat: piece.seat, at: moved.place });
        }
        Some(ruling.then)
    }

    /// Sends the counters of all but one seat from one place to another.
    #[inline(always)]
    fn hit(
        &self,
        state: &mut GameState,
        by: usize,
        on: Place,
        to: Place,
        see: &mut impl FnMut(StepEvent),
    ) {
        for slot in 0..state.counters.len() {
            let at = state.counters[slot];
            if at.place != on {
                continue;
            }
            let piece = self.piece_in(slot);
            if piece.seat != by && !state.seats[piece.seat].resigned {
                state.counters[slot] = self.put_on(at, to);
                see(StepEvent::Captured { piece, at, by, to });
            }
        }
    }

    #[inline(always)]
    fn piece_in(&self, slot: usize) -> Piece {
        let each = self.rules().counters;
        Piece { seat: slot / each, counter: slot % each }
    }

    #[inline]
    fn forfeit(&self, state: &mut GameState, penalty: ThreeSixes, see: &mut impl FnMut(StepEvent)) {
        see(StepEvent::Forfeited { seat: state.current, penalty });
        for slot in 0..state.counters.len() {
            let (piece, from) = (self.piece_in(slot), state.counters[slot]);
            let to = match penalty {
                ThreeSixes::Cancel if !state.seats[piece.seat].resigned => state.before_turn[slot],
                ThreeSixes::Restart if piece.seat == state.current && !self.is_home(from) => {
                    self.put_on(from, self.start().place)
                }
                _ => from,
            };
            state.counters[slot] = to;
            if (to.place, to.waiting) != (from.place, from.waiting) {
                see(StepEvent::Returned { piece, from, to });
            }
        }
        state.seats.iter_mut().for_each(|seat| seat.misses_turn &= !seat.miss_is_new);
    }

    #[inline]
    fn finish(&self, state: &mut GameState, finisher: usize, see: &mut impl FnMut(StepEvent)) {
        if self.rules().plays_on(state.players()) {
            state.seats[finisher].rank = state.ranked_finishers() as u16 + 1;
            state.over = state.playing() == 1;
        } else if !self.rules().last_chance || state.players() == 1 {
            state.over = true;
        } else if !state.closing {
            state.closing = true;
            state.seats.iter_mut().for_each(|seat| seat.owed_turn = true);
            see(StepEvent::LastChance { finisher });
        }
        if !state.over {
            self.end_turn(state, see);
        }
    }

    /// Passes play to the next seat that has a turn and does not miss it.
    #[inline(always)]
    pub fn end_turn(&self, state: &mut GameState, see: &mut impl FnMut(StepEvent)) {
        state.streak = 0;
        if !state.before_turn.is_empty() {
            state.before_turn.clear();
            state.seats.iter_mut().for_each(|seat| seat.miss_is_new = false);
        }
        let next = if state.current + 1 == state.players() { 0 } else { state.current + 1 };
        let seat = &state.seats[next];
        if seat.rank > 0 || seat.misses_turn || state.closing {
            return self.pass_over_seats(state, see);
        }
        state.current = next;
        see(StepEvent::TurnPassed { to: next });
    }

    /// The rest of `end_turn`, for when the very next seat may not be the one to play.
    #[inline(always)]
    fn pass_over_seats(&self, state: &mut GameState, see: &mut impl FnMut(StepEvent)) {
        let mut next = state.current;
        // Twice round, since everyone may miss a turn.
        for _ in 0..2 * state.players() {
            next = if next + 1 == state.players() { 0 } else { next + 1 };
            let seat = state.seats[next];
            if seat.rank > 0 || state.closing && (!seat.owed_turn || state.has_finished(self, next))
            {
                continue;
            }
            state.seats[next].owed_turn = false;
            if !seat.misses_turn {
                state.current = next;
                return see(StepEvent::TurnPassed { to: next });
            }
            state.seats[next].misses_turn = false;
            see(StepEvent::MissedTurn { seat: next });
        }
        state.over = true;
    }
}
