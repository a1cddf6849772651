//! A different tree for each student, all about as hard.

use std::ops::{Range, RangeInclusive};

use plytree_core::Error;
use plytree_core::tree::numbers::NumberTree;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rustc_hash::FxHashSet;

use super::Sheet;
use crate::quiz::{Assignment, fingerprint};
use crate::random_trees::LeafValues;
use crate::{Agent, Event, Keep, Lesson, MOST_WHOLE_NODES, Method, Problem, Trace, TreeGenerator, Visit};

/// No minus signs, which leaves more room on paper.
const LEAVES: LeafValues = LeafValues { lowest: 1, highest: 30 };
/// A loss or a win, where wins are counted.
const RESULTS: LeafValues = LeafValues { lowest: 0, highest: 1 };
/// A seed that nobody gave is drawn from these.
pub const DRAWN_SEEDS: Range<u32> = 100_000..1_000_000;
/// How many trees are tried to learn what is usual.
const PILOT_TREES: usize = 2_000;
/// For one student.
const MOST_TRIES: usize = 20_000;
/// After so many trees whose Monte Carlo question another student has, one may have it too.
const MOST_REPEATED_QUESTIONS: usize = 100;
/// The most by which two students' counts of skipped leaves differ.
const SKIPPED_SPREAD: u64 = 2;
/// The same for the inner nodes that are searched.
const ENTERED_SPREAD: u64 = 1;
/// A cut is deep if its bound comes from above the node's parent, which takes four levels.
const DEPTH_FOR_DEEP_CUTS: u32 = 4;

/// What a teacher asks for.
pub struct Plan {
    pub depth: u32,
    pub branching: u32,
    pub seed: u64,
    pub method: Method,
    /// The trees have chance nodes, even if the search could do without.
    pub has_chance: bool,
}

/// How the trees for a search are grown.
struct Shape {
    generator: TreeGenerator,
    method: Method,
}

/// Of a tree that is fit to set.
struct Candidate {
    lesson: Lesson,
    skipped: u64,
    /// The inner nodes that are searched, and so have blanks to fill.
    entered: u64,
}

/// What a search does. Of several rounds, only the last counts.
#[derive(Default)]
struct Effort {
    leaves_read: u64,
    entered: u64,
    has_deep_cut: bool,
}

impl Effort {
    fn of(lesson: &Lesson) -> Effort {
        let mut trace = Trace::new(&lesson.problem.search_tree(lesson.method), lesson.method, Keep::CurrentLine);
        let mut effort = Effort::default();
        while trace.step() {
            match &trace.state.stack[..] {
                [root] if root.event == Event::Enter => effort = Effort::default(),
                [.., last] if last.event == Event::Enter => effort.entered += 1,
                [.., last] if last.event == Event::Leaf => effort.leaves_read += 1,
                [_, _, .., parent, last] if last.event == Event::Cut && last.agent != Agent::Chance => {
                    effort.has_deep_cut |= is_deep_cut(parent, last);
                }
                _ => {}
            }
        }
        effort
    }
}

/// Whether the parent's own value would not have been enough for its child's cut.
fn is_deep_cut(parent: &Visit, child: &Visit) -> bool {
    let Some(own) = parent.value else { return true };
    let bound = if parent.agent == Agent::Max { parent.given_window.alpha } else { parent.given_window.beta };
    parent.agent.value_for(own) < parent.agent.value_for(child.value.unwrap_or(bound))
}

impl Shape {
    fn new(depth: u32, branching: u32, method: Method, has_chance: bool) -> Result<Shape, Error> {
        let nodes = (0..=depth.min(10)).try_fold(0u32, |sum, ply| sum.checked_add(branching.checked_pow(ply)?));
        if depth < 1 || branching < 2 || nodes.is_none_or(|nodes| nodes as usize > MOST_WHOLE_NODES) {
            return Err(Error::rules(format!(
                "a class's trees have a depth from 1, branching from 2, and at most {MOST_WHOLE_NODES} nodes"
            )));
        }
        let mut generator = TreeGenerator::for_method(depth, branching, method, has_chance)?;
        if has_chance && method.skips() && method.range.is_none() {
            return Err(Error::rules(
                "below a chance node alpha-beta finds no cuts unless it has the leaves' range; give one",
            ));
        }
        generator.has_twins = method.has_table();
        if method.range.is_none() {
            generator = generator.with_leaves(if method.counts_wins { RESULTS } else { LEAVES });
        }
        let shape = Shape { generator, method };
        Problem::of_tree(&shape.example())?.check(method)?;
        Ok(shape)
    }

    fn example(&self) -> NumberTree {
        self.generator.grow(&mut StdRng::seed_from_u64(0))
    }

    /// `None` for one without the cuts that it should have.
    fn measure(&self, tree: NumberTree) -> Result<Option<Candidate>, Error> {
        let lesson = Lesson::new(tree, self.method)?;
        if !self.method.skips() {
            return Ok(Some(Candidate { lesson, skipped: 0, entered: 0 }));
        }
        let Effort { leaves_read, entered, has_deep_cut } = Effort::of(&lesson);
        let skipped = u64::from(self.generator.branching.pow(self.generator.depth)) - leaves_read;
        let needs_deep_cut =
            self.generator.depth >= DEPTH_FOR_DEEP_CUTS && !self.method.has_table() && !self.generator.has_chance;
        let is_fit = skipped > 0 && (has_deep_cut || !needs_deep_cut);
        Ok(is_fit.then_some(Candidate { lesson, skipped, entered }))
    }
}

