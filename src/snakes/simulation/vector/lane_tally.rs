//! Turns the kernel's log into games: which ended, how long they were and who won.
//!
//! Every lane rolls on every step, so a game's rolls are the steps since it began. Seats take
//! turns in order, so its turns tell its rounds and whose turn it ended on.

use std::ops::Range;

use fearless_simd::Simd;

use super::BATCH_STEPS;
use super::cell::{Cell, Row};
use super::kernel::{Lanes, Log};
use super::marks::MarkList;
use super::program::KernelProgram;
use crate::dice::lanes::{BLOCK_GAMES, LANES};
use crate::snakes::simulation::histogram::Histogram;
use crate::snakes::simulation::tally::{KeptGame, Lengths};
use crate::snakes::simulation::{Run, Tally};

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Game {
    number: u64,
    first_step: u64,
    /// The lane's count of turns when the game began.
    first_turn: u64,
}

/// Under `last_chance`: who has finished furthest so far.
#[derive(Clone, Default)]
struct Lead {
    place: usize,
    seats: Vec<usize>,
    last_turn: u64,
}

pub struct LaneTally<'a, C: Cell> {
    program: &'a KernelProgram<C>,
    run: &'a Run<'a>,
    /// The games of this block that count. A lane plays the others only to keep its dice in step.
    wanted: Range<u64>,
    pub games_left: u64,
    step: u64,
    /// No game reaches `max_rolls` before this step.
    deadline: u64,
    games: [Game; LANES],
    turns: [u64; LANES],
    marks: MarkList,
    /// The lengths of games won outright, from which the rest is worked out at the end.
    plain_rolls: Histogram,
    plain_turns: Histogram,
    tally: Tally,
    leads: Vec<Lead>,
    /// The steps in which each lane plays wanted games.
    counted_steps: Vec<Range<u64>>,
    entries_played: Vec<u64>,
    kept: Vec<KeptGame>,
}

impl<'a, C: Cell> LaneTally<'a, C> {
    pub fn new(program: &'a KernelProgram<C>, run: &'a Run) -> Self {
        let landings = usize::from(run.request.landings);
        Self {
            program,
            run,
            wanted: 0..0,
            games_left: 0,
            step: 0,
            deadline: 0,
            games: [Game::default(); LANES],
            turns: [0; LANES],
            marks: MarkList::new(),
            plain_rolls: Histogram::default(),
            plain_turns: Histogram::default(),
            tally: run.new_tally(),
            leads: vec![Lead::default(); LANES * usize::from(program.options.last_chance)],
            counted_steps: vec![0..0; LANES * landings],
            entries_played: vec![0; program.landings.len() * landings],
            kept: Vec::new(),
        }
    }

    pub fn begin(&mut self, block: u64) {
        let (first, games) = (block * BLOCK_GAMES, &self.run.request.games);
        self.wanted = games.start.max(first)..games.end.min(first + BLOCK_GAMES);
        self.games_left = self.wanted.end - self.wanted.start;
        (self.step, self.deadline) = (0, self.run.simulator.max_rolls);
        self.turns.fill(0);
        self.leads.fill(Lead::default());
        for (number, game) in (first..).zip(&mut self.games) {
            *game = Game { number, first_step: 0, first_turn: 0 };
        }
        for (number, steps) in (first..).zip(&mut self.counted_steps) {
            *steps = if self.wanted.contains(&number) { 0 } else { u64::MAX }..u64::MAX;
        }
    }

    /// How long the next batch may be, for no game to pass `max_rolls` within it.
    pub fn steps_allowed(&self) -> usize {
        (self.deadline - self.step).min(BATCH_STEPS as u64) as usize
    }

    #[inline(always)]
    pub fn record<S: Simd>(&mut self, simd: S, log: &Log<C>, steps: usize, lanes: &mut Lanes<C>) {
        self.marks.list(simd, &log.marks[..steps]);
        if self.program.options.last_chance
            || self.run.request.landings
            || self.run.keeper.is_some()
        {
            self.record_in_detail(log);
        } else if self.program.options.extra_turn {
            self.record_plainly::<true>(log);
        } else {
            self.record_plainly::<false>(log);
        }
        self.step += steps as u64;
        if self.program.options.extra_turn {
            let ended = std::mem::replace(&mut lanes.turns, Row::filled(C::of(0)));
            for lane in 0..LANES {
                self.turns[lane] += ended[lane].get() as u64;
            }
        }
        if self.step == self.deadline {
            self.cut_off_long_games(lanes);
        }
        self.count_landings(log, steps);
        if let Some(keeper) = self.run.keeper {
            keeper.take(&mut self.kept);
        }
    }

