//! Threads that live for one call. A global pool would hang in a forked child.

use std::panic::resume_unwind;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use crate::error::{Error, Result};
use crate::monitor::{Monitor, POLL_INTERVAL};

/// Runs `work` once for each job number below `jobs`, on up to `threads` threads, the calling
/// one included. Returns each thread's state; which thread took which job is not fixed.
pub fn share_out<State: Send>(
    jobs: u64,
    threads: usize,
    monitor: &Monitor,
    new_state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, u64) -> Result<()> + Sync,
) -> Result<Vec<State>> {
    try_share_out(jobs, threads, monitor, || Ok(new_state()), work)
}

/// [`share_out`], where making a thread's state can fail.
pub fn try_share_out<State: Send>(
    jobs: u64,
    threads: usize,
    monitor: &Monitor,
    new_state: impl Fn() -> Result<State> + Sync,
    work: impl Fn(&mut State, u64) -> Result<()> + Sync,
) -> Result<Vec<State>> {
    let next_job = AtomicU64::new(0);
    let take_jobs = || -> Result<State> {
        let mut state = new_state().inspect_err(|_| monitor.stop())?;
        loop {
            let job = next_job.fetch_add(1, Relaxed);
            if job >= jobs {
                return Ok(state);
            }
            monitor.check().and_then(|()| work(&mut state, job)).inspect_err(|_| monitor.stop())?;
        }
    };
    let results = Mutex::new(Vec::new());
    on_threads(jobs.min(threads as u64), monitor, &|| {
        let result = take_jobs();
        results.lock().expect("pushing does not panic").push(result);
    });
    let results = results.into_inner().expect("pushing does not panic");
    // One thread's failure interrupts the rest: report that failure, not the interruptions.
    let mut errors = results.iter().filter_map(|result| result.as_ref().err());
    match errors.find(|error| **error != Error::Interrupted) {
        Some(cause) => Err(cause.clone()),
        None => results.into_iter().collect(),
    }
}

/// [`share_out`], with an item for each job in place of its number.
pub fn share_items<Item, State: Send>(
    items: impl ExactSizeIterator<Item = Item> + Send,
    threads: usize,
    monitor: &Monitor,
    new_state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, Item) -> Result<()> + Sync,
) -> Result<Vec<State>> {
    let (jobs, items) = (items.len() as u64, Mutex::new(items));
    share_out(jobs, threads, monitor, new_state, |state, _| {
        let item = items.lock().expect("taking an item does not panic").next();
        work(state, item.expect("there is an item for each job"))
    })
}

/// Runs `work` once on each thread. It is not generic, so that it is compiled only once.
fn on_threads(threads: u64, monitor: &Monitor, work: &(dyn Fn() + Sync)) {
    if threads <= 1 {
        return work();
    }
    thread::scope(|scope| {
        let (running, all_ended) = mpsc::channel::<()>();
        // Where the system refuses a thread, the others do its share.
        let handles: Vec<_> = (1..threads)
            .map_while(|_| {
                let running = running.clone();
                let helper = move || {
                    let _running = running;
                    work()
                };
                thread::Builder::new().spawn_scoped(scope, helper).ok()
            })
            .collect();
        drop(running);
        work();
        while all_ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let _ = monitor.check();
        }
        for handle in handles {
            handle.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_job_runs_once() {
        let add = |sum: &mut u64, job| {
            *sum += job;
            Ok(())
        };
        let sums = share_out(1000, 4, &Monitor::silent(), || 0, add).unwrap();
        assert_eq!(sums.iter().sum::<u64>(), 499_500);
    }

    #[test]
    fn the_failure_is_reported_rather_than_the_interruptions_it_causes() {
        let fail = |_: &mut (), job| match job {
            500 => Err(Error::Limit("full".into())),
            _ => Ok(()),
        };
        let result = share_out(u64::MAX / 2, 4, &Monitor::silent(), || (), fail);
        assert_eq!(result, Err(Error::Limit("full".into())));
    }
}
