//! Seeds being set up.

use plytree_core::{Error, Game, Player};
use plytree_draw::theme::INK;
use plytree_draw::{Paint, Rect, Tone};
use plytree_games::kalah::{Kalah, Seeds};

use super::draw;
use super::layout::Layout;
use crate::boards::{BoardAction, Editor};
use crate::ui::{Button, Frame, Role};

// The first two tools give the turn to each player.
const REMOVE: u32 = 2;
const ADD: u32 = 3;
const EMPTY: u32 = 4;
const ADD_THE_REST: u32 = 5;

pub struct SeedsEditor {
    game: Kalah,
    /// By [place](Kalah::place).
    counts: Vec<u32>,
    /// The place that the buttons change.
    chosen: u32,
    turn: Player,
}

impl SeedsEditor {
    pub fn new(game: Kalah, seeds: &Seeds) -> SeedsEditor {
        SeedsEditor { game, counts: game.rows(seeds).concat(), chosen: 0, turn: game.to_move(seeds) }
    }

    /// The seeds that are off the board.
    fn rest(&self) -> u32 {
        self.game.all_seeds() - self.counts.iter().sum::<u32>()
    }
}

impl Editor<Seeds> for SeedsEditor {
    fn advice(&self) -> &'static str {
        "Click a pit or a store. Take seeds out of one, and add them to another."
    }

    fn draw(&self, area: Rect, frame: &mut Frame) {
        let layout = Layout::with_words(self.game, area);
        draw::draw_named(&self.game, layout, &self.counts, frame);
        frame.rect(layout.hollow(self.chosen).inset(-2.0, -2.0), layout.size * 0.47, Paint::rim(3.5, INK));
        for (place, &seeds) in (0..).zip(&self.counts) {
            frame.region(
                layout.target(place),
                Role::Move,
                draw::describe(&self.game, place, seeds),
                BoardAction::Spot(place),
            );
        }
    }

    fn tools(&self) -> Vec<Vec<Button>> {
        let tool = |label: &str, key: char, tool: u32| Button::new(label, key, BoardAction::Tool(tool));
        let has_seeds = self.counts[self.chosen as usize] > 0;
        let turn = |player: Player, label: &str, key: char| {
            tool(label, key, player.index() as u32).choice(self.turn == player, Tone::Of(player))
        };
        let seeds = vec![
            tool("−1", '-', REMOVE).named("Remove 1").enabled(has_seeds),
            tool("+1", '+', ADD).named("Add 1").enabled(self.rest() > 0),
            tool("Empty", 'c', EMPTY).enabled(has_seeds),
            tool(&format!("Rest: {}", self.rest()), 'a', ADD_THE_REST).named("Add the rest").enabled(self.rest() > 0),
        ];
        vec![seeds, vec![turn(Player::First, "First to move", '1'), turn(Player::Second, "Second to move", '2')]]
    }

    fn use_tool(&mut self, tool: u32) {
        let rest = self.rest();
        let seeds = &mut self.counts[self.chosen as usize];
        match tool {
            REMOVE => *seeds = seeds.saturating_sub(1),
            ADD => *seeds += rest.min(1),
            EMPTY => *seeds = 0,
            ADD_THE_REST => *seeds += rest,
            _ => self.turn = Player::BOTH[tool as usize % 2],
        }
    }

    fn touch(&mut self, spot: u32) {
        self.chosen = spot.min(self.counts.len() as u32 - 1);
    }

    fn swap_sides(&mut self) {
        self.counts.rotate_left(usize::from(self.game.pits()) + 1);
    }

    fn set_turn(&mut self, player: Player) {
        self.turn = player;
    }

    fn finish(&self) -> Result<Seeds, Error> {
        if self.rest() > 0 {
            return Err(Error::position(format!(
                "put the seeds that are left on the board: there are {}",
                self.rest()
            )));
        }
        let (first, second) = self.counts.split_at(self.counts.len() / 2);
        self.game.position([first, second], self.turn)
    }
}
