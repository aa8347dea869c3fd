//! The engine for every rule set: it calls the step, one game at a time.

use super::tally::{KeptGame, Lengths, Tally};
use super::{Run, Simulator};
use crate::dice::Xoshiro;
use crate::dice::lanes::{BLOCK_GAMES, LANES, LaneDice};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::parallel::share_out;
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::{Choice, StepEvent};
use crate::snakes::strategy::Decision;

pub const MAX_REPLAYED_ROLLS: usize = 1_000_000;

/// Games with choices are shared out in batches of this many.
const BATCH_GAMES: u64 = 256;
/// Roughly how many counters are looked at between two checks of the monitor.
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

/// One thread's state and scratch space.
struct Player<'a> {
    simulator: &'a Simulator,
    seed: u64,
    monitor: &'a Monitor<'a>,
    opening: GameState,
    state: GameState,
    scratch: GameState,
    faces: Vec<u32>,
    choices: Vec<Choice>,
    work: usize,
}

impl<'a> Player<'a> {
    fn new(simulator: &'a Simulator, seed: u64, monitor: &'a Monitor) -> Self {
        Self {
            simulator,
            seed,
            monitor,
            opening: GameState::new(&simulator.track, simulator.players()),
            state: GameState::default(),
            scratch: GameState::default(),
            faces: vec![0; simulator.track.rules().dice_per_roll()],
            choices: Vec::new(),
            work: 0,
        }
    }

    /// The dice of a game's lane, once the games before it in that lane have been played.
    fn lane_of(&mut self, game: u64) -> Result<LaneDice<'a>> {
        let dice = &self.simulator.track.rules().dice;
        let mut lane = LaneDice::new(dice, self.seed, game / BLOCK_GAMES, game as usize % LANES);
        for _ in 0..game % BLOCK_GAMES / LANES as u64 {
            self.play_in_lane(&mut lane, &mut ())?;
        }
        Ok(lane)
    }

    fn play_in_lane(&mut self, lane: &mut LaneDice, record: &mut impl Recorder) -> Result<Lengths> {
        let dice = &self.simulator.track.rules().dice;
        self.play(record, |player| {
            player.faces.fill_with(|| lane.next_face());
            player.work += player.state.counters.len();
            Ok((0, Choice::forced(dice.read(&player.faces))))
        })
    }

    /// Each such game has streams of its own, so that none depends on another's choices.
    fn play_with_choices(&mut self, game: u64, record: &mut impl Recorder) -> Result<Lengths> {
        let Simulator { track, strategies, .. } = self.simulator;
        let mut stream = Xoshiro::keyed(self.seed, b"gamedice", game);
        let mut luck = Xoshiro::keyed(self.seed, b"strategy", game);
        self.play(record, |Player { state, scratch, faces, choices, work, .. }| {
            faces.fill_with(|| track.rules().dice.roll_one(&mut stream));
            track.list_choices(state, faces, choices);
            *work += choices.len() * state.counters.len();
            let decision = Decision { track, state, faces, choices };
            let index = strategies[state.current].pick(decision, &mut luck, scratch)?;
            Ok((index, choices[index]))
        })
    }

    #[inline(always)]
    fn play(
        &mut self,
        record: &mut impl Recorder,
        mut roll: impl FnMut(&mut Self) -> Result<(usize, Choice)>,
    ) -> Result<Lengths> {
        self.state.clone_from(&self.opening);
        let mut lengths = Lengths { rolls: 0, turns: 0, rounds: 0 };
        while !self.state.over && lengths.rolls < self.simulator.max_rolls {
            let (index, choice) = roll(self)?;
            record.roll(&self.faces, index)?;
            let (seat, mut turn_ended) = (self.state.current, true);
            self.simulator.track.step(
                &mut self.state,
                choice,
                &mut |step_event| match step_event {
                    StepEvent::Moved { by, .. } => record.landing(by.landing),
                    StepEvent::RollsAgain { .. } => turn_ended = false,
                    _ => {}
                },
            );
            lengths.rolls += 1;
            lengths.turns += u64::from(turn_ended);
            lengths.rounds += u64::from(turn_ended && seat == 0);
            if self.work > WORK_BETWEEN_CHECKS {
                self.work = 0;
                self.monitor.check()?;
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
        let (track, mut lane, mut played) = (&run.simulator.track, None, 0);
        for number in numbers {
            let lengths = match &mut lane {
                _ if track.rules().has_choices() => player.play_with_choices(number, tally)?,
                Some(lane) => player.play_in_lane(lane, tally)?,
                None => {
                    let lane = lane.insert(player.lane_of(number)?);
                    player.play_in_lane(lane, tally)?
                }
            };
            winners.clear();
            winners.extend(player.state.winners(track));
            tally.add_game(lengths, winners);
            kept.extend(run.keeper.map(|_| KeptGame::new(number, lengths, winners)));
            played += 1;
        }
        run.keeper.inspect(|keeper| keeper.take(kept));
        run.monitor.advance(played);
        Ok(())
    }
}

pub(super) fn play(run: &Run) -> Result<Vec<Tally>> {
    let (games, threads) = (&run.request.games, run.request.threads);
    let new_worker = || Worker {
        run,
        player: Player::new(run.simulator, run.request.seed, run.monitor),
        tally: run.new_tally(),
        winners: Vec::new(),
        kept: Vec::new(),
    };
    let workers = if run.simulator.track.rules().has_choices() {
        let batches = (games.end - games.start).div_ceil(BATCH_GAMES);
        share_out(batches, threads, run.monitor, new_worker, |worker, batch| {
            let first = games.start + batch * BATCH_GAMES;
            worker.play_games(first..games.end.min(first + BATCH_GAMES))
        })?
    } else {
        let (first_block, lanes) = (games.start / BLOCK_GAMES, LANES as u64);
        let blocks = games.end.div_ceil(BLOCK_GAMES) - first_block;
        share_out(blocks * lanes, threads, run.monitor, new_worker, |worker, job| {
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
    monitor: &Monitor,
) -> Result<Vec<Roll>> {
    let (mut player, mut rolls) = (Player::new(simulator, seed, monitor), Vec::new());
    if simulator.track.rules().has_choices() {
        player.play_with_choices(game, &mut rolls)?;
    } else {
        let mut lane = player.lane_of(game)?;
        player.play_in_lane(&mut lane, &mut rolls)?;
    }
    Ok(rolls)
}
