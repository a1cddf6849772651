//! The games of a file that has several.

use std::cell::OnceCell;

use plytree_core::words::grouped;
use plytree_draw::Rect;
use plytree_draw::theme::INK;
use plytree_formats::record::Seat;

use super::Sheet;
use super::row::{self, Row};
use crate::jobs::Offered;
use crate::scenes::{Context, Effect, Openable, Preview, Scene, Settings};
use crate::ui::widgets::{GAP, Pager};
use crate::ui::{Frame, Input, Screen, ViewAction};

const MOST_ROWS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Choose(usize);

impl ViewAction for Choose {}

struct Description {
    heading: Option<String>,
    /// Or why the game cannot be opened.
    preview: Result<Preview, String>,
}

struct Entry {
    game: Offered,
    /// Only those that are seen are described.
    description: OnceCell<Description>,
}

struct Layout {
    sheet: Sheet,
    per_page: usize,
}

pub struct Choice {
    games: Vec<Entry>,
    seats: [Option<Seat>; 2],
    pager: Pager,
}

fn openable(game: &Offered) -> Result<Openable, String> {
    match game {
        Offered::Game(imported) => Openable::imported(imported).map_err(|error| error.to_string()),
        Offered::Refused(cause) => Err(cause.clone()),
    }
}

fn describe(game: &Offered) -> Description {
    let openable = openable(game);
    let heading = openable.as_ref().ok().and_then(Openable::heading);
    let preview = openable.and_then(|openable| openable.preview().map_err(|error| error.to_string()));
    Description { heading, preview }
}

impl Choice {
    pub fn new(games: Vec<Offered>, seats: [Option<Seat>; 2]) -> Self {
        let games = games.into_iter().map(|game| Entry { game, description: OnceCell::new() }).collect();
        Self { games, seats, pager: Pager::default() }
    }

    fn layout(&self, screen: Screen) -> Layout {
        let sheet = |rows: usize, below: f32| Sheet { width: 680.0, height: rows as f32 * row::HEIGHT + below };
        let room = sheet(MOST_ROWS, screen.control_height()).content(screen).h;
        if self.games.len() as f32 * row::HEIGHT <= room {
            return Layout { sheet: sheet(self.games.len(), -GAP), per_page: self.games.len() };
        }
        let rows = (((room - screen.control_height() + 0.5) / row::HEIGHT) as usize).max(1);
        Layout { sheet: sheet(rows, screen.control_height()), per_page: rows }
    }
}

impl Scene for Choice {
    fn update(&mut self, input: &Input, context: &mut Context) {
        self.pager.turn(input, self.games.len().div_ceil(self.layout(context.screen).per_page));
        let Some(Choose(index)) = input.action() else { return };
        match self.games.get(index).map(|entry| openable(&entry.game)) {
            Some(Ok(mut openable)) => {
                openable.seats = self.seats;
                context.open(openable);
            }
            Some(Err(cause)) => context.effects.push(Effect::Alert(format!("Cannot open game {}: {cause}", index + 1))),
            None => {}
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let Layout { sheet, per_page } = self.layout(frame.screen);
        let mut list = sheet.open(&format!("Choose one of {} games", grouped(self.games.len())), frame);
        let below = Rect { y: list.bottom() - frame.screen.control_height(), h: frame.screen.control_height(), ..list };
        for index in self.pager.range(self.games.len(), per_page) {
            let Entry { game, description } = &self.games[index];
            let Description { heading, preview } = description.get_or_init(|| describe(game));
            let number = format!("Game {}", index + 1);
            let name = heading.as_ref().unwrap_or(&number);
            let aside = if heading.is_some() { &number } else { "" };
            let action = Choose(index).into();
            Row { name, name_color: INK, aside, preview, is_selected: false, action }.draw(&mut list, frame);
        }
        self.pager.draw(self.games.len().div_ceil(per_page), below, frame);
    }
}
