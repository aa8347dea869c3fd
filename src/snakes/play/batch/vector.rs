//! Plays a block of games at a time, opponents included, for as long as their rolls are ordinary.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x8, i32x16, u32x16};

use super::actions::action_of;
use super::games::{Games, LANES, Lanes, Row, each_lane, row};
use super::moves::{Form, Mask, Moves, Position, Table, Vector, counter_in, reduced};
use super::scalar::Stepper;
use crate::error::Result;
use crate::memory::filled;
use crate::monitor::Monitor;
use crate::snakes::strategy::Strategy;

const MOST_COUNTERS: usize = 8;
const MOST_CACHED_CHOICES: usize = 1 << 22;

enum Opponent {
    Greedy,
    Random,
    /// By two counters and the dice, one more than the action. 0 until the strategy is asked.
    Cached(Vec<u8>),
    /// All its rolls are left to the step.
    Other,
}

pub struct Kernel {
    table: Table,
    /// Each with a bit for every seat that it plays.
    opponents: Vec<(i16, Opponent)>,
    has_fair_dice: bool,
    /// The codes that a new game begins with, if a roll that finishes its roller simply wins.
    after_win: Option<Vec<i16>>,
}

impl Kernel {
    /// `None` if the game is too large for it.
    pub fn new(Stepper { setup, games, .. }: &Stepper) -> Result<Option<Self>> {
        let (track, rules, players) = (&setup.track, setup.track.rules(), setup.seats.len());
        let table = Table::new(track, games, players);
        // A greedy player adds up all the counters' distances in one lane.
        let slots = setup.opening.counters.len();
        let fits = slots <= MOST_COUNTERS && slots * track.goal() as usize <= i16::MAX as usize;
        let Some(table) = table.filter(|_| fits) else { return Ok(None) };
        let cached: usize = cache_axes(&table, table.form).iter().product();
        let mut opponents = Vec::new();
        for (seat, given) in setup.seats.iter().enumerate() {
            let opponent = match given {
                None => continue,
                _ if setup.seats[..seat].contains(given) => continue,
                Some(Strategy::Greedy) => Opponent::Greedy,
                Some(Strategy::Random) => Opponent::Random,
                Some(it)
                    if it.sees_only_a_pair(track, players) && cached <= MOST_CACHED_CHOICES =>
                {
                    Opponent::Cached(filled(0, cached)?)
                }
                Some(_) => Opponent::Other,
            };
            let seats = (0..players).map(|at| i16::from(setup.seats[at] == *given) << at);
            opponents.push((seats.sum(), opponent));
        }
        let has_fair_dice = rules.dice.weights().iter().all(|&weight| weight == 1);
        let is_a_race = !(rules.split_dice || rules.last_chance || rules.plays_on(players));
        let opening = setup.opening.counters.iter().map(|&at| games.codes.of(track, at) as i16);
        let after_win = is_a_race.then(|| opening.collect());
        Ok(Some(Self { table, opponents, has_fair_dice, after_win }))
    }

    /// Takes the games whose step it has finished out of `to_play`.
    pub fn play(&mut self, stepper: &mut Stepper, monitor: &Monitor) -> Result<()> {
        let (level, form) = (Level::new(), self.table.form);
        if form == Form::TWO_BY_TWO {
            dispatch!(level, simd => self.run::<_, 4>(simd, Form::TWO_BY_TWO, stepper, monitor))
        } else if form.slots() <= 2 {
            dispatch!(level, simd => self.run::<_, 2>(simd, form, stepper, monitor))
        } else {
            dispatch!(level, simd => self.run::<_, MOST_COUNTERS>(simd, form, stepper, monitor))
        }
    }

