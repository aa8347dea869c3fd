//! The engine for every rule set: it calls the step, one game at a time.

use super::counts::{Count, PerCount};
use super::kept::{KeptGames, Pieces};
use super::setup::{Request, Setup};
use super::tally::Tally;
use crate::dice::lanes::{self, BLOCK_GAMES, LANES, LaneDice};
use crate::dice::own;
use crate::error::{Error, Result};
use crate::memory::TryGrow;
use crate::monitor::Monitor;
use crate::parallel::try_share_out;
use crate::snakes::Track;
use crate::snakes::model::state::GameState;
use crate::snakes::model::step::{Choice, StepEvent};
use crate::snakes::strategy::Decision;

pub const MAX_REPLAYED_ROLLS: usize = 1_000_000;

/// Games with dice of their own are shared out in pieces of this many.
const PIECE_GAMES: u64 = 256;
/// Roughly how many counters are looked at between two checks of the monitor.
const WORK_BETWEEN_CHECKS: usize = 1 << 15;

/// The faces thrown, and the index of the choice that was made.
pub type Roll = (Vec<u32>, usize);

/// A roll that is about to be played.
pub(super) struct NextRoll<'a> {
    pub state: &'a GameState,
    pub counts: &'a PerCount<u64>,
    pub faces: &'a [u32],
    pub choice: Choice,
    pub choice_index: usize,
}

/// Told of each roll before it is played, and then of what it does.
pub(super) trait Recorder {
    #[inline(always)]
    fn roll(&mut self, _roll: NextRoll) -> Result<()> {
        Ok(())
    }

    #[inline(always)]
    fn event(&mut self, _track: &Track, _event: StepEvent) {}
}

impl Recorder for () {}

impl Recorder for Tally {
    #[inline(always)]
    fn event(&mut self, track: &Track, event: StepEvent) {
        if let StepEvent::Moved { by, .. } = event
            && let Some(count) = self.landings.get_mut(by.landing as usize)
        {
            *count += 1;
            track.ignores(by).into_iter().for_each(|up| self.ignored_jumps[usize::from(up)] += 1);
        }
    }
}

impl Recorder for Vec<Roll> {
    fn roll(&mut self, roll: NextRoll) -> Result<()> {
        if self.len() == MAX_REPLAYED_ROLLS {
            let message = format!("this game is past the limit of {MAX_REPLAYED_ROLLS} rolls");
            return Err(Error::Limit(format!("{message} that a replay may have")));
        }
        self.try_push((roll.faces.to_vec(), roll.choice_index))
    }
}

/// Plays any game of a seed, on one thread.
pub(super) struct Player<'a> {
    setup: &'a Setup,
    seed: u64,
    monitor: &'a Monitor<'a>,
    /// For each lane that has been played on, its dice and the game that they come to next.
    lanes: Vec<Option<(u64, LaneDice<'a>)>>,
    state: GameState,
    scratch: GameState,
    faces: Vec<u32>,
    choices: Vec<Choice>,
    work: usize,
}

impl<'a> Player<'a> {
    pub fn new(setup: &'a Setup, seed: u64, monitor: &'a Monitor) -> Self {
        Self {
            setup,
            seed,
            monitor,
            lanes: (0..LANES).map(|_| None).collect(),
            state: GameState::default(),
            scratch: GameState::default(),
            faces: vec![0; setup.track.rules().dice_per_roll()],
            choices: Vec::new(),
            work: 0,
        }
    }

    /// Quickest for the games of a lane in order, since each needs the ones before it played.
    pub fn play(&mut self, game: u64, record: &mut impl Recorder) -> Result<PerCount<u64>> {
        if self.setup.has_own_dice() {
            return self.play_on_own_dice(game, record);
        }
        let leads_to_game = |&(next, _): &(u64, _)| {
            next <= game && lanes::first_in_lane(next) == lanes::first_in_lane(game)
        };
        let lane = game as usize % LANES;
        let (next, mut dice) = self.lanes[lane].take().filter(leads_to_game).unwrap_or_else(|| {
            let dice = &self.setup.track.rules().dice;
            (lanes::first_in_lane(game), LaneDice::new(dice, self.seed, game / BLOCK_GAMES, lane))
        });
        for _ in (next..game).step_by(LANES) {
            self.play_on_lane(&mut dice, &mut ())?;
        }
        let counts = self.play_on_lane(&mut dice, record)?;
        let next = game + LANES as u64;
        self.lanes[lane] = (next / BLOCK_GAMES == game / BLOCK_GAMES).then_some((next, dice));
        Ok(counts)
    }

    // Inlined, the step would be compiled again for each caller.
    #[inline(never)]
    fn play_on_lane(
        &mut self,
        lane: &mut LaneDice,
        record: &mut impl Recorder,
    ) -> Result<PerCount<u64>> {
        let dice = &self.setup.track.rules().dice;
        self.play_out(
            record,
            #[inline(always)]
            |player| {
                for face in &mut player.faces {
                    *face = lane.next_face();
                }
                player.work += player.state.counters.len();
                Ok((0, Choice::forced(dice.read(&player.faces))))
            },
        )
    }

    fn play_on_own_dice(&mut self, game: u64, record: &mut impl Recorder) -> Result<PerCount<u64>> {
        let Setup { track, strategies, .. } = self.setup;
        let (mut dice, mut luck) = (own::dice(self.seed).nth(game), own::luck(self.seed).nth(game));
        self.play_out(record, |Player { state, scratch, faces, choices, work, .. }| {
            faces.fill_with(|| track.rules().dice.roll_one(&mut dice));
            track.list_choices(state, faces, choices);
            *work += choices.len() * state.counters.len();
            let decision = Decision { track, state, faces, choices };
            let index = strategies[state.current].pick(decision, &mut luck, scratch)?;
            Ok((index, choices[index]))
        })
    }

