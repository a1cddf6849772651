//! The app: its scenes without a window, its commands, and one run in a real window.

mod cli;
mod connect4;
mod exports;
mod files;
mod frame;
mod harness;
mod lessons;
mod monkey;
mod nim;
mod playing;
mod reviews;
mod searching;
mod solving;
mod tree;
#[cfg(target_os = "linux")]
mod window;
