//! Ten times the input against ten times the time: `cargo bench --bench scaling`. It needs GNU `time` for the memory.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 3;

/// The least seconds of a few runs, and the peak memory in MiB.
fn measure(arguments: &str, input: &str) -> (f64, f64) {
    let mut file = tempfile::NamedTempFile::new().expect("there is a folder for temporary files");
    file.write_all(input.as_bytes()).expect("the disk has room");
    let run = |_| {
        let mut command = Command::new("time");
        command.args(["-f", "%M", env!("CARGO_BIN_EXE_plytree")]).args(arguments.split(' '));
        command.stdin(file.reopen().expect("it was just written")).stdout(Stdio::null());
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        command.current_dir(folder.path());
        let began = Instant::now();
        let output = command.output().expect("GNU time is installed");
        let report = String::from_utf8_lossy(&output.stderr);
        let kibibytes: f64 =
            report.lines().last().unwrap_or_default().parse().unwrap_or_else(|_| panic!("{arguments}: {report}"));
        (began.elapsed().as_secs_f64(), kibibytes / 1024.0)
    };
    (0..ROUNDS).map(run).min_by(|one, other| one.0.total_cmp(&other.0)).expect("there is a round")
}

/// Ten children to a node, and leaves that a fixed sequence scatters.
/// The levels take turns with `marks`, and with `players` a leaf has so many values.
fn tree(depth: u32, marks: [&str; 2], players: usize, state: &mut u64) -> String {
    let mut number = |_| {
        *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (*state >> 54).to_string()
    };
    match (depth, players) {
        (0, 0) => number(0),
        (0, _) => format!("({})", (0..players).map(number).collect::<Vec<String>>().join(",")),
        _ => {
            let children: Vec<String> = (0..10).map(|_| tree(depth - 1, marks, players, state)).collect();
            format!("{}[{}]", marks[depth as usize % 2], children.join(","))
        }
    }
}

/// Variations of ten moves each, which share at most the first.
fn record(variations: usize) -> String {
    let point =
        |place: usize| [place % 15, place / 15].map(|line| char::from(b'a' + line as u8)).iter().collect::<String>();
    let rest: String =
        (0..4).map(|pair| format!(";B[{}];W[{}]", point(210 + 3 * pair), point(211 + 3 * pair))).collect();
    let line = |number: usize| format!("(;B[{}];W[{}]{rest})", point(number % 105), point(105 + number / 105));
    format!("(;SZ[15]{})", (0..variations).map(line).collect::<String>())
}

/// A search with no cuts and ten children to a node. It has Python's infinities, which are the slowest to read.
fn log(depth: u32, label: u32, text: &mut String) {
    *text += &format!("{{\"enter\": \"m{label}\", \"alpha\": -Infinity, \"beta\": Infinity, \"moves\": 10}}\n");
    for child in (0..10).filter(|_| depth > 0) {
        log(depth - 1, child, text);
    }
    *text += "{\"return\": 0}\n";
}

fn main() {
    let logs = [5, 6].map(|depth| {
        let mut text = String::new();
        log(depth, 0, &mut text);
        text
    });
    let batch = |lines: usize| {
        ["b2 a1\n", "XO./.X./..O\n", "x,o,b,b,x,b,b,b,o,negative\n", "a1b2c3\n"].concat().repeat(lines / 4)
    };
    let same = |arguments: &'static str, inputs: [String; 2]| inputs.map(|input| (arguments, input));
    let trees = |marks: [&str; 2]| [5, 6].map(|depth| tree(depth, marks, 0, &mut 1));
    // Each child of the root has nine leaves.
    let dialects = |child: fn(usize) -> String, whole: fn(String) -> String| {
        same("trace --file - --step 1", [4000, 40_000].map(|children| whole((0..children).map(child).collect())))
    };
    let cases = [
        ("a tree of 100,000 and 1,000,000 leaves", same("trace --file - --algorithm minimax --json", trees([""; 2]))),
        ("the same with chance, expectiminimax", same("trace --file - --json", trees(["chance:", ""]))),
        (
            "the same with Star1",
            same("trace --file - --algorithm alphabeta --range 0,1023 --json", trees(["chance:", ""])),
        ),
        (
            "the same with estimates, deepening",
            same("trace --file - --algorithm deepening --json", trees(["=500:"; 2])),
        ),
        (
            "max-n, 10,000 and 100,000 leaves",
            same("trace --file - --algorithm maxn --json", [4, 5].map(|depth| tree(depth, [""; 2], 3, &mut 1))),
        ),
        (
            "Monte Carlo, 20,000 and 200,000 games",
            [
                "trace --random 6,6,1 --algorithm mcts --iterations 20000 --json",
                "trace --random 6,6,1 --algorithm mcts --iterations 200000 --json",
            ]
            .map(|arguments| (arguments, String::new())),
        ),
        (
            "--merge, 20,000 and 200,000 positions",
            [
                "tree nim 99,99 --take 1,2 --merge --depth all --json",
                "tree nim 315,315 --take 1,2 --merge --depth all --json",
            ]
            .map(|arguments| (arguments, String::new())),
        ),
        (
            "a class of 300 and 3,000",
            [
                "class make --students 300 --site https://example.org/ --out class",
                "class make --students 3000 --site https://example.org/ --out class",
            ]
            .map(|arguments| (arguments, String::new())),
        ),
        (
            "an outline of 40,000 and 400,000 nodes",
            dialects(|child| format!("  N{child}: 1, 2, 3, 4, 5, 6, 7, 8, 9\n"), |lines| format!("Root\n{lines}")),
        ),
        (
            "the same as nodes with fields",
            dialects(
                |child| format!("{{\"name\":\"N{child}\",\"children\":[{}]}},", "{\"value\":1},".repeat(9)),
                |nodes| format!("{{\"children\":[{nodes}]}}"),
            ),
        ),
        (
            "a position under 1,000 and 10,000 comments",
            same("convert ttt --file -", [1000, 10_000].map(|lines| "# as played on Tuesday\n".repeat(lines) + "b2")),
        ),
        ("a log of 111,111 and 1,111,111 nodes", same("check --log - --algorithm minimax", logs)),
        ("a batch of 100,000 and 1,000,000 lines", same("solve ttt --batch", [100_000, 1_000_000].map(batch))),
        ("a record of 1,000 and 10,000 variations", same("convert --file - --format save", [1000, 10_000].map(record))),
        (
            "--depth all, 832,039 and 9,227,464 nodes",
            ["tree nim 27 --depth all", "tree nim 32 --depth all"].map(|arguments| (arguments, String::new())),
        ),
    ];
    println!("{:<42} {:>9} {:>9} {:>6} {:>8} {:>8}", "", "small, s", "large, s", "ratio", "MiB", "MiB");
    for (name, runs) in cases {
        let [(small, small_memory), (large, large_memory)] = runs.map(|(arguments, input)| measure(arguments, &input));
        println!("{name:<42} {small:>9.3} {large:>9.3} {:>6.1} {small_memory:>8.1} {large_memory:>8.1}", large / small);
    }
}
