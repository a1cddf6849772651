//! What the Web Worker does: it runs the jobs.

use std::cell::RefCell;

use nanoserde::{DeJson, SerJson};
use plytree_games::connect4::Book;

use super::bridge::{call, call_for_bytes, now, report_panics};
use crate::jobs::{Engine, Request};

thread_local! {
    static ENGINE: RefCell<Engine> = {
        report_panics();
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
        if engine.wants_book() {
            let bytes = call_for_bytes("book", &[]);
            if !bytes.is_empty() {
                match Book::from_bytes(bytes) {
                    Ok(volume) => engine.add_book(|first| volume.after(first)),
                    Err(error) => _ = call("refuse_book", &[&error.to_string()]),
                }
            }
        }
        if let Some(answer) = engine.work(&now) {
            call("answer", &[&answer.serialize_json()]);
        }
        engine.is_busy()
    })
}
