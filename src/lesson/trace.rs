//! Watches the product's search, and keeps what it has found out so far. All numbers here are MAX's.

use std::cell::RefCell;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Algorithm, Method, Number, Sort, Spot, Subject};
use crate::search::walk::{Look, Open, Space, Step, Walk, Worth};

#[derive(Clone)]
struct Place {
    spot: Rc<dyn Spot>,
    ply: usize,
    /// Among its parent's children.
    place: usize,
}

/// A full table keeps what it has, so that a search of any length fits the memory.
const MOST_REMEMBERED: usize = 900_000;

/// Each worth with the step that stored it. Copies of a trace share one table, and each sees only its own past.
type Table = RefCell<FxHashMap<Vec<u8>, (Number, u64)>>;

#[derive(Clone)]
struct Lesson {
    subject: Rc<Subject>,
    method: Method,
    table: Rc<Table>,
    steps: u64,
    /// Nodes looked at, also to put moves in order.
    work: u64,
}

impl Lesson {
    fn key(&self, node: &Place) -> Vec<u8> {
        let mut key = node.spot.key(self.method.is_max(node.ply));
        key.extend(self.subject.depth.iter().flat_map(|depth| (depth - node.ply).to_le_bytes()));
        key
    }

    /// A move's true worth, by a search of its own that nobody watches.
    fn foresee(&mut self, node: &Place, place: usize) -> Number {
        let mut unseen =
            Lesson { method: Method { is_root_min: self.method.is_root_min, ..Method::default() }, ..self.clone() };
        let worth = Walk::new(self.play(node, place), Number::EVERYTHING).finish(&mut unseen);
        self.work = unseen.work;
        -worth
    }
}

impl Space for Lesson {
    type Node = Place;
    type Move = usize;
    type Worth = Number;

    fn look(&mut self, node: &mut Place) -> Look<Number, usize> {
        self.work += 1;
        if let Some(worth) = self.subject.leaf(&*node.spot, node.ply, self.method.is_max(node.ply)) {
            return Look::Leaf(worth);
        }
        if self.method.algorithm == Algorithm::Negamax
            && let Some(&(worth, _)) = self.table.borrow().get(&self.key(node)).filter(|entry| entry.1 < self.steps)
        {
            return Look::Known(worth);
        }
        let mut places: Vec<usize> = (0..node.spot.child_count()).collect();
        if !self.method.is_right_to_left {
            places.reverse();
        }
        if self.method.sort != Sort::Given {
            let is_best_first = self.method.sort == Sort::Best;
            let ranked: BinaryHeap<(Number, usize, usize)> = (0..)
                .zip(places)
                .map(|(turn, place)| (self.foresee(node, place).for_side(is_best_first), turn, place))
                .collect();
            places = ranked.into_sorted_vec().into_iter().map(|(.., place)| place).collect();
        }
        Look::Moves(places)
    }

    fn play(&self, node: &Place, place: usize) -> Place {
        Place { spot: node.spot.child(place), ply: node.ply + 1, place }
    }

    fn cuts(&self, &Open { alpha, beta, .. }: &Open<Place, usize, Number>) -> bool {
        self.method.algorithm == Algorithm::AlphaBeta && (alpha > beta || (alpha == beta && !self.method.is_strict))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Nothing has happened yet.
    Start,
    Enter,
    Leaf,
    /// The table knew.
    Hit,
    /// A child's value, and the node's best value and its α and β before it.
    Update(Number, Option<Number>, (Number, Number)),
    Cut,
    Return,
}

/// A node that the search has come to.
#[derive(Clone)]
pub struct Seen {
    pub spot: Rc<dyn Spot>,
    pub place: usize,
    /// α and β as it was given them, and as they are now.
    pub given: (Number, Number),
    pub window: (Number, Number),
    /// Its best so far.
    pub value: Option<Number>,
    /// The last thing that happened to it.
    pub event: Event,
    pub was_cut: bool,
    /// In the order of the search.
    pub children: Vec<Seen>,
    /// The step at which it was finished.
    pub ended: Option<u64>,
}

#[derive(Clone)]
pub struct Trace {
    lesson: Lesson,
    walk: Walk<Place, usize, Number>,
    /// From the root down. The last is what the latest step was about; once finished it joins its parent's children.
    pub(super) open: Vec<Seen>,
    /// Finished nodes keep their children. Otherwise only the line being searched is held.
    pub(super) keeps_all: bool,
    pub leaves: u64,
}

impl Trace {
    pub fn new(subject: &Subject, method: Method, keeps_all: bool) -> Trace {
        let root = Place { spot: subject.root.clone(), ply: 0, place: 0 };
        let lesson = Lesson { subject: Rc::new(subject.clone()), method, table: Rc::default(), steps: 0, work: 0 };
        Trace { lesson, walk: Walk::new(root, Number::EVERYTHING), open: Vec::new(), keeps_all, leaves: 0 }
    }

