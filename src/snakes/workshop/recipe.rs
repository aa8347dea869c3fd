//! What is asked of a new board, and the jumps that this permits.

use std::ops::{Range, RangeInclusive};

use crate::dice::Xoshiro;
use crate::error::Result;
use crate::memory::collected;
use crate::monitor::Monitor;
use crate::require;
use crate::snakes::model::board::Jump;
use crate::snakes::model::validation::{FaultKind, faults};
use crate::snakes::{Board, Rules, Track};

#[derive(Clone, Debug)]
pub struct Request {
    /// Gives the size, the columns, and jumps that stay as they are.
    pub base: Board,
    pub rules: Rules,
    /// In all, those of `base` included.
    pub ladders: u32,
    pub snakes: u32,
    pub lengths: RangeInclusive<u32>,
    /// Whether a jump may end in the row where it begins.
    pub same_row: bool,
}

/// A request that has passed the quick checks for being impossible, ready to draw jumps from.
pub struct Recipe {
    pub request: Request,
    /// For each square, how many permitted jumps have their lower end on it or below.
    spans_up_to: Vec<u64>,
}

impl Recipe {
    pub fn new(request: Request, monitor: &Monitor) -> Result<Self> {
        let mut spans = 0;
        let running_total = |low| {
            spans += request.upper_ends(low).len() as u64;
            spans
        };
        let spans_up_to =
            collected(std::iter::once(0).chain(request.squares().map(running_total)))?;
        monitor.check()?;
        request.check_kept(monitor)?;
        request.check_room()?;
        request.check_stranded()?;
        Ok(Self { request, spans_up_to })
    }

    /// One of the permitted ladders, or snakes, all being equally likely.
    pub fn draw(&self, ladder: bool, random: &mut Xoshiro) -> Jump {
        let index = random.below(self.spans_up_to[self.spans_up_to.len() - 1]);
        let low = self.spans_up_to.partition_point(|&spans| spans <= index);
        let rank = (index - self.spans_up_to[low - 1]) as u32;
        let (low, high) = (low as u32, self.request.upper_ends(low as u32).start + rank);
        if ladder { (low, high) } else { (high, low) }
    }
}

pub fn is_ladder((from, to): Jump) -> bool {
    to > from
}

impl Request {
    pub fn size(&self) -> u32 {
        self.base.size()
    }

    fn squares(&self) -> RangeInclusive<u32> {
        1..=self.size()
    }

    pub fn jumps(&self) -> usize {
        self.ladders as usize + self.snakes as usize
    }

    pub fn wanted(&self, ladder: bool) -> u32 {
        if ladder { self.ladders } else { self.snakes }
    }

    pub fn board(&self, jumps: Vec<Jump>) -> Result<Board> {
        Board::new(self.size(), Some(self.base.columns()), jumps)
    }

    /// Whether a jump is on the board and within the bounds.
    pub fn permits(&self, (from, to): Jump) -> bool {
        self.squares().contains(&from.min(to))
            && self.upper_ends(from.min(to)).contains(&from.max(to))
    }

    fn upper_ends(&self, low: u32) -> Range<u32> {
        let next_row =
            if self.same_row { 0 } else { low.next_multiple_of(self.base.columns()) + 1 };
        (low + self.lengths.start()).max(next_row)..(low + self.lengths.end()).min(self.size()) + 1
    }

    /// The squares within the longest jump of this one.
    pub fn around(&self, square: u32) -> RangeInclusive<u32> {
        let reach = *self.lengths.end();
        square.saturating_sub(reach).max(1)..=(square + reach).min(self.size())
    }

    /// Converts a jump as drawn to the jump as played, or back.
    pub fn flip_if_inverted(&self, (from, to): Jump) -> Jump {
        if self.rules.inverted { (to, from) } else { (from, to) }
    }

    /// The squares too near the goal for the lowest roll: a jump must leave each of them.
    pub fn stranded_squares(&self) -> impl Iterator<Item = u32> + use<> {
        let (size, backward) = (self.size(), self.rules.backward);
        self.rules.stranded_gaps(size).map(move |gap| if backward { 1 + gap } else { size - gap })
    }

