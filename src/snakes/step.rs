//! The rules of the game, as one deterministic step from a table and a choice to the next table.

use super::rules::ThreeSixes;
use super::table::Table;
use super::track::{Counter, Move, Track};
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
}

impl Choice {
    /// The only way to play a throw when the rules offer no choices.
    pub fn forced(kept: Throw) -> Self {
        Self { kept, counter: 0, gift: None }
    }
}

/// What happens during a step, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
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
    Captured {
        piece: Piece,
        at: Counter,
        by: usize,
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
    TurnPassed {
        to: usize,
    },
}

impl Track {
    /// Replaces `choices` with the ways to play these faces, in the order that breaks ties.
    #[inline(always)]
    pub fn list_choices(&self, table: &Table, faces: &[u32], choices: &mut Vec<Choice>) {
        choices.clear();
        let dice = &self.rules().dice;
        match *faces {
            [first, second] if self.rules().split_dice => {
                self.add_choices(table, dice.read(&[first]), Some(second), choices);
                if first != second {
                    self.add_choices(table, dice.read(&[second]), Some(first), choices);
                }
            }
            _ => self.add_choices(table, dice.read(faces), None, choices),
        }
    }

    #[inline(always)]
    fn add_choices(&self, table: &Table, kept: Throw, spare: Option<u32>, out: &mut Vec<Choice>) {
        let unfinished = |seat| {
            let counters = table.counters_of(self, seat).iter().enumerate();
            counters.filter(|&(_, &at)| !self.is_home(at)).map(|(counter, _)| counter)
        };
        for counter in unfinished(table.current) {
            if self.penalty(table.streak, kept).is_some() {
                return out.push(Choice { kept, counter, gift: None });
            }
            let listed = out.len();
            if let Some(roll) = spare {
                for seat in table.others().filter(|&seat| !table.seats[seat].resigned) {
                    for to in unfinished(seat).map(|counter| Piece { seat, counter }) {
                        out.push(Choice { kept, counter, gift: Some(Gift { roll, to }) });
                    }
                }
            }
            if out.len() == listed {
                out.push(Choice { kept, counter, gift: None });
            }
        }
    }

    /// The penalty that a throw brings after `streak` extra-turn rolls in a row.
    #[inline(always)]
    pub fn penalty(&self, streak: u8, throw: Throw) -> Option<ThreeSixes> {
        self.rules().three_sixes.filter(|_| streak == 2 && throw.lucky)
    }

    /// Plays one of the choices of [`list_choices`](Self::list_choices).
    #[inline(always)]
    pub fn step(&self, table: &mut Table, choice: Choice, see: &mut impl FnMut(Happening)) {
        let (rules, seat) = (self.rules(), table.current);
        if let Some(penalty) = self.penalty(table.streak, choice.kept) {
            self.forfeit(table, penalty, see);
            return self.end_turn(table, see);
        }
        let again = rules.rolls_again(choice.kept);
        if again && table.streak == 0 && rules.three_sixes == Some(ThreeSixes::Cancel) {
            table.before_turn.clone_from(&table.counters);
        }

        let own = Piece { seat, counter: choice.counter };
        if self.move_piece(table, own, choice.kept.total, see) {
            return self.finish(table, seat, see);
        }
        if let Some(gift) = choice.gift
            && self.move_piece(table, gift.to, gift.roll, see)
            && !table.closing
        {
            return self.finish(table, gift.to.seat, see);
        }

        if again {
            table.streak += u8::from(rules.three_sixes.is_some());
            see(Happening::RollsAgain { seat });
        } else {
            self.end_turn(table, see);
        }
    }

    /// Takes an unfinished player out of the game. The last one left wins.
    pub fn resign(&self, table: &mut Table, seat: usize, see: &mut impl FnMut(Happening)) {
        table.seats[seat].resigned = true;
        if table.seats.iter().filter(|seat| !seat.resigned).count() <= 1 {
            table.over = true;
        } else if seat == table.current {
            self.end_turn(table, see);
        }
    }

    /// Returns whether the move brings the last of that player's counters home.
    #[inline(always)]
    fn move_piece(
        &self,
        table: &mut Table,
        piece: Piece,
        roll: u32,
        see: &mut impl FnMut(Happening),
    ) -> bool {
        let slot = table.slots(self, piece.seat).start + piece.counter;
        let from = table.counters[slot];
        let Some(by) = self.advance(from, roll) else {
            see(Happening::Wasted { piece, at: from, roll });
            return false;
        };
        let moved = Counter { place: by.rest, waiting: false };
        table.counters[slot] = moved;
        see(Happening::Moved { piece, from, roll, by });
        if self.is_home(moved) {
            return table.has_finished(self, piece.seat);
        }
        if self.rules().capture && moved.place != self.start().place {
            for slot in 0..table.counters.len() {
                let at = table.counters[slot];
                if at.place != moved.place {
                    continue;
                }
                let victim = self.piece_in(slot);
                if victim.seat != piece.seat && !table.seats[victim.seat].resigned {
                    table.counters[slot] = self.start();
                    see(Happening::Captured { piece: victim, at, by: piece.seat });
                }
            }
        }
        false
    }

    #[inline(always)]
    fn piece_in(&self, slot: usize) -> Piece {
        let each = self.rules().counters;
        Piece { seat: slot / each, counter: slot % each }
    }

    #[inline]
    fn forfeit(&self, table: &mut Table, penalty: ThreeSixes, see: &mut impl FnMut(Happening)) {
        see(Happening::Forfeited { seat: table.current, penalty });
        for slot in 0..table.counters.len() {
            let (piece, from) = (self.piece_in(slot), table.counters[slot]);
            let to = match penalty {
                ThreeSixes::Cancel if !table.seats[piece.seat].resigned => table.before_turn[slot],
                ThreeSixes::Restart if piece.seat == table.current && !self.is_home(from) => {
                    self.start()
                }
                _ => from,
            };
            if to != from {
                table.counters[slot] = to;
                see(Happening::Returned { piece, from, to });
            }
        }
    }

    #[inline]
    fn finish(&self, table: &mut Table, finisher: usize, see: &mut impl FnMut(Happening)) {
        if !self.rules().last_chance || table.players() == 1 {
            table.over = true;
            return;
        }
        if !table.closing {
            table.closing = true;
            table.seats.iter_mut().for_each(|seat| seat.owed_turn = true);
            see(Happening::LastChance { finisher });
        }
        self.end_turn(table, see);
    }

    #[inline(always)]
    fn end_turn(&self, table: &mut Table, see: &mut impl FnMut(Happening)) {
        table.streak = 0;
        table.before_turn.clear();
        let mut next = table.current;
        for _ in 0..table.players() {
            next = if next + 1 == table.players() { 0 } else { next + 1 };
            let seat = table.seats[next];
            if !seat.resigned
                && (!table.closing || seat.owed_turn && !table.has_finished(self, next))
            {
                table.seats[next].owed_turn = false;
                table.current = next;
                return see(Happening::TurnPassed { to: next });
            }
        }
        table.over = true;
    }
}
