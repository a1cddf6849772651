//! The manager's side of the Gomocup protocol: an engine as one side of a match.

use std::time::{Duration, Instant};

use plytree_core::Game;
use plytree_core::error::quoted;
use plytree_core::search::Budget;
use plytree_formats::Line;
use plytree_games::mnk::engine::Skill;
use plytree_games::mnk::{Cell, Grid};
use plytree_games::{Gomoku, Mnk};
use plytree_tasks::clock::Clock;
use plytree_tasks::matches::Contender;
use plytree_teach::check::process::{ErrorOutput, Process, Silence};
use rand::rngs::StdRng;

use super::brain::{Brain, read_point, rule_number, write_point};
use crate::cli::duel::Fault;
use crate::cli::process::{end_children_on_signal, words_of};

/// Some engines drop a command that comes on the heels of their own answer.
const BREATH: Duration = Duration::from_millis(25);
const MEMORY: u64 = 350 << 20;

/// Which engine plays.
pub(super) enum Origin {
    Own { skill: Skill, threads: usize },
    Program { command: String, patience: Duration },
}

/// It is started anew for each game.
pub(super) struct GomocupEngine {
    origin: Origin,
    seconds: f64,
    session: Option<Session>,
}

impl GomocupEngine {
    pub fn new(origin: Origin, seconds: f64) -> GomocupEngine {
        GomocupEngine { origin, seconds, session: None }
    }
}

impl Contender<Gomoku, Fault> for GomocupEngine {
    fn begin_game(&mut self, game: &Gomoku) -> Result<(), Fault> {
        // The old one goes before the new one comes.
        self.session = None;
        self.session = Some(Session::start(&self.origin, game.rules(), self.seconds).map_err(Fault::Engine)?);
        Ok(())
    }

    fn wait_until_ready(&self) {
        if let Some(session) = &self.session {
            session.wait_until_ready();
        }
    }

    fn choose(
        &mut self,
        line: &Line<Gomoku>,
        _rng: &mut StdRng,
        _budget: &mut dyn Budget,
        _clock: Clock,
    ) -> Result<Option<Cell>, Fault> {
        let session = self.session.as_mut().expect("a match begins each game before it asks for a move");
        session.choose(line).map(Some).map_err(Fault::Engine)
    }
}

/// Whether it answers the protocol's first command.
pub(super) fn speaks_gomocup(command: &str, patience: Duration, rules: Mnk) -> bool {
    let program = Program::start(command, patience, ErrorOutput::Kept);
    program.and_then(|program| Session::begin(Mind::Program(program), rules, 1.0)).is_ok()
}

enum Mind {
    Own(Box<Brain>),
    Program(Program),
}

struct Program {
    process: Process,
    patience: Duration,
}

impl Drop for Program {
    fn drop(&mut self) {
        // It may be gone already.
        _ = self.process.send("END\r\n".to_owned());
        self.process.close_input();
        _ = self.process.line(Instant::now() + Duration::from_secs(1));
    }
}

impl Program {
    fn start(command: &str, patience: Duration, error_output: ErrorOutput) -> Result<Program, String> {
        end_children_on_signal();
        let process = Process::start(&words_of(command), error_output).map_err(|error| error.to_string())?;
        Ok(Program { process, patience })
    }

    fn ask(&mut self, lines: &[String]) -> Result<String, String> {
        let deadline = Instant::now() + self.patience;
        // An engine that does not read is noticed by its silence.
        _ = self.process.send(lines.join("\r\n") + "\r\n");
        loop {
            let line = self.process.line(deadline).map_err(|silence| match silence {
                Silence::Unreadable(error) => error.to_string(),
                Silence::Timeout => format!("gave no answer in {:.0?}", self.patience),
                Silence::Ended => "ended without an answer".to_owned(),
            })?;
            if !matches!(line.to_ascii_uppercase().split_whitespace().next(), Some("MESSAGE" | "DEBUG")) {
                return Ok(line);
            }
        }
    }
}

/// One engine in one game. Its errors follow the engine's name.
struct Session {
    mind: Mind,
    rules: Mnk,
    has_board: bool,
    answered_at: Instant,
}

impl Session {
    fn start(origin: &Origin, rules: Mnk, seconds: f64) -> Result<Session, String> {
        let mind = match origin {
            Origin::Own { skill, threads } => Mind::Own(Box::new(Brain::new(skill.clone(), *threads))),
            Origin::Program { command, patience } => {
                Mind::Program(Program::start(command, *patience, ErrorOutput::Shown)?)
            }
        };
        Session::begin(mind, rules, seconds)
    }

    fn begin(mind: Mind, rules: Mnk, seconds: f64) -> Result<Session, String> {
        let mut session = Session { mind, rules, has_board: false, answered_at: Instant::now() };
        let columns = rules.columns();
        let rows = rules.rows();
        let turn = (seconds * 1000.0).round();
        let lines = [
            format!("INFO timeout_turn {turn}"),
            "INFO timeout_match 0".to_owned(),
            format!("INFO max_memory {MEMORY}"),
            format!("INFO rule {}", rule_number(&rules)),
            if columns == rows { format!("START {columns}") } else { format!("RECTSTART {columns},{rows}") },
        ];
        match session.ask(&lines)? {
            answer if answer.eq_ignore_ascii_case("OK") => Ok(session),
            answer => Err(format!("answered START with {}", quoted(&answer))),
        }
    }

    fn ask(&mut self, lines: &[String]) -> Result<String, String> {
        match &mut self.mind {
            Mind::Own(brain) => Ok(lines.iter().filter_map(|line| brain.answer(line, &|| false)).collect()),
            Mind::Program(program) => program.ask(lines),
        }
    }

    fn wait_until_ready(&self) {
        if let Mind::Program(_) = self.mind {
            std::thread::sleep(BREATH.saturating_sub(self.answered_at.elapsed()));
        }
    }

    /// The whole position at its first turn, and after that only the last move.
    fn question(&mut self, line: &Line<Gomoku>, grid: &Grid) -> Vec<String> {
        let rules = self.rules;
        if self.has_board
            && let Some(&last) = line.moves.last()
        {
            return vec![format!("TURN {}", write_point(&rules, last))];
        }
        self.has_board = !line.moves.is_empty();
        let mut lines = vec!["BOARD".to_owned()];
        for &cell in &line.moves {
            let owner = if rules.mark(grid, cell) == Some(rules.to_move(grid)) { 1 } else { 2 };
            lines.push(format!("{},{owner}", write_point(&rules, cell)));
        }
        lines.push("DONE".to_owned());
        lines
    }

    fn choose(&mut self, line: &Line<Gomoku>) -> Result<Cell, String> {
        let rules = self.rules;
        let grid = &line.end();
        let lines = self.question(line, grid);
        let mut answer = self.ask(&lines)?;
        // The engine has not made a move that it only suggests. As in a tournament, it is told to.
        if let Some((word, point)) = answer.split_once(char::is_whitespace)
            && word.eq_ignore_ascii_case("SUGGEST")
        {
            self.answered_at = Instant::now();
            self.wait_until_ready();
            answer = self.ask(&[format!("PLAY {}", point.trim())])?;
        }
        self.answered_at = Instant::now();
        let cell = read_point(&rules, &answer).ok().filter(|&cell| rules.is_empty(grid, cell));
        let cell = cell.ok_or_else(|| format!("answered {}, which is no empty point", quoted(&answer)))?;
        match rules.foul_of(grid, rules.to_move(grid), cell) {
            Some(foul) => Err(format!("answered {}, which makes {}", quoted(&answer), foul.name())),
            None => Ok(cell),
        }
    }
}
