//! The moves of the game as chips, in a row or in a table, each followed by what else was tried there.

use plytree_core::Player;
use plytree_core::tree::NodeId;
use plytree_draw::theme::{BORDER, CARD, HOVER, INK, MUTED};
use plytree_draw::{Align, Paint, Rect, Style, Tone, point};
use plytree_formats::record::Record;

use super::GameAction;
use crate::boards::Board;
use crate::scenes::game::comments::comment;
use crate::ui::{Frame, Role, Screen};

const SPACING: f32 = 4.0;
/// More than can ever be in sight on either side of the cursor.
const NEARBY: usize = 40;

struct Chip {
    node: NodeId,
    short_text: String,
    long_text: String,
    /// For a screen reader.
    name: String,
    tone: Tone,
    /// It comes after the cursor.
    is_ahead: bool,
    /// How many moves lead to it, and who made the last.
    ply: usize,
    mover: Player,
}

impl Chip {
    fn new<G: Board>(record: &Record<G>, node: NodeId, ply: usize, is_ahead: bool, is_variation: bool) -> Chip {
        let game = record.game();
        let history = record.history();
        let state = &history[node].state;
        let Some((parent, mv)) = history.parent(node).zip(history[node].last_move) else {
            return Chip {
                node,
                short_text: "Start".to_owned(),
                long_text: "Start".to_owned(),
                name: "Go to the start".to_owned(),
                tone: Tone::Draw,
                is_ahead,
                ply,
                mover: game.to_move(state),
            };
        };
        let mover = game.to_move(&history[parent].state);
        let names = game.move_names(state, mv, mover);
        let longest = &names[0];
        let shortest = &names[names.len() - 1];
        let long_text = if game.info().is_personal {
            longest.clone()
        } else {
            format!("{}{}", game.info().before_moves, game.write_move(mv))
        };
        let prefix = if is_variation { "or " } else { "" };
        Chip {
            node,
            short_text: format!("{prefix}{shortest}"),
            long_text: format!("{prefix}{long_text}"),
            name: if is_variation { format!("Go to the variation {longest}") } else { format!("Go to {longest}") },
            tone: if is_variation { Tone::Plain } else { Tone::Of(mover) },
            is_ahead,
            ply,
            mover,
        }
    }

    /// Makes it say that more moves lie beyond it.
    fn elide(&mut self) {
        self.short_text = "…".to_owned();
        self.tone = Tone::Draw;
    }

    fn action(&self) -> GameAction {
        GameAction::GoTo(self.node)
    }
}

pub fn row_height(screen: Screen) -> f32 {
    let chip_height = if screen.is_touch { screen.control_height() } else { 28.0 };
    chip_height + SPACING
}

fn chips<G: Board>(record: &Record<G>) -> Vec<Chip> {
    let history = record.history();
    let mut line: Vec<NodeId> = history.ancestors(record.cursor()).take(NEARBY).collect();
    line.reverse();
    let played = line.len();
    line.extend(record.ahead().take(NEARBY));
    let first_ply = history.ancestors(record.cursor()).count() - played;

    let mut chips = Vec::new();
    for (index, node) in line.into_iter().enumerate() {
        let ply = first_ply + index;
        let is_ahead = index >= played;
        chips.push(Chip::new(record, node, ply, is_ahead, false));
        let Some(parent) = history.parent(node) else { continue };
        for &sibling in history.children(parent) {
            if sibling != node {
                chips.push(Chip::new(record, sibling, ply, is_ahead, true));
            }
        }
    }
    chips
}

/// Where chips go, row after row, for as long as there is room.
fn flow(chips: &[Chip], area: Rect, screen: Screen) -> Vec<Rect> {
    let height = row_height(screen) - SPACING;
    let mut row = Rect { h: height, ..area };
    let mut places = Vec::new();
    for chip in chips {
        let width = (Style::bold(13.0, INK).width(&chip.short_text) + 16.0).max(height + 4.0);
        if width > row.w {
            row = Rect { y: row.y + height + SPACING, h: height, ..area };
        }
        let place = row.cut_left(width);
        row.cut_left(SPACING);
        if !area.encloses(place) {
            break;
        }
        places.push(place);
    }
    places
}

