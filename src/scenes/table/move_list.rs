//! The moves of the game as chips, in a row or in a table, each followed by what else was tried there.

use plytree_core::Player;
use plytree_core::game::author;
use plytree_core::tree::NodeId;
use plytree_draw::theme::{BORDER, CARD, HOVER, INK, MUTED};
use plytree_draw::{Align, Paint, Rect, Style, Tone, point};
use plytree_formats::record::Record;

use super::comments::comment;
use super::play::PlayAction;
use crate::boards::Board;
use crate::ui::{Frame, Role, Screen};

const SPACING: f32 = 4.0;
/// More than can ever be in sight on either side of the cursor.
const NEARBY: usize = 40;

struct Chip {
    node: NodeId,
    text: String,
    name: String,
    tone: Tone,
    is_ahead: bool,
    /// Its longer name.
    label: String,
    /// How many moves lead to it, and who made the last.
    ply: usize,
    mover: Player,
}

pub(super) fn row_height(screen: Screen) -> f32 {
    (if screen.is_touch { screen.control_height() } else { 28.0 }) + SPACING
}

fn chips<G: Board>(record: &Record<G>) -> Vec<Chip> {
    let (game, history) = (record.game(), record.history());
    let mut behind: Vec<NodeId> = history.ancestors(record.cursor()).take(NEARBY).collect();
    behind.reverse();
    let line = behind.into_iter().map(|node| (node, false)).chain(record.ahead().take(NEARBY).map(|node| (node, true)));
    let mut chips = Vec::new();
    let first_ply = history.ancestors(record.cursor()).count().saturating_sub(NEARBY);
    for ((node, is_ahead), ply) in line.zip(first_ply..) {
        let siblings = history.parent(node).map_or(&[][..], |parent| history.children(parent));
        for shown in std::iter::once(node).chain(siblings.iter().copied().filter(|&sibling| sibling != node)) {
            let state = &history[shown].state;
            let mover = history[shown].last_move.map_or(game.to_move(state), |mv| author(game, mv, state));
            let names = history[shown].last_move.map(|mv| game.move_names(state, mv, mover));
            let label = match (history[shown].last_move, &names) {
                (Some(_), Some(names)) if game.info().is_personal => names[0].clone(),
                (Some(mv), _) => format!("{}{}", game.info().before_moves, game.write_move(mv)),
                (None, _) => "Start".to_owned(),
            };
            let label = if shown == node { label } else { format!("or {label}") };
            let (text, name, tone) = match names {
                Some(names) if shown == node => {
                    (names[names.len() - 1].clone(), format!("Go to {}", names[0]), Tone::Of(mover))
                }
                Some(names) => {
                    (format!("or {}", names[names.len() - 1]), format!("Go to the variation {}", names[0]), Tone::Plain)
                }
                None => ("Start".to_owned(), "Go to the start".to_owned(), Tone::Draw),
            };
            chips.push(Chip { node: shown, text, name, tone, is_ahead, label, ply, mover });
        }
    }
    chips
}

/// Where chips go, row after row, for as long as there is room.
fn flow(chips: &[Chip], area: Rect, screen: Screen) -> Vec<Rect> {
    let height = row_height(screen) - SPACING;
    let mut next = Rect { h: height, ..area };
    let place = |chip: &Chip| {
        let width = (Style::bold(13.0, INK).width(&chip.text) + 16.0).max(height + 4.0);
        if width > next.w {
            next = Rect { y: next.y + height + SPACING, h: height, ..area };
        }
        let place = next.cut_left(width);
        next.cut_left(SPACING);
        area.encloses(place).then_some(place)
    };
    chips.iter().map_while(place).collect()
}

