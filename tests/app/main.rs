//! The app: its scenes without a window, its commands, and one run in a real window.

mod chance;
mod checking;
mod class_sets;
mod classroom;
mod cli;
mod connect4;
mod crashes;
mod exports;
mod families;
mod figures;
mod files;
mod frame;
mod gomocup;
mod graphs;
mod harness;
mod inputs;
mod lessons;
mod levels;
#[cfg(target_os = "linux")]
mod limits;
mod marking;
mod memory;
mod monkey;
mod monte_carlo;
mod nim;
mod notes;
mod number_trees;
mod own_game;
mod playing;
mod puzzles;
mod reasons;
mod records;
mod release;
mod reviews;
mod saves;
mod searching;
mod solving;
mod statements;
mod tables;
mod tree;
mod tree_dialects;
mod tree_editor;
mod views;
#[cfg(target_os = "linux")]
mod window;
