//! The rules, what the labels mean, and the keys.

use plytree_draw::theme::{INK, MUTED};
use plytree_draw::{Align, Rect, Style};

use super::Sheet;
use crate::scenes::keys::KeyHelp;
use crate::scenes::{Context, Scene, Settings};
use crate::ui::widgets::{GAP, Pager};
use crate::ui::{Frame, Input, Screen};

const SHEET: Sheet = Sheet { width: 1000.0, height: 600.0 };
const BODY: Style = Style::regular(14.0, INK);
const HEADING: Style = Style::bold(15.0, INK);
const KEY: Style = Style::bold(13.0, MUTED);
const KEY_WIDTH: f32 = 116.0;
const COLUMN_GAP: f32 = 36.0;

const VALUES: [&str; 2] = [
    "Values assume perfect play from then on. Blue means that the first player wins, orange the second, and grey a draw.",
    "“Wins in 3” counts the moves of both sides from that position. A move has the label of the position it leads to, \
     so the board and the tree agree. “≤9” is a proven limit on that distance.",
];

const TREE: &str = "Each circle is a position, and below it are all positions one move later. Click one to open or close it. \
     Drag to pan; use the wheel or two fingers to zoom.";

#[derive(Clone)]
struct Line {
    /// What stands in the column of keys, if the line has one.
    key: Option<String>,
    text: String,
    style: Style,
    space_above: f32,
}

/// Lines that stay in one column if they can.
type Block = Vec<Line>;

fn paragraph(text: &str, style: Style, space_above: f32, width: f32) -> Block {
    let mut lines = Vec::new();
    for text in style.wrap(text, width, usize::MAX) {
        let space_above = if lines.is_empty() { space_above } else { 0.0 };
        lines.push(Line { key: None, text, style, space_above });
    }
    lines
}

fn key_paragraph(keys: &str, text: &str, width: f32, screen: Screen) -> Block {
    let keys = if screen.is_mac { keys.replace("Ctrl", "Cmd") } else { keys.to_owned() };
    let mut lines = paragraph(text, BODY, 5.0, width - KEY_WIDTH);
    for (index, line) in lines.iter_mut().enumerate() {
        line.key = Some(if index == 0 { keys.clone() } else { String::new() });
    }
    lines
}

/// The heading joins the first block.
fn section(title: &str, mut blocks: Vec<Block>, width: f32) -> Vec<Block> {
    blocks[0].splice(0..0, paragraph(title, HEADING, 16.0, width));
    blocks
}

fn height(lines: &[Line]) -> f32 {
    lines.iter().map(|line| line.space_above + line.style.line_height()).sum()
}

struct Typeset {
    /// Of the columns on one page.
    places: Vec<Rect>,
    /// The lines of every column.
    columns: Vec<Vec<Line>>,
}

pub struct Help {
    /// Each game's title and rules.
    rules: Vec<(String, Vec<String>)>,
    keys: Vec<KeyHelp>,
    pager: Pager,
}

impl Help {
    pub fn new(rules: Vec<(String, Vec<String>)>, keys: Vec<KeyHelp>) -> Self {
        Self { rules, keys, pager: Pager::default() }
    }

    fn blocks(&self, width: f32, screen: Screen) -> Vec<Block> {
        let prose = |text: &str| paragraph(text, BODY, 6.0, width);
        let mut blocks = Vec::new();
        for (title, texts) in &self.rules {
            blocks.extend(section(title, texts.iter().map(|text| prose(text)).collect(), width));
        }
        blocks.extend(section("Values", VALUES.map(prose).to_vec(), width));
        blocks.extend(section("The tree", vec![prose(TREE)], width));

        let mut keys: Vec<Block> =
            self.keys.iter().map(|(keys, text)| key_paragraph(keys, text, width, screen)).collect();
        if screen.rect().h >= 620.0 {
            // There is room to keep them together.
            keys = vec![keys.concat()];
        }
        blocks.extend(section("Keys", keys, width));
        blocks
    }

    fn typeset(&self, screen: Screen) -> Typeset {
        let mut area = SHEET.content(screen);
        area.cut_bottom(screen.control_height() + GAP);
        let places: Vec<Rect> = area.columns(if area.w >= 760.0 { 2 } else { 1 }, COLUMN_GAP).collect();
        let mut columns: Vec<Vec<Line>> = Vec::new();
        for block in self.blocks(places[0].w, screen) {
            let pieces: Vec<&[Line]> = if height(&block) > area.h { block.chunks(1).collect() } else { vec![&block] };
            for piece in pieces {
                if let Some(column) = columns.last_mut()
                    && height(column) + height(piece) <= area.h
                {
                    column.extend_from_slice(piece);
                } else {
                    let mut column = piece.to_vec();
                    column[0].space_above = 0.0;
                    columns.push(column);
                }
            }
        }
        Typeset { places, columns }
    }
}

impl Scene for Help {
    fn update(&mut self, input: &Input, context: &mut Context) {
        if let Input::Action(_) = input {
            let Typeset { places, columns } = self.typeset(context.screen);
            self.pager.turn(input, columns.len().div_ceil(places.len()));
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let bottom = SHEET.open("Rules and keys", frame).cut_bottom(frame.screen.control_height());
        let Typeset { places, columns } = self.typeset(frame.screen);
        for (column, mut place) in columns[self.pager.range(columns.len(), places.len())].iter().zip(places.clone()) {
            for line in column {
                place.cut_top(line.space_above);
                let mut row = place.cut_top(line.style.line_height());
                if let Some(key) = &line.key {
                    frame.text(row.cut_left(KEY_WIDTH), Align::Left, KEY, key);
                }
                frame.text(row, Align::Left, line.style, &line.text);
                frame.status = format!("{} {} {}", frame.status, line.key.as_deref().unwrap_or_default(), line.text);
            }
        }
        self.pager.draw(columns.len().div_ceil(places.len()), bottom, frame);
    }
}
