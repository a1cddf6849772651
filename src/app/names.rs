//! The names of saves, which are plain file names on every system.

use std::io;

use super::host::{ListedFile, Store, StoreFolder};

const LONGEST_NAME: usize = 60;

/// The first name such as `nim-3` that comes after all that are in use.
pub fn next(store: &dyn Store, store_folder: StoreFolder, game: &str) -> String {
    let files = store.list(store_folder).unwrap_or_default();
    let number_of =
        |file: &ListedFile| file.name.to_lowercase().strip_prefix(game)?.strip_prefix('-')?.parse::<u32>().ok();
    let highest = files.iter().filter_map(number_of).max().unwrap_or(0);
    format!("{game}-{}", u64::from(highest) + 1)
}

/// The name tidied, if a save may have it.
pub fn checked(name: &str) -> io::Result<String> {
    let name = name.trim().trim_end_matches(".json").trim_end();
    let flaw = match name.chars().find(|&c| plytree_core::words::is_code(c) || "/\\:*?\"<>|".contains(c)) {
        Some(c) => format!("a name cannot have {} in it", c.escape_debug()),
        None if name.is_empty() => "type a name first".to_owned(),
        None if name.starts_with('.') => "a name cannot begin with a dot".to_owned(),
        None if name.chars().count() > LONGEST_NAME => format!("a name has at most {LONGEST_NAME} characters"),
        None => return Ok(name.to_owned()),
    };
    Err(io::Error::other(flaw))
}

/// The same for a new save. One that already has the name of a device keeps it.
pub fn checked_new(name: &str) -> io::Result<String> {
    let name = checked(name)?;
    // Windows goes by what comes before the first dot.
    let stem = name.split('.').next().unwrap_or_default().trim_end();
    let lower = stem.to_lowercase();
    let port = lower.strip_prefix("com").or_else(|| lower.strip_prefix("lpt"));
    if ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&lower.as_str())
        || port.is_some_and(|digit| digit.chars().count() == 1 && "0123456789¹²³".contains(digit))
    {
        return Err(io::Error::other(format!("Windows keeps the name “{stem}” for a device, so choose another")));
    }
    Ok(name)
}