    #[inline(always)]
    fn play_out(
        &mut self,
        record: &mut impl Recorder,
        mut roll: impl FnMut(&mut Self) -> Result<(usize, Choice)>,
    ) -> Result<PerCount<u64>> {
        let Setup { track, opening, max_rolls, records, .. } = self.setup;
        let (mut counts, mut leader) = (PerCount::<u64>::default(), None);
        let follows_the_lead = records.contains(&Count::LeadChanges);
        let (plays_on, mut last_seat) = (track.rules().plays_on(opening.players()), usize::MAX);
        let mut count_turn = |counts: &mut PerCount<u64>, seat: usize, has_ended: bool| {
            // When play goes on, the first seat may have left before the round begins.
            let begins_round = if plays_on { seat <= last_seat } else { seat == 0 };
            last_seat = if has_ended { seat } else { last_seat };
            counts[Count::Turns] += u64::from(has_ended);
            counts[Count::Rounds] += u64::from(has_ended && begins_round);
        };
        self.state.clone_from(opening);
        while !self.state.over && counts[Count::Rolls] < *max_rolls {
            let (choice_index, choice) = roll(self)?;
            let Self { state, faces, .. } = self;
            record.roll(NextRoll { state, counts: &counts, faces, choice, choice_index })?;
            let (mut seat, mut turn_ended) = (state.current, true);
            // An attribute is allowed on a closure only where it is an argument.
            let see = &mut std::convert::identity(
                #[inline(always)]
                |event| {
                    record.event(track, event);
                    match event {
                        StepEvent::RollsAgain { .. } => turn_ended = false,
                        // A missed turn counts the turn before it. The step's last turn is counted below.
                        StepEvent::MissedTurn { seat: next } => {
                            count_turn(&mut counts, std::mem::replace(&mut seat, next), true);
                        }
                        _ if records.is_empty() => {}
                        StepEvent::Moved { by, .. } => match track.climbs(by) {
                            Some(true) => counts[Count::Ladders] += 1,
                            Some(false) => counts[Count::Snakes] += 1,
                            None => {}
                        },
                        StepEvent::Captured { .. } => counts[Count::Captures] += 1,
                        StepEvent::Wasted { .. } | StepEvent::Forfeited { .. } => {
                            counts[Count::Wasted] += 1;
                        }
                        _ => {}
                    }
                },
            );
            track.step(state, choice, see);
            counts[Count::Rolls] += 1;
            count_turn(&mut counts, seat, turn_ended);
            if follows_the_lead
                && turn_ended
                && let Some(now) = self.sole_leader()
            {
                let has_changed = leader.replace(now).is_some_and(|last| last != now);
                counts[Count::LeadChanges] += u64::from(has_changed);
            }
            if self.work > WORK_BETWEEN_CHECKS {
                self.work = 0;
                self.monitor.check()?;
            }
        }
        Ok(counts)
    }

    fn sole_leader(&self) -> Option<usize> {
        let (track, state) = (&self.setup.track, &self.state);
        let progress = |seat| {
            state.counters_of(track, seat).iter().map(|at| track.progress(at.place)).sum::<i64>()
        };
        let furthest = (0..state.players()).map(progress).max()?;
        let mut leaders = (0..state.players()).filter(|&seat| progress(seat) == furthest);
        leaders.next().filter(|_| leaders.next().is_none())
    }
}

pub(super) fn play(
    setup: &Setup,
    request: &Request,
    kept: Option<KeptGames>,
    monitor: &Monitor,
) -> Result<Vec<Tally>> {
    // A job is a piece or, where games share their dice, one lane of a block.
    let (size, lanes) = if setup.has_own_dice() { (PIECE_GAMES, 1) } else { (BLOCK_GAMES, LANES) };
    let pieces = Pieces::new(request.games.clone(), size, kept);
    let new_worker =
        || Ok((Player::new(setup, request.seed, monitor), Tally::new(setup, request)?));
    let play_job = |(player, tally): &mut (Player, Tally), job: u64| {
        let (piece, mut winners) = (job / lanes as u64, Vec::new());
        let games = pieces.games(piece).enumerate().skip(job as usize % lanes).step_by(lanes);
        for (index, game) in games {
            let counts = player.play(game, tally)?;
            winners.clear();
            winners.extend(player.state.winners(&setup.track));
            tally.add_winners(&winners);
            if player.state.over && !tally.places.is_empty() {
                tally.add_places(player.state.ranking(&setup.track));
            }
            for count in setup.counts().filter(|_| !winners.is_empty()) {
                tally.counts[count].add(counts[count], 1);
            }
            if let Some(mut kept) = pieces.kept(piece) {
                kept.set_winners(index, &winners);
                setup.counts().for_each(|count| kept.counts[count][index] = counts[count] as i64);
            }
            monitor.advance(1);
        }
        Ok(())
    };
    let jobs = pieces.count() * lanes as u64;
    let workers = try_share_out(jobs, request.threads, monitor, new_worker, play_job)?;
    Ok(workers.into_iter().map(|(_, tally)| tally).collect())
}

pub(super) fn replay(setup: &Setup, seed: u64, game: u64, monitor: &Monitor) -> Result<Vec<Roll>> {
    let mut rolls = Vec::new();
    Player::new(setup, seed, monitor).play(game, &mut rolls)?;
    Ok(rolls)
}
