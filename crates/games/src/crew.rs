//! How threads that search the same position keep out of each other's way.
//!
//! Each marks the positions that it is in, and the others put those off while they have other moves
//! to try (after Weill's ABDADA). A wrong mark changes only the order of the moves.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use plytree_core::search::{Budget, Unlimited};

const MARKS: usize = 1 << 12;

/// It has its cache lines to itself: every thread reads it all the time.
#[repr(align(128))]
pub struct Crew {
    marks: Vec<AtomicU32>,
    is_dismissed: AtomicBool,
}

impl Crew {
    #[inline(always)]
    fn mark(&self, word: u32) -> (&AtomicU32, u32) {
        (&self.marks[(word >> (32 - MARKS.ilog2())) as usize], word | 1)
    }

    #[inline(always)]
    pub fn is_in(&self, hash: u32) -> bool {
        let (mark, word) = self.mark(hash);
        mark.load(Relaxed) == word
    }

    #[inline(always)]
    pub fn set_in(&self, hash: u32, is_in: bool) {
        let (mark, word) = self.mark(hash);
        mark.store(if is_in { word } else { 0 }, Relaxed);
    }

    /// Runs `work` for each of `members`: the first on this thread with the budget, and the others beside it without one.
    /// The first to end dismisses the rest. Where the system gives fewer threads, those do the work.
    pub fn run<Member: Send, Found: Send>(
        members: impl IntoIterator<Item = Member>,
        budget: &mut dyn Budget,
        work: impl Fn(Member, &Crew, &mut dyn Budget) -> Found + Sync,
    ) -> Vec<Found> {
        let crew =
            Crew { marks: (0..MARKS).map(|_| AtomicU32::new(0)).collect(), is_dismissed: AtomicBool::new(false) };
        let work = &|member: Member, budget: &mut dyn Budget| {
            let found = work(member, &crew, budget);
            crew.is_dismissed.store(true, Relaxed);
            found
        };
        let mut members = members.into_iter();
        let first = members.next();
        std::thread::scope(|scope| {
            let spawn =
                |member| std::thread::Builder::new().spawn_scoped(scope, move || work(member, &mut Unlimited)).ok();
            let helpers: Vec<_> = members.map_while(spawn).collect();
            let own = first.map(|member| work(member, budget));
            own.into_iter().chain(helpers.into_iter().filter_map(|helper| helper.join().ok())).collect()
        })
    }

    pub fn is_dismissed(&self) -> bool {
        self.is_dismissed.load(Relaxed)
    }
}
