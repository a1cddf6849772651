//! The `plytree` program.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    plytree::cli::run()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    plytree::platform::web::run();
}
