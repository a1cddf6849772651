//! The only calls into JavaScript: a clock, and one JSON message out with one reply back.
//! `web/shell/protocol.d.ts` describes the same messages from the other side.

use nanoserde::SerJson;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Returns the length of the reply, which `plytree_reply` then copies.
    fn plytree_call(message: *const u8, length: usize) -> usize;
    fn plytree_reply(into: *mut u8);
    safe fn plytree_now() -> f64;
}

/// Seconds since the page or the worker started.
pub fn now() -> f64 {
    plytree_now()
}

pub fn call(name: &str, arguments: &[&str]) -> String {
    String::from_utf8(call_for_bytes(name, arguments)).unwrap_or_default()
}

pub fn call_for_bytes(name: &str, arguments: &[&str]) -> Vec<u8> {
    let mut texts = vec![name.to_owned()];
    texts.extend(arguments.iter().map(|&text| text.to_owned()));
    let message = texts.serialize_json();
    // SAFETY: the shell reads `message` within its length, and writes exactly as many bytes as it announced.
    unsafe {
        let mut reply = vec![0; plytree_call(message.as_ptr(), message.len())];
        plytree_reply(reply.as_mut_ptr());
        reply
    }
}

/// Without this a panic stops the page with no word.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|info| _ = call("panic", &[&info.to_string()])));
}
