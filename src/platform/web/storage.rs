//! The store in the browser's `localStorage`.

use std::io;

use nanoserde::DeJson;
use plytree_core::Error;

use super::bridge::call;
use crate::app::{ListedFile, Store, StoreFolder};

pub struct Storage;

fn folder(store_folder: StoreFolder) -> &'static str {
    match store_folder {
        StoreFolder::Saves => "saves",
        StoreFolder::Recent => "recent",
        StoreFolder::Settings => "settings",
        StoreFolder::Sets => "sets",
    }
}

/// A reply is `ok:` and a text, or one word for what went wrong.
fn ask(name: &str, arguments: &[&str]) -> io::Result<String> {
    match call(name, arguments).split_once(':') {
        Some(("ok", text)) => Ok(text.to_owned()),
        Some(("missing", _)) => Err(io::ErrorKind::NotFound.into()),
        Some(("exists", _)) => Err(io::ErrorKind::AlreadyExists.into()),
        Some(("full", _)) => Err(io::Error::new(io::ErrorKind::StorageFull, "its storage is full")),
        _ => Err(io::Error::new(io::ErrorKind::PermissionDenied, "its storage is blocked")),
    }
}

impl Store for Storage {
    fn list(&self, store_folder: StoreFolder) -> io::Result<Vec<ListedFile>> {
        let reply = ask("list", &[folder(store_folder)])?;
        let pairs: Vec<(String, f64)> = DeJson::deserialize_json(&reply).map_err(io::Error::other)?;
        Ok(pairs.into_iter().map(|(name, age_seconds)| ListedFile { name, age_seconds }).collect())
    }

    fn read(&self, store_folder: StoreFolder, name: &str) -> io::Result<Vec<u8>> {
        ask("read", &[folder(store_folder), name]).map(String::into_bytes)
    }

    fn decode(&self, content: &[u8]) -> Result<String, Error> {
        Ok(String::from_utf8_lossy(content).into_owned())
    }

    fn write(&mut self, store_folder: StoreFolder, name: &str, content: &[u8], may_replace: bool) -> io::Result<()> {
        ask(
            if may_replace { "replace" } else { "create" },
            &[folder(store_folder), name, &String::from_utf8_lossy(content)],
        )
        .map(drop)
    }

    fn remove(&mut self, store_folder: StoreFolder, name: &str) -> io::Result<()> {
        ask("remove", &[folder(store_folder), name]).map(drop)
    }

    fn location(&self) -> String {
        "this browser".to_owned()
    }
}
