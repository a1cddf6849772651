//! Checking a program against the solvers.
