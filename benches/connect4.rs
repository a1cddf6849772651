//! Races the Connect Four solver against other programs. `docs/performance.md` has the method.
//!
//! cargo bench --bench connect4 -- [--peer COMMAND]... [--rounds N] [--empty-board] [--book] FILE[:COUNT]...
//!
//! The FILE `openings` stands for seeded random ones.

mod openings;

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use plytree::games::connect4::{BitboardSolver, Connect4};
use plytree::search::{Solver, Unlimited};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Our side of the race is the program that users get, behind the same pipes as a peer.
const OURS: &str = env!("CARGO_BIN_EXE_plytree");
const OUR_ARGUMENTS: &str = "solve connect4 --format score --nodes --no-book --threads 1 --memory 128";
/// Solved at once, so its answer marks the end of a program's start-up.
const WARM_UP: &str = "112233";
const MOST_OPENINGS: usize = 10_000;

struct Run {
    milliseconds: f64,
    nodes: Option<f64>,
    peak_mib: Option<f64>,
}

fn peak_mib(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

/// Means for one position. Any wrong score is an error.
fn race(command: &[String], cases: &[(&str, &str)]) -> Outcome<Run> {
    let mut child = Command::new(&command[0])
        .args(&command[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
    let mut answers = BufReader::new(output).lines();
    writeln!(input, "{WARM_UP}")?;
    answers.next().ok_or("no answer")??;
    let questions: String = cases.iter().map(|(moves, _)| format!("{moves}\n")).collect();
    let began = Instant::now();
    // The pipe is handed back open, so that the program is still there when its memory is read.
    let writer = std::thread::spawn(move || input.write_all(questions.as_bytes()).map(|()| input));
    let mut nodes = Some(0.0);
    for (moves, score) in cases {
        let answer = answers.next().ok_or("it stopped answering")??;
        let words: Vec<&str> = answer.split_whitespace().collect();
        if words.get(1) != Some(score) {
            child.kill()?;
            return Err(format!("{moves} is worth {score}, but the answer was: {answer}").into());
        }
        nodes = nodes
            .zip(words.get(2).and_then(|word| word.parse::<f64>().ok()))
            .map(|(sum, more)| sum + more / cases.len() as f64);
    }
    let run = Run {
        milliseconds: began.elapsed().as_secs_f64() * 1e3 / cases.len() as f64,
        nodes,
        peak_mib: peak_mib(child.id()),
    };
    drop(writer.join());
    child.wait()?;
    Ok(run)
}

/// `MOVES SCORE` lines. The scores are plytree's, so each peer checks them.
fn scored_openings(count: usize) -> Outcome<String> {
    let game = Connect4::standard();
    let mut lines = String::new();
    let mut solver = BitboardSolver::new(game);
    for (moves, discs) in openings::random(count) {
        let score = solver.solve(&discs, &mut Unlimited).map_err(|stop| format!("{stop:?}"))?;
        lines += &format!("{moves} {}\n", game.points(&discs, score));
    }
    Ok(lines)
}

fn compare(sample: &str, programs: &[Vec<String>], rounds: usize) -> Outcome<()> {
    let (path, count) = sample
        .rsplit_once(':')
        .and_then(|(path, count)| Some((path, count.parse().ok()?)))
        .unwrap_or((sample, usize::MAX));
    let text = match path {
        "openings" => scored_openings(count.min(MOST_OPENINGS))?,
        _ => std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?,
    };
    let cases: Vec<(&str, &str)> = text.lines().filter_map(|line| line.trim().split_once(' ')).take(count).collect();
    let mut runs: Vec<Vec<Run>> = programs.iter().map(|_| Vec::new()).collect();
    for _ in 0..rounds {
        for (program, runs) in programs.iter().zip(&mut runs) {
            runs.push(race(program, &cases).map_err(|error| format!("{}: {error}", program[0]))?);
        }
    }
    for runs in runs.iter_mut() {
        runs.sort_by(|one, other| one.milliseconds.total_cmp(&other.milliseconds));
    }
    println!("{path}: {} positions, every score right", cases.len());
    let shown = |figure: Option<f64>| figure.map_or_else(|| "-".to_owned(), |figure| format!("{figure:.0}"));
    for (index, run) in runs.iter().map(|runs| &runs[rounds / 2]).enumerate() {
        let name = if index == 0 { "plytree".to_owned() } else { programs[index].join(" ") };
        let time = run.milliseconds;
        let ratio = run.milliseconds / runs[0][rounds / 2].milliseconds;
        println!("{time:>12.4} ms {ratio:>6.2}x {:>10} nodes {:>5} MiB  {name}", shown(run.nodes), shown(run.peak_mib));
    }
    Ok(())
}

/// One search shared between two threads, against the same on one.
fn compare_threads(rounds: usize) -> Outcome<()> {
    let mut seconds: [Vec<f64>; 2] = Default::default();
    for threads in [1, 2].repeat(rounds) {
        let arguments = format!("solve connect4 --value-only --json --no-book --memory 128 --threads {threads}");
        let began = Instant::now();
        let answer = String::from_utf8(Command::new(OURS).args(arguments.split(' ')).output()?.stdout)?;
        seconds[threads - 1].push(began.elapsed().as_secs_f64());
        if !answer.contains(r#""result":"win","plies":41"#) {
            return Err(format!("the empty board is a win in 41, but the answer was: {answer}").into());
        }
        print!("--threads {threads}: {answer}");
    }
    let [one, two] = seconds.map(|mut seconds| *seconds.select_nth_unstable_by(rounds / 2, f64::total_cmp).1);
    println!("the empty board: {one:.1} s on one thread, {two:.1} s on two, {:.2}x", one / two);
    Ok(())
}

fn main() -> Outcome<()> {
    let ours = std::iter::once(OURS).chain(OUR_ARGUMENTS.split(' '));
    let mut programs: Vec<Vec<String>> = vec![ours.map(str::to_owned).collect()];
    let mut samples = Vec::new();
    let mut rounds = 1;
    let mut arguments = std::env::args().skip(1);
    let mut has_empty_board = false;
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--bench" => {}
            "--book" => programs[0].retain(|word| word != "--no-book"),
            "--empty-board" => has_empty_board = true,
            "--peer" => {
                programs.push(arguments.next().ok_or("--peer needs a command")?.split(' ').map(str::to_owned).collect())
            }
            "--rounds" => rounds = arguments.next().ok_or("--rounds needs a number")?.parse::<usize>()?.max(1),
            _ => samples.push(argument),
        }
    }
    if has_empty_board {
        compare_threads(rounds)?;
    } else if samples.is_empty() {
        println!("Connect Four was left out: it needs files of MOVES SCORE lines.");
    }
    samples.iter().try_for_each(|sample| compare(sample, &programs, rounds))
}
