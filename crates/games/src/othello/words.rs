//! Othello in words, and the evaluations that students write.

use plytree_core::tree::numbers::Number;
use plytree_core::{Game, Notation, Options, Player};

use super::bits::{Discs, each, stable_discs};
use super::{Board, Move, Othello};
use crate::describe::{
    Contents, Described, Estimates, Evaluation, GameInfo, Marks, NumbersChoice, NumbersForm, Prize, Reasons, RulesForm,
    Sample, WIN_AMONG_ESTIMATES, marks,
};
use crate::grid::rules::SIZE;

/// To gain so many with one move is a prize. With few cells left, fewer decide the game.
const MANY_SAFE_DISCS: u32 = 5;
const MANY_LATE_SAFE_DISCS: u32 = 3;
const LATE_EMPTY_CELLS: u32 = 14;
const DISCS: Evaluation = Evaluation { name: "Discs", words: "MAX's discs, less MIN's" };
const MOBILITY: Evaluation = Evaluation { name: "Mobility", words: "the moves that MAX would have, less those of MIN" };
const CORNERS: Evaluation = Evaluation { name: "Corners", words: "MAX's corners, less MIN's" };
const WEIGHTED_CELLS: Evaluation = Evaluation {
    name: "Weighted cells",
    words: "a disc counts 10 in a corner, −3 next to one, 2 elsewhere on an edge and 1 inside, for MAX or against",
};
/// A transcript that begins with so many legal moves is of no other game.
const MOVES_TO_CLAIM: usize = 3;

pub static INFO: GameInfo = GameInfo {
    aliases: &["reversi"],
    sample: Some(Sample { start: "", moves: "f5,d6,c3,d3,c4,f4,f6,f3,e6,e7,d7,g6,f8,f7,g5,h6" }),
    flags: &[SIZE.usually("8x8")],
    rules_form: Some(RulesForm {
        button: ("Size", 'o'),
        numbers: NumbersForm { step: 2, ..NumbersForm::new(&["Side"], [8, 0, 0]) },
        of_numbers: options,
    }),
    claims,
    ..marks::info("Othello")
};

fn options(choice: NumbersChoice) -> Option<Options> {
    Some(Othello::new(choice.numbers[0].try_into().ok()?).ok()?.options())
}

/// A transcript, or 64 cells and perhaps the side to move.
fn claims(text: &str) -> bool {
    let game = Othello::standard();
    let position = text.split(';').next().unwrap_or_default();
    let cells = position.matches(['X', 'O', 'x', 'o', '-', '.']).count();
    let names = text.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit());
    let opening: Vec<&str> = names.take(MOVES_TO_CLAIM).filter_map(|name| str::from_utf8(name).ok()).collect();
    let play = |board: Board, name: &&str| Some(game.play(&board, game.read_move(&board, name).ok()?));
    matches!(cells, 64 | 65)
        || (opening.len() == MOVES_TO_CLAIM && opening.iter().try_fold(game.start(), play).is_some())
}

impl Described for Othello {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn summary(&self) -> String {
        format!("{0} × {0}, the most discs win", self.size)
    }

    fn describe_move(&self, _board: &Board, mv: Move) -> String {
        if mv == Move::Pass { "had no move, and passed".to_owned() } else { format!("played {}", self.write_move(mv)) }
    }

    fn contents(&self, board: &Board) -> Contents {
        let size = self.size.into();
        let marks = self.marks(board);
        Contents::Marks(Marks {
            rows: size,
            columns: size,
            line: None,
            has_gravity: false,
            counts_from_top: true,
            marks,
        })
    }

    fn in_lines(&self, board: &Board) -> String {
        self.rows(board, ".").iter().map(|row| row.concat()).collect::<Vec<String>>().join("\n")
    }
}

impl Reasons for Othello {
    fn prize(&self, board: &Board, mv: Move) -> Option<Prize> {
        let Move::Place { column, row } = mv else { return None };
        let mut cells = vec![self.cell_of(board, mv)?];
        let name = self.write_move(mv);
        let next = self.play(board, mv);
        let secured = self.safe_discs(&next, board.to_move) & !self.safe_discs(board, board.to_move);
        let many = if self.empty_cells(board) <= LATE_EMPTY_CELLS { MANY_LATE_SAFE_DISCS } else { MANY_SAFE_DISCS };
        let deed = if self.corners() >> self.bit(column, row) & 1 == 1 {
            format!("take the corner {name}")
        } else if secured.count_ones() >= many {
            let others = each(secured).map(|bit| self.move_at(bit)).filter(|&other| other != mv);
            cells.extend(others.filter_map(|other| self.cell_of(board, other)));
            format!("play {name}, after which {} more discs can never be flipped", secured.count_ones())
        } else if self.moves(&next) == [Move::Pass] {
            format!("play {name}, after which {} must pass", self.players()[next.to_move.index()])
        } else {
            return None;
        };
        Some(Prize { deed, how: None, cells })
    }

    /// Row by row from the top left.
    fn cell_of(&self, _board: &Board, mv: Move) -> Option<u32> {
        if let Move::Place { column, row } = mv { Some(u32::from(row * self.size + column)) } else { None }
    }

    fn cell_name(&self, cell: u32) -> String {
        marks::cell_name(cell, self.size)
    }
}

impl Othello {
    /// Those that plainly can never be turned again.
    fn safe_discs(&self, board: &Board, player: Player) -> u64 {
        stable_discs(board.discs_of(player), self.cells & !board.discs.all(), !self.cells)
    }

    /// What an evaluation gives the mover's side alone.
    fn merit(&self, discs: Discs, evaluation: &Evaluation) -> i32 {
        let count = |cells: u64| (discs.own & cells).count_ones() as i32;
        let corners = self.corners();
        let next_to_corners = super::bits::neighbours(corners);
        let side: u64 = 1 << self.bit(self.size - 1, 0);
        let top = (side << 1) - (1 << self.bit(0, 0));
        let edges = [0, 1, 4, 5].into_iter().fold(0, |edges, image| edges | super::bits::mirrored(top, image));
        let rest = !corners & !next_to_corners;
        match *evaluation {
            MOBILITY => self.places(discs).count_ones() as i32,
            CORNERS => count(corners),
            WEIGHTED_CELLS => 10 * count(corners) - 3 * count(next_to_corners) + count(rest & edges) + count(rest),
            _ => count(self.cells),
        }
    }
}

impl Estimates for Othello {
    fn evaluations(&self) -> &'static [Evaluation] {
        &[DISCS, MOBILITY, CORNERS, WEIGHTED_CELLS]
    }

    fn estimate(&self, board: &Board, evaluation: &Evaluation) -> Number {
        (self.merit(board.discs, evaluation) - self.merit(board.discs.passed(), evaluation)).into()
    }

    fn worth_of_win(&self, evaluation: &Evaluation) -> i32 {
        match *evaluation {
            DISCS => 0,
            WEIGHTED_CELLS => 2 * WIN_AMONG_ESTIMATES,
            _ => WIN_AMONG_ESTIMATES,
        }
    }
}
