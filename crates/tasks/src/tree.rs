//! A tree of positions.
