//! The app: its scenes without a window, its commands, and one run in a real window.

mod cli;
mod files;
mod frame;
mod harness;
mod monkey;
mod nim;
mod playing;
mod tree;
#[cfg(target_os = "linux")]
mod window;
