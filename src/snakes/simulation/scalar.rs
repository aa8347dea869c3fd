//! The engine for every rule set: it calls the step, one game at a time.

use super::tally::{KeptGame, Lengths, Tally};
use super::{Run, Simulator};
use crate::dice::Xoshiro;
use crate::dice::lanes::{BLOCK_GAMES, LANES, LaneDice};
use crate::error::{Error, Result};
use crate::parallel::share_out;
use crate::snakes::step::{Choice, Happening};
use crate::snakes::strategy::Decision;
use crate::snakes::table::Table;
use crate::watch::Watch;

pub const MAX_REPLAYED_ROLLS: usize = 1_000_000;

/// Games with choices are shared out in batches of this many.
const BATCH_GAMES: u64 = 256;
/// Roughly how many counters are looked at between two checks of the watch.
const WORK_BETWEEN_CHECKS: usize = 1 << 15;

/// The faces thrown, and the index of the choice that was made.
pub type Roll = (Vec<u32>, usize);

/// Told of each roll before it is played, and of each landing.
trait Recorder {
    fn roll(&mut self, _faces: &[u32], _choice: usize) -> Result<()> {
        Ok(())
    }

    fn landing(&mut self, _place: u32) {}
}

impl Recorder for () {}

impl Recorder for Tally {
    #[inline(always)]
    fn landing(&mut self, place: u32) {
        if let Some(count) = self.landings.get_mut(place as usize) {
            *count += 1;
        }
    }
}

impl Recorder for Vec<Roll> {
    fn roll(&mut self, faces: &[u32], choice: usize) -> Result<()> {
        if self.len() == MAX_REPLAYED_ROLLS {
            let message = format!("this game is past the limit of {MAX_REPLAYED_ROLLS} rolls");
            return Err(Error::Limit(format!("{message} that a replay may have")));
        }
        self.push((faces.to_vec(), choice));
        Ok(())
    }
}

/// One thread's table and scratch space.
struct Player<'a> {
    simulator: &'a Simulator,
    seed: u64,
    watch: &'a Watch<'a>,
    opening: Table,
    table: Table,
    scratch: Table,
    faces: Vec<u32>,
    choices: Vec<Choice>,
    work: usize,
}

impl<'a> Player<'a> {
    fn new(simulator: &'a Simulator, seed: u64, watch: &'a Watch) -> Self {
        Self {
            simulator,
            seed,
            watch,
            opening: Table::new(&simulator.course, simulator.players()),
            table: Table::default(),
            scratch: Table::default(),
            faces: vec![0; simulator.course.rules().dice_per_roll()],
            choices: Vec::new(),
            work: 0,
        }
    }

    /// The dice of a game's lane, once the games before it in that lane have been played.
    fn lane_of(&mut self, game: u64) -> Result<LaneDice<'a>> {
        let dice = &self.simulator.course.rules().dice;
        let mut lane = LaneDice::new(dice, self.seed, game / BLOCK_GAMES, game as usize % LANES);
        for _ in 0..game % BLOCK_GAMES / LANES as u64 {
            self.play_in_lane(&mut lane, &mut ())?;
        }
        Ok(lane)
    }

    fn play_in_lane(&mut self, lane: &mut LaneDice, record: &mut impl Recorder) -> Result<Lengths> {
        let dice = &self.simulator.course.rules().dice;
        self.play(record, |player| {
            player.faces.fill_with(|| lane.next_face());
            player.work += player.table.counters.len();
            Ok((0, Choice::forced(dice.read(&player.faces))))
        })
    }

    /// Each such game has streams of its own, so that none depends on another's choices.
    fn play_with_choices(&mut self, game: u64, record: &mut impl Recorder) -> Result<Lengths> {
        let Simulator { course, strategies, .. } = self.simulator;
        let mut stream = Xoshiro::keyed(self.seed, b"gamedice", game);
        let mut luck = Xoshiro::keyed(self.seed, b"strategy", game);
        self.play(record, |Player { table, scratch, faces, choices, work, .. }| {
            faces.fill_with(|| course.rules().dice.roll_one(&mut stream));
            course.list_choices(table, faces, choices);
            *work += choices.len() * table.counters.len();
            let decision = Decision { course, table, faces, choices };
            let index = strategies[table.current].pick(decision, &mut luck, scratch)?;
            Ok((index, choices[index]))
        })
    }

    #[inline(always)]
    fn play(
        &mut self,
        record: &mut impl Recorder,
        mut roll: impl FnMut(&mut Self) -> Result<(usize, Choice)>,
    ) -> Result<Lengths> {
        self.table.clone_from(&self.opening);
        let mut lengths = Lengths { rolls: 0, turns: 0, rounds: 0 };
        while !self.table.over && lengths.rolls < self.simulator.max_rolls {
            let (index, choice) = roll(self)?;
            record.roll(&self.faces, index)?;
            let (seat, mut turn_ended) = (self.table.current, true);
            self.simulator.course.step(&mut self.table, choice, &mut |happening| match happening {
                Happening::Moved { by, .. } => record.landing(by.landing),
                Happening::RollsAgain { .. } => turn_ended = false,
                _ => {}
            });
            lengths.rolls += 1;
            lengths.turns += u64::from(turn_ended);
            lengths.rounds += u64::from(turn_ended && seat == 0);
            if self.work > WORK_BETWEEN_CHECKS {
                self.work = 0;
                self.watch.check()?;
            }
        }
        Ok(lengths)
    }
}

