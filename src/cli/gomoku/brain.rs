//! The engine's side of the Gomocup protocol: a line in, and perhaps a line out.

use std::time::Instant;

use plytree_core::Player;
use plytree_core::error::quoted;
use plytree_core::search::{Budget, DEFAULT_MEMORY};
use plytree_games::gomoku::Engine;
use plytree_games::mnk::engine::Skill;
use plytree_games::mnk::{Cell, Grid, LONGEST_SIDE};
use plytree_games::{Gomoku, Mnk};

use super::swap2;

/// What the process holds besides the engine's tables.
const OVERHEAD_BYTES: u64 = 12 << 20;
/// The time left in a match is shared among this many moves.
const MOVES_AHEAD: i64 = 14;
const NODES_PER_LOOK_AT_CLOCK: u32 = 64;
const OWN: Player = Player::First;
/// The bits of `INFO rule`.
const EXACT: u64 = 1;
const RENJU: u64 = 4;

/// What `INFO` has said. Times are in milliseconds, and 0 is no limit except for a turn.
struct Terms {
    turn: i64,
    whole_match: i64,
    left: Option<i64>,
    bytes: u64,
    rule: u64,
    /// The last value that could not be read.
    flaw: Option<String>,
}

/// The lines of a command that ends with `DONE`, or what is wrong with them.
enum Incoming {
    Board(Result<Vec<Option<Player>>, String>),
    Swap2(Result<Vec<Cell>, String>),
}

#[derive(Clone, Copy)]
struct Size {
    columns: u8,
    rows: u8,
}

/// An engine, with the rules and the memory that it was made for.
struct BuiltEngine {
    engine: Engine,
    rules: Mnk,
    bytes: usize,
}

pub struct Brain {
    skill: Skill,
    threads: usize,
    terms: Terms,
    size: Option<Size>,
    built: Option<BuiltEngine>,
    marks: Vec<Option<Player>>,
    incoming: Option<Incoming>,
    /// The milliseconds spent in this game.
    spent: i64,
}

impl Default for Brain {
    fn default() -> Brain {
        Brain::new(Skill::built_in(), 1)
    }
}

fn numbers(text: &str) -> Option<Vec<u8>> {
    text.split(',').map(|number| number.trim().parse::<u8>().ok()).collect()
}

/// A cell as the protocol writes it: `x,y` from 0 at the top left.
pub(super) fn write_point(rules: &Mnk, cell: Cell) -> String {
    format!("{},{}", cell.column, rules.rows() - 1 - cell.row)
}

pub(super) fn read_point(rules: &Mnk, text: &str) -> Result<Cell, String> {
    let cell = match numbers(text).as_deref() {
        Some(&[column, y]) => Some(Cell { column, row: (rules.rows() - 1).wrapping_sub(y) }),
        _ => None,
    };
    let refusal =
        || format!("{} is not a point from 0,0 to {},{}", quoted(text), rules.columns() - 1, rules.rows() - 1);
    cell.filter(|&cell| rules.has_cell(cell)).ok_or_else(refusal)
}

fn put(rules: &Mnk, marks: &mut [Option<Player>], point: &str, player: Player) -> Result<(), String> {
    let mark = &mut marks[rules.index(read_point(rules, point)?)];
    if mark.is_some() {
        return Err(format!("{} is taken", point.trim()));
    }
    *mark = Some(player);
    Ok(())
}

/// The value of `INFO rule`.
pub(super) fn rule_number(rules: &Mnk) -> u64 {
    if rules.is_renju() { RENJU } else { EXACT * u64::from(rules.is_exact()) }
}

/// In milliseconds. Some is kept back for the answer to reach the manager.
pub(super) fn thinking_time(allowed: i64) -> i64 {
    allowed - (allowed / 10).clamp(10, 100)
}

impl Brain {
    pub(super) fn new(skill: Skill, threads: usize) -> Brain {
        let terms = Terms { turn: 1000, whole_match: 0, left: None, bytes: 0, rule: 0, flaw: None };
        Brain { skill, threads, terms, size: None, built: None, marks: Vec::new(), incoming: None, spent: 0 }
    }