pub(super) fn draw<G: Board>(record: &Record<G>, area: Rect, frame: &mut Frame) {
    let mut chips = chips(record);
    let cursor = chips.iter().position(|chip| chip.node == record.cursor()).unwrap_or(0);
    // A long game scrolls, and keeps the chip after the cursor in sight too.
    let needed = chips.len().min(cursor + 2);
    let first =
        (0..cursor).find(|&first| first + flow(&chips[first..], area, frame.screen).len() >= needed).unwrap_or(cursor);
    let places = flow(&chips[first..], area, frame.screen);
    // A chip at either end says that more lie beyond it.
    let last = (first + places.len()).saturating_sub(1);
    for (end, has_more) in [(first, first > 0), (last, last + 1 < chips.len())] {
        if has_more && end != cursor {
            (chips[end].text, chips[end].tone) = ("…".to_owned(), Tone::Draw);
        }
    }
    for (chip, place) in chips[first..].iter().zip(places) {
        let action = PlayAction::GoTo(chip.node);
        let is_outlined = chip.is_ahead || chip.tone == Tone::Plain;
        let mut paint =
            if is_outlined { Paint::fill(CARD).with_rim(1.0, BORDER) } else { Paint::fill(chip.tone.pale()) };
        if chip.node == record.cursor() {
            paint = paint.with_rim(1.5, chip.tone.strong());
        } else if frame.is_hovered(action) {
            paint = paint.with_rim(1.0, MUTED);
        }
        frame.rect(place, 6.0, paint);
        frame.text(
            place,
            Align::Centre,
            Style { is_bold: !is_outlined, ..Style::bold(13.0, chip.tone.text()) },
            &chip.text,
        );
        add_target(record, chip, place, frame);
    }
}

/// A row for each turn of both players, with the cursor's in sight.
pub(super) fn draw_table<G: Board>(record: &Record<G>, mut area: Rect, frame: &mut Frame) {
    let (chips, height) = (chips(record), row_height(frame.screen));
    if chips.len() == 1 {
        frame.text(area.cut_top(height), Align::Left, Style::regular(14.0, MUTED), "No moves yet");
        return;
    }
    let opener = record.game().to_move(record.start());
    let mut rows: Vec<Vec<&Chip>> = Vec::new();
    for chip in &chips {
        let is_answer = |row: &&mut Vec<&Chip>| {
            matches!(row[..], [first] if first.tone == Tone::Of(opener)) && chip.tone == Tone::Of(opener.other())
        };
        match rows.last_mut().filter(is_answer) {
            Some(row) => row.push(chip),
            None => rows.push(vec![chip]),
        }
    }
    let (cursor, count) =
        (rows.iter().position(|row| row.iter().any(|chip| chip.node == record.cursor())), (area.h / height) as usize);
    let first = (cursor.unwrap_or(0) + count.min(2)).min(rows.len()).saturating_sub(count);
    for row in rows.iter().skip(first).take(count) {
        let mut line = area.cut_top(height).cut_top(height - SPACING);
        let number = line.cut_left(44.0).cut_left(32.0);
        if let Tone::Of(_) = row[0].tone {
            frame.text(number, Align::Right, Style::regular(14.0, MUTED), &format!("{}.", row[0].ply));
        }
        for chip in row {
            let column = usize::from(chip.ply > 0 && chip.mover != opener);
            let (place, action) = (line.columns(2, SPACING).nth(column).unwrap_or(line), PlayAction::GoTo(chip.node));
            if chip.node == record.cursor() || frame.is_hovered(action) {
                frame.rect(place, 6.0, Paint::fill(if chip.tone == Tone::Plain { HOVER } else { chip.tone.pale() }));
            }
            let color = if chip.is_ahead { MUTED } else { chip.tone.text() };
            frame.fitting_text(
                place.inset(10.0, 0.0),
                Align::Left,
                Style::regular(14.0, color),
                &[chip.label.clone(), chip.text.clone()],
            );
            add_target(record, chip, place, frame);
        }
    }
}

/// With a dot if the move has a comment.
fn add_target<G: Board>(record: &Record<G>, chip: &Chip, place: Rect, frame: &mut Frame) {
    let has_comment = comment(record, chip.node).is_some();
    if has_comment {
        frame.ellipse(Rect::square(point(place.right() - 5.0, place.y + 5.0), 2.0), Paint::fill(chip.tone.text()));
    }
    let name = chip.name.clone() + if has_comment { ", with a comment" } else { "" };
    frame.region(place, Role::Button, name, PlayAction::GoTo(chip.node));
}
