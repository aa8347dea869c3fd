//! Splits a run into pieces, one job for a thread each, and plays each piece batch by batch.

use std::ops::Range;

use fearless_simd::Simd;

use super::backend::{Backend, Vectorized};
use super::cell::{Cell, lanes_in};
use super::choices::{Chooser, Players};
use super::dice::{Dice, Streams};
use super::dice_cache::DiceCache;
use super::kernel::Batch;
use super::lane_tally::LaneTally;
use super::lanes::{Lanes, Log};
use super::options::Options;
use super::outcomes;
use super::packed::Packed;
use super::program::{KernelProgram, is_supported};
use crate::dice::lanes::{BLOCK_GAMES, LANES};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::parallel::try_share_out;
use crate::snakes::simulation::counts::Count;
use crate::snakes::simulation::kept::{KeptGames, Pieces};
use crate::snakes::simulation::setup::{Request, Setup};
use crate::snakes::simulation::tally::Tally;

/// The fewest games in a piece where each has its own dice. Lanes fall idle at the end of a piece,
/// so small ones are wasteful.
const MIN_PIECE_GAMES: u64 = 4096;
/// With fewer games than this, starting a thread for some of their lanes would not pay.
const MIN_SHARED_GAMES: u64 = 16_384;
/// A block's lanes are shared out in at most this many parts, each as wide as the widest vector.
const MOST_PARTS: usize = LANES / 64;
/// Roughly how many rows are worked on between two checks of the monitor.
const WORK_BETWEEN_CHECKS: usize = 1 << 12;

/// An engine with cells of any width.
pub trait VectorEngine: Send + Sync {
    fn backend(&self) -> Backend;

    /// An earlier count that always equals this one. Only the earlier is kept.
    fn twin_of(&self, count: Count) -> Option<Count>;

    fn play(
        &self,
        setup: &Setup,
        request: &Request,
        kept: Option<KeptGames>,
        cache: Option<&DiceCache>,
        monitor: &Monitor,
    ) -> Result<Vec<Tally>>;
}

/// The engine with the narrowest cells that hold this game, if the kernel can play it.
pub fn fitting_engine(
    setup: &Setup,
    backend: Backend,
    monitor: &Monitor,
) -> Result<Option<Box<dyn VectorEngine>>> {
    if !is_supported(setup) {
        return Ok(None);
    }
    let packed = match setup.track.properties().moves_by_sum {
        true => None,
        false => match Packed::new(setup, monitor)? {
            None => return Ok(None),
            packed => packed,
        },
    };
    if let Some(program) = KernelProgram::<u8>::new(setup, packed.as_ref(), monitor)? {
        Engine::boxed(program, setup, backend, monitor)
    } else if let Some(program) = KernelProgram::<u16>::new(setup, packed.as_ref(), monitor)? {
        Engine::boxed(program, setup, backend, monitor)
    } else if let Some(program) = KernelProgram::<u32>::new(setup, packed.as_ref(), monitor)? {
        Engine::boxed(program, setup, backend, monitor)
    } else {
        Ok(None)
    }
}

struct Engine<C> {
    backend: Backend,
    program: KernelProgram<C>,
    choosers: Vec<Chooser>,
}

impl<C: Cell> Engine<C> {
    fn boxed(
        program: KernelProgram<C>,
        setup: &Setup,
        backend: Backend,
        monitor: &Monitor,
    ) -> Result<Option<Box<dyn VectorEngine>>> {
        let choosers = Chooser::all(setup, &program, monitor)?;
        Ok(choosers.map(|choosers| Box::new(Self { backend, program, choosers }) as _))
    }
}

impl<C: Cell> VectorEngine for Engine<C> {
    fn backend(&self) -> Backend {
        self.backend
    }

    fn twin_of(&self, count: Count) -> Option<Count> {
        match count {
            _ if self.program.counted.contains(&count) => None,
            Count::Turns => Some(Count::Rolls),
            Count::Rounds if self.program.players == 1 => Some(Count::Turns),
            _ => None,
        }
    }

    fn play(
        &self,
        setup: &Setup,
        request: &Request,
        kept: Option<KeptGames>,
        cache: Option<&DiceCache>,
        monitor: &Monitor,
    ) -> Result<Vec<Tally>> {
        let Request { games, threads, .. } = request;
        let share = (games.end - games.start) / (8 * (*threads as u64 - 1)).max(1);
        let size = match setup.has_own_dice() {
            true => share.next_power_of_two().clamp(MIN_PIECE_GAMES, BLOCK_GAMES),
            false => BLOCK_GAMES,
        };
        // A block's lanes have dice apart, so threads can share a run of few blocks by lane. Kept
        // games and cached dice are held by the block.
        let is_small =
            (MIN_SHARED_GAMES..4 * *threads as u64 * size).contains(&(games.end - games.start));
        let parts = match is_small && !setup.has_own_dice() && kept.is_none() && cache.is_none() {
            true => threads.next_power_of_two().min(MOST_PARTS),
            false => 1,
        };
        let pieces = Pieces::new(games.clone(), size, kept);
        let new_worker = || Worker::new(self, setup, request, cache, monitor).map(Box::new);
        let jobs = pieces.count() * parts as u64;
        let workers = try_share_out(jobs, *threads, monitor, new_worker, |worker, job| {
            let (piece, part) = (job / parts as u64, job as usize % parts);
            let (mut columns, mut none) = (pieces.kept(piece), KeptGames::default());
            let kept = columns.as_deref_mut().unwrap_or(&mut none);
            let lanes = part * LANES / parts..(part + 1) * LANES / parts;
            self.backend.run(Piece { worker, games: pieces.games(piece), lanes, kept })
        })?;
        Ok(workers.into_iter().map(|worker| worker.tally.into_tally()).collect())
    }
}