    /// `must_hurry` cuts the thinking short.
    pub fn answer(&mut self, line: &str, must_hurry: &dyn Fn() -> bool) -> Option<String> {
        let began = Instant::now();
        let line = line.trim();
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let result = match command.to_ascii_uppercase().as_str() {
            "" => return None,
            "DONE" if let Some(incoming) = self.incoming.take() => match incoming {
                Incoming::Board(marks) => marks.and_then(|marks| {
                    self.marks = marks;
                    self.play(began, must_hurry)
                }),
                Incoming::Swap2(stones) => stones.and_then(|stones| self.open(&stones, began, must_hurry)),
            },
            _ if let Some(incoming) = self.incoming.take() => {
                self.incoming = Some(match incoming {
                    Incoming::Board(marks) => Incoming::Board(marks.and_then(|marks| self.with_stone(marks, line))),
                    Incoming::Swap2(stones) => Incoming::Swap2(stones.and_then(|stones| self.with_point(stones, line))),
                });
                return None;
            }
            "INFO" => {
                self.note(rest.trim());
                return None;
            }
            "BOARD" => {
                self.incoming = Some(Incoming::Board(self.rules().map(|rules| vec![None; rules.area()])));
                return None;
            }
            "SWAP2BOARD" => {
                self.incoming = Some(Incoming::Swap2(Ok(Vec::new())));
                return None;
            }
            "START" => self.start(&format!("{rest},{rest}")),
            "RECTSTART" => self.start(rest),
            "RESTART" => self.rules().and_then(|rules| self.start(&format!("{},{}", rules.columns(), rules.rows()))),
            "BEGIN" => self.play(began, must_hurry),
            "TURN" => self
                .rules()
                .and_then(|rules| put(&rules, &mut self.marks, rest, OWN.other()))
                .and_then(|()| self.play(began, must_hurry)),
            "TAKEBACK" => self.take_back(rest),
            "ABOUT" => Ok(format!("name=\"plytree\", version=\"{}\"", env!("CARGO_PKG_VERSION"))),
            _ => return Some(format!("UNKNOWN {}", quoted(command))),
        };
        Some(result.unwrap_or_else(|cause| format!("ERROR {cause}")))
    }

    /// It must take no time, since a manager's clock runs from the `INFO` lines before a move. So new rules or memory
    /// get their tables as part of that move, and what is wrong is said then too.
    fn note(&mut self, info: &str) {
        let (key, value) = info.split_once(char::is_whitespace).unwrap_or((info, ""));
        let terms = &mut self.terms;
        let key = key.to_ascii_lowercase();
        if !["timeout_turn", "timeout_match", "time_left", "max_memory", "rule"].contains(&key.as_str()) {
            return;
        }
        match (key.as_str(), value.trim().parse::<i64>()) {
            ("time_left", Ok(time)) => terms.left = Some(time),
            ("timeout_turn", Ok(time @ 0..)) => terms.turn = time,
            ("timeout_match", Ok(time @ 0..)) => terms.whole_match = time,
            ("max_memory", Ok(bytes @ 0..)) => terms.bytes = bytes as u64,
            ("rule", Ok(bits @ 0..)) => terms.rule = bits as u64,
            _ => terms.flaw = Some(format!("INFO {key} takes a whole number, not {}", quoted(value))),
        }
    }

    fn rules(&self) -> Result<Mnk, String> {
        let Size { columns, rows } = self.size.ok_or("START must come first")?;
        let game = Gomoku::new(columns, rows, 5).map_err(|error| error.to_string())?;
        // Some managers set both bits for Renju.
        match self.terms.rule & RENJU {
            0 => Ok(game.with_exact(self.terms.rule & EXACT != 0).rules()),
            _ => game.rules().with_renju().map_err(|error| error.to_string()),
        }
    }

    fn check_terms(&mut self) -> Result<(), String> {
        let unsupported = [(2, "continuous games are"), (8, "caro is"), (!15, "that rule is")];
        if let Some((_, what)) = unsupported.iter().find(|(bits, _)| self.terms.rule & bits != 0) {
            return Err(format!("{what} not supported; rule is 0, 1 for exactly five, or 4 for renju"));
        } else if (1..OVERHEAD_BYTES).contains(&self.terms.bytes) {
            return Err(format!("max_memory must be at least {OVERHEAD_BYTES}"));
        }
        self.terms.flaw.take().map_or(Ok(()), Err)
    }

    fn engine(&mut self) -> Result<&mut Engine, String> {
        let rules = self.rules()?;
        let spare = self.terms.bytes.saturating_sub(OVERHEAD_BYTES).min(DEFAULT_MEMORY as u64) as usize;
        let bytes = if self.terms.bytes == 0 { DEFAULT_MEMORY } else { spare };
        // The old tables go before the new ones come.
        self.built.take_if(|built| built.rules != rules || built.bytes != bytes);
        let built = self.built.get_or_insert_with(|| {
            let engine = Engine::with_skill(rules, bytes, self.skill.clone()).expect("the engine takes five in a row");
            BuiltEngine { engine: engine.with_threads(self.threads), rules, bytes }
        });
        Ok(&mut built.engine)
    }

    fn start(&mut self, size: &str) -> Result<String, String> {
        let Some(&[columns @ 5..=LONGEST_SIDE, rows @ 5..=LONGEST_SIDE]) = numbers(size).as_deref() else {
            return Err(format!("a board has from 5 to {LONGEST_SIDE} columns and rows"));
        };
        self.size = Some(Size { columns, rows });
        self.spent = 0;
        self.marks = vec![None; usize::from(columns) * usize::from(rows)];
        self.engine()?;
        self.check_terms().map(|()| "OK".to_owned())
    }

