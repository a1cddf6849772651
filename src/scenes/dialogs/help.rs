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

const TREE: [&str; 1] =
    ["Each circle is a position, and below it are all positions one move later. Click one to open or close it. \
     Drag to pan; use the wheel or two fingers to zoom."];

#[derive(Clone)]
struct Line {
    key: String,
    text: String,
    style: Style,
    space_above: f32,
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

    /// The text in blocks, each of which stays in one column if it can.
    fn blocks(&self, width: f32, screen: Screen) -> Vec<Vec<Line>> {
        let lines = |key: &str, text: &str, style: Style, space: f32| -> Vec<Line> {
            let wrapped = style
                .wrap(text, width - if key.is_empty() { 0.0 } else { KEY_WIDTH }, usize::MAX)
                .into_iter()
                .enumerate();
            let key = if screen.is_mac { key.replace("Ctrl", "Cmd") } else { key.to_owned() };
            let continued = if key.is_empty() { "" } else { " " };
            let line = |(index, text)| match index {
                0 => Line { key: key.clone(), text, style, space_above: space },
                _ => Line { key: continued.to_owned(), text, style, space_above: 0.0 },
            };
            wrapped.map(line).collect()
        };
        let prose = |texts: &[&str]| texts.iter().map(|text| lines("", text, BODY, 6.0)).collect::<Vec<Vec<Line>>>();
        let rules = self
            .rules
            .iter()
            .map(|(title, texts)| (title.as_str(), prose(&texts.iter().map(String::as_str).collect::<Vec<&str>>())));
        let keys = self.keys.iter().map(|(key, text)| lines(key, text, BODY, 5.0)).collect();
        let sections = rules.chain([("Values", prose(&VALUES)), ("The tree", prose(&TREE)), ("Keys", keys)]);
        let with_heading = |(title, mut blocks): (&str, Vec<Vec<Line>>)| {
            blocks[0].splice(0..0, lines("", title, HEADING, 16.0));
            if title == "Keys" && screen.size.y >= 620.0 { vec![blocks.concat()] } else { blocks }
        };
        sections.flat_map(with_heading).collect()
    }

    /// The columns on one page, and the lines of every column.
    fn typeset(&self, screen: Screen) -> (Vec<Rect>, Vec<Vec<Line>>) {
        let mut area = SHEET.content(screen);
        area.cut_bottom(screen.control_height() + GAP);
        let places: Vec<Rect> = area.columns(if area.w >= 760.0 { 2 } else { 1 }, COLUMN_GAP).collect();
        let height = |lines: &[Line]| lines.iter().map(|line| line.space_above + line.style.line_height()).sum::<f32>();
        let mut columns: Vec<Vec<Line>> = Vec::new();
        for block in self.blocks(places[0].w, screen) {
            let pieces: Vec<&[Line]> = if height(&block) > area.h { block.chunks(1).collect() } else { vec![&block] };
            for piece in pieces {
                match columns.last_mut().filter(|column| height(column) + height(piece) <= area.h) {
                    Some(column) => column.extend_from_slice(piece),
                    None => columns.push([&[Line { space_above: 0.0, ..piece[0].clone() }], &piece[1..]].concat()),
                }
            }
        }
        (places, columns)
    }
}

impl Scene for Help {
    fn update(&mut self, input: &Input, context: &mut Context) {
        if let Input::Action(_) = input {
            let (places, columns) = self.typeset(context.screen);
            self.pager.turn(input, columns.len().div_ceil(places.len()));
        }
    }

    fn view(&self, _settings: &Settings, frame: &mut Frame) {
        let bottom = SHEET.open("Rules and keys", frame).cut_bottom(frame.screen.control_height());
        let (places, columns) = self.typeset(frame.screen);
        for (column, mut place) in columns[self.pager.range(columns.len(), places.len())].iter().zip(places.clone()) {
            for line in column {
                place.cut_top(line.space_above);
                let mut row = place.cut_top(line.style.line_height());
                if !line.key.is_empty() {
                    frame.text(row.cut_left(KEY_WIDTH), Align::Left, KEY, line.key.trim());
                }
                frame.text(row, Align::Left, line.style, &line.text);
                frame.status = format!("{} {} {}", frame.status, line.key, line.text);
            }
        }
        self.pager.draw(columns.len().div_ceil(places.len()), bottom, frame);
    }
}
