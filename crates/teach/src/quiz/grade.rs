//! The marks for a sheet: one slip costs one mark, and a guess earns next to none.

use plytree_core::tree::NodeId;
use plytree_core::words::plural;

use super::faults::{Fault, MistakeKind};
use super::follow::{Due, Reach};
use super::{Answers, Blank, Quiz};
use crate::Trace;

/// The same number everywhere follows from itself, and a wild one spares the rest of the search. So each answer that
/// is right by the key, beyond one for each new mistake, vouches for this many that only follow.
const VOUCHED_FOR: usize = 2;
/// A sheet with one slip and so many different numbers has been worked, however little of it is left right.
const VARIED: usize = 4;

#[derive(Default)]
pub struct Grade {
    pub right: usize,
    pub asked: usize,
    /// How many of `right` only follow from an earlier slip.
    pub followed: usize,
    /// In the order of the search.
    pub mistakes: Vec<Mistake>,
}

/// Where a mistake comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    New,
    /// It is right by the student's own earlier answers.
    Slip,
    /// It lies below a cut that even those answers do not call for.
    WrongCut,
}

pub struct Mistake {
    pub node: NodeId,
    pub blank: Blank,
    /// For counting a class's mistakes.
    pub kind: MistakeKind,
    pub why: String,
    pub origin: Origin,
    /// The key has an answer here. Otherwise there should be none.
    is_asked: bool,
    /// The step of the search that settles it.
    step: u64,
}

/// One cut, number or best move, before it is judged.
struct Item {
    node: NodeId,
    blank: Blank,
    is_asked: bool,
    step: u64,
}

/// A sheet held against the key.
#[derive(Default)]
struct Comparison {
    /// Of the items that are asked.
    right: usize,
    mistakes: Vec<Mistake>,
}

impl Comparison {
    fn add(&mut self, Item { node, blank, is_asked, step }: Item, fault: Option<Fault>, origin: Origin) {
        match fault {
            Some(Fault { kind, why }) => {
                let place = self.mistakes.partition_point(|earlier| earlier.step <= step);
                self.mistakes.insert(place, Mistake { node, blank, kind, why, origin, is_asked, step });
            }
            None => self.right += usize::from(is_asked),
        }
    }

    fn count(&self, is_counted: impl Fn(&Mistake) -> bool) -> usize {
        self.mistakes.iter().filter(|mistake| is_counted(mistake)).count()
    }

    fn new_mistakes(&self) -> usize {
        self.count(|mistake| mistake.origin == Origin::New)
    }

    fn into_grade(self, answers: &Answers) -> Grade {
        let asked = self.right + self.count(|mistake| mistake.is_asked || mistake.origin == Origin::New);
        let following = self.count(|mistake| mistake.is_asked && mistake.origin == Origin::Slip);
        let followed = match self.new_mistakes() {
            // With no slip to follow from, the student has only carried on from numbers that were rounded as allowed.
            0 => return Grade { right: asked, asked, ..Grade::default() },
            1 if answers.different_numbers() >= VARIED => following,
            new => following.min(VOUCHED_FOR * self.right.saturating_sub(new)),
        };
        Grade { right: self.right + followed, asked, followed, mistakes: self.mistakes }
    }
}

impl Grade {
    /// The first that the search would come to.
    pub fn first_mistake(&self) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| mistake.origin == Origin::New)
    }

    /// What there is besides the first mistake. It begins with a space, unless it is empty.
    pub fn rest_in_words(&self) -> String {
        let new = match self.mistakes.iter().filter(|mistake| mistake.origin == Origin::New).count() {
            0 | 1 => "no new mistake".to_owned(),
            own => plural(own - 1, "new mistake"),
        };
        match self.followed {
            0 => String::new(),
            1 => format!(" 1 more follows rightly from an earlier slip and counts as right, with {new}."),
            more => format!(" {more} more follow rightly from an earlier slip and count as right, with {new}."),
        }
    }
}

impl Quiz {
    pub fn grade(&self, answers: &Answers) -> Grade {
        let plain = self.judge(answers, None);
        self.with_overlooked_leaf(answers, &plain).unwrap_or(plain).into_grade(answers)
    }