    fn with_stone(&self, mut marks: Vec<Option<Player>>, line: &str) -> Result<Vec<Option<Player>>, String> {
        let (point, player) = match line.rsplit_once(',').map(|(point, owner)| (point, owner.trim())) {
            Some((point, "1")) => (point, OWN),
            Some((point, "2")) => (point, OWN.other()),
            _ => return Err(format!("{} is not x,y,1 or x,y,2", quoted(line))),
        };
        put(&self.rules()?, &mut marks, point, player).map(|()| marks)
    }

    fn with_point(&self, mut stones: Vec<Cell>, line: &str) -> Result<Vec<Cell>, String> {
        let cell = read_point(&self.rules()?, line)?;
        if stones.contains(&cell) {
            return Err(format!("{line} is taken"));
        }
        stones.push(cell);
        Ok(stones)
    }

    fn take_back(&mut self, point: &str) -> Result<String, String> {
        let rules = self.rules()?;
        self.check_terms()?;
        let mark = self.marks[rules.index(read_point(&rules, point)?)].take();
        mark.map(|_| "OK".to_owned()).ok_or_else(|| format!("there is no stone at {}", point.trim()))
    }

    fn milliseconds(&self) -> i64 {
        let Terms { turn, whole_match, left, .. } = self.terms;
        let left = left.or((whole_match > 0).then(|| whole_match - self.spent));
        thinking_time(left.map_or(turn, |left| turn.min(left / MOVES_AHEAD)))
    }

    /// Gives `work` the engine and the time of one turn.
    fn take_turn<T>(
        &mut self,
        began: Instant,
        must_hurry: &dyn Fn() -> bool,
        work: impl FnOnce(&mut Engine, &mut dyn Budget) -> T,
    ) -> Result<T, String> {
        let limit = self.milliseconds();
        let elapsed = || began.elapsed().as_millis() as i64;
        let mut nodes = 0u32;
        self.check_terms()?;
        let mut budget = || {
            nodes = nodes.wrapping_add(1);
            nodes.is_multiple_of(NODES_PER_LOOK_AT_CLOCK) && (elapsed() >= limit || must_hurry())
        };
        let result = work(self.engine()?, &mut budget);
        self.spent += elapsed();
        self.terms.left = self.terms.left.map(|left| left.saturating_sub(elapsed()));
        Ok(result)
    }

    /// The position with the engine to move. Only Renju tells the colours apart, and there White has a stone less.
    fn grid(&self, rules: &Mnk) -> Grid {
        let count = |player: Player| self.marks.iter().filter(|&&mark| mark == Some(player)).count();
        if !rules.is_renju() || count(OWN) >= count(OWN.other()) {
            return rules.arranged(&self.marks, OWN);
        }
        let marks: Vec<Option<Player>> = self.marks.iter().map(|mark| mark.map(Player::other)).collect();
        rules.arranged(&marks, OWN.other())
    }

    fn play(&mut self, began: Instant, must_hurry: &dyn Fn() -> bool) -> Result<String, String> {
        let rules = self.rules()?;
        let grid = self.grid(&rules);
        let choice = self.take_turn(began, must_hurry, |engine, budget| {
            // Running out of time is the usual way for it to end.
            _ = engine.think(&grid, budget);
            engine.choice(&grid)
        })?;
        let cell = choice.ok_or(if self.marks.contains(&None) {
            "every empty point is forbidden"
        } else {
            "the board is full"
        })?;
        self.marks[rules.index(cell)] = Some(OWN);
        Ok(write_point(&rules, cell))
    }

    /// Answers `SWAP2BOARD`. A `TURN` may follow, so the last stone has the engine's colour.
    fn open(&mut self, stones: &[Cell], began: Instant, must_hurry: &dyn Fn() -> bool) -> Result<String, String> {
        let rules = self.rules()?;
        if ![0, 3, 5].contains(&stones.len()) {
            return Err(format!("SWAP2BOARD takes 0, 3 or 5 stones, not {}", stones.len()));
        }
        let added =
            self.take_turn(began, must_hurry, |engine, budget| swap2::answer(engine, &rules, stones, budget))?;
        self.marks.fill(None);
        for (&cell, player) in stones.iter().chain(&added).rev().zip([OWN, OWN.other()].into_iter().cycle()) {
            self.marks[rules.index(cell)] = Some(player);
        }
        let points: Vec<String> = added.into_iter().map(|cell| write_point(&rules, cell)).collect();
        Ok(if points.is_empty() { "SWAP".to_owned() } else { points.join(" ") })
    }
}

#[test]
fn info_builds_nothing_and_the_next_move_does() {
    let mut brain = Brain::default();
    let mut rules_after = |lines: &str| {
        for line in lines.split(';') {
            brain.answer(line, &|| true);
        }
        brain.built.as_ref().map(|built| (built.rules.is_renju(), built.bytes))
    };
    assert_eq!(rules_after("START 15;INFO rule 4;INFO max_memory 20971520"), Some((false, DEFAULT_MEMORY)));
    assert_eq!(rules_after("TURN 7,7"), Some((true, 8 << 20)));
}
