//! Races Kalah's solver against Geoffrey Irving's, from cold. `docs/performance.md` has the method.
//!
//! cargo bench --bench kalah -- [FOLDER]
//!
//! FOLDER has his programs `generator` and `kalah-s`. It needs GNU `time`, for the memory.

use std::error::Error;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

type Outcome<T> = Result<T, Box<dyn Error>>;

const OURS: &str = env!("CARGO_BIN_EXE_plytree");
const OUR_ARGUMENTS: &str = "solve kalah --empty-capture --no-book --value-only --json --memory 100 --seconds 600";
const ROUNDS: usize = 5;

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    peak_mib: f64,
}

/// Runs a program in `folder`, and wants `expected` in its output.
fn measure(program: &Path, arguments: &str, input: &str, folder: &Path, expected: &str) -> Outcome<Cost> {
    let began = Instant::now();
    let mut child = Command::new("time")
        .args(["-f", "%M"])
        .arg(program.canonicalize()?)
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    child.stdin.take().ok_or("no pipe")?.write_all(input.as_bytes())?;
    let output = child.wait_with_output()?;
    let seconds = began.elapsed().as_secs_f64();
    let answer = String::from_utf8(output.stdout)?;
    if !answer.contains(expected) {
        return Err(format!("{} did not say {expected}:\n{answer}", program.display()).into());
    }
    let peak_kib: f64 = String::from_utf8(output.stderr)?.lines().last().unwrap_or_default().parse()?;
    Ok(Cost { seconds, peak_mib: peak_kib / 1024.0 })
}

/// His table of all endings of up to 18 seeds, and then his search.
fn irving(programs: &Path, folder: &Path) -> Outcome<Cost> {
    let table = measure(&programs.join("generator"), "", "4\nc 18\nq\n", folder, "18")?;
    let search = measure(&programs.join("kalah-s"), "-t 22 -e 18 s 4", "", folder, ", r 10,")?;
    Ok(Cost { seconds: table.seconds + search.seconds, peak_mib: table.peak_mib.max(search.peak_mib) })
}

fn median(mut costs: Vec<Cost>) -> Option<Cost> {
    costs.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
    costs.get(costs.len() / 2).copied()
}

fn main() -> Outcome<()> {
    let programs = std::env::args().skip(1).find(|argument| argument != "--bench");
    let (mut ours, mut his) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let folder = tempfile::tempdir()?;
        ours.push(measure(Path::new(OURS), OUR_ARGUMENTS, "", folder.path(), "\"margin\":10,")?);
        if let Some(programs) = &programs {
            his.push(irving(Path::new(programs), folder.path())?);
        }
    }
    let ours = median(ours).ok_or("no rounds")?;
    for (name, cost) in [("plytree", Some(ours)), ("Irving", median(his))] {
        if let Some(Cost { seconds, peak_mib }) = cost {
            println!("{seconds:>8.2} s {:>6.1}x {peak_mib:>5.0} MiB  {name}", seconds / ours.seconds);
        }
    }
    Ok(())
}
