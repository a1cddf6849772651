//! Writes a graph in its strict notation, a node or a move at a time.

use std::sync::Arc;

use plytree_core::tree::numbers::Number;
use plytree_core::{Options, Outcome, Player};

use super::Graph;
use super::notation::escape;

/// A node that is about to be written.
pub struct Outline<'a> {
    pub id: &'a str,
    pub label: &'a str,
    pub mover: Player,
    pub end: Option<End>,
    /// For the player to move, unless it is an end.
    pub estimate: Option<Number>,
}

#[derive(Clone, Copy)]
pub enum End {
    Result(Outcome),
    /// The lead of the player to move.
    Margin(i32),
}

pub struct Writer {
    text: String,
}

impl Writer {
    pub fn new(players: [&str; 2]) -> Writer {
        let mut writer = Writer { text: String::new() };
        escape(players[0], &mut writer.text);
        writer.add(',', players[1]);
        writer
    }

    pub fn node(&mut self, node: Outline) {
        self.add('/', node.id);
        self.add(',', node.label);
        self.add_number(',', node.mover.index() + 1);
        match (node.end, node.estimate) {
            (Some(End::Result(Outcome::Win(winner))), _) => {
                self.text.push(if winner == node.mover { 'w' } else { 'l' })
            }
            (Some(End::Result(Outcome::Draw)), _) => self.text.push('d'),
            (Some(End::Margin(margin)), _) => self.add_number('m', margin),
            (None, Some(estimate)) => self.add('e', &estimate.plain()),
            (None, None) => {}
        }
    }

    /// A move of the last node, to the node that is `step` places further on.
    /// `cells` are clicked to play it, and are counted row by row from 0 at the top left.
    pub fn edge(&mut self, name: &str, step: u32, cells: &[u32]) {
        self.add(',', name);
        self.add_number(',', step);
        for &cell in cells {
            self.add_number('.', cell);
        }
    }

    pub fn into_rules(self) -> Options {
        Options::new().with_shared(Graph::RULE, Arc::new(self.text))
    }

    fn add(&mut self, sign: char, field: &str) {
        self.text.push(sign);
        escape(field, &mut self.text);
    }

    fn add_number(&mut self, sign: char, number: impl itoa::Integer) {
        self.text.push(sign);
        self.text.push_str(itoa::Buffer::new().format(number));
    }
}