    /// A leaf that is not seen can upset a value and several cuts at once, and is still one slip.
    fn with_overlooked_leaf(&self, answers: &Answers, plain: &Comparison) -> Option<Comparison> {
        let first = plain.mistakes.first().filter(|_| plain.new_mistakes() > 1 && !answers.is_empty())?;
        let is_read_before = |&id: &NodeId| {
            let key = &self.keys[id.index()];
            !self.is_inner(id) && key.why_visited.is_some() && key.first_step <= first.step
        };
        let leaves = self.unsolved.tree.walk(self.unsolved.tree.root()).filter(is_read_before);
        let leaf = leaves.min_by_key(|&leaf| self.judge(answers, Some(leaf)).new_mistakes())?;
        let mut best = self.judge(answers, Some(leaf));
        let slip = best.mistakes.first_mut().filter(|slip| slip.origin == Origin::Slip)?;
        slip.origin = Origin::New;
        slip.why += &format!(" The leaf {} seems to have been overlooked.", self.node(leaf).value());
        (best.new_mistakes() < plain.new_mistakes()).then_some(best)
    }

    fn judge(&self, answers: &Answers, overlooked: Option<NodeId>) -> Comparison {
        let tree = &self.unsolved.tree;
        let due = self.follow(answers, overlooked);
        let due = |id: NodeId| due.as_ref().map(|due| &due[id.index()]);
        let mut comparison = Comparison::default();
        for id in tree.walk(tree.root()) {
            if self.asks.cuts
                && let Some(own) = due(id)
                && let Some(above) = tree.parent(id).and_then(due)
            {
                self.judge_cut(id, own.is_cut, above.reach, answers, &mut comparison);
            }
            for blank in self.blanks(id) {
                self.judge_blank(id, blank, due(id), answers, &mut comparison);
            }
        }
        if self.asks.best {
            let origin = if self.best_move_follows(answers) { Origin::Slip } else { Origin::New };
            let item = Item { node: tree.root(), blank: Blank::Best, is_asked: true, step: Trace::END };
            comparison.add(item, self.best_move_fault(answers), origin);
        }
        comparison
    }

    fn judge_cut(&self, id: NodeId, is_due: bool, parent: Reach, answers: &Answers, comparison: &mut Comparison) {
        let is_cut = answers.get(self.path(id), Blank::Cut).is_some();
        let item =
            Item { node: id, blank: Blank::Cut, is_asked: self.should_cut(id), step: self.keys[id.index()].first_step };
        match parent {
            // No search came here to find a cut, whatever is marked.
            Reach::Dodged => comparison.add(item, self.cut_fault(id, false), Origin::WrongCut),
            Reach::Searched if is_cut != is_due => comparison.add(item, self.cut_fault(id, is_cut), Origin::New),
            Reach::Searched | Reach::Spared => comparison.add(item, self.cut_fault(id, is_cut), Origin::Slip),
        }
    }

    fn judge_blank(&self, id: NodeId, blank: Blank, due: Option<&Due>, answers: &Answers, comparison: &mut Comparison) {
        let key = &self.keys[id.index()];
        let answer = answers.get(self.path(id), blank);
        let solution = key.solutions.get(blank).as_ref();
        let given = answer.map_or(&[][..], |answer| &answer.numbers);
        let fault = match solution {
            Some(solution) => self.fault(id, blank, solution, answers),
            None => answer.map(|_| Fault {
                kind: MistakeKind::AnswerBelowCut,
                why: "The search never comes to this node, so it stays blank.".to_owned(),
            }),
        };
        let is_due = |due: &Due| {
            self.matches(given, due.numbers.get(blank))
                || due.after_own_value.get(blank).is_some_and(|number| given == [number])
        };
        let has_right_number = solution.is_some_and(|solution| self.matches(given, &solution.numbers));
        let has_due_sign =
            |due: &Due| answer.and_then(|answer| answer.sign?.claim).is_some_and(|own| Some(own) == due.sign);
        let origin = match due {
            Some(due) if due.reach == Reach::Dodged && answer.is_none() => Origin::WrongCut,
            Some(due) if is_due(due) && (!has_right_number || has_due_sign(due)) => Origin::Slip,
            _ => Origin::New,
        };
        let step = if blank != Blank::Value && self.method().asks_on_entry { key.first_step } else { key.last_step };
        comparison.add(Item { node: id, blank, is_asked: solution.is_some(), step }, fault, origin);
    }
}
