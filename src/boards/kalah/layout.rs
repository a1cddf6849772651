//! Where the pits, the stores and their words are. Seeds go anticlockwise, and the first player is below or on the right.

use plytree_core::Player;
use plytree_draw::{Point, Rect, point};
use plytree_games::Kalah;

const LARGEST_PIT: f32 = 112.0;
/// In pits: half the board's width, and how far each row of pits is from its middle.
const HALF_WIDTH: f32 = 1.36;
const PITS_FROM_MIDDLE: f32 = 0.8;
/// The same at each end, beyond the store.
const RIM: f32 = 0.1;
/// In pixels, beside the board: the pits' numbers, and then their values.
const NUMBER_ROOM: f32 = 20.0;
const VALUE_ROOM: f32 = 26.0;
const UPRIGHT_VALUE_ROOM: f32 = 74.0;

#[derive(Clone, Copy)]
pub struct Layout {
    game: Kalah,
    centre: Point,
    /// The room of one pit.
    pub size: f32,
    /// It runs up the screen, because the pits are larger that way.
    pub is_upright: bool,
}

impl Layout {
    /// With room for words beside the board.
    pub fn with_words(game: Kalah, area: Rect) -> Layout {
        let lying = Layout::bare(game, area.inset(0.0, NUMBER_ROOM + VALUE_ROOM));
        let beside = area.w - 2.0 * (NUMBER_ROOM + UPRIGHT_VALUE_ROOM);
        let size = (area.h / Layout::length(game)).min(beside / (2.0 * HALF_WIDTH));
        if size > 1.15 * lying.size { Layout { size: size.min(LARGEST_PIT), is_upright: true, ..lying } } else { lying }
    }

    pub fn bare(game: Kalah, area: Rect) -> Layout {
        let size = (area.w / Layout::length(game)).min(area.h / (2.0 * HALF_WIDTH)).clamp(0.0, LARGEST_PIT);
        Layout { game, centre: area.centre(), size, is_upright: false }
    }

    /// In pits.
    fn length(game: Kalah) -> f32 {
        f32::from(game.pits()) + 2.0 + 2.0 * RIM
    }

    /// `along` is towards the first player's store, and `across` towards that player. All are in pixels.
    fn rect(self, along: f32, across: f32, length: f32, width: f32) -> Rect {
        if self.is_upright {
            Rect::around(self.centre + point(across, -along), width, length)
        } else {
            Rect::around(self.centre + point(along, across), length, width)
        }
    }

    /// Level with a place, and so many pixels from the board's middle on its owner's side.
    fn beside(self, place: u32, across: f32, length: f32, width: f32) -> Rect {
        let (owner, pit) = self.game.owner_and_pit(place);
        let way = if owner == Player::First { 1.0 } else { -1.0 };
        let along = (f32::from(pit) - f32::from(self.game.pits() - 1) / 2.0) * self.size;
        self.rect(way * along, way * across, length, width)
    }

    pub fn is_store(self, place: u32) -> bool {
        self.game.owner_and_pit(place).1 == self.game.pits()
    }

    pub fn board(self) -> Rect {
        self.rect(0.0, 0.0, Layout::length(self.game) * self.size, 2.0 * HALF_WIDTH * self.size)
    }

    pub fn hollow(self, place: u32) -> Rect {
        let side = 0.9 * self.size;
        if self.is_store(place) {
            self.beside(place, 0.0, side, 2.0 * PITS_FROM_MIDDLE * self.size + side)
        } else {
            self.beside(place, PITS_FROM_MIDDLE * self.size, side, side)
        }
    }

    /// Whether two counts fit between the rows.
    pub fn counts_beside(self) -> bool {
        self.size >= if self.is_upright { 48.0 } else { 36.0 }
    }

    /// Where its seeds are counted: between the rows, for a store at its owner's end, or else in the place itself.
    pub fn count(self, place: u32) -> Rect {
        if !self.counts_beside() {
            self.hollow(place)
        } else if self.is_store(place) {
            self.beside(place, (PITS_FROM_MIDDLE + 0.12) * self.size, 0.8 * self.size, 0.8 * self.size)
        } else {
            self.beside(place, 0.17 * self.size, 0.8 * self.size, 0.34 * self.size)
        }
    }

    /// Where a place's seeds lie.
    pub fn heap(self, place: u32) -> Rect {
        if self.is_store(place) {
            self.beside(place, -0.26 * self.size, 0.9 * self.size, 1.9 * self.size)
        } else {
            self.hollow(place)
        }
    }

    pub fn number(self, place: u32) -> Rect {
        // A store has its player's name there, and no value beyond it.
        let room = if self.is_upright && self.is_store(place) { 2.0 * NUMBER_ROOM } else { NUMBER_ROOM };
        self.beside(place, HALF_WIDTH * self.size + room / 2.0, self.size, room)
    }

    pub fn value(self, place: u32) -> Rect {
        let room = if self.is_upright { UPRIGHT_VALUE_ROOM } else { VALUE_ROOM };
        let area = self.beside(place, HALF_WIDTH * self.size + NUMBER_ROOM + room / 2.0, self.size - 4.0, room);
        area.at_most(area.w, VALUE_ROOM - 2.0)
    }

    /// All that answers a click on a pit: from the board's middle to its number.
    pub fn target(self, place: u32) -> Rect {
        let width = HALF_WIDTH * self.size + NUMBER_ROOM;
        if self.is_store(place) { self.hollow(place) } else { self.beside(place, width / 2.0, self.size, width) }
    }
}
