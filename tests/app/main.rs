//! The app: its scenes without a window, its commands, and one run in a real window.

mod cli;
mod connect4;
mod files;
mod frame;
mod harness;
mod monkey;
mod nim;
mod playing;
mod solving;
mod tree;
#[cfg(target_os = "linux")]
mod window;
