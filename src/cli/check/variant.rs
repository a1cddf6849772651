//! The games on a grid that a program with a wrong test for a win is really playing.

use std::rc::Rc;

use plytree_core::search::{Negamax, Solver, nodes_budget};
use plytree_core::{Game, Outcome, Player};
use plytree_games::catalog::Listed;
use plytree_games::mnk::column_letter;

use super::layout::{Grid, Layout};
use super::standard::Worths;

/// For one position under other rules. What is not solved by then counts against the theory.
pub(super) const MOST_NODES: u64 = 300_000;
pub(super) const SOLVER_MEMORY: usize = 64 << 20;
/// On a board with no more lines, a program may list them by hand and leave one out.
const MOST_LISTED_RUNS: usize = 24;

/// Cells that win together.
struct Run {
    /// In rows and columns, from each cell to the next.
    step: (i32, i32),
    places: Vec<(i32, i32)>,
}

impl Run {
    const ROW: (i32, i32) = (0, 1);
    const COLUMN: (i32, i32) = (1, 0);
    const FALLING: (i32, i32) = (1, 1);
    const RISING: (i32, i32) = (-1, 1);

    /// In the order in which most programs look at them.
    fn all(grid: &Grid) -> Vec<Run> {
        let runs = [Run::ROW, Run::COLUMN, Run::FALLING, Run::RISING].into_iter().flat_map(|step| {
            let starts = (0..grid.rows).flat_map(|row| (0..grid.columns).map(move |column| (row, column)));
            starts.map(move |(row, column)| Run {
                step,
                places: (0..grid.line).map(|far| (row + far * step.0, column + far * step.1)).collect(),
            })
        });
        runs.filter(|run| run.places.iter().all(|&(row, column)| grid.index(row, column).is_some())).collect()
    }
}

/// What is wrong with the test, besides the runs that it leaves out.
#[derive(Clone, Copy, PartialEq)]
enum Slip {
    /// A full board is a draw, even if the last move made a line.
    FullBoardFirst,
    /// It returns at the first run of equal cells, and an empty one says that nobody has won.
    EmptyRunHides {
        /// Whoever's line comes to light, it is taken for the last mover's.
        credits_last_mover: bool,
    },
    /// The same, and an empty one ends the game.
    EmptyRunEnds { is_draw: bool },
}

/// A move is a cell's index.
#[derive(Clone)]
struct Variant {
    columns: usize,
    has_gravity: bool,
    /// The cells of each run that it sees.
    runs: Rc<Vec<Vec<usize>>>,
    /// For each cell, the places of the runs through it.
    through: Rc<Vec<Vec<usize>>>,
    slip: Option<Slip>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Marked {
    cells: Vec<Option<Player>>,
    to_move: Player,
    outcome: Option<Outcome>,
}

impl Variant {
    fn new(grid: &Grid, is_seen: impl Fn(&Run) -> bool, slip: Option<Slip>) -> Variant {
        let cells = |run: Run| run.places.iter().filter_map(|&(row, column)| grid.index(row, column)).collect();
        let runs: Vec<Vec<usize>> = Run::all(grid).into_iter().filter(is_seen).map(cells).collect();
        let mut through = vec![Vec::new(); grid.cells.len()];
        for (place, run) in runs.iter().enumerate() {
            run.iter().for_each(|&cell| through[cell].push(place));
        }
        let (runs, through) = (Rc::new(runs), Rc::new(through));
        Variant { columns: grid.columns as usize, has_gravity: grid.has_gravity, runs, through, slip }
    }

    /// `last_cell` is the one that was filled last, if that is known.
    fn marked(&self, cells: Vec<Option<Player>>, to_move: Player, last_cell: Option<usize>) -> Marked {
        let is_even = |run: &&Vec<usize>| run.iter().all(|&cell| cells[cell] == cells[run[0]]);
        let first_even = || self.runs.iter().find(is_even).map(|run| cells[run[0]]);
        let has_new_line =
            || last_cell.iter().flat_map(|&cell| &self.through[cell]).any(|&run| is_even(&&self.runs[run]));
        let is_full = cells.iter().all(Option::is_some);
        let last_mover_wins = Outcome::Win(to_move.other());
        let outcome = match self.slip {
            Some(Slip::FullBoardFirst) if is_full => None,
            Some(Slip::FullBoardFirst) | None => has_new_line().then_some(last_mover_wins),
            Some(Slip::EmptyRunHides { credits_last_mover: true }) => first_even().flatten().map(|_| last_mover_wins),
            Some(Slip::EmptyRunHides { credits_last_mover: false }) => first_even().flatten().map(Outcome::Win),
            Some(Slip::EmptyRunEnds { is_draw }) => {
                first_even().map(|owner| if owner.is_none() && is_draw { Outcome::Draw } else { last_mover_wins })
            }
        };
        Marked { outcome: outcome.or(is_full.then_some(Outcome::Draw)), cells, to_move }
    }
}

impl Game for Variant {
    type State = Marked;
    type Move = usize;
    type Key = Marked;

    fn to_move(&self, state: &Marked) -> Player {
        state.to_move
    }

    fn outcome(&self, state: &Marked) -> Option<Outcome> {
        state.outcome
    }

    fn moves(&self, state: &Marked) -> Vec<usize> {
        let is_held_up = |cell: usize| !self.has_gravity || state.cells.get(cell + self.columns) != Some(&None);
        let is_open = |&cell: &usize| state.outcome.is_none() && state.cells[cell].is_none() && is_held_up(cell);
        (0..state.cells.len()).filter(is_open).collect()
    }

