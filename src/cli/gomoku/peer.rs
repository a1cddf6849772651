//! The manager's side of the Gomocup protocol: one engine for one game.

use std::time::{Duration, Instant};

use plytree_core::Game;
use plytree_core::error::quoted;
use plytree_formats::Line;
use plytree_games::mnk::Cell;
use plytree_games::{Gomoku, Mnk};
use rand::rngs::StdRng;

use super::brain::{Brain, read_point, rule_number, write_point};
use crate::cli::duel::Contender;
use crate::cli::process::{ErrorOutput, Process, Silence};

/// Some engines drop a command that comes on the heels of their own answer.
const BREATH: Duration = Duration::from_millis(25);
const MEMORY: u64 = 350 << 20;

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
    fn start(command: &str, patience: Duration) -> Result<Program, String> {
        let is_path = std::path::Path::new(command).is_file();
        // On Windows a backslash parts folders, and escapes nothing.
        let escaped = if cfg!(windows) { command.replace('\\', r"\\") } else { command.to_owned() };
        let words = if is_path { Some(vec![command.to_owned()]) } else { shlex::split(&escaped) };
        Ok(Program { process: Process::start(&words.unwrap_or_default(), ErrorOutput::Shown)?, patience })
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

pub(super) struct Speaker {
    mind: Mind,
    rules: Mnk,
    seconds: f64,
    has_board: bool,
    answered_at: Instant,
}

impl Speaker {
    pub fn own(brain: Brain, rules: Mnk, seconds: f64) -> Result<Speaker, String> {
        Speaker { mind: Mind::Own(Box::new(brain)), rules, seconds, has_board: false, answered_at: Instant::now() }
            .started()
    }

    pub fn peer(command: &str, rules: Mnk, seconds: f64, patience: Duration) -> Result<Speaker, String> {
        let mind = Mind::Program(Program::start(command, patience)?);
        Speaker { mind, rules, seconds, has_board: false, answered_at: Instant::now() }.started()
    }

    fn started(mut self) -> Result<Speaker, String> {
        let columns = self.rules.columns();
        let rows = self.rules.rows();
        let turn = (self.seconds * 1000.0).round();
        let lines = [
            format!("INFO timeout_turn {turn}"),
            "INFO timeout_match 0".to_owned(),
            format!("INFO max_memory {MEMORY}"),
            format!("INFO rule {}", rule_number(&self.rules)),
            if columns == rows { format!("START {columns}") } else { format!("RECTSTART {columns},{rows}") },
        ];
        match self.ask(&lines)? {
            answer if answer.eq_ignore_ascii_case("OK") => Ok(self),
            answer => Err(format!("answered START with {}", quoted(&answer))),
        }
    }

    fn ask(&mut self, lines: &[String]) -> Result<String, String> {
        match &mut self.mind {
            Mind::Own(brain) => Ok(lines.iter().filter_map(|line| brain.answer(line, &|| false)).collect()),
            Mind::Program(program) => program.ask(lines),
        }
    }
}

impl Contender<Gomoku> for Speaker {
    fn wait_until_ready(&self) {
        if let Mind::Program(_) = self.mind {
            std::thread::sleep(BREATH.saturating_sub(self.answered_at.elapsed()));
        }
    }

    fn choose(&mut self, line: &Line<Gomoku>, _rng: &mut StdRng) -> Result<Cell, String> {
        let (rules, grid, moves) = (self.rules, &line.end(), &line.moves);
        let stone = |&cell: &Cell| {
            format!(
                "{},{}",
                write_point(&rules, cell),
                if rules.mark(grid, cell) == Some(rules.to_move(grid)) { 1 } else { 2 }
            )
        };
        let lines = match moves.last().filter(|_| std::mem::replace(&mut self.has_board, true)) {
            Some(&last) => vec![format!("TURN {}", write_point(&rules, last))],
            None => {
                ["BOARD".to_owned()].into_iter().chain(moves.iter().map(stone)).chain(["DONE".to_owned()]).collect()
            }
        };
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
        let foul = rules.foul_of(grid, rules.to_move(grid), cell);
        foul.map_or(Ok(cell), |foul| Err(format!("answered {}, which makes {}", quoted(&answer), foul.name())))
    }
}
