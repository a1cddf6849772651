//! Making books, networks and weights.
