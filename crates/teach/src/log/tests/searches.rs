//! Seeded games, and one search that writes a log of them in every convention, with or without a bug.

use std::collections::HashMap;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

const INF: f64 = f64::INFINITY;

/// Positions are shared between lines, so that a table has hits. The root is 0.
pub struct Game {
    pub children: Vec<Vec<usize>>,
    /// For the player to move.
    pub values: Vec<f64>,
}

impl Game {
    pub fn seeded(seed: u64) -> Game {
        let mut rng = StdRng::seed_from_u64(seed);
        let depth: usize = rng.random_range(2..=6);
        let width: usize = rng.random_range(2..=9);
        let spread = [1, 3, 10, 100][rng.random_range(0..4)];
        let mut game = Game { children: Vec::new(), values: Vec::new() };
        for node in 0..=depth * width {
            let level = node.div_ceil(width);
            let is_leaf = level == depth || (level > 0 && rng.random_bool(0.1));
            let count = if is_leaf { 0 } else { rng.random_range(1..=4) };
            game.children.push((0..count).map(|_| level * width + rng.random_range(1..=width)).collect());
            game.values.push(rng.random_range(-spread..=spread).into());
        }
        game
    }

    pub fn uniform(depth: u32, branching: usize, value: impl Fn(usize) -> f64) -> Game {
        let inner = (branching.pow(depth) - 1) / (branching - 1);
        let nodes = inner * branching + 1;
        let children =
            |node: usize| (1..=branching).filter(|_| node < inner).map(|place| node * branching + place).collect();
        Game { children: (0..nodes).map(children).collect(), values: (0..nodes).map(value).collect() }
    }