struct Worker<'a> {
    run: &'a Run<'a>,
    player: Player<'a>,
    tally: Tally,
    winners: Vec<usize>,
    kept: Vec<KeptGame>,
}

impl Worker<'_> {
    fn play_games(&mut self, numbers: impl Iterator<Item = u64>) -> Result<()> {
        let Self { run, player, tally, winners, kept } = self;
        let (course, mut lane, mut played) = (&run.simulator.course, None, 0);
        for number in numbers {
            let lengths = match &mut lane {
                _ if course.rules().has_choices() => player.play_with_choices(number, tally)?,
                Some(lane) => player.play_in_lane(lane, tally)?,
                None => {
                    let lane = lane.insert(player.lane_of(number)?);
                    player.play_in_lane(lane, tally)?
                }
            };
            winners.clear();
            winners.extend(player.table.winners(course));
            tally.add_game(lengths, winners);
            kept.extend(run.keeper.map(|_| KeptGame::new(number, lengths, winners)));
            played += 1;
        }
        run.keeper.inspect(|keeper| keeper.take(kept));
        run.watch.advance(played);
        Ok(())
    }
}

pub(super) fn play(run: &Run) -> Result<Vec<Tally>> {
    let (games, threads) = (&run.request.games, run.request.threads);
    let new_worker = || Worker {
        run,
        player: Player::new(run.simulator, run.request.seed, run.watch),
        tally: run.new_tally(),
        winners: Vec::new(),
        kept: Vec::new(),
    };
    let workers = if run.simulator.course.rules().has_choices() {
        let batches = (games.end - games.start).div_ceil(BATCH_GAMES);
        share_out(batches, threads, run.watch, new_worker, |worker, batch| {
            let first = games.start + batch * BATCH_GAMES;
            worker.play_games(first..games.end.min(first + BATCH_GAMES))
        })?
    } else {
        let (first_block, lanes) = (games.start / BLOCK_GAMES, LANES as u64);
        let blocks = games.end.div_ceil(BLOCK_GAMES) - first_block;
        share_out(blocks * lanes, threads, run.watch, new_worker, |worker, job| {
            let block_start = (first_block + job / lanes) * BLOCK_GAMES;
            let lane = block_start + job % lanes..games.end.min(block_start + BLOCK_GAMES);
            worker.play_games(lane.step_by(LANES).filter(|number| games.contains(number)))
        })?
    };
    Ok(workers.into_iter().map(|worker| worker.tally).collect())
}

pub(super) fn replay(
    simulator: &Simulator,
    seed: u64,
    game: u64,
    watch: &Watch,
) -> Result<Vec<Roll>> {
    let (mut player, mut rolls) = (Player::new(simulator, seed, watch), Vec::new());
    if simulator.course.rules().has_choices() {
        player.play_with_choices(game, &mut rolls)?;
    } else {
        let mut lane = player.lane_of(game)?;
        player.play_in_lane(&mut lane, &mut rolls)?;
    }
    Ok(rolls)
}
