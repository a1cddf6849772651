//! Finds a graph's nodes by their ids.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::hash_table::{Entry, HashTable};
use plytree_core::Error;
use plytree_core::error::quoted;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::read::ListedGraph;

/// As a position has it.
pub(super) fn one_word(id: &str) -> Cow<'_, str> {
    let is_gap = |c: char| c.is_whitespace() || c.is_control();
    if id.contains(is_gap) { id.replace(is_gap, "_").into() } else { id.into() }
}

fn hash_of(id: &str) -> u64 {
    FxBuildHasher.hash_one(id)
}

pub(super) struct Ids<'a> {
    graph: &'a ListedGraph<'a>,
    /// Each node's index, under the hash of its id. With no keys in it, more of it stays in the cache.
    indices: HashTable<u32>,
}

impl<'a> Ids<'a> {
    /// Refuses two nodes that a position could not tell apart.
    pub fn of(graph: &'a ListedGraph) -> Result<Ids<'a>, Error> {
        let count = graph.nodes.items.len();
        let id_of = |&node: &u32| graph.id(node as usize);
        let has_gaps = (0..count).any(|node| matches!(one_word(graph.id(node)), Cow::Owned(_)));
        let mut indices = HashTable::with_capacity(count);
        let mut by_word = FxHashMap::default();
        for node in 0..count {
            let id = graph.id(node);
            match indices.entry(hash_of(id), |other| id_of(other) == id, |other| hash_of(id_of(other))) {
                Entry::Vacant(vacant) => vacant.insert(node as u32),
                Entry::Occupied(twin) => return Err(refusal(graph, node, *twin.get() as usize)),
            };
            if has_gaps && let Some(twin) = by_word.insert(one_word(id), node) {
                return Err(refusal(graph, node, twin));
            }
        }
        Ok(Ids { graph, indices })
    }

    /// For an id that may well be that of `near` or of the node after it. A big table is slow to reach.
    pub fn index_near(&self, near: usize, field: &str, id: &str) -> Result<usize, Error> {
        let mut likeliest = (near..self.graph.nodes.items.len()).take(2);
        likeliest.find(|&node| self.graph.id(node) == id).map_or_else(|| self.index_of(field, id), Ok)
    }

    /// `field` is where the id was given.
    pub fn index_of(&self, field: &str, id: &str) -> Result<usize, Error> {
        match self.indices.find(hash_of(id), |&node| self.graph.id(node as usize) == id) {
            Some(&node) => Ok(node as usize),
            None => Err(Error::file(format!("\"{field}\" is {}, and no node has that id", quoted(id)))),
        }
    }
}

fn refusal(graph: &ListedGraph, node: usize, twin: usize) -> Error {
    let how = if graph.id(twin) == graph.id(node) { "" } else { ", since a space counts as _" };
    let cause = format!("{} has the id {} too{how}", graph.place_of_node(twin), quoted(graph.id(node)));
    Error::file(cause).at(graph.place_of_node(node))
}