pub fn draw_row<G: Board>(record: &Record<G>, area: Rect, frame: &mut Frame) {
    let mut chips = chips(record);
    let cursor = chips.iter().position(|chip| chip.node == record.cursor()).unwrap_or(0);
    // A long game scrolls, and keeps the chip after the cursor in sight too.
    let needed = chips.len().min(cursor + 2);
    let shows_enough = |&first: &usize| first + flow(&chips[first..], area, frame.screen).len() >= needed;
    let first = (0..cursor).find(shows_enough).unwrap_or(cursor);
    let places = flow(&chips[first..], area, frame.screen);
    let last = (first + places.len()).saturating_sub(1);
    if first > 0 && first != cursor {
        chips[first].elide();
    }
    if last + 1 < chips.len() && last != cursor {
        chips[last].elide();
    }

    for (chip, place) in chips[first..].iter().zip(places) {
        let is_outlined = chip.is_ahead || chip.tone == Tone::Plain;
        let mut paint =
            if is_outlined { Paint::fill(CARD).with_rim(1.0, BORDER) } else { Paint::fill(chip.tone.pale()) };
        if chip.node == record.cursor() {
            paint = paint.with_rim(1.5, chip.tone.strong());
        } else if frame.is_hovered(chip.action()) {
            paint = paint.with_rim(1.0, MUTED);
        }
        frame.rect(place, 6.0, paint);
        let style = Style { is_bold: !is_outlined, ..Style::bold(13.0, chip.tone.text()) };
        frame.text(place, Align::Centre, style, &chip.short_text);
        add_region(record, chip, place, frame);
    }
}

/// A move of `opener` shares its row with the reply. Every other chip has a row to itself.
fn table_rows(chips: &[Chip], opener: Player) -> Vec<&[Chip]> {
    let is_reply = |first: &Chip, next: &Chip| first.tone == Tone::Of(opener) && next.tone == Tone::Of(opener.other());
    chips.chunk_by(is_reply).collect()
}

/// A row for each turn of both players, with the cursor's in sight.
pub fn draw_table<G: Board>(record: &Record<G>, mut area: Rect, frame: &mut Frame) {
    let chips = chips(record);
    let height = row_height(frame.screen);
    if chips.len() == 1 {
        frame.text(area.cut_top(height), Align::Left, Style::regular(14.0, MUTED), "No moves yet");
        return;
    }
    let opener = record.game().to_move(record.start());
    let rows = table_rows(&chips, opener);
    let cursor = rows.iter().position(|row| row.iter().any(|chip| chip.node == record.cursor())).unwrap_or(0);
    let rows_in_sight = (area.h / height) as usize;
    let end = (cursor + rows_in_sight.min(2)).min(rows.len());

    for row in rows.iter().skip(end.saturating_sub(rows_in_sight)).take(rows_in_sight) {
        let mut line = area.cut_top(height).cut_top(height - SPACING);
        let number = line.cut_left(44.0).cut_left(32.0);
        if let Tone::Of(_) = row[0].tone {
            frame.text(number, Align::Right, Style::regular(14.0, MUTED), &format!("{}.", row[0].ply));
        }
        for chip in *row {
            let column = if chip.ply > 0 && chip.mover != opener { 1 } else { 0 };
            let place = line.columns(2, SPACING).nth(column).unwrap_or(line);
            if chip.node == record.cursor() || frame.is_hovered(chip.action()) {
                frame.rect(place, 6.0, Paint::fill(if chip.tone == Tone::Plain { HOVER } else { chip.tone.pale() }));
            }
            let style = Style::regular(14.0, if chip.is_ahead { MUTED } else { chip.tone.text() });
            let wordings = [chip.long_text.clone(), chip.short_text.clone()];
            frame.fitting_text(place.inset(10.0, 0.0), Align::Left, style, &wordings);
            add_region(record, chip, place, frame);
        }
    }
}

/// With a dot if the move has a comment.
fn add_region<G: Board>(record: &Record<G>, chip: &Chip, place: Rect, frame: &mut Frame) {
    let mut name = chip.name.clone();
    if comment(record, chip.node).is_some() {
        frame.ellipse(Rect::square(point(place.right() - 5.0, place.y + 5.0), 2.0), Paint::fill(chip.tone.text()));
        name += ", with a comment";
    }
    frame.region(place, Role::Button, name, chip.action());
}