    pub fn negamax(&self, node: usize) -> f64 {
        self.children[node].iter().map(|&child| -self.negamax(child)).reduce(f64::max).unwrap_or(self.values[node])
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fail {
    #[default]
    Soft,
    Hard,
    /// It returns α, which may have passed β.
    ReturnsAlpha,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scout {
    #[default]
    None,
    /// The second search has the whole window.
    Whole,
    /// It begins at the first one's value.
    FromValue,
    /// Reinefeld's: none where the first has read every leaf.
    Reinefeld,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Table {
    #[default]
    None,
    Hits,
    NarrowsAfterLogging,
    NarrowsBeforeLogging,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Driver {
    #[default]
    Once,
    Aspiration,
    Mtdf,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Labels {
    #[default]
    Moves,
    /// Two moves may lead to one.
    Positions,
    None,
    Counter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Bug {
    #[default]
    None,
    NoCuts,
    NotPassedDown,
    BetaNeverUpdated,
    Swapped,
    NotNegated,
    ReversedTest,
    BestStartsAtZero,
    AlphaStartsAtZero,
    BoundAsBestMove,
    NoSecondSearch,
    ReturnsLast,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub is_negamax: bool,
    pub min_begins: bool,
    pub is_strict: bool,
    /// MIN has the other rule for ties, and tests α, which may be at β when it is entered.
    pub mixes_ties: bool,
    pub fail: Fail,
    pub scout: Scout,
    pub table: Table,
    pub driver: Driver,
    pub labels: Labels,
    pub lacks_moves: bool,
    pub lacks_windows: bool,
    pub bug: Bug,
}

pub struct Search<'a> {
    game: &'a Game,
    style: Style,
    /// Each position's lower and upper bound.
    table: HashMap<usize, (f64, f64)>,
    pub lines: Vec<String>,
    pub value: f64,
}

impl Style {
    pub fn search(self, game: &Game) -> Search<'_> {
        let mut search = Search { game, style: self, table: HashMap::new(), lines: Vec::new(), value: 0.0 };
        let is_min = self.min_begins;
        search.value = match self.driver {
            Driver::Once => search.node(0, 0, is_min, -INF, INF),
            Driver::Aspiration => match search.node(0, 0, is_min, -1.0, 1.0) {
                value if value.abs() < 1.0 => value,
                _ => search.node(0, 0, is_min, -INF, INF),
            },
            Driver::Mtdf => {
                let (mut low, mut high, mut guess) = (-INF, INF, 0.0);
                while low < high {
                    let beta = if guess == low { guess + 1.0 } else { guess };
                    guess = search.node(0, 0, is_min, beta - 1.0, beta);
                    if guess < beta { high = guess } else { low = guess }
                }
                guess
            }
        };
        search
    }
}

impl Search<'_> {
    pub fn text(&self) -> String {
        self.lines.join("\n")
    }

    fn label(&self, node: usize, place: usize) -> String {
        match self.style.labels {
            Labels::Moves => format!("m{}", place + 1),
            Labels::Positions => format!("p{node}"),
            Labels::None => String::new(),
            Labels::Counter => self.lines.len().to_string(),
        }
    }

    fn enter(&mut self, node: usize, place: usize, is_min: bool, alpha: f64, beta: f64) {
        let style = self.style;
        let mut line = format!(r#"{{"enter":"{}""#, self.label(node, place));
        if !style.is_negamax {
            line += if is_min { r#","player":"min""# } else { r#","player":"max""# };
        }
        let (alpha, beta) = if is_min && !style.is_negamax { (-beta, -alpha) } else { (alpha, beta) };
        if !style.lacks_windows {
            line += &format!(r#","alpha":"{alpha}","beta":{beta}"#);
        }
        if !style.lacks_moves {
            line += &format!(r#","moves":{}"#, self.game.children[node].len());
        }
        self.lines.push(line + "}");
    }

    fn node(&mut self, node: usize, place: usize, is_min: bool, alpha: f64, beta: f64) -> f64 {
        let style = self.style;
        let (lower, upper) = self.table.get(&node).copied().unwrap_or((-INF, INF));
        let hit = [(lower, lower >= beta || lower == upper), (upper, upper <= alpha)].into_iter().find(|hit| hit.1);
        let narrows = hit.is_none() && matches!(style.table, Table::NarrowsAfterLogging | Table::NarrowsBeforeLogging);
        let narrowed = if narrows { (alpha.max(lower), beta.min(upper)) } else { (alpha, beta) };
        let logged = if style.table == Table::NarrowsBeforeLogging { narrowed } else { (alpha, beta) };
        self.enter(node, place, is_min, logged.0, logged.1);
        let (value, chosen) = match hit {
            Some((value, _)) if lower > -INF || upper < INF => (value, None),
            _ if self.game.children[node].is_empty() => (self.game.values[node], None),
            _ => self.expand(node, is_min, narrowed.0, narrowed.1),
        };
        if style.table != Table::None && chosen.is_some() {
            let lower = if value > narrowed.0 { value } else { lower };
            let upper = if value < narrowed.1 { value } else { upper };
            self.table.insert(node, (lower, upper));
        }
        let shown = if is_min && !style.is_negamax { -value } else { value };
        let chosen =
            chosen.filter(|_| style.labels == Labels::Moves).map(|place| format!(r#","move":"m{}""#, place + 1));
        self.lines.push(format!(r#"{{"return":{shown}{}}}"#, chosen.unwrap_or_default()));
        value
    }

    fn expand(&mut self, node: usize, is_min: bool, given: f64, beta: f64) -> (f64, Option<usize>) {
        let Style { bug, scout, fail, is_strict, .. } = self.style;
        let game = self.game;
        let mut alpha = if bug == Bug::AlphaStartsAtZero { given.max(0.0) } else { given };
        let mut best = if bug == Bug::BestStartsAtZero { 0.0 } else { -INF };
        let mut chosen = 0;
        for (place, &child) in game.children[node].iter().enumerate() {
            let mut search = |low: f64, high: f64| match bug {
                Bug::NotPassedDown => -self.node(child, place, !is_min, -INF, INF),
                Bug::Swapped => -self.node(child, place, !is_min, -low, -high),
                Bug::NotNegated => -self.node(child, place, !is_min, low, high),
                _ => -self.node(child, place, !is_min, -high, -low),
            };
            let is_scouted = scout != Scout::None && place > 0 && alpha < beta;
            let mut value = search(alpha, if is_scouted { alpha + 1.0 } else { beta });
            let is_exact = game.children[child].iter().all(|&below| game.children[below].is_empty());
            let is_skipped = bug == Bug::NoSecondSearch || (scout == Scout::Reinefeld && is_exact);
            if is_scouted && value > alpha && value < beta && !is_skipped {
                value = search(if scout == Scout::Whole { alpha } else { value }, beta);
            }
            if value > best || bug == Bug::ReturnsLast || (value == best && bug == Bug::BoundAsBestMove) {
                (best, chosen) = (value, place);
            }
            if !(bug == Bug::BetaNeverUpdated && is_min) {
                alpha = alpha.max(best);
            }
            let cuts = match (is_strict, self.style.mixes_ties && is_min) {
                (true, true) => alpha >= beta,
                (false, false) => best >= beta,
                _ => best > beta,
            };
            if bug != Bug::NoCuts && cuts != (bug == Bug::ReversedTest) {
                break;
            }
        }
        let value = match fail {
            Fail::Soft => best,
            Fail::Hard => best.max(given).min(beta),
            Fail::ReturnsAlpha => best.max(given),
        };
        (value, Some(chosen))
    }
}