    #[inline(always)]
    fn run<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        form: Form,
        stepper: &mut Stepper,
        monitor: &Monitor,
    ) -> Result<()> {
        let (moves, track) = (Moves { table: &self.table, form }, stepper.setup.track.clone());
        let (dice, max_rolls) = (&track.rules().dice, stepper.setup.max_rolls);
        let faces = dice.faces();
        for index in 0..stepper.games.blocks.len() {
            let games = &mut stepper.games;
            let (block, none) = (&games.blocks[index], Vector::splat(simd, -1));
            let throws = read_dice(simd, form, faces, row(&mut games.dice, index, form.dice));
            let mut now = Position { counters: [none; N], seat: load(simd, &block.seat), throws };
            for (at, codes) in
                now.counters.iter_mut().zip(row(&mut games.counters, index, form.slots()))
            {
                *at = load(simd, codes);
            }
            // The roll that reaches `max_rolls` is left to the step, as are any after very many.
            let rolls = i32x16::load_array_ref(simd, &block.rolls.0).cast_unsigned();
            let (low, high) =
                (u32x16::splat(simd, max_rolls - 1) - rolls).min(100).cast_signed().split();
            let (allowed, mut rolled) = (low.saturating_narrow(high), Vector::splat(simd, 0));
            // The games that have not been left to the step, and those of them that now move.
            let mut kept = block.to_play & block.ordinary;
            let (mut movers, mut played) = (kept, moves.play(&now, load(simd, &block.action)));
            let mut restarted: Lanes = 0;
            'rolls: loop {
                let may_move = Mask::from_bitmask(simd, movers.into()) & allowed.simd_gt(rolled);
                if (may_move & !played.is_ordinary()).any_true()
                    && let Some(opening) = &self.after_win
                {
                    let wins = may_move & moves.has_finished(&played.counters, now.seat);
                    let won = lanes_of(wins) & !restarted;
                    end_games(stepper, index, won, played.counters, now.seat, rolled);
                    let wins = Mask::from_bitmask(simd, won.into());
                    played.lead_to(opening, wins);
                    now.seat = wins.select(Vector::splat(simd, 0), now.seat);
                    restarted |= won;
                }
                let (games, has_moved) = (&mut stepper.games, may_move & played.is_ordinary());
                let (block, moved) = (&mut games.blocks[index], lanes_of(has_moved));
                (kept, block.has_action) = (kept & (moved | !movers), block.has_action & !moved);
                for (at, &after) in now.counters.iter_mut().zip(&played.counters) {
                    *at = has_moved.select(after, *at);
                }
                let next = reduced(now.seat + 1, form.players).1;
                now.seat = (has_moved & !played.rolls_again()).select(next, now.seat);
                rolled -= has_moved.to_vector();
                let rows = row(&mut games.dice, index, form.dice);
                for die in &mut *rows {
                    if !(self.has_fair_dice && block.streams.throw_fair(simd, faces, moved, die)) {
                        block.streams.throw(dice, moved, die);
                    }
                }
                now.throws = read_dice(simd, form, faces, rows);

                for (seats, opponent) in &mut self.opponents {
                    let mut is_theirs = Mask::splat(simd, false);
                    for seat in (0..form.players).filter(|seat| *seats >> seat & 1 == 1) {
                        is_theirs |= now.seat.simd_eq(seat);
                    }
                    movers = kept & lanes_of(is_theirs);
                    let action = match opponent {
                        _ if movers == 0 => continue,
                        Opponent::Other => {
                            kept &= !movers;
                            continue;
                        }
                        Opponent::Greedy => None,
                        Opponent::Random => {
                            Some(random_action(moves, &now, stepper, index, movers))
                        }
                        Opponent::Cached(it) => {
                            Some(cached_action(moves, &now, stepper, index, movers, it)?)
                        }
                    };
                    played = match action {
                        Some(action) => moves.play(&now, action),
                        None => moves.play_greedily(&now),
                    };
                    continue 'rolls;
                }
                break;
            }
            let games = &mut stepper.games;
            store_position(games, index, form, &now);
            for (action, legal) in (0..).zip(row(&mut games.legal, index, form.actions as usize)) {
                *legal = *legal & !kept | lanes_of(moves.is_legal(&now, action)) & kept;
            }
            let (block, (low, high)) = (&mut games.blocks[index], rolled.widen());
            let rolls = i32x16::load_array_ref(simd, &block.rolls.0);
            block.rolls.0 = (rolls + low.combine(high)).to_array();
            block.to_play &= !kept;
            if index % 64 == 63 {
                monitor.check()?;
            }
        }
        Ok(())
    }
}

/// Reports a win for the roller in these lanes. Their next games count their rolls from after it.
#[inline(never)]
fn end_games<S: Simd, const N: usize>(
    Stepper { setup, games, endings, .. }: &mut Stepper,
    index: usize,
    lanes: Lanes,
    counters: [Vector<S>; N],
    seat: Vector<S>,
    rolled: Vector<S>,
) {
    for lane in each_lane(lanes) {
        let number = index * LANES + lane;
        let squares = row(&mut endings.final_positions, number, setup.opening.counters.len());
        for (square, codes) in squares.iter_mut().zip(&counters) {
            *square = i32::from(codes[lane]) >> games.codes.shift;
        }
        let rewards = row(&mut endings.rewards, number, setup.seats.len());
        rewards.fill(-1.0);
        (rewards[seat[lane] as usize], endings.over[number]) = (1.0, true);
        games.blocks[index].rolls.0[lane] = -1 - i32::from(rolled[lane]);
    }
}

