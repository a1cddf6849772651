//! The root of the alpha-beta search: ever deeper, in tasks that can be stopped and that any thread can take.

use plytree_core::search::Stop;

use super::field::Field;
use super::memory::Memory;
use super::picker::{self, DECIDED, PLY, Picker, Visit, WIN};
use super::shapes::Threat;
use super::spots::{Spot, Spots};
use crate::mnk::Cell;

const DEEPEST: i32 = 60;
/// A win or loss that has held for this many rounds will hold.
const ROUNDS_TO_BELIEVE: u32 = 4;
const ROUNDS_DONE_AGAIN: i32 = 2;
const FIRST_WINDOW: i32 = 60;

#[derive(Clone, Copy)]
struct Choice {
    spot: Spot,
    /// A four that leaves an open three standing.
    is_evasive: bool,
    /// How far its priority is behind the first one's, unless it has ever been the best.
    behind: i32,
}

/// The search of one move in one round.
#[derive(Clone, Copy)]
pub(super) struct Task {
    /// No other task of its thought has it.
    number: u64,
    choice: Choice,
    /// From 0, for the best so far.
    rank: usize,
    visit: Visit,
}

impl Task {
    pub fn search(self, picker: &mut Picker) -> Result<i32, Stop> {
        let Task { choice, rank, visit, .. } = self;
        if rank == 0 {
            return picker.after(choice.spot, visit);
        }
        let factors = [picker.memory.pruning.root_reduction_by_rank, picker.memory.pruning.root_reduction_by_priority];
        let less = picker::reduction(visit.depth, rank as i32, choice.behind, factors).min(visit.depth);
        let mut score = WIN;
        for visit in [visit.scout(visit.depth - less), visit.scout(visit.depth), visit] {
            score = if score > visit.alpha { picker.after(choice.spot, visit)? } else { score };
        }
        Ok(score)
    }
}

struct OpenTask {
    task: Task,
    threads: usize,
}

pub(super) struct Thought {
    /// The best so far is first.
    choices: Vec<Choice>,
    /// Moves that the threat search has proven to lose.
    refuted: Spots,
    pub score: i32,
    depth: i32,
    /// The first choice that has had no task in this round. The best has its score before the others begin.
    next: usize,
    open: Vec<OpenTask>,
    tasks: u64,
    /// How many it has begun.
    pub rounds: u32,
    window: i32,
    decided_rounds: u32,
}

impl Thought {
    /// `allowed` is not empty.
    pub fn new(field: &mut Field, memory: &mut Memory, allowed: &[Cell]) -> Thought {
        let mover = field.mover();
        let other = field.mover().other();
        let allowed = allowed.iter().map(|&cell| Spot::from(cell));
        let sensible =
            [field.spots(mover, Threat::Five), field.spots(other, Threat::Five), picker::sensible_moves(field)];
        let all: Spots = allowed.clone().collect();
        let kept = sensible.into_iter().map(|spots| spots & all).find(|spots| *spots != Spots::default());
        let spots = kept.unwrap_or_else(|| {
            let columns = usize::from(field.rules.columns());
            let rows = usize::from(field.rules.rows());
            let off_centre = |spot: &Spot| spot.column().abs_diff(columns / 2) + spot.row().abs_diff(rows / 2);
            allowed.min_by_key(off_centre).into_iter().collect()
        });
        let mut spots = memory.ranked(field, &spots);
        let (first, top) = spots[0];
        if field.threat(mover, first) == Threat::Five {
            spots.truncate(1);
        }
        let choice = |(spot, priority): (Spot, i32)| {
            let is_block = field.threat(other, spot) == Threat::OpenFour;
            field.place(spot);
            let is_evasive = !is_block && field.has_open_four(other);
            field.undo();
            Choice { spot, is_evasive, behind: top - priority }
        };
        let (blocks, evasions): (Vec<Choice>, Vec<Choice>) =
            spots.into_iter().map(choice).partition(|choice| !choice.is_evasive);
        let choices = blocks.into_iter().chain(evasions).collect();
        Thought {
            choices,
            refuted: Spots::default(),
            score: 0,
            depth: 1,
            next: 0,
            open: Vec::new(),
            tasks: 0,
            rounds: 0,
            window: WIN,
            decided_rounds: 0,
        }
    }

    pub fn best(&self) -> Spot {
        self.choices[0].spot
    }

    /// This move loses. If it is the best so far, the next that may not takes its place, and a few rounds are done again.
    pub fn refute(&mut self, spot: Spot) {
        self.refuted.insert(spot);
        let is_open = |choice: &Choice| !choice.is_evasive && !self.refuted.contains(choice.spot);
        let place = self.choices.iter().position(is_open);
        if let Some(place) = place.filter(|_| spot == self.best() && self.score > -DECIDED) {
            self.choices.rotate_left(place);
            self.decided_rounds = 0;
            self.begin_round((self.depth - ROUNDS_DONE_AGAIN).max(1), 2 * WIN);
        }
    }