    /// Not inlined, so that its loop has the registers to itself.
    #[inline(never)]
    fn record_plainly<const EXTRA_TURNS: bool>(&mut self, log: &Log<C>) {
        let (first, count) = (self.wanted.start, self.wanted.end - self.wanted.start);
        let (next_step, mut counted) = (self.step + 1, 0);
        let (mut rolls, mut turns) = (self.plain_rolls.adder(), self.plain_turns.adder());
        for (step, lane) in self.marks.iter() {
            let (game, now) = (&mut self.games[lane], next_step + step as u64);
            let is_wanted = u64::from(game.number.wrapping_sub(first) < count);
            counted += is_wanted;
            game.number += LANES as u64;
            rolls.add(now - std::mem::replace(&mut game.first_step, now), is_wanted);
            if EXTRA_TURNS {
                let turn = self.turns[lane] + log.turns[step][lane].get() as u64;
                turns.add(turn - std::mem::replace(&mut game.first_turn, turn), is_wanted);
            }
        }
        self.games_left -= counted;
    }

    fn record_in_detail(&mut self, log: &Log<C>) {
        let players = self.program.players as u64;
        for index in 0..self.marks.len() {
            let (step, lane) = self.marks.get(index);
            let now = self.step + step as u64 + 1;
            let lengths =
                self.lengths(lane, now, log.turns.get(step).map_or(C::of(0), |row| row[lane]));
            let seat = ((lengths.turns - 1) % players) as usize;
            if !self.program.options.last_chance {
                self.end_game(lane, lengths, &[seat]);
                continue;
            }
            let (mut lead, place) =
                (std::mem::take(&mut self.leads[lane]), log.rests[step][lane].get());
            if lead.seats.is_empty() {
                lead.last_turn = lengths.turns + players - 1;
            }
            if place > lead.place {
                lead.seats.clear();
                lead.place = place;
            }
            lead.seats.extend((place == lead.place).then_some(seat));
            if lengths.turns == lead.last_turn {
                self.end_game(lane, lengths, &lead.seats);
                lead.seats.clear();
                lead.place = 0;
            }
            self.leads[lane] = lead;
        }
    }

    fn lengths(&self, lane: usize, now: u64, turns_in_batch: C) -> Lengths {
        let rolls = now - self.games[lane].first_step;
        let turns = match self.program.options.extra_turn {
            true => self.turns[lane] + turns_in_batch.get() as u64 - self.games[lane].first_turn,
            false => rolls,
        };
        Lengths { rolls, turns, rounds: turns.div_ceil(self.program.players as u64) }
    }

    fn end_game(&mut self, lane: usize, lengths: Lengths, winners: &[usize]) {
        let game = &mut self.games[lane];
        let number = game.number;
        game.number += LANES as u64;
        game.first_step += lengths.rolls;
        game.first_turn += lengths.turns;
        let (was_wanted, is_wanted) =
            (self.wanted.contains(&number), self.wanted.contains(&game.number));
        match self.counted_steps.get_mut(lane) {
            Some(steps) if is_wanted && !was_wanted => steps.start = game.first_step,
            Some(steps) if was_wanted && !is_wanted => steps.end = game.first_step,
            _ => {}
        }
        if was_wanted {
            self.games_left -= 1;
            self.tally.add_game(lengths, winners);
            self.kept.extend(self.run.keeper.map(|_| KeptGame::new(number, lengths, winners)));
        }
    }

    #[cold]
    fn cut_off_long_games(&mut self, lanes: &mut Lanes<C>) {
        let max_rolls = self.run.simulator.max_rolls;
        self.deadline = u64::MAX;
        for lane in 0..LANES {
            if self.step - self.games[lane].first_step == max_rolls {
                self.end_game(lane, self.lengths(lane, self.step, C::of(0)), &[]);
                self.leads.get_mut(lane).map(std::mem::take);
                lanes.reset_lane(self.program, lane);
            }
            self.deadline = self.deadline.min(self.games[lane].first_step + max_rolls);
        }
    }

    fn count_landings(&mut self, log: &Log<C>, steps: usize) {
        let first = self.step - steps as u64;
        let in_batch = |step: u64| (step.clamp(first, self.step) - first) as usize;
        for (lane, steps) in self.counted_steps.iter().enumerate() {
            for entries in &log.entries[in_batch(steps.start)..in_batch(steps.end)] {
                self.entries_played[entries[lane % LANES].get()] += 1;
            }
        }
    }

    pub fn into_tally(self) -> Tally {
        let Self { program, mut tally, plain_rolls, plain_turns, entries_played, .. } = self;
        let players = program.players as u64;
        tally.rolls.merge(&plain_rolls);
        let plain_turns = if program.options.extra_turn { plain_turns } else { plain_rolls };
        tally.turns.merge(&plain_turns);
        if players == 1 {
            tally.rounds.merge(&plain_turns);
            tally.wins[0] += plain_turns.total();
        } else {
            for (turns, games) in plain_turns.entries() {
                tally.rounds.add(turns.div_ceil(players), games);
                tally.wins[((turns - 1) % players) as usize] += games;
            }
        }
        for (&place, moves) in program.landings.iter().zip(entries_played) {
            tally.landings[place as usize] += if place > 0 { moves } else { 0 };
        }
        tally
    }
}