/// The range of this width that has the most of the counts.
fn commonest(counts: Vec<u64>, spread: u64) -> Result<RangeInclusive<u64>, Error> {
    let ranges = (0..MOST_WHOLE_NODES as u64).rev().map(|least| least..=least + spread);
    let best = ranges.max_by_key(|range| counts.iter().filter(|count| range.contains(count)).count());
    best.filter(|_| !counts.is_empty())
        .ok_or_else(|| Error::rules("trees of this size have no cuts to find under this search; give more depth"))
}

/// Gives out trees that are all different, and like those that it was shown.
struct Dealer {
    shape: Shape,
    set: String,
    rng: StdRng,
    usual_skipped: RangeInclusive<u64>,
    usual_entered: RangeInclusive<u64>,
    given: FxHashSet<String>,
    /// Different trees can lead to the same counts, which are all that a Monte Carlo sheet shows.
    questions: FxHashSet<Vec<String>>,
}

/// `None` for a sheet that shows its whole tree.
fn question_of(lesson: &Lesson) -> Option<Vec<String>> {
    let sheet = lesson.method.algorithm.is_sampling.then(|| lesson.quiz().worksheet())?;
    Some(sheet.top_down().into_iter().flat_map(|id| sheet.tree[id].notes.clone()).collect())
}

impl Dealer {
    fn new(shape: Shape, set: String, rng: StdRng, mut models: Vec<Candidate>) -> Result<Dealer, Error> {
        let usual_skipped = commonest(models.iter().map(|model| model.skipped).collect(), SKIPPED_SPREAD)?;
        models.retain(|model| usual_skipped.contains(&model.skipped));
        let usual_entered = commonest(models.iter().map(|model| model.entered).collect(), ENTERED_SPREAD)?;
        Ok(Dealer {
            shape,
            set,
            rng,
            usual_skipped,
            usual_entered,
            given: FxHashSet::default(),
            questions: FxHashSet::default(),
        })
    }

    fn deal(&mut self, student: usize, name: &str) -> Result<Sheet, Error> {
        for tries in 0..MOST_TRIES {
            if tries == MOST_REPEATED_QUESTIONS {
                self.questions.clear();
            }
            let Some(candidate) = self.shape.measure(self.shape.generator.grow(&mut self.rng))? else { continue };
            let is_usual =
                self.usual_skipped.contains(&candidate.skipped) && self.usual_entered.contains(&candidate.entered);
            let is_new = question_of(&candidate.lesson).is_none_or(|question| self.questions.insert(question));
            if is_usual && is_new && self.given.insert(candidate.lesson.tree.to_string()) {
                let assignment =
                    Assignment { set: self.set.clone(), student, name: name.to_owned(), title: String::new() };
                return Ok(Sheet::empty(assignment, candidate.lesson));
            }
        }
        let found = self.given.len();
        Err(Error::rules(format!(
            "no more than {found} different trees of this size were found; give more depth or branching"
        )))
    }
}

impl Plan {
    fn shape(&self) -> Result<Shape, Error> {
        Shape::new(self.depth, self.branching, self.method, self.has_chance)
    }

    /// A sheet of the right size, at once.
    pub fn specimen(&self) -> Result<Sheet, Error> {
        let shape = self.shape()?;
        let assignment = Assignment { set: "0".to_owned(), student: 1, name: "A".to_owned(), title: String::new() };
        Ok(Sheet::empty(assignment, Lesson::new(shape.example(), shape.method)?))
    }

    /// A student's tree depends only on the plan and on those before it.
    pub fn sheets(&self, names: &[String]) -> Result<Vec<Sheet>, Error> {
        let shape = self.shape()?;
        let mut rng = StdRng::seed_from_u64(self.seed);
        let mut pilots = Vec::new();
        let pilot_trees = if shape.method.skips() { PILOT_TREES } else { 1 };
        for _ in 0..pilot_trees {
            pilots.extend(shape.measure(shape.generator.grow(&mut rng))?);
        }
        let chance = if self.has_chance { " with chance" } else { "" };
        let numbers = format!("{} {} {} {}{chance}", self.depth, self.branching, self.seed, shape.method.summary());
        let options = Problem::of_tree(&shape.example())?.options(shape.method).to_string();
        let mut dealer = Dealer::new(shape, fingerprint([numbers.as_str(), &options].into_iter()), rng, pilots)?;
        (1..).zip(names).map(|(student, name)| dealer.deal(student, name)).collect()
    }
}

/// More sheets for a set. They are made from its own, so no plan need be kept.
pub fn late_sheets(set: &[Sheet], names: &[String]) -> Result<Vec<Sheet>, Error> {
    let last =
        set.iter().max_by_key(|sheet| sheet.assignment.student).ok_or_else(|| Error::file("the set is empty"))?;
    let stats = &last.lesson.problem.stats;
    let branching = last.lesson.tree.children().len();
    let shape = Shape::new(stats.height as u32, branching as u32, last.lesson.method, stats.has_chance)?;
    let models = set
        .iter()
        .filter_map(|sheet| shape.measure(sheet.lesson.tree.clone()).transpose())
        .collect::<Result<_, _>>()?;
    let seed =
        u64::from_str_radix(&fingerprint([last.lesson.tree.to_string().as_str()].into_iter()), 16).unwrap_or_default();
    let mut dealer = Dealer::new(shape, last.assignment.set.clone(), StdRng::seed_from_u64(seed), models)?;
    dealer.given = set.iter().map(|sheet| sheet.lesson.tree.to_string()).collect();
    dealer.questions = set.iter().filter_map(|sheet| question_of(&sheet.lesson)).collect();
    (last.assignment.student + 1..).zip(names).map(|(student, name)| dealer.deal(student, name)).collect()
}
