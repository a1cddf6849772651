//! Writes a game of Gomoku in SGF.

use plytree_core::tree::NodeId;
use plytree_core::{Error, Game, Player};
use plytree_games::{Gomoku, Mnk};

use super::properties::{COLOURS, RULE, is_annotation, rule_name, write_point};
use super::tokens::swallowed_property;
use crate::documents::gomoku_rules::WinRule;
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

/// As the game's record stated it, with what a reader needs besides to come to these rules.
fn write_rule(rules: &Mnk, stated: &str) -> String {
    let rule = WinRule::of(rules);
    let own = rule_name(rule);
    let name = match WinRule::named(stated) {
        Ok(named) if named == rule => stated.to_owned(),
        Ok(WinRule::Unstated) if rule == WinRule::Freestyle && !stated.is_empty() => stated.to_owned(),
        Ok(WinRule::Unstated | WinRule::Unknown) if !stated.is_empty() => format!("{own} {stated}"),
        _ => own.to_owned(),
    };
    let line = format!("line {}", rules.line());
    if rules.line() == 5 || name.to_lowercase().ends_with(&line) {
        return name;
    }
    // A rule's number must stand alone.
    format!("{} {line}", if name.parse::<u32>().is_ok() { own } else { &name })
}

/// The first node: the rules and the start.
fn write_root(record: &Record<Gomoku>) -> String {
    let rules = record.game().rules();
    let size = if rules.columns() == rules.rows() {
        rules.columns().to_string()
    } else {
        format!("{}:{}", rules.columns(), rules.rows())
    };
    let stated = record.annotation(record.history().root()).and_then(|annotation| annotation.text(RULE));
    let rule = write_value(&write_rule(&rules, stated.as_deref().unwrap_or_default()));
    let mut text = format!(";FF[4]GM[4]CA[UTF-8]AP[plytree]SZ[{size}]{RULE}{rule}");
    for player in Player::BOTH {
        let stones = rules.stones(record.start()).filter(|&(_, owner)| owner == player);
        let points: String = stones.map(|(cell, _)| format!("[{}]", write_point(&rules, cell))).collect();
        if !points.is_empty() {
            text += &format!("A{}{points}", COLOURS[player.index()]);
        }
    }
    if *record.start() != rules.start() {
        text += &format!("PL[{}]", COLOURS[rules.to_move(record.start()).index()]);
    }
    text
}

/// What is still to be written. A game may be too long for recursion.
enum Pending {
    Position(NodeId),
    ClosingBracket,
}

impl Save {
    /// A game of Gomoku in SGF, with every variation, and with the names, comments and markup that it came with.
    pub fn to_sgf(&self) -> Result<String, Error> {
        let record: Record<Gomoku> = self.to_record()?;
        let rules = record.game().rules();
        let history = record.history();
        let mut text = format!("({}", write_root(&record));
        let mut stack = vec![Pending::ClosingBracket, Pending::Position(history.root())];
        while let Some(pending) = stack.pop() {
            let Pending::Position(id) = pending else {
                text.push(')');
                continue;
            };
            if let Some(parent) = history.parent(id)
                && let Some(cell) = history[id].last_move
            {
                let begins_variation = history.children(parent).len() > 1;
                if begins_variation {
                    text += "\n(";
                    stack.push(Pending::ClosingBracket);
                }
                let colour = COLOURS[rules.to_move(&history[parent].state).index()];
                text += &format!(";{colour}[{}]", write_point(&rules, cell));
            }
            if let Some(annotation) = record.annotation(id) {
                text += &write_annotation(annotation);
            }
            stack.extend(history.children(id).iter().rev().copied().map(Pending::Position));
        }
        Ok(text + "\n")
    }
}
