//! Tic-tac-toe in the window.

mod draw;
mod reason;

use rand::rngs::StdRng;

use super::{Board, BoardView};
use crate::games::Mnk;
use crate::games::mnk::{Cell, Grid};
use crate::ui::{Action, Button, Frame, Rect, Tone};
use crate::words::player_name;
use crate::{Error, Player};

const CLEAR: u32 = 2;

pub struct Draft {
    marks: Vec<Option<Player>>,
    /// Chosen by the user. Until then it follows the marks.
    turn: Option<Player>,
}

impl Mnk {
    fn line_in_words(&self) -> String {
        let words = ["one", "two", "three", "four", "five", "six"];
        words.get(usize::from(self.line()) - 1).map_or_else(|| self.line().to_string(), |&word| word.to_owned())
    }
}

impl Board for Mnk {
    type Draft = Draft;

    const TITLE: &'static str = "Tic-tac-toe";
    const PROMPT: Option<&'static str> = None;
    const IS_PERSONAL: bool = false;
    const SHORT_NAMES: [&'static str; 2] = ["X", "O"];
    const NARROWEST_NODE: f32 = 38.0;
    const IS_TALL: bool = false;
    const EDITOR_ADVICE: &'static str = "Click a cell to make it X, then O, then empty.";

    fn restart(&self, _previous: &Grid, _rng: &mut StdRng) -> Grid {
        self.start()
    }

    fn has_mirrors(&self, _start: &Grid) -> bool {
        true
    }

    fn summary(&self) -> String {
        format!("{} × {}, {} in a row", self.columns(), self.rows(), self.line_in_words())
    }

    fn explanation(&self) -> Vec<String> {
        let keys = if draw::has_digit_keys(self) {
            ", or press its digit: 1 is a1 and they run as on a number pad"
        } else {
            ""
        };
        vec![
            format!(
                "X and O take turns to mark an empty cell. The first to have {} in a row, across, down or diagonally, wins. \
                 A full board with no such line is a draw.",
                self.line_in_words()
            ),
            format!("To move, click a cell{keys}."),
        ]
    }

    fn move_names(&self, _grid: &Grid, cell: Cell, mover: Player) -> Vec<String> {
        vec![format!("{} {cell}", player_name::<Mnk>(mover)), cell.to_string()]
    }

    fn deed(&self, _grid: &Grid, cell: Cell) -> String {
        format!("played {cell}")
    }

    fn reason(&self, grid: &Grid, best: &[Cell]) -> Option<String> {
        reason::of(self, grid, best)
    }

    fn draw(&self, view: &BoardView<Self>, area: Rect, frame: &mut Frame) {
        draw::table(self, view, area, frame);
    }

    fn pick(&self, grid: &Grid, spot: u32) -> Result<Cell, String> {
        match self.cells().nth(spot as usize) {
            Some(cell) if self.mark(grid, cell).is_none() => Ok(cell),
            Some(cell) => Err(format!("{cell} is taken. Choose an empty cell.")),
            None => Err("That is not on the board.".to_owned()),
        }
    }

    fn draw_in_node(&self, grid: &Grid, area: Rect, frame: &mut Frame) {
        draw::small(self, grid, area, frame);
    }

    fn draft(&self, grid: &Grid) -> Draft {
        let marks: Vec<Option<Player>> = self.cells().map(|cell| self.mark(grid, cell)).collect();
        let is_usual = self.grid(&marks, None).as_ref() == Ok(grid);
        Draft { marks, turn: (!is_usual).then(|| crate::Game::to_move(self, grid)) }
    }

    fn draw_draft(&self, draft: &Draft, area: Rect, frame: &mut Frame) {
        draw::draft(self, &draft.marks, area, frame);
    }

    fn tools(&self, draft: &Draft) -> Vec<Vec<Button>> {
        let turn = draft.turn.or_else(|| self.finish(draft).ok().map(|grid| crate::Game::to_move(self, &grid)));
        let choice = |player: Player, key: char| {
            let label = format!("{} to move", player_name::<Mnk>(player));
            Button::new(label, key, Action::Tool(player.index() as u32)).choice(turn == Some(player), Tone::Of(player))
        };
        vec![vec![
            choice(Player::First, 'x'),
            choice(Player::Second, 'o'),
            Button::new("Clear", 'c', Action::Tool(CLEAR)),
        ]]
    }

    fn use_tool(&self, draft: &mut Draft, tool: u32) {
        draft.turn = Player::BOTH.get(tool as usize).copied();
        if tool == CLEAR {
            draft.marks.fill(None);
        }
    }

    fn touch_draft(&self, draft: &mut Draft, spot: u32) {
        if let Some(mark) = draft.marks.get_mut(spot as usize) {
            *mark = match *mark {
                None => Some(Player::First),
                Some(Player::First) => Some(Player::Second),
                Some(Player::Second) => None,
            };
            draft.turn = None;
        }
    }

    fn finish(&self, draft: &Draft) -> Result<Grid, Error> {
        self.grid(&draft.marks, draft.turn)
    }
}
