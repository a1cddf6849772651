//! A computer's move.
