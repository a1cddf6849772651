//! Counting games and positions.
