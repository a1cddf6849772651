//! What the Web Worker does: it runs the jobs.

use std::cell::RefCell;

use nanoserde::{DeJson, SerJson};

use super::bridge::{call, call_for_bytes, now, report_panics};
use crate::jobs::{Engine, Request};

thread_local! {
    static ENGINE: RefCell<Engine> = {
        report_panics();
        plytree_draw::font::browser::connect(call_for_bytes);
        RefCell::default()
    };
}

/// Takes the requests that have come and works for one slice. True while there is more to do.
/// The worker hears nothing during a call, so it calls again after letting messages in.
pub fn work() -> bool {
    ENGINE.with_borrow_mut(|engine| {
        for request in call("requests", &[]).lines() {
            engine.take(&Request::deserialize_json(request).expect("the page wrote this request"), &now);
        }
        take_files(engine);
        if let Some(answer) = engine.work(&now) {
            call("answer", &[&answer.serialize_json()]);
        }
        take_files(engine);
        engine.is_busy()
    })
}

/// Asks for each file that is due, and takes those that have arrived.
fn take_files(engine: &mut Engine) {
    for file in engine.wanted_files() {
        if !file.is_first && engine.is_busy() {
            continue;
        }
        let bytes = call_for_bytes("file", &[file.name, if file.is_first { "first" } else { "later" }]);
        if bytes.is_empty() {
            continue;
        }
        match engine.add_file(file.name, bytes) {
            Ok(()) => take_files(engine),
            Err(error) => _ = call("refuse_file", &[&error.to_string()]),
        }
    }
}
