//! The games of a file that has several.

use std::cell::OnceCell;

use plytree_core::words::grouped;
use plytree_draw::Rect;
use plytree_draw::theme::INK;
use plytree_formats::record::Seat;

use super::Sheet;
use super::row::{self, Row};
use crate::jobs::Offered;
use crate::scenes::{Context, Effect, Opening, Preview, Scene, Settings};
use crate::ui::widgets::{GAP, Pager};
use crate::ui::{Frame, Input, Screen, ViewAction};

const MOST_ROWS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Choose(usize);

impl ViewAction for Choose {}

/// A game's heading, and its picture or why it has none.
type Description = (Option<String>, Result<Preview, String>);

pub struct Choice {
    /// Only those that are seen are described.
    games: Vec<(Offered, OnceCell<Description>)>,
    seats: [Option<Seat>; 2],
    pager: Pager,
}

fn opening(game: &Offered) -> Result<Opening, String> {
    match game {
        Offered::Game(imported) => Opening::imported(imported).map_err(|error| error.to_string()),
        Offered::Refused(cause) => Err(cause.clone()),
    }
}

fn describe(game: &Offered) -> Description {
    let opening = opening(game);
    let heading = opening.as_ref().ok().and_then(Opening::heading);
    (heading, opening.and_then(|opening| opening.preview().map_err(|error| error.to_string())))
}

impl Choice {
    pub fn new(games: Vec<Offered>, seats: [Option<Seat>; 2]) -> Self {
        Self { games: games.into_iter().map(|game| (game, OnceCell::new())).collect(), seats, pager: Pager::default() }
    }

    /// The sheet, and how many games go on a page of it.
    fn layout(&self, screen: Screen) -> (Sheet, usize) {
        let sheet = |rows: usize, below: f32| Sheet { width: 680.0, height: rows as f32 * row::HEIGHT + below };
        let room = sheet(MOST_ROWS, screen.control_height()).content(screen).h;
        if self.games.len() as f32 * row::HEIGHT <= room {
            return (sheet(self.games.len(), -GAP), self.games.len());
        }
        let rows = (((room - screen.control_height() + 0.5) / row::HEIGHT) as usize).max(1);
        (sheet(rows, screen.control_height()), rows)
    }
}

impl Scene for Choice {
    fn update(&mut self, input: &Input, context: &mut Context) {
        self.pager.turn(input, self.games.len().div_ceil(self.layout(context.screen).1));
        let Some(Choose(index)) = input.action() else { return };
        match self.games.get(index).map(|(game, _)| opening(game)) {
            Some(Ok(mut opening)) => {
                opening.seats = self.seats;
                context.open(opening);
            }
            Some(Err(cause)) => context.effects.push(Effect::Alert(format!("Cannot open game {}: {cause}", index + 1))),
            None => {}
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let (sheet, per_page) = self.layout(frame.screen);
        let mut list = sheet.open(&format!("Choose one of {} games", grouped(self.games.len())), frame);
        let below = Rect { y: list.bottom() - frame.screen.control_height(), h: frame.screen.control_height(), ..list };
        for index in self.pager.range(self.games.len(), per_page) {
            let (game, description) = &self.games[index];
            let (heading, preview) = description.get_or_init(|| describe(game));
            let number = format!("Game {}", index + 1);
            let (name, aside) = heading.as_ref().map_or((&*number, ""), |heading| (heading, &number));
            let action = Choose(index).into();
            Row { name, name_color: INK, aside, preview, is_selected: false, action }.draw(&mut list, frame);
        }
        self.pager.draw(self.games.len().div_ceil(per_page), below, frame);
    }
}