#[inline(always)]
fn store_position<S: Simd, const N: usize>(
    games: &mut Games,
    index: usize,
    form: Form,
    now: &Position<S, N>,
) {
    for (&at, codes) in now.counters.iter().zip(row(&mut games.counters, index, form.slots())) {
        store(codes, at);
    }
    store(&mut games.blocks[index].seat, now.seat);
}

#[inline(always)]
fn read_dice<S: Simd>(simd: S, form: Form, faces: u32, dice: &[Row]) -> [Vector<S>; 2] {
    let mut throws = [load(simd, &dice[form.dice - 1]) - 1, Vector::splat(simd, 0)];
    for die in dice[..form.dice - 1].iter().rev() {
        throws = match form.split_dice {
            true => [load(simd, die) - 1, throws[0]],
            false => [throws[0] * faces as i16 + load(simd, die) - 1, throws[1]],
        };
    }
    throws
}

/// As `Strategy::Random` picks: the order of choices is that of their actions.
#[inline(always)]
fn random_action<S: Simd, const N: usize>(
    moves: Moves,
    now: &Position<S, N>,
    Stepper { games, .. }: &mut Stepper,
    index: usize,
    lanes: Lanes,
) -> Vector<S> {
    let mut choices = Vector::splat(now.seat.simd, 0);
    let (mut to_skip, mut action) = (choices, choices);
    for each in 0..moves.form.actions {
        choices -= moves.is_legal(now, each).to_vector();
    }
    for lane in each_lane(lanes & lanes_of(choices.simd_gt(1))) {
        to_skip[lane] = games.extras[index * LANES + lane].luck.below(choices[lane] as u64) as i16;
    }
    for each in 0..moves.form.actions {
        to_skip += moves.is_legal(now, each).to_vector();
        action -= to_skip.simd_gt(-1).to_vector();
    }
    // If the roll is left to the step, that must not draw again.
    let (block, simd) = (&mut games.blocks[index], action.simd);
    let actions = Mask::from_bitmask(simd, lanes.into()).select(action, load(simd, &block.action));
    store(&mut block.action, actions);
    block.has_action |= lanes;
    action
}

/// The roller's first counter, the other of the pair and two throws, if the game has them.
#[inline(always)]
fn cache_axes(table: &Table, form: Form) -> [usize; 4] {
    let (codes, throws) = (table.code_count, table.throw_count as usize);
    let has_pair = form.split_dice || form.pair == 1;
    [codes, if has_pair { codes } else { 1 }, throws, if form.split_dice { throws } else { 1 }]
}

#[inline(always)]
fn cached_action<S: Simd, const N: usize>(
    Moves { table, form }: Moves,
    now: &Position<S, N>,
    stepper: &mut Stepper,
    index: usize,
    lanes: Lanes,
    cache: &mut [u8],
) -> Result<Vector<S>> {
    let (own, axes) = (now.seat << form.pair as u32, cache_axes(table, form));
    let (first, second) = (counter_in(&now.counters, own), counter_in(&now.counters, own ^ 1));
    let (mut keys, mut action) = (i32x16::splat(own.simd, 0), own);
    for (at, length) in [first, second, now.throws[0], now.throws[1]].into_iter().zip(axes) {
        let (low, high) = at.widen();
        if length > 1 {
            keys = keys * length as i32 + low.combine(high);
        }
    }
    for lane in each_lane(lanes) {
        let known = &mut cache[keys[lane] as usize];
        if *known == 0 {
            store_position(&mut stepper.games, index, form, now);
            *known = ask(stepper, index * LANES + lane)? as u8 + 1;
        }
        action[lane] = i16::from(*known) - 1;
    }
    Ok(action)
}

#[cold]
fn ask(stepper: &mut Stepper, number: usize) -> Result<usize> {
    stepper.load(number);
    let (choice, game) = (stepper.pick()?.expect("a strategy is to roll"), &stepper.game);
    Ok(action_of(choice, stepper.setup.track.rules(), &game.state, &game.faces))
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> Vector<S> {
    i32x8::from_slice(simd, &row.0[..8]).saturating_narrow(i32x8::from_slice(simd, &row.0[8..]))
}

#[inline(always)]
fn store<S: Simd>(row: &mut Row, values: Vector<S>) {
    let (low, high) = values.widen();
    row.0 = low.combine(high).to_array();
}

/// By way of bytes, since AVX2 would use `pext`, which is slow on AMD before Zen 3.
#[inline(always)]
fn lanes_of<S: Simd>(mask: Mask<S>) -> Lanes {
    let simd = mask.token();
    let (low, high) = simd.split_mask16x16(mask);
    simd.narrow_mask16x8(low, high).to_bitmask() as Lanes
}
