//! Solving a position.
