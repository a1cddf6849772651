//! Goes to any step of a search, forwards or back, holding only a few copies of it.

use plytree_core::tree::numbers::Number;

use super::steppers::Baseline;
use super::{Event, Keep, Method, SearchTree, Trace};

const MOST_COPIES: usize = 64;
/// Each copy of a Monte Carlo search has the whole tree that it has grown.
const MOST_SAMPLING_COPIES: usize = 24;
/// How many nodes are looked at ahead in one frame.
const WORK_PER_SLICE: u64 = 4_000;
/// And while the user waits for a step, since most of a frame's time would go to drawing.
const WORK_PER_AWAITED_SLICE: u64 = 32_000;

/// It grows until the search that it counts is over.
#[derive(Clone, Copy)]
pub struct Count {
    pub so_far: u64,
    pub is_final: bool,
}

/// Where the user has asked to go, before the search that runs ahead had come so far.
#[derive(Clone, Copy)]
enum Goal {
    Step(u64),
    NextShortcut,
}

/// Another search of the same tree, to hold this one against.
struct BaselineRun {
    name: &'static str,
    trace: Trace,
}

/// The leaves that a whole search reads.
#[derive(Clone, Copy)]
pub struct LeafCount {
    pub name: &'static str,
    pub count: Count,
    /// It is the search being shown, and no baseline.
    pub is_own: bool,
    pub is_estimate: bool,
}

pub struct Playback {
    pub trace: Trace,
    /// Evenly spaced from the start. Going back replays from one of them.
    copies: Vec<Trace>,
    spacing: u64,
    /// The same search, run ahead to learn its length and to make the copies.
    ahead: Trace,
    awaited: Option<Goal>,
    baselines: Vec<BaselineRun>,
}

impl Playback {
    pub fn new(search_tree: &SearchTree, method: Method, keep: Keep) -> Playback {
        let trace = Trace::new(search_tree, method, keep);
        let baseline =
            |Baseline { name, method }| BaselineRun { name, trace: Trace::new(search_tree, method, Keep::CurrentLine) };
        let baselines = (method.algorithm.baselines)(method, search_tree).into_iter().map(baseline).collect();
        let mut playback = Playback {
            copies: vec![trace.clone()],
            spacing: 1024,
            ahead: trace.clone(),
            awaited: None,
            baselines,
            trace,
        };
        // A slice for each search, so that a small tree has all its counts in the first frame.
        for _ in 0..3 {
            playback.look_ahead();
        }
        playback
    }

    pub fn is_looking_ahead(&self) -> bool {
        self.ahead.result().is_none() || self.baselines.iter().any(|baseline| baseline.trace.result().is_none())
    }

    /// Takes the first unfinished search a little further.
    pub fn look_ahead(&mut self) {
        if self.ahead.result().is_some() {
            if let Some(unfinished) = self.baselines.iter_mut().find(|baseline| baseline.trace.result().is_none()) {
                run_slice(&mut unfinished.trace, WORK_PER_SLICE, &mut |_| {});
            }
            return;
        }
        let most_copies = if self.ahead.method().algorithm.is_sampling { MOST_SAMPLING_COPIES } else { MOST_COPIES };
        let work = if self.awaited.is_some() { WORK_PER_AWAITED_SLICE } else { WORK_PER_SLICE };
        run_slice(&mut self.ahead, work, &mut |ahead| {
            if ahead.steps().is_multiple_of(self.spacing) {
                self.copies.push(ahead.clone());
                if self.copies.len() > most_copies {
                    self.spacing *= 2;
                    self.copies.retain(|copy| copy.steps().is_multiple_of(self.spacing));
                }
            }
        });
        match self.awaited {
            Some(Goal::Step(step)) => self.go_to(step),
            Some(Goal::NextShortcut) => self.go_to_next_shortcut(),
            None => {}
        }
    }

    /// The step that it is at or on its way to. The end is [`Trace::END`].
    pub fn goal(&self) -> u64 {
        match self.awaited {
            Some(Goal::Step(step)) => step,
            _ if self.trace.result().is_some() => Trace::END,
            _ => self.trace.steps(),
        }
    }

    /// The steps that are known to be there.
    pub fn length(&self) -> Count {
        Count { so_far: self.ahead.steps(), is_final: self.ahead.result().is_some() }
    }

    /// The leaves that whole searches read: the first baseline, this search, and the other baselines.
    pub fn leaf_counts(&self) -> Vec<LeafCount> {
        if let Some(judged) = &self.trace.search_tree().log {
            return judged.effort.leaf_counts();
        }
        let count = |trace: &Trace| Count { so_far: trace.leaves_read(), is_final: trace.result().is_some() };
        let of_baseline = |run: &BaselineRun| LeafCount {
            name: run.name,
            count: count(&run.trace),
            is_own: false,
            is_estimate: false,
        };
        let mut counts: Vec<LeafCount> = self.baselines.iter().map(of_baseline).collect();
        counts.insert(
            counts.len().min(1),
            LeafCount { name: "This search", count: count(&self.ahead), is_own: true, is_estimate: false },
        );
        counts
    }

    /// What its first baseline found, once that is over.
    pub fn baseline_value(&self) -> Option<Number> {
        self.baselines.first()?.trace.result()
    }

    /// The search as far as it has been run ahead, and so at its end unless it is long.
    pub fn ahead(&self) -> &Trace {
        &self.ahead
    }

    pub fn go_to(&mut self, step: u64) {
        let length = self.length();
        self.awaited = (step > length.so_far && !length.is_final).then_some(Goal::Step(step));
        let step = step.min(length.so_far);
        let copy = if step == length.so_far { &self.ahead } else { &self.copies[(step / self.spacing) as usize] };
        if !(copy.steps()..=step).contains(&self.trace.steps()) {
            self.trace = copy.clone();
        }
        while self.trace.steps() < step && self.trace.step() {}
    }

    /// Goes on to the next cut, table hit or backup, or else to the end.
    pub fn go_to_next_shortcut(&mut self) {
        let mut is_there = false;
        while !is_there && self.trace.steps() < self.length().so_far && self.trace.step() {
            is_there = matches!(self.trace.event(), Some(Event::Cut | Event::Hit | Event::Backup));
        }
        self.awaited = (!is_there && !self.length().is_final).then_some(Goal::NextShortcut);
    }
}

fn run_slice(trace: &mut Trace, work: u64, after_each_step: &mut dyn FnMut(&Trace)) {
    let enough = trace.state.work + work;
    while trace.state.work < enough && trace.step() {
        after_each_step(trace);
    }
}