/// One thread's lanes.
struct Worker<'a, C> {
    program: &'a KernelProgram<C>,
    options: Options,
    setup: &'a Setup,
    seed: u64,
    cache: Option<&'a DiceCache>,
    monitor: &'a Monitor<'a>,
    dice: Dice<'a, C>,
    players: Players<'a, C>,
    lanes: Lanes<C>,
    log: Log<C>,
    tally: LaneTally<'a, C>,
}

impl<'a, C: Cell> Worker<'a, C> {
    fn new(
        Engine { program, choosers, .. }: &'a Engine<C>,
        setup: &'a Setup,
        request: &Request,
        cache: Option<&'a DiceCache>,
        monitor: &'a Monitor,
    ) -> Result<Self> {
        let mut options = program.options;
        options.set(Options::LANDINGS, request.landings);
        Ok(Self {
            program,
            options,
            setup,
            seed: request.seed,
            cache,
            monitor,
            dice: Dice::new(setup, request.seed),
            players: Players::new(choosers, program, request.seed),
            lanes: Lanes::new(program),
            log: Log::new(program, options),
            tally: LaneTally::new(program, setup.max_rolls, Tally::new(setup, request)?)?,
        })
    }

    /// Deals the first game of a block to each of `lanes` that has any of these games.
    fn deal_block<S: Simd>(&mut self, simd: S, games: &Range<u64>, lanes: Range<usize>) {
        self.dice.begin_block(
            simd,
            self.seed,
            games.start / BLOCK_GAMES,
            lanes.clone(),
            self.cache,
        );
        self.lanes = Lanes::new(self.program);
        for lane in lanes {
            let index = lane as i32 - (games.start % BLOCK_GAMES) as i32;
            if (index.rem_euclid(LANES as i32) as u64) < games.end - games.start {
                self.tally.deal(lane, index);
            }
        }
    }

    /// Where games have their own dice, gives each free lane the next of those `undealt`.
    #[inline(never)]
    fn deal_to_free_lanes<S: Simd>(&mut self, simd: S, first: u64, undealt: &mut Range<u64>) {
        let Streams::Own(streams) = &mut self.dice.streams else { return };
        let free = self.tally.playing.map(|word| !word);
        for (lane, game) in lanes_in(free).zip(undealt) {
            streams.deal(simd, lane, game);
            if let Some(luck) = &mut self.players.luck {
                luck.deal(simd, lane, game);
            }
            self.tally.deal(lane, (game - first) as i32);
        }
        self.lanes.restart(simd, self.program, free);
    }
}

struct Piece<'a, 'b, 'c, C> {
    worker: &'a mut Worker<'b, C>,
    games: Range<u64>,
    /// Where games share their dice, only these lanes' games are played.
    lanes: Range<usize>,
    kept: &'a mut KeptGames<'c>,
}

impl<C: Cell> Vectorized for Piece<'_, '_, '_, C> {
    type Output = Result<()>;

    fn run<S: Simd>(self, simd: S) -> Result<()> {
        let Self { worker, mut games, lanes, kept } = self;
        let (first, rules) = (games.start, worker.setup.track.rules());
        worker.tally.begin((games.end - first) as u32, worker.setup.has_own_dice());
        if !worker.setup.has_own_dice() {
            worker.deal_block(simd, &games, lanes);
        }
        let slots = worker.program.opening.len();
        let work_per_step =
            rules.dice_per_roll() + slots * if rules.split_dice { 4 * slots } else { 1 };
        let most_steps = WORK_BETWEEN_CHECKS.div_ceil(work_per_step);
        let (mut work, mut ended) = (0, 0);
        loop {
            worker.deal_to_free_lanes(simd, first, &mut games);
            let Worker { program, options, dice, players, lanes, log, tally, monitor, .. } = worker;
            if tally.playing == [0; _] {
                monitor.advance(ended);
                outcomes::complete_kept(program, kept);
                return Ok(());
            }
            let throws_per_roll = dice.throws_per_roll;
            let throws = dice.next(simd, tally.steps_allowed().min(most_steps));
            let (steps, playing) = (throws.len() / throws_per_roll, tally.playing);
            Batch { program, options: *options, throws, playing, players, lanes, log }.play(simd);
            ended += tally.record(simd, steps, log, lanes, kept);
            work += steps * work_per_step;
            if work >= WORK_BETWEEN_CHECKS {
                monitor.advance(ended);
                monitor.check()?;
                (work, ended) = (0, 0);
            }
        }
    }
}