    fn kept(&self, ladder: bool) -> u32 {
        self.base.jumps().iter().filter(|&&jump| is_ladder(jump) == ladder).count() as u32
    }

    pub fn jumps_to_draw(&self) -> usize {
        self.jumps() - self.base.jumps().len()
    }

    fn check_kept(&self, monitor: &Monitor) -> Result<()> {
        for (ladder, name) in [(true, "ladders"), (false, "snakes")] {
            let (kept, wanted) = (self.kept(ladder), self.wanted(ladder));
            require!(
                kept <= wanted,
                "keep has {kept} {name} but {name} is {wanted}, which counts the kept ones too"
            );
        }
        if self.base.jumps().is_empty() {
            return Ok(());
        }
        // Dead squares are the one fault that more jumps can cure.
        for fault in faults(&Track::new(&self.base, &self.rules)?, monitor)? {
            require!(
                fault.kind == FaultKind::DeadSquares,
                "the jumps in keep have the fault {} at square {}: move or drop one",
                fault.kind.name(),
                fault.squares[0]
            );
        }
        let mut ends: Vec<u32> = self.base.jumps().iter().map(|&(_, to)| to).collect();
        ends.sort_unstable();
        for pair in ends.windows(2) {
            require!(pair[0] != pair[1], "two jumps in keep end on square {}: move one", pair[0]);
        }
        Ok(())
    }

    fn check_room(&self) -> Result<()> {
        let (size, jumps) = (self.size(), self.jumps());
        require!(
            2 * jumps <= size as usize,
            "{} ladders and {} snakes need {} squares, since no two may share one, but size is \
             {size}: ask for fewer jumps or a larger board",
            self.ladders,
            self.snakes,
            2 * jumps
        );
        // The longest jump from a square is permitted if any is.
        let lower_ends = self.squares().filter(|&at| self.permits((at, *self.around(at).end())));
        let upper_ends = self.squares().filter(|&at| self.permits((*self.around(at).start(), at)));
        let room = lower_ends.count().min(upper_ends.count());
        require!(
            self.jumps_to_draw() <= room,
            "{} jumps are wanted, but there is room for at most {room} {}: {}",
            self.jumps_to_draw(),
            self.bounds(),
            self.remedy()
        );
        Ok(())
    }

    fn check_stranded(&self) -> Result<()> {
        let mut starts: Vec<u32> =
            self.base.jumps().iter().map(|&j| self.flip_if_inverted(j).0).collect();
        starts.sort_unstable();
        let bare = self.stranded_squares().filter(|square| starts.binary_search(square).is_err());
        for (rescued, square) in bare.enumerate() {
            let can_leave = |end| {
                let jump = self.flip_if_inverted((square, end));
                self.permits(jump) && self.kept(is_ladder(jump)) < self.wanted(is_ladder(jump))
            };
            let (lowest, highest) = self.around(square).into_inner();
            require!(
                rescued < self.jumps_to_draw() && (can_leave(lowest) || can_leave(highest)),
                "every such board has dead_squares: these dice cannot finish from square \
                 {square}, and none of the jumps asked for is free to leave it. Add snakes, or \
                 use finish=\"bounce\" or \"overshoot\""
            );
        }
        Ok(())
    }

    /// The bounds in words, to follow "jumps" in an error message.
    pub fn bounds(&self) -> String {
        let (least, most) = self.lengths.clone().into_inner();
        let rows = match self.same_row {
            true => String::new(),
            false => format!(" that leave their row of {}", self.base.columns()),
        };
        format!("of length {least} to {most}{rows} on {} squares", self.size())
    }

    pub fn remedy(&self) -> &'static str {
        match self.same_row {
            true => "ask for fewer, or loosen min_length or max_length",
            false => "ask for fewer, loosen min_length or max_length, or set same_row",
        }
    }
}
