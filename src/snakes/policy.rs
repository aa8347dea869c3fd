//! A strategy that is a table.

use super::Track;
use super::analysis::{BestPlay, Pair, Stage};
use super::model::rules::Rules;
use super::model::state::GameState;
use super::model::step::Choice;
use super::model::track::Place;
use super::strategy::{Decision, Strategy};
use crate::dice::Xoshiro;
use crate::error::{Error, Result};
use crate::memory::{collected, filled};
use crate::monitor::Monitor;
use crate::require;

/// The most entries that a strategy is tabulated for.
const MAX_ENTRIES: usize = 100_000_000;
/// A choice is made after no six, one or two.
const RUNS_OF_SIXES: usize = 3;

/// Which of two choices to make. The axes are two squares, the roll or both split dice, and
/// perhaps the run of sixes.
#[derive(Debug)]
pub struct Policy {
    pub shape: Vec<usize>,
    pub entries: Vec<u8>,
}

impl Policy {
    /// It may play only in a game that this has accepted.
    pub fn check_fits(&self, squares: Place, rules: &Rules, players: usize) -> Result<()> {
        let [plain, with_sixes] = shapes(squares, rules)?;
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
        Ok(())
    }

    /// The index of one of two choices.
    #[inline]
    pub fn pick(&self, track: &Track, state: &GameState, choices: &[Choice]) -> usize {
        let dice = [choices[0].kept.total, choices[1].kept.total];
        self.entries[self.index(track, state, dice)].into()
    }

    #[inline]
    fn index(&self, track: &Track, state: &GameState, dice: [u32; 2]) -> usize {
        let (seat, sixes) = (state.current, usize::from(state.streak));
        let square = |slot: usize| track.entry(state.counters[slot].place);
        let [first, second] = dice.map(|die| die as usize);
        let at: &[usize] = match track.rules().split_dice {
            true => &[square(seat), square(1 - seat), first, second, sixes],
            false => &[square(2 * seat), square(2 * seat + 1), first, sixes],
        };
        self.shape.iter().zip(at).fold(0, |index, (length, at)| index * length + at)
    }

    /// The table of a function, which must be shown nothing that the axes leave out.
    pub fn from_function(track: &Track, function: &Strategy, monitor: &Monitor) -> Result<Self> {
        let (rules, shape) = (track.rules(), full_shape(track)?);
        let contact = if rules.swap { "swap" } else { "capture" };
        refuse_if(rules.hits() && !rules.split_dice, contact, "the opponents' squares")?;
        refuse_if(rules.dice.count() > 1, "dice above 1", "the faces that make up a roll")?;
        Self::tabulate(track, shape, function, monitor)
    }

    /// The table of `"best"`, and its values by two squares and the run of sixes.
    pub fn best(track: &Track, monitor: &Monitor) -> Result<(Self, Vec<f64>)> {
        let (rules, shape) = (track.rules(), full_shape(track)?);
        let has_specials = track.properties().moves_change_turns();
        refuse_if(
            rules.dice.count() > 1 && (rules.three_sixes.is_some() || has_specials),
            "dice above 1 and either three_sixes or special squares",
            "whether a roll is a double",
        )?;
        refuse_if(
            track.start().waiting && can_return_to_start(track),
            "enter_on and a move that ends on the start",
            "whether a counter there has entered",
        )?;
        let best_play = BestPlay::solve_exactly(track, &collected(in_play(track))?, monitor)?;
        let values = pairs(track).map(|pair| best_play.value_before_roll(track, &pair)).collect();
        let policy = Self::tabulate(track, shape, &Strategy::Best(best_play.into()), monitor)?;
        Ok((policy, values))
    }