    fn play(&self, state: &Marked, cell: usize) -> Marked {
        let mut cells = state.cells.clone();
        cells[cell] = Some(state.to_move);
        self.marked(cells, state.to_move.other(), Some(cell))
    }

    fn key(&self, state: &Marked) -> Marked {
        state.clone()
    }

    fn heap_bytes(&self) -> usize {
        self.through.len()
    }
}

/// One such game, with its solver.
pub(super) struct WrongRules {
    /// In sentences.
    pub cause: String,
    solver: Negamax<Variant>,
}

impl WrongRules {
    fn new(cause: impl Into<String>, variant: Variant) -> WrongRules {
        WrongRules { cause: cause.into(), solver: Negamax::new(variant).with_memory(SOLVER_MEMORY) }
    }

    /// The right rules, for a program whose bug is elsewhere.
    pub fn none(cause: String, grid: &Grid) -> WrongRules {
        WrongRules::new(cause, Variant::new(grid, |_| true, None))
    }

    /// Whether it takes a move to one of these cells for a win.
    pub fn sees_a_win(&self, grid: &Grid, mover: Player, cells: &[usize]) -> bool {
        let variant = self.solver.game();
        let state = variant.marked(grid.cells.clone(), mover, None);
        state.outcome.is_none()
            && cells.iter().any(|&cell| variant.play(&state, cell).outcome == Some(Outcome::Win(mover)))
    }

    /// What each move seems to be worth, to a program that takes `mover` to be to move.
    pub fn worths<G: Listed>(&mut self, game: &G, state: &G::State, mover: Player) -> Option<Worths<G::Move>> {
        let grid = Layout::of(game, state).grid()?;
        let marked = self.solver.game().marked(grid.cells.clone(), mover, None);
        if let Some(outcome) = marked.outcome {
            return Some(Worths::all_alike(game.moves(state), outcome, mover));
        }
        let by_cell = Worths::proven(&mut self.solver, &marked, &mut nodes_budget(MOST_NODES))?;
        let worth = |mv: G::Move| Some((mv, by_cell.of(grid.cell_of(&game.write_move(mv))?)?));
        game.moves(state).into_iter().map(worth).collect::<Option<_>>().map(Worths)
    }
}

/// The simplest first.
pub(super) fn all(grid: &Grid) -> Vec<WrongRules> {
    let slipping = |cause: &str, slip: Slip| WrongRules::new(cause, Variant::new(grid, |_| true, Some(slip)));
    let full_board = "It takes a full board for a draw, even where the last move made a line. Look for a line first.";
    let empty_run = "Its test for a winner takes a line of empty cells for a line, and looks no further. \
                     Test that the cells are not empty.";
    let mut rules = vec![slipping(full_board, Slip::FullBoardFirst)];
    rules.extend(
        [false, true].map(|credits_last_mover| slipping(empty_run, Slip::EmptyRunHides { credits_last_mover })),
    );
    rules.extend([false, true].map(|is_draw| slipping(empty_run, Slip::EmptyRunEnds { is_draw })));
    rules.extend(unseen_lines(grid));
    rules
}

fn unseen_lines(grid: &Grid) -> Vec<WrongRules> {
    let blind = |what: &str, is_unseen: &dyn Fn(&Run) -> bool| {
        WrongRules::new(format!("It does not see {what}."), Variant::new(grid, |run| !is_unseen(run), None))
    };
    let mut rules = vec![
        blind("a line along a row", &|run| run.step == Run::ROW),
        blind("a line down a column", &|run| run.step == Run::COLUMN),
        blind("a line on either diagonal", &|run| [Run::RISING, Run::FALLING].contains(&run.step)),
        blind("a line on a diagonal that rises to the right (/)", &|run| run.step == Run::RISING),
        blind("a line on a diagonal that falls to the right (\\)", &|run| run.step == Run::FALLING),
    ];
    let runs = Run::all(grid);
    for run in runs.iter().filter(|_| runs.len() <= MOST_LISTED_RUNS) {
        let name = |&(row, column): &(i32, i32)| format!("{}{}", column_letter(column as u8), grid.rows - row);
        let cells: Vec<String> = run.places.iter().map(name).collect();
        rules.push(blind(&format!("the line {}", cells.join(" ")), &|other| other.places == run.places));
    }
    let (bottom, right) = (grid.rows - 1, grid.columns - 1);
    let edges = [
        ("the last column", None, Some(right)),
        ("the first column", None, Some(0)),
        ("the bottom row", Some(bottom), None),
        ("the top row", Some(0), None),
        ("the last column or the bottom row", Some(bottom), Some(right)),
    ];
    // A loop over the starts of lines that stops one short still sees those that run along the edge.
    for (edge, row, column) in edges {
        let count =
            |run: &Run| run.places.iter().filter(|place| Some(place.0) == row || Some(place.1) == column).count();
        let advice = "so look at the limits of its loops";
        rules.push(blind(&format!("a line that ends in {edge}, {advice}"), &|run| count(run) == 1));
        // To see no line at all is what any program that does not search does.
        if runs.iter().any(|run| count(run) == 0) {
            rules.push(blind(&format!("any line that touches {edge}, {advice}"), &|run| count(run) > 0));
        }
    }
    rules
}
