//! The picture of a tree.
