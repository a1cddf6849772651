//! Marks being set up.

use plytree_core::{Error, Game, Player};
use plytree_draw::{Rect, Tone};
use plytree_games::grid::PLAYERS;

use crate::boards::{BoardAction, Editor};
use crate::ui::{Button, Frame};

const CLEAR: u32 = 2;
/// The first player's. The second's is the next.
const BRUSH: u32 = 3;

/// Row by row, in the order of the board's spots.
type Marks = [Option<Player>];
/// The position with these marks, and with this player to move if one is given.
type Build<G> = fn(&G, &Marks, Option<Player>) -> Result<<G as Game>::State, Error>;
pub type Draw<G> = fn(&G, &Marks, Rect, &mut Frame);

pub struct MarksEditor<G: Game> {
    game: G,
    marks: Vec<Option<Player>>,
    /// Chosen by the user. Until then it follows the marks.
    turn: Option<Player>,
    /// What a click puts in an empty cell.
    brush: Player,
    build: Build<G>,
    draw: Draw<G>,
}

impl<G: Game> MarksEditor<G> {
    pub fn new(game: G, state: &G::State, marks: Vec<Option<Player>>, build: Build<G>, draw: Draw<G>) -> Self {
        let is_usual = build(&game, &marks, None).as_ref() == Ok(state);
        MarksEditor {
            turn: (!is_usual || game.has_margins()).then(|| game.to_move(state)),
            game,
            marks,
            brush: Player::First,
            build,
            draw,
        }
    }
}

impl<G: Game> Editor<G::State> for MarksEditor<G> {
    fn advice(&self) -> &'static str {
        match self.brush {
            Player::First => "Click a cell to make it X, then O, then empty.",
            Player::Second => "Click a cell to make it O, then X, then empty.",
        }
    }

    fn draw(&self, area: Rect, frame: &mut Frame) {
        (self.draw)(&self.game, &self.marks, area, frame);
    }

    fn tools(&self) -> Vec<Vec<Button>> {
        let turn = self.turn.or_else(|| self.finish().ok().map(|state| self.game.to_move(&state)));
        let choice = |player: Player, key: char| {
            Button::new(format!("{} to move", PLAYERS[player.index()]), key, BoardAction::Tool(player.index() as u32))
                .choice(turn == Some(player), Tone::Of(player))
        };
        let clear = Button::new("Clear", 'c', BoardAction::Tool(CLEAR));
        let brush = |player: Player| {
            let label = format!("Place {}", PLAYERS[player.index()]);
            let action = BoardAction::Tool(BRUSH + player.index() as u32);
            let button =
                if player == self.brush { Button::keyless(label, action) } else { Button::new(label, 'p', action) };
            button.choice(player == self.brush, Tone::Of(player))
        };
        let turns = vec![choice(Player::First, 'x'), choice(Player::Second, 'o')];
        vec![vec![brush(Player::First), brush(Player::Second), clear], turns]
    }

    fn use_tool(&mut self, tool: u32) {
        if tool >= BRUSH {
            self.brush = if tool == BRUSH { Player::First } else { Player::Second };
            return;
        }
        self.turn = Player::BOTH.get(tool as usize).copied().or(self.turn.filter(|_| self.game.has_margins()));
        if tool == CLEAR {
            self.marks.fill(None);
        }
    }

    fn touch(&mut self, spot: u32) {
        if let Some(mark) = self.marks.get_mut(spot as usize) {
            *mark = match *mark {
                None => Some(self.brush),
                Some(player) => Some(player.other()).filter(|&next| next != self.brush),
            };
            // Where a side may have passed, the marks do not say whose turn it is.
            self.turn = self.turn.filter(|_| self.game.has_margins());
        }
    }

    fn swap_sides(&mut self) {
        for mark in self.marks.iter_mut().flatten() {
            *mark = mark.other();
        }
    }

    fn set_turn(&mut self, player: Player) {
        self.turn = Some(player);
    }

    fn finish(&self) -> Result<G::State, Error> {
        (self.build)(&self.game, &self.marks, self.turn)
    }
}
