//! The program that the Web Worker runs. It is apart from the page's so that the first screen need not wait for the solvers.

/// Takes the requests that have come and works for one slice. True while there is more to do.
// SAFETY: no other symbol has this name.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
extern "C" fn plytree_work() -> bool {
    plytree::platform::web::work()
}
