//! How long work reports its progress and learns that it should stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};

pub const POLL_INTERVAL: Duration = Duration::from_millis(40);

/// Told how much is done; answers whether to go on.
type Poll<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// Shared by all threads of one call. Only the calling thread polls, since Python delivers
/// signals to no other.
pub struct Monitor<'a> {
    poll: Option<Poll<'a>>,
    caller: ThreadId,
    began: Instant,
    next_poll_ms: AtomicU64,
    done: AtomicU64,
    stopped: AtomicBool,
}

impl<'a> Monitor<'a> {
    pub fn new(poll: Poll<'a>) -> Self {
        Self { poll: Some(poll), ..Self::silent() }
    }

    pub fn silent() -> Self {
        Self {
            poll: None,
            caller: thread::current().id(),
            began: Instant::now(),
            next_poll_ms: AtomicU64::new(POLL_INTERVAL.as_millis() as u64),
            done: AtomicU64::new(0),
            stopped: AtomicBool::new(false),
        }
    }

    /// Runs a part of the work that can be stopped, but whose progress is not the caller's.
    pub fn without_progress<T>(&self, work: impl FnOnce(&Monitor) -> T) -> T {
        work(&Monitor::new(&|_| self.check().is_ok()))
    }

    pub fn advance(&self, amount: u64) {
        self.done.fetch_add(amount, Relaxed);
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Call at least every few milliseconds. It costs one reading of the clock.
    pub fn check(&self) -> Result<()> {
        if let Some(poll) = self.poll
            && self.began.elapsed().as_millis() as u64 >= self.next_poll_ms.load(Relaxed)
            && !self.stopped.load(Relaxed)
            && thread::current().id() == self.caller
        {
            if !poll(self.done.load(Relaxed)) {
                self.stop();
            }
            let next = self.began.elapsed() + POLL_INTERVAL;
            self.next_poll_ms.store(next.as_millis() as u64, Relaxed);
        }
        if self.stopped.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }
}
