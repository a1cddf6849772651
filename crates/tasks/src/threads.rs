//! How many threads a search gets.

/// One for each core, unless the user gives a number. Far more than the cores would only take memory from the table.
pub fn thread_count(wanted: Option<u32>) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    match wanted {
        Some(threads) => (threads as usize).min(4 * cores),
        None => cores,
    }
}
