//! The first tickets of a seed, drawn once for a caller that plays them on many boards.

use std::sync::OnceLock;

use fearless_simd::Simd;

use super::cell::{Cell, Row};
use super::lane_dice::LaneStreams;
use crate::dice::lanes::{LANES, Packing};

/// Enough for a few thousand games, and few enough to stay in the processor's cache.
const ROWS: usize = 2000;

/// It serves the first seed and die that it is asked for.
#[derive(Default)]
pub struct DiceCache(OnceLock<Drawn>);

struct Drawn {
    seed: u64,
    tickets: u16,
    rows: Vec<Row<u8>>,
    streams_after: LaneStreams,
}

impl DiceCache {
    /// The first rows of block 0, and the streams that go on from there.
    pub(super) fn start_of<S: Simd>(
        &self,
        simd: S,
        seed: u64,
        packing: Packing,
    ) -> Option<(&[Row<u8>], LaneStreams)> {
        let tickets = Some(packing.tickets).filter(|&tickets| tickets <= 256)?;
        let drawn = self.0.get_or_init(|| {
            let mut rows = vec![Row::filled(0); ROWS.next_multiple_of(packing.per_word)];
            let mut streams_after = LaneStreams::new(seed, 0);
            streams_after.draw(simd, packing, &mut rows);
            Drawn { seed, tickets, rows, streams_after }
        });
        let fits = (drawn.seed, drawn.tickets) == (seed, tickets);
        fits.then(|| (&drawn.rows[..], drawn.streams_after.clone()))
    }
}

/// Moves as many rows as there are from the front of `cached`. Returns those left to fill.
pub(super) fn take<'a, S: Simd, C: Cell>(
    simd: S,
    cached: &mut &[Row<u8>],
    rows: &'a mut [Row<C>],
) -> &'a mut [Row<C>] {
    let (filled, rest) = rows.split_at_mut(cached.len().min(rows.len()));
    simd.vectorize(
        #[inline(always)]
        || {
            for (number, row) in filled.iter_mut().enumerate() {
                for lane in (0..LANES).step_by(64) {
                    let tickets = cached[number].load(simd, lane);
                    (0..64).for_each(|at| row[lane + at] = C::of(tickets[at].into()));
                }
            }
        },
    );
    *cached = &cached[filled.len()..];
    rest
}