    pub fn is_done(&self) -> bool {
        self.choices.len() == 1 || self.is_settled()
    }

    /// More rounds would not change the score.
    pub fn is_settled(&self) -> bool {
        self.depth > DEEPEST || self.decided_rounds >= ROUNDS_TO_BELIEVE
    }

    /// One that was stopped, or else a new one, or else one to help with.
    pub fn take_task(&mut self) -> Task {
        let has_more = if self.next == 0 { self.open.is_empty() } else { self.next < self.choices.len() };
        if has_more && self.open.iter().all(|open| open.threads > 0) {
            let task = self.new_task();
            self.open.push(OpenTask { task, threads: 0 });
        }
        let open = self.open.iter_mut().min_by_key(|open| open.threads).expect("a round ends with its last task");
        open.threads += 1;
        open.task
    }

    fn new_task(&mut self) -> Task {
        let rank = self.next;
        let choice = self.choices[rank];
        let (alpha, beta) = if rank == 0 {
            ((self.score - self.window).max(-WIN), (self.score + self.window).min(WIN))
        } else {
            self.next += 1;
            (self.bar_for(choice), WIN)
        };
        self.tasks += 1;
        let visit = Visit { depth: (self.depth - 1) * PLY, alpha, beta, ply: 0, is_refuting: false };
        Task { number: self.tasks, choice, rank, visit }
    }

    /// An open three is left standing only for a win, or where every block loses.
    fn bar_for(&self, choice: Choice) -> i32 {
        if choice.is_evasive && self.score > -DECIDED { self.score.max(DECIDED) } else { self.score }
    }

    fn place_of(&self, task: Task) -> Option<usize> {
        self.open.iter().position(|open| open.task.number == task.number)
    }

    /// False once another thread has finished it.
    pub fn is_open(&self, task: Task) -> bool {
        self.place_of(task).is_some()
    }

    /// The thread that took it was stopped.
    pub fn leave(&mut self, task: Task) {
        if let Some(place) = self.place_of(task) {
            self.open[place].threads -= 1;
        }
    }

    pub fn finish(&mut self, task: Task, score: i32) {
        let Some(place) = self.place_of(task) else { return };
        self.open.remove(place);
        let Task { choice, rank, visit: Visit { alpha, beta, .. }, .. } = task;
        if rank == 0 {
            let is_inside = (alpha < score || alpha == -WIN) && (score < beta || beta == WIN);
            self.score = score;
            self.window = (3 * self.window).min(2 * WIN);
            self.next = is_inside.into();
        } else if score > alpha.max(self.bar_for(choice)) && (!choice.is_evasive || score > -DECIDED) {
            let place = self.choices.iter().position(|other| other.spot == choice.spot).unwrap_or(rank);
            self.choices[..=place].rotate_right(1);
            self.choices[0].behind = 0;
            self.score = score;
        }
        if self.next == self.choices.len() && self.open.is_empty() {
            let is_decided = self.score.abs() > DECIDED;
            self.decided_rounds = if is_decided { self.decided_rounds + 1 } else { 0 };
            self.begin_round(self.depth + 1, if is_decided { 2 * WIN } else { FIRST_WINDOW });
        }
    }

    fn begin_round(&mut self, depth: i32, window: i32) {
        self.depth = depth;
        self.window = window;
        self.next = 0;
        self.open.clear();
        self.rounds += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Engine, opening};
    use super::*;
    use crate::Mnk;

    /// Its best move has the score 0 in the first round, and three more are to come.
    fn thought() -> Thought {
        let rules = Mnk::new(15, 15, 5).unwrap();
        let mut engine = Engine::new(rules, 0).unwrap();
        engine.field.set(&opening::played(&rules, &[Cell { column: 7, row: 7 }]));
        let allowed = [5, 6, 8, 9].map(|column| Cell { column, row: 7 });
        let mut thought = Thought::new(&mut engine.field, &mut engine.picking, &allowed);
        let [first, shared] = [(); 2].map(|()| thought.take_task());
        assert_eq!(first.number, shared.number);
        thought.finish(first, 0);
        assert!(!thought.is_open(shared));
        thought
    }

    #[test]
    fn the_best_score_of_a_round_wins_in_whatever_order_the_tasks_end() {
        for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0], [2, 0, 1]] {
            let mut thought = thought();
            let tasks = [(); 3].map(|()| thought.take_task());
            for index in order {
                assert_eq!(thought.rounds, 0);
                thought.finish(tasks[index], [20, 50, -10][index]);
            }
            assert!((thought.best(), thought.score, thought.rounds) == (tasks[1].choice.spot, 50, 1), "{order:?}");
        }
    }

    #[test]
    fn a_task_that_was_left_comes_first_and_one_from_before_a_refutation_counts_for_nothing() {
        let mut thought = thought();
        let task = thought.take_task();
        thought.leave(task);
        assert_eq!(thought.take_task().number, task.number);

        let refuted = thought.best();
        thought.refute(refuted);
        thought.finish(task, 500);
        assert!(thought.best() != refuted && thought.score == 0);
    }
}
