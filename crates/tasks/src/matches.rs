//! A match between two players.
