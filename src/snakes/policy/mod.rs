//! A strategy that is a table.

mod making;

pub use making::MAX_POLICY_ENTRIES;

use super::Track;
use super::model::rules::Rules;
use super::model::state::GameState;
use super::model::step::Choice;
use super::model::track::{Counter, Place};
use crate::error::Result;
use crate::memory::collected;
use crate::require;

/// A choice is made after no six, one or two.
const RUNS_OF_SIXES: usize = 3;

/// Which of two choices to make. The axes are two squares or four, the roll or both split dice, and
/// perhaps the run of sixes.
pub struct Policy {
    pub shape: Vec<usize>,
    /// The entries, [`packed`].
    pub bits: Vec<u8>,
    /// If set, `bits` has a row and a column in place of four axes of squares.
    pub fold: Option<Fold>,
}

/// Lets the many squares that play alike share their entries.
pub struct Fold {
    /// By the player's two squares.
    pub rows: Vec<i32>,
    /// By the opponent's.
    pub columns: Vec<i32>,
    pub width: usize,
}

impl Fold {
    pub fn new([rows, columns]: [Vec<i32>; 2]) -> Self {
        Self { width: used(&columns), rows, columns }
    }

    /// The rows and the columns of each two printed squares, with -1 for `None`.
    pub fn numbered(
        track: &Track,
        row: impl Fn([Counter; 2]) -> Option<usize>,
        column: impl Fn([Counter; 2]) -> Option<usize>,
    ) -> Result<[Vec<i32>; 2]> {
        let entry = |number: Option<usize>| number.map_or(-1, |number| number as i32);
        let rows = collected(printed_pairs(track).map(row).map(entry))?;
        Ok([rows, collected(printed_pairs(track).map(column).map(entry))?])
    }

    pub fn height(&self) -> usize {
        used(&self.rows)
    }
}

fn used(numbers: &[i32]) -> usize {
    numbers.iter().max().map_or(0, |&last| last as usize + 1)
}

impl Policy {
    /// It may play only in a game that this has accepted.
    pub fn check_fits(&self, squares: Place, rules: &Rules, players: usize) -> Result<()> {
        let sees_four = sees_four(&self.shape, rules);
        let [plain, with_sixes] = shapes(squares, rules, sees_four)?;
        require!(
            !rules.split_dice || players == 2,
            "with split_dice, a Policy covers two players, not players={players}"
        );
        let counts_sixes = rules.three_sixes.is_some();
        let written = |shape: &[usize]| {
            let axes: Vec<_> = shape.iter().map(usize::to_string).collect();
            format!("({})", axes.join(", "))
        };
        let other = format!(", or {} with the run of sixes", written(&with_sixes));
        require!(
            self.shape == plain || counts_sixes && self.shape == with_sixes,
            "the policy's table has the shape {}, but this board and these rules need {}{}",
            written(&self.shape),
            written(&plain),
            if counts_sixes { &other } else { "" }
        );
        require!(
            !sees_four || players == 2,
            "a Policy that sees the opponent's counters covers two players, not players={players}"
        );
        Ok(())
    }

    /// Whether it sees the opponent's two counters as well as its own.
    pub fn sees_four(&self, track: &Track) -> bool {
        sees_four(&self.shape, track.rules())
    }

    /// Whether a choice may depend on which of the opponent's counters is which.
    pub fn tells_apart(&self, track: &Track) -> bool {
        let squares = self.shape[0];
        let is_symmetric = |Fold { columns, .. }: &Fold| {
            (0..columns.len())
                .all(|at| columns[at] == columns[at % squares * squares + at / squares])
        };
        self.sees_four(track) && !self.fold.as_ref().is_some_and(is_symmetric)
    }

    /// The index of one of two choices.
    #[inline]
    pub fn pick(&self, track: &Track, state: &GameState, choices: &[Choice]) -> usize {
        let at = self.index(track, state, [choices[0].kept.total, choices[1].kept.total]);
        usize::from(self.bits[at / 8] >> (7 - at % 8) & 1)
    }

    #[inline]
    fn index(&self, track: &Track, state: &GameState, dice: [u32; 2]) -> usize {
        let (seat, sixes, squares) = (state.current, usize::from(state.streak), self.shape[0]);
        let square = |slot: usize| track.entry(state.counters[slot].place);
        let pair = |first, second| square(first) * squares + square(second);
        let [first, second] = dice.map(|die| die as usize);
        let (index, axes, at): (_, _, &[usize]) = if track.rules().split_dice {
            (pair(seat, 1 - seat), 2, &[first, second, sixes])
        } else if self.sees_four(track) {
            let [own, other] = [seat, 1 - seat].map(|seat| pair(2 * seat, 2 * seat + 1));
            let index = self.fold.as_ref().map_or(own * squares * squares + other, |fold| {
                fold.rows[own] as usize * fold.width + fold.columns[other] as usize
            });
            (index, 4, &[first, sixes])
        } else {
            (pair(2 * seat, 2 * seat + 1), 2, &[first, sixes])
        };
        self.shape[axes..].iter().zip(at).fold(index, |index, (length, at)| index * length + at)
    }
}

/// Entries of 0 and 1, eight to a byte and the first highest, as NumPy's `packbits` has them.
pub fn packed(entries: &[u8]) -> impl Iterator<Item = u8> {
    let (whole, rest) = entries.as_chunks::<8>();
    let last = std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0));
    // The product gathers the lowest bit of each byte in its highest byte.
    let pack = |eight| (u64::from_le_bytes(eight).wrapping_mul(0x8040_2010_0804_0201) >> 56) as u8;
    whole.iter().copied().chain((!rest.is_empty()).then_some(last)).map(pack)
}

/// The counters on each two squares, in the order of a table.
fn printed_pairs(track: &Track) -> impl Iterator<Item = [Counter; 2]> {
    let counter = |square: Place| track.placed(track.place(square.into()).unwrap_or(0));
    let counters = (0..=track.goal()).map(counter);
    counters.clone().flat_map(move |a| counters.clone().map(move |b| [a, b]))
}

#[inline]
fn sees_four(shape: &[usize], rules: &Rules) -> bool {
    !rules.split_dice && shape.len() > 4
}

/// A table's shape without the run of sixes, and with it.
fn shapes(squares: Place, rules: &Rules, sees_four: bool) -> Result<[Vec<usize>; 2]> {
    require!(
        rules.moves.is_none(),
        "a Policy cannot choose among the options of with_moves: name a strategy, or give a function"
    );
    require!(
        rules.has_choices(),
        "these rules leave a Policy nothing to choose: it needs counters=2 or split_dice=True"
    );
    require!(
        !rules.split_dice || rules.counters == 1,
        "a Policy covers counters=2 or split_dice, but not both together"
    );
    let mut plain = vec![squares as usize + 1; if sees_four { 4 } else { 2 }];
    let rolls = (rules.dice.count() * rules.dice.faces()) as usize + 1;
    plain.extend(std::iter::repeat_n(rolls, 1 + usize::from(rules.split_dice)));
    let with_sixes = [&plain[..], &[RUNS_OF_SIXES]].concat();
    Ok([plain, with_sixes])
}