    fn tabulate(
        track: &Track,
        shape: Vec<usize>,
        strategy: &Strategy,
        monitor: &Monitor,
    ) -> Result<Self> {
        let mut policy = Self { entries: filled(0, shape.iter().product())?, shape };
        let (mut stage, mut choices, luck) = (Stage::new(track), vec![], &mut Xoshiro([1; 4]));
        let rolls = stage.rolls(true);
        let split_dice = track.rules().split_dice;
        for pair in in_play(track) {
            stage.set(&pair);
            monitor.check()?;
            for roll in &rolls {
                stage.list_choices(roll, &mut choices);
                let dice = [roll.throw.total, roll.second_die.unwrap_or(0)];
                let faces = &dice[..1 + usize::from(split_dice)];
                let decision = Decision { track, state: &stage.state, faces, choices: &choices };
                // Even the only choice is entered, so that every entry is a legal action.
                let entry = match choices[..] {
                    [] => continue,
                    [only] => only.counter,
                    _ => strategy.pick(decision, luck, &mut stage.scratch)?,
                };
                let index = policy.index(track, &stage.state, dice);
                policy.entries[index] = entry as u8;
            }
        }
        Ok(policy)
    }
}

/// The pair for each two squares and run of sixes, in the order of a table.
fn pairs(track: &Track) -> impl Iterator<Item = Pair> {
    let counter = |square: Place| track.placed(track.place(square.into()).unwrap_or(0));
    let counters = (0..=track.goal()).map(counter);
    let runs = if track.rules().three_sixes.is_some() { RUNS_OF_SIXES as u8 } else { 1 };
    let both = counters.clone().flat_map(move |a| counters.clone().map(move |b| [a, b]));
    both.flat_map(move |both| (0..runs).map(move |streak| Pair { streak, ..Pair::of(both) }))
}

/// Those of [`pairs`] at which the game is not over.
fn in_play(track: &Track) -> impl Iterator<Item = Pair> {
    let needed = track.rules().counters;
    pairs(track)
        .filter(move |pair| pair.counters.iter().filter(|&&at| track.is_home(at)).count() < needed)
}

/// A table's shape without the run of sixes, and with it.
fn shapes(squares: Place, rules: &Rules) -> Result<[Vec<usize>; 2]> {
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
    let (squares, rolls) =
        (squares as usize + 1, (rules.dice.count() * rules.dice.faces()) as usize);
    let mut plain = vec![squares, squares, rolls + 1];
    plain.extend(rules.split_dice.then_some(rolls + 1));
    let with_sixes = [&plain[..], &[RUNS_OF_SIXES]].concat();
    Ok([plain, with_sixes])
}

/// The shape of a table that holds the whole state of a pair of counters, if any does.
fn full_shape(track: &Track) -> Result<Vec<usize>> {
    let rules = track.rules();
    let [plain, with_sixes] = shapes(track.goal(), rules)?;
    let cancels = track.properties().remembers_turn;
    refuse_if(cancels, "three_sixes=\"cancel\"", "where the turn began")?;
    let shares_misses = rules.split_dice && track.properties().moves_cost_turns;
    refuse_if(shares_misses, "split_dice and miss_turn", "whether the other is to miss a turn")?;
    refuse_if(track.properties().counts_past_goal, "last_chance", "how far past the goal one is")?;
    let shape = if rules.three_sixes.is_some() { with_sixes } else { plain };
    if shape.iter().fold(1usize, |size, &axis| size.saturating_mul(axis)) > MAX_ENTRIES {
        return Err(Error::Limit(format!(
            "this policy's table would pass the limit of {MAX_ENTRIES} entries: use fewer squares \
             or faces"
        )));
    }
    Ok(shape)
}

fn can_return_to_start(track: &Track) -> bool {
    let throws = track.rules().dice.throws();
    (0..track.goal()).map(|place| track.placed(place)).any(|from| {
        let mut moves = throws.iter().filter_map(|throw| track.advance(from, throw.total));
        from.place >= track.start().place && moves.any(|by| by.rest == track.start().place)
    })
}

fn refuse_if(is_used: bool, rule: &str, seen: &str) -> Result<()> {
    require!(
        !is_used,
        "with {rule}, a choice can depend on {seen}, for which a Policy has no axis: pass the \
         strategy itself as strategy="
    );
    Ok(())
}
