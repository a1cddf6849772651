//! How big a tree from a user may be.

use crate::words::grouped;

pub(super) const DEEPEST: usize = 100;
pub(super) const MOST_NODES: usize = 2_500_000;

/// For a reader that has come to its `nodes`th node, `depth` levels below the root.
#[inline]
pub fn check_size(depth: usize, nodes: usize) -> Result<(), String> {
    if depth > DEEPEST || nodes > MOST_NODES { Err(too_big()) } else { Ok(()) }
}

#[cold]
fn too_big() -> String {
    format!("a tree has at most {DEEPEST} levels and {} nodes", grouped(MOST_NODES))
}
