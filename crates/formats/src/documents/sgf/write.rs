//! Writes a game of Gomoku in SGF.

use plytree_core::tree::NodeId;
use plytree_core::{Error, Game, Player};
use plytree_games::{Gomoku, Mnk};

use super::tokens::swallowed_property;
use super::{COLOURS, RULE, is_annotation, write_point};
use crate::documents::gomoku_rules::Rule;
use crate::record::{Annotation, Record, Save};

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

const RULE_NAMES: [(Rule, &str); 3] =
    [(Rule::Freestyle, "Freestyle"), (Rule::Exact, "Standard"), (Rule::Renju, "Renju")];

/// Whether a value of `RU` would not be written again from the rules alone, as an opening rule would not.
pub(super) fn says_more_than_the_rule(value: &str) -> bool {
    let name = value.split(" line ").next().unwrap_or_default();
    !name.is_empty() && RULE_NAMES.iter().all(|&(_, own)| own != name)
}

/// As the game's record stated it, with what a reader needs besides to come to these rules.
fn write_rule(rules: &Mnk, stated: &str) -> String {
    let rule = Rule::of(rules);
    let own = RULE_NAMES.iter().find(|&&(known, _)| known == rule).map_or("", |&(_, name)| name);
    let name = match Rule::named(stated) {
        Ok(named) if named == rule => stated.to_owned(),
        Ok(Rule::Unstated) if rule == Rule::Freestyle && !stated.is_empty() => stated.to_owned(),
        Ok(Rule::Unstated | Rule::Unknown) if !stated.is_empty() => format!("{own} {stated}"),
        _ => own.to_owned(),
    };
    let line = format!("line {}", rules.line());
    if rules.line() == 5 || name.to_lowercase().ends_with(&line) {
        return name;
    }
    // A rule's number must stand alone.
    format!("{} {line}", if name.parse::<u32>().is_ok() { own } else { &name })
}

impl Save {
    /// A game of Gomoku in SGF, with every variation, and with the names, comments and markup that it came with.
    pub fn to_sgf(&self) -> Result<String, Error> {
        let record: Record<Gomoku> = self.to_record()?;
        let (rules, history) = (record.game().rules(), record.history());
        let (columns, rows) = (rules.columns(), rules.rows());
        let size = if columns == rows { columns.to_string() } else { format!("{columns}:{rows}") };
        let stated = record.annotation(history.root()).and_then(|annotation| annotation.text(RULE));
        let rule = write_value(&write_rule(&rules, stated.as_deref().unwrap_or_default()));
        let mut text = format!("(;FF[4]GM[4]CA[UTF-8]AP[plytree]SZ[{size}]{RULE}{rule}");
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