    pub fn subject(&self) -> &Subject {
        &self.lesson.subject
    }

    pub fn method(&self) -> Method {
        self.lesson.method
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.lesson.steps
    }

    pub(super) fn work(&self) -> u64 {
        self.lesson.work
    }

    pub fn event(&self) -> Event {
        self.open.last().map_or(Event::Start, |seen| seen.event)
    }

    /// The node that the latest step was about, and its ply.
    pub fn current(&self) -> Option<(&Seen, usize)> {
        self.open.last().map(|seen| (seen, self.open.len() - 1))
    }

    /// The places among children that lead to it.
    pub fn path(&self) -> Vec<usize> {
        self.open.iter().skip(1).map(|seen| seen.place).collect()
    }

    /// The root's value, once the search is over.
    pub fn result(&self) -> Option<Number> {
        self.walk.result().map(|worth| worth.for_side(self.method().is_max(0)))
    }

    /// Takes steps until it has taken `steps` or the search is over.
    #[must_use]
    pub fn at(mut self, steps: u64) -> Trace {
        while self.steps() < steps && self.step() {}
        self
    }

    /// False once the search is over.
    pub fn step(&mut self) -> bool {
        let Some(step) = self.walk.step(&mut self.lesson) else { return false };
        let method = self.method();
        match step {
            Step::Enter => {
                let node = self.walk.path[self.walk.path.len() - 1].node.clone();
                self.arrive(node, None, Event::Enter);
            }
            Step::Leaf(node, worth) => {
                self.leaves += 1;
                self.arrive(node, Some(worth), Event::Leaf);
            }
            Step::Known(node, worth) => self.arrive(node, Some(worth), Event::Hit),
            Step::Update(worth) => self.update(worth),
            Step::Cut => {
                self.open.last_mut().into_iter().for_each(|seen| (seen.event, seen.was_cut) = (Event::Cut, true))
            }
            Step::Return(node, worth) => {
                if method.algorithm == Algorithm::Negamax {
                    let mut table = self.lesson.table.borrow_mut();
                    if table.len() < MOST_REMEMBERED {
                        table.insert(self.lesson.key(&node), (worth, self.steps()));
                    }
                }
                let seen = &mut self.open[node.ply];
                (seen.event, seen.ended) = (Event::Return, Some(self.lesson.steps + 1));
            }
        }
        self.lesson.steps += 1;
        true
    }

    fn arrive(&mut self, node: Place, worth: Option<Number>, event: Event) {
        let window = self.open.last().map_or(Number::EVERYTHING, |parent| parent.window);
        self.open.push(Seen {
            value: worth.map(|worth| worth.for_side(self.method().is_max(node.ply))),
            ended: worth.map(|_| self.steps() + 1),
            spot: node.spot,
            place: node.place,
            given: window,
            window,
            event,
            was_cut: false,
            children: Vec::new(),
        });
    }

    fn update(&mut self, worth: Number) {
        let (Some(mut child), Some(open)) = (self.open.pop(), self.walk.path.last()) else { return };
        let (seen, method) = (&mut self.open[open.node.ply], self.lesson.method);
        let is_max = method.is_max(open.node.ply);
        if !self.keeps_all {
            child.children = Vec::new();
        }
        seen.children.push(child);
        seen.event = Event::Update(worth.for_side(is_max), seen.value, seen.window);
        seen.value = Some(open.best.for_side(is_max));
        if method.algorithm == Algorithm::AlphaBeta {
            seen.window = if is_max { (open.alpha, open.beta) } else { (-open.beta, -open.alpha) };
        }
    }
}

impl Seen {
    /// What is certain of its true value: that it is this, at most this (`Less`) or at least this (`Greater`).
    pub fn claim(&self, is_max: bool) -> Option<(std::cmp::Ordering, Number)> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        let (value, (alpha, beta)) = (self.value?, self.given);
        let (is_low, is_high) =
            (value <= alpha && value != -Number::INFINITY, value >= beta && value != Number::INFINITY);
        let sign = match self.event {
            Event::Leaf | Event::Hit => Equal,
            Event::Return if is_low => Less,
            Event::Return if is_high => Greater,
            Event::Return => Equal,
            // A child that failed gave only a limit on the wrong side.
            _ if is_max => (!is_low).then_some(Greater)?,
            _ => (!is_high).then_some(Less)?,
        };
        Some((sign, value))
    }
}
