//! A tree, a position or a log, before any search is chosen: which methods can search it, and the tree that each is given.

use std::ops::RangeInclusive;
use std::rc::Rc;

use plytree_core::tree::numbers::{Extreme, Kind, NumberTree, TreeStats, node_name};
use plytree_core::{Error, ErrorKind};
use plytree_games::describe::Evaluation;

use super::log::{self, JudgedLog};
use super::steppers::{EXPECTIMINIMAX, LOGGED, MAX_N};
use super::{ALPHA_BETA, Agent, GamePosition, LeafRange, Lesson, Method, SearchTree, options};

#[derive(Clone)]
enum Content {
    Tree(NumberTree),
    Game(Rc<GamePosition>),
    Log(Rc<JudgedLog>),
}

#[derive(Clone)]
pub struct Problem {
    content: Content,
    /// A game's is empty.
    pub stats: Rc<TreeStats>,
}

impl std::fmt::Debug for Problem {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.tree().fmt(formatter)
    }
}

impl Problem {
    /// Refuses a bad tree.
    pub fn of_tree(tree: &NumberTree) -> Result<Problem, Error> {
        Ok(Problem { content: Content::Tree(tree.clone()), stats: Rc::new(tree.validate()?) })
    }

    pub fn of_game(game: GamePosition) -> Problem {
        Problem { content: Content::Game(Rc::new(game)), stats: Rc::default() }
    }

    pub fn of_log(judged: JudgedLog) -> Problem {
        Problem { content: Content::Log(Rc::new(judged)), stats: Rc::default() }
    }

    pub fn log(&self) -> Option<&JudgedLog> {
        if let Content::Log(judged) = &self.content { Some(judged) } else { None }
    }

    pub fn tree(&self) -> Option<&NumberTree> {
        if let Content::Tree(tree) = &self.content { Some(tree) } else { None }
    }

    pub fn is_game(&self) -> bool {
        matches!(self.content, Content::Game(_))
    }

    pub(super) fn evaluations(&self) -> &'static [Evaluation] {
        if let Content::Game(game) = &self.content { game.evaluations } else { &[] }
    }

    /// Those that the window offers, the least first.
    pub(super) fn depths(&self) -> Vec<Option<usize>> {
        match &self.content {
            Content::Tree(_) => (1..self.stats.height).map(Some).chain([None]).collect(),
            Content::Game(game) => game.depths.iter().map(|&depth| Some(depth)).collect(),
            Content::Log(_) => Vec::new(),
        }
    }

    fn stated_root(&self) -> Option<Agent> {
        match self.tree()?.attributes().kind? {
            Kind::Max => Some(Agent::Max),
            Kind::Min => Some(Agent::Min),
            Kind::Chance => None,
        }
    }

    pub fn usual(&self) -> Method {
        let algorithm = match *self.stats {
            _ if self.log().is_some() => &LOGGED,
            TreeStats { players: 1.., .. } => &MAX_N,
            TreeStats { has_chance: true, .. } => &EXPECTIMINIMAX,
            _ => &ALPHA_BETA,
        };
        let depth = if let Content::Game(game) = &self.content { Some(game.usual_depth) } else { None };
        Method { algorithm, depth, root: self.stated_root().unwrap_or(Agent::Max), ..Method::default() }
    }

    /// After a change to the tree: as much of a method as still suits it.
    pub fn adapt(&self, method: Method) -> Method {
        let usual = self.usual();
        let method = Method { root: self.stated_root().unwrap_or(method.root), comparison: None, ..method };
        let unlimited = Method { depth: usual.depth, ..method };
        let tries = [method, unlimited, Method { range: None, ..unlimited }];
        let other_algorithm = tries.map(|method| Method { algorithm: usual.algorithm, ..method });
        tries.into_iter().chain(other_algorithm).find(|&method| self.check(method).is_ok()).unwrap_or(usual)
    }

    /// Refuses a method that cannot search it.
    pub fn check(&self, method: Method) -> Result<(), Error> {
        (method.algorithm.check)(self, method)?;
        if let Some(stated) = self.stated_root().filter(|&stated| stated != method.root) {
            let before = format!("the tree has {stated} at its root, but ");
            return Err(Error::about_option(
                ErrorKind::Position,
                before,
                options::ROOT.name,
                format!(" says {}", method.root),
            ));
        }
        if let Some(depth) = method.depth_limit() {
            self.need_estimates(depth..=depth)?;
        }
        let Some(LeafRange { lowest, highest }) = method.range else { return Ok(()) };
        if self.is_game() || self.stats.players > 0 {
            let after = " is for a tree with one number on each leaf";
            return Err(Error::about_option(ErrorKind::Rules, "", options::RANGE.name, after));
        }
        for Extreme { number, path } in self.stats.extremes() {
            if !(lowest..=highest).contains(number) {
                return Err(self.refusal(path, format!("{number} is outside the range from {lowest} to {highest}")));
            }
        }
        Ok(())
    }

    pub(super) fn refusal(&self, path: &[usize], cause: String) -> Error {
        Error::position(cause).at(self.tree().map_or_else(String::new, |tree| node_name(tree, path)))
    }

    pub(super) fn need_estimates(&self, depths: RangeInclusive<usize>) -> Result<(), Error> {
        let mut missing = self.stats.unestimated.iter().enumerate().filter(|(depth, _)| depths.contains(depth));
        let Some(path) = missing.find_map(|(_, path)| path.as_ref()) else { return Ok(()) };
        let cause = format!("a search to depth {} stops here, but it has no estimate, such as =5:[…]", path.len());
        Err(self.refusal(path, cause))
    }

    pub(super) fn need_two_players(&self, method: Method) -> Result<(), Error> {
        match self.stats.players {
            0 => Ok(()),
            _ => Err(unsuited(method, "a value for each player", "maxn")),
        }
    }

    pub(super) fn need_no_chance(&self, method: Method) -> Result<(), Error> {
        if self.stats.has_chance {
            return Err(unsuited(method, "chance nodes", "expectiminimax or alphabeta"));
        }
        self.need_two_players(method)
    }

    pub fn search_tree(&self, method: Method) -> SearchTree {
        let depth = method.depth_limit();
        match &self.content {
            Content::Tree(tree) => {
                let mut search_tree = SearchTree::of_tree(tree, &self.stats);
                search_tree.depth = depth.filter(|&depth| depth < self.stats.height);
                search_tree
            }
            Content::Game(game) => game.search_tree(Method { depth, ..method }),
            Content::Log(judged) => log::search_tree(judged),
        }
    }

    /// A tree as it is, and a game's tree with numbers in the place of its boards. It must be small.
    pub fn in_numbers(&self, method: Method) -> Result<Lesson, Error> {
        if let Content::Tree(tree) = &self.content {
            return Lesson::new(tree.clone(), method);
        }
        if self.log().is_some() {
            return Err(Error::rules("a log makes no quiz, since it lacks the leaves that were skipped"));
        }
        let tree = self.search_tree(method).to_number_tree(method.root, method.algorithm.estimates_every_level);
        Lesson::new(tree, Method { depth: None, evaluation: 0, folds: false, ..method })
    }
}

fn unsuited(method: Method, what: &str, instead: &str) -> Error {
    Error::rules(format!("{} does not search a tree with {what}; choose {instead}", method.algorithm.option_value))
}
