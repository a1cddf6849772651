//! Writes a game of Gomoku in SGF.

use super::tokens::swallowed_property;
use super::{COLOURS, is_annotation, write_point};
use crate::games::Gomoku;
use crate::import::documents::gomoku_rules::Rule;
use crate::record::{Annotation, Record, Save};
use crate::tree::NodeId;
use crate::{Error, Game, Player};

fn write_value(value: &str) -> String {
    let escaped = value.replace('\\', "\\\\").replace(']', "\\]");
    format!("[{}]", if swallowed_property(&escaped).is_some() { escaped.replace('[', "\\[") } else { escaped })
}

fn write_annotation(annotation: &Annotation) -> String {
    let write = |(name, values): (&str, Vec<&str>)| match name {
        // A node has one comment.
        Annotation::COMMENT => format!("{name}{}", write_value(values.join("\n\n").trim())),
        _ => format!("{name}{}", values.into_iter().map(write_value).collect::<String>()),
    };
    annotation.properties().filter(|(name, _)| is_annotation(name)).map(write).collect()
}

impl Save {
    /// A game of Gomoku in SGF, with every variation, and with the names, comments and markup that it came with.
    pub fn to_sgf(&self) -> Result<String, Error> {
        let record: Record<Gomoku> = self.to_record()?;
        let (rules, history) = (record.game().rules(), record.history());
        let (columns, rows) = (rules.columns(), rules.rows());
        let size = if columns == rows { columns.to_string() } else { format!("{columns}:{rows}") };
        let line = if rules.line() == 5 { String::new() } else { format!(" line {}", rules.line()) };
        let rule = match Rule::of(&rules) {
            Rule::Renju => "Renju",
            Rule::Exact => "Standard",
            _ => "Freestyle",
        };
        let mut text = format!("(;FF[4]GM[4]CA[UTF-8]AP[plytree]SZ[{size}]RU[{rule}{line}]");
        for player in Player::BOTH {
            let stones = rules.stones(record.start()).filter(|&(_, owner)| owner == player);
            let points: String = stones.map(|(cell, _)| format!("[{}]", write_point(&rules, cell))).collect();
            text += &if points.is_empty() { points } else { format!("A{}{points}", COLOURS[player.index()]) };
        }
        if *record.start() != rules.start() {
            text += &format!("PL[{}]", COLOURS[rules.to_move(record.start()).index()]);
        }
        // `None` closes a variation.
        let mut waiting: Vec<Option<NodeId>> = vec![None, Some(history.root())];
        while let Some(next) = waiting.pop() {
            let Some(id) = next else {
                text.push(')');
                continue;
            };
            if let Some((parent, cell)) = history.parent(id).zip(history[id].last_move) {
                let is_variation = history.children(parent).len() > 1;
                waiting.extend(is_variation.then_some(None));
                let colour = COLOURS[rules.to_move(&history[parent].state).index()];
                text += &format!("{};{colour}[{}]", if is_variation { "\n(" } else { "" }, write_point(&rules, cell));
            }
            text.extend(record.annotation(id).map(write_annotation));
            waiting.extend(history.children(id).iter().rev().copied().map(Some));
        }
        Ok(text + "\n")
    }
}
