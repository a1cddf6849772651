//! A position of a graph: moves from its start, or from a node such as `@17`.

use plytree_core::{Error, Game, Notation};

use crate::Graph;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// A move's name may have spaces and commas, so the longest that is legal is taken. The first that is not ends the list.
fn move_names(game: &Graph, mut node: u32, mut text: &str) -> Vec<String> {
    let mut names = Vec::new();
    loop {
        text = text.trim_start_matches(is_separator);
        let begins = |(_, name): &(u32, String)| {
            text.strip_prefix(name).is_some_and(|rest| rest.chars().next().is_none_or(is_separator))
        };
        let legal = game.moves(&node).into_iter().map(|edge| (edge, game.write_move(edge)));
        let Some((edge, name)) = legal.filter(begins).max_by_key(|(_, name)| name.len()) else {
            names.extend(text.split(is_separator).filter(|word| !word.is_empty()).map(str::to_owned));
            return names;
        };
        node = game.play(&node, edge);
        text = &text[name.len()..];
        names.push(name);
    }
}

impl Graph {
    /// The node that a text begins at, and its moves from there.
    pub fn read_line(&self, text: &str) -> Result<(u32, Vec<String>), Error> {
        let text = text.trim();
        let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let is_move = move_names(self, Graph::START, text)
            .first()
            .is_some_and(|name| self.read_move(&Graph::START, name).is_ok());
        let (start, moves) = match self.parse_position(first) {
            Ok(node) if first.starts_with('@') || !is_move => (node, rest),
            Err(error) if first.starts_with('@') && !is_move => return Err(error),
            _ => (Graph::START, text),
        };
        Ok((start, move_names(self, start, moves)))
    }
}
