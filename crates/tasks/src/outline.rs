//! The outline of a proof.
