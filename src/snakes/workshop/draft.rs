//! A board under construction, which rejects any jump that would give it a fault.

use super::recipe::{Request, is_ladder};
use crate::dice::Xoshiro;
use crate::error::Result;
use crate::memory::filled;
use crate::snakes::model::board::Jump;
use crate::snakes::model::validation::FaultKind;

/// Why a jump cannot be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    Fault(FaultKind),
    /// Not a fault, but no two jumps of a generated board end on one square.
    SharedEnd,
}

/// One of a draft's jumps, moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tweak {
    /// Which of [`Draft::jumps`].
    pub slot: usize,
    pub jump: Jump,
}

#[derive(Clone)]
pub struct Draft<'a> {
    request: &'a Request,
    /// As drawn: the kept ones first, then the others in the order in which they were added.
    jumps: Vec<Jump>,
    ladders: u32,
    /// For each square, where its jump leads as it is played, or 0.
    leads_to: Vec<u32>,
    has_arrival: Vec<bool>,
}

impl<'a> Draft<'a> {
    pub fn new(request: &'a Request) -> Result<Self> {
        // A sentinel square at each end stops the scans of `completes_wall`.
        let squares = request.size() as usize + 2;
        let (leads_to, has_arrival) = (filled(0, squares)?, filled(false, squares)?);
        let mut draft = Self { request, jumps: Vec::new(), ladders: 0, leads_to, has_arrival };
        request.base.jumps().iter().for_each(|&jump| draft.add(jump));
        Ok(draft)
    }

    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// How many more ladders, or snakes, are wanted.
    pub fn to_add(&self, ladder: bool) -> u32 {
        let snakes = self.jumps.len() as u32 - self.ladders;
        self.request.wanted(ladder) - if ladder { self.ladders } else { snakes }
    }

    pub fn has_jump_from(&self, square: u32) -> bool {
        self.leads_to[square as usize] != 0
    }

    pub fn add(&mut self, jump: Jump) {
        self.mark(jump, true);
        self.ladders += u32::from(is_ladder(jump));
        self.jumps.push(jump);
    }

    /// Takes off all but the kept jumps.
    pub fn clear(&mut self) {
        for jump in self.jumps.split_off(self.request.base.jumps().len()) {
            self.mark(jump, false);
            self.ladders -= u32::from(is_ladder(jump));
        }
    }

    /// Whether these tweaks, made together, meet no objection. Each keeps its jump's direction.
    pub fn allows(&mut self, tweaks: &[Tweak]) -> bool {
        tweaks.iter().for_each(|tweak| self.mark(self.jumps[tweak.slot], false));
        let mut marked = 0;
        while marked < tweaks.len() && self.objection_to(tweaks[marked].jump).is_none() {
            self.mark(tweaks[marked].jump, true);
            marked += 1;
        }
        tweaks[..marked].iter().for_each(|tweak| self.mark(tweak.jump, false));
        tweaks.iter().for_each(|tweak| self.mark(self.jumps[tweak.slot], true));
        marked == tweaks.len()
    }

    pub fn jumps_after(&self, tweaks: &[Tweak]) -> Vec<Jump> {
        let mut jumps = self.jumps.clone();
        tweaks.iter().for_each(|tweak| jumps[tweak.slot] = tweak.jump);
        jumps
    }

    /// A hash of the tweaked board, the same on every machine and for any order of its jumps.
    pub fn fingerprint_after(&self, tweaks: &[Tweak]) -> u64 {
        let scrambled =
            |(from, to): Jump| Xoshiro::keyed(from.into(), b"identity", to.into()).next_u64();
        self.jumps_after(tweaks).into_iter().map(scrambled).fold(0, u64::wrapping_add)
    }

    pub fn apply(&mut self, tweaks: &[Tweak]) {
        tweaks.iter().for_each(|tweak| self.mark(self.jumps[tweak.slot], false));
        tweaks.iter().for_each(|tweak| self.mark(tweak.jump, true));
        self.jumps = self.jumps_after(tweaks);
    }

    fn mark(&mut self, jump: Jump, present: bool) {
        let (start, end) = self.request.flip_if_inverted(jump);
        self.leads_to[start as usize] = if present { end } else { 0 };
        self.has_arrival[end as usize] = present;
    }

    pub fn objection_to(&self, jump: Jump) -> Option<Objection> {
        let (start, end) = self.request.flip_if_inverted(jump);
        let (first, goal) = self.request.rules.ends(self.request.size());
        let fault = if start == goal {
            FaultKind::JumpOnGoal
        } else if start == first {
            FaultKind::JumpOnStart
        } else if self.has_jump_from(start) {
            FaultKind::DuplicateStart
        } else if self.leads_to[end as usize] == start {
            FaultKind::Cycle
        } else if self.has_jump_from(end) || self.has_arrival[start as usize] {
            FaultKind::Chain
        } else if self.has_arrival[end as usize] {
            return Some(Objection::SharedEnd);
        } else if self.completes_wall(start, end) {
            FaultKind::DeadSquares
        } else {
            return None;
        };
        Some(Objection::Fault(fault))
    }

    /// Whether this jump would complete a run of snakes that no roll can cross. A large, crowded
    /// board nearly always has one, so checking only finished boards would reject them all.
    fn completes_wall(&self, start: u32, end: u32) -> bool {
        let rules = &self.request.rules;
        let sets_back = |start, end| end != 0 && (end < start) != rules.backward;
        let in_wall = |&square: &u32| sets_back(square, self.leads_to[square as usize]);
        let highest_roll = rules.dice.throws().last().map_or(0, |throw| throw.total as usize);
        sets_back(start, end) && {
            let below = (0..start).rev().take_while(in_wall).count();
            below + 1 + (start + 1..).take_while(in_wall).count() >= highest_roll
        }
    }
}
