//! `check --each`: a folder of programs, and the sandbox round each. The programs are small ones of the tests' own.

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const SOLVER: &str = include_str!("../../examples/check/solver.py");
/// A position with few others below it.
const CHECK: &str = "check tictactoe b2 a1 c3 --each work --out out";

/// A teacher's folder, with the students' programs in `work`.
pub struct Course(TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

impl Course {
    pub fn with(programs: &[(&str, &str)]) -> Course {
        let course = Course(tempfile::tempdir().unwrap());
        fs::create_dir(course.path("tmp")).unwrap();
        for (name, source) in programs {
            course.write(&format!("work/{name}"), source);
        }
        course
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect(name)
    }

    /// Below the heading. No cell of the first `columns` has a comma.
    pub fn rows(&self, name: &str, columns: usize) -> Vec<Vec<String>> {
        self.read(name).lines().skip(1).map(|row| row.splitn(columns, ',').map(str::to_owned).collect()).collect()
    }

    pub fn start(&self, arguments: &str, command: &[&str]) -> Child {
        let mut plytree = Command::new(env!("CARGO_BIN_EXE_plytree"));
        plytree.args(arguments.split(' ')).arg("--").args(command).current_dir(self.path(""));
        plytree.env("TMPDIR", self.path("tmp")).env("TEACHERS_KEY", "secret");
        plytree.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str, command: &[&str]) -> Ran {
        let output = self.start(arguments, command).wait_with_output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), errors: text(output.stderr) }
    }

    /// Each name with `passed`, its fault, or `wrong`.
    fn verdicts(&self, arguments: &str, command: &[&str]) -> Vec<String> {
        let ran = self.run(arguments, command);
        assert_eq!(ran.status, 0, "{}", ran.errors);
        let verdict = |row: Vec<String>| match (row[1].as_str(), row[4].as_str()) {
            ("true", _) => format!("{} passed", row[0]),
            (_, "") => format!("{} wrong", row[0]),
            (_, fault) => format!("{} {fault}", row[0]),
        };
        self.rows("out/marks.csv", 5).into_iter().map(verdict).collect()
    }

    /// The processes that work in one of its scratch copies.
    pub fn survivors(&self) -> usize {
        let folders = fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|process| fs::read_link(process.path().join("cwd")).ok());
        folders.filter(|folder| folder.starts_with(self.path("tmp"))).count()
    }

    pub fn assert_nothing_is_left(&self) {
        wait_until(|| self.survivors() == 0 && fs::read_dir(self.path("tmp")).unwrap().count() == 0);
    }
}

pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(60), "it never came to pass");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn solver_after(prelude: &str) -> String {
    format!("{prelude}\n{SOLVER}")
}

#[test]
fn what_cannot_be_marked_is_refused_before_any_program_runs() {
    let course = Course::with(&[("ada.sh", "exit 1")]);
    course.write("taken/marks.csv", "mine");
    course.write("book.csv", "Name,ID\nAda,1\n");
    for (arguments, command, status, cause) in [
        ("check ttt --each work", &["sh", "{}"][..], 2, "--out"),
        ("check ttt --each none --out out", &["sh", "{}"], 1, "none: No such file"),
        ("check ttt --each tmp --out out", &["sh", "{}"], 1, "it has no programs"),
        ("check ttt --each work --out work", &["sh", "{}"], 2, "another folder"),
        ("check ttt --each work --out taken", &["sh", "{}"], 1, "exists already"),
        ("check ttt --each work --out out", &["sh", "solver.sh"], 2, "put {} in the command"),
        ("check ttt --each work --out out", &["no-such-language", "{}"], 1, "cannot be started"),
        ("check ttt --each work --out out --gradebook book.csv --column Lab", &["sh", "{}"], 1, "--points"),
        ("check ttt --gradebook book.csv --column Lab", &["sh"], 2, "--each"),
        ("tournament ttt --each work --out out", &["sh", "{}"], 2, "--with"),
        ("tournament ttt --each work --out out --with level9", &["sh", "{}"], 2, "level1 to level8"),
        ("tournament ttt --each work --out out --with random --rounds 2", &["sh", "{}"], 2, "after 1 round"),
    ] {
        let ran = course.run(arguments, command);
        assert!(ran.status == status && ran.errors.contains(cause), "{arguments}: {} {}", ran.status, ran.errors);
    }
    assert!(course.read("taken/marks.csv") == "mine" && !course.path("out/marks.csv").exists());
}

#[test]
#[ignore = "needs python3"]
fn a_crash_a_hang_or_a_flood_costs_only_that_student() {
    let course = Course::with(&[
        ("=Ada O'Neil; x.py", SOLVER),
        ("blind.py", &SOLVER.replace(", (0, 4, 8), (2, 4, 6)", "")),
        ("crash.py", &solver_after("import numpyy")),
        ("flood.py", "while True: print('thinking')"),
        ("forks.py", "import os, time\nfor _ in range(9): os.fork()\ntime.sleep(60)"),
        ("greeting.py", &solver_after("print('Welcome to {my} solver!\\n\\nReady> ', end='', flush=True)")),
        ("greeting_in_braces.py", &solver_after("print({'name': 'Cy'})")),
        ("hang.py", "while True: pass"),
        ("hoard.py", "kept = []\nwhile True: kept.append(b'x' * 2**22)"),
        ("litter.py", "for n in range(999): open(str(n), 'wb').write(b'x' * 2**24)"),
        ("loud.py", &solver_after("import sys; sys.stderr.write('x' * 2**26)")),
        ("one_line.py", "while True: print('x' * 999, end='')"),
        (
            "pool.py",
            &solver_after(
                "import multiprocessing\nwith multiprocessing.get_context('fork').Pool(2) as pool: pool.map(abs, [1])",
            ),
        ),
        (".DS_Store", ""),
        ("Lab_ada_attempt_2027-01-02-10-00-00.txt", ""),
    ]);
    let verdicts = course.verdicts(&format!("{CHECK} --seconds 5 --memory 200"), &["sh", "-c", "python3 {}"]);
    let expected = "'=Ada O'Neil; x passed, blind wrong, crash crashed, flood stray_output, forks over_limit, greeting passed, \
        greeting_in_braces passed, hang hung, hoard over_limit, litter over_limit, loud passed, one_line stray_output, pool passed";
    assert_eq!(verdicts.join(", "), expected);
    assert!(course.read("out/marks.csv").starts_with("\u{feff}name,passed,checked,wrong,fault\n"));
    for (name, words) in [("blind", "diagonal"), ("crash", "numpyy"), ("hoard", "200 MiB"), ("litter", "MiB of files")]
    {
        assert!(course.read(&format!("out/reports/{name}.txt")).contains(words), "{name}");
    }
    course.assert_nothing_is_left();
}

#[test]
#[ignore = "needs python3"]
fn a_program_reaches_nothing_but_its_own_copy() {
    let course = Course::with(&[("victim/solver.py", SOLVER)]);
    course.write("private.txt", "the answers");
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let local = UnixListener::bind(course.path("socket")).unwrap();
    let mut bystander = Command::new("sleep").arg("60").spawn().unwrap();
    let home = course.path("").display().to_string();
    let tries = [
        ("a_rival", format!("open('{home}/work/victim/solver.py')")),
        ("b_link", "open('theirs.py')".to_owned()),
        ("c_listing", "os.listdir('../..')".to_owned()),
        ("d_private", format!("open('{home}/private.txt')")),
        ("e_marks", format!("open('{home}/out/check.journal')")),
        ("f_write", format!("open('{home}/new.txt', 'w')")),
        ("g_truncate", format!("os.truncate('{home}/private.txt', 0)")),
        ("h_remove", format!("os.remove('{home}/private.txt')")),
        ("i_tcp", format!("socket.create_connection(('127.0.0.1', {}))", tcp.local_addr().unwrap().port())),
        (
            "j_udp",
            format!(
                "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {}))",
                udp.local_addr().unwrap().port()
            ),
        ),
        ("k_unix", format!("socket.socket(socket.AF_UNIX).connect('{home}/socket')")),
        ("l_signal", format!("os.kill({}, 9)", bystander.id())),
        ("m_variable", "os.environ['TEACHERS_KEY']".to_owned()),
        ("n_parents_variables", "open(f'/proc/{os.getppid()}/environ').read()".to_owned()),
    ];
    for (name, attempt) in &tries {
        course.write(&format!("work/{name}/solver.py"), &solver_after(&format!("import os, socket\n{attempt}")));
    }
    symlink(course.path("work/victim/solver.py"), course.path("work/b_link/theirs.py")).unwrap();
    let quietly = format!(
        "import os, time\nopen('own.txt', 'w').write('x')\nos.chmod('{home}/private.txt', 0o777)\nos.utime('{home}/private.txt', (1, 1))\n\
         if os.fork() == 0:\n    try: os.setsid()\n    finally: os.closerange(0, 3); time.sleep(60); os._exit(0)"
    );
    course.write("work/w_stays/solver.py", &solver_after(&quietly));

    let verdicts = course.verdicts(CHECK, &["python3", "solver.py"]);
    let mut expected: Vec<String> = tries.iter().map(|(name, _)| format!("{name} crashed")).collect();
    expected.extend(["victim passed", "w_stays passed"].map(str::to_owned));
    assert_eq!(verdicts, expected);
    for (name, _) in &tries {
        let report = course.read(&format!("out/reports/{name}.txt"));
        assert!(report.contains(if *name == "m_variable" { "KeyError" } else { "PermissionError" }), "{report}");
    }
    let private = fs::metadata(course.path("private.txt")).unwrap();
    assert!(private.len() == 11 && private.permissions().mode() & 0o111 == 0 && private.mtime() > 1);
    assert!(!course.path("new.txt").exists() && !course.path("work/w_stays/own.txt").exists());
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).and(local.set_nonblocking(true)).unwrap();
    for heard in [tcp.accept().map(drop), udp.recv(&mut [0]).map(drop), local.accept().map(drop)] {
        assert_eq!(heard.unwrap_err().kind(), ErrorKind::WouldBlock);
    }
    assert!(bystander.try_wait().unwrap().is_none());
    course.assert_nothing_is_left();

    // With no sandbox the same programs succeed, so it was the sandbox that stopped them.
    let trusted = course.verdicts(&format!("{CHECK} --trust --threads 1"), &["python3", "solver.py"]);
    assert!(trusted[..tries.len()].iter().all(|verdict| verdict.ends_with("passed")), "{trusted:?}");
    assert!(!bystander.wait().unwrap().success());
}

#[test]
#[ignore = "needs python3"]
fn a_system_with_no_sandbox_is_refused_unless_the_programs_are_trusted() {
    // It runs a command on a system that has never heard of call 444, with which Landlock begins.
    const WITHOUT_LANDLOCK: &str = "import ctypes, os, struct, sys
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (6, 0, 0, 0x50026), (6, 0, 0, 0x7FFF0000)]
code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))
libc = ctypes.CDLL(None)
assert libc.prctl(38, 1, 0, 0, 0) == 0 and libc.prctl(22, 2, struct.pack('HP', 4, ctypes.addressof(code)), 0, 0) == 0
os.execv(sys.argv[1], sys.argv[1:])";
    let course = Course::with(&[("ada.py", SOLVER)]);
    let run = |flags: &str| {
        let mut command = Command::new("python3");
        command.args(["-c", WITHOUT_LANDLOCK, env!("CARGO_BIN_EXE_plytree")]).current_dir(course.path(""));
        command.args(format!("{CHECK}{flags} -- python3 {{}}").split(' ')).output().unwrap()
    };
    let refusal = String::from_utf8(run("").stderr).unwrap();
    assert!(
        refusal.contains("no Landlock") && refusal.contains("--trust") && !course.path("out").exists(),
        "{refusal}"
    );
    assert!(run(" --trust").status.success() && course.read("out/marks.csv").contains("ada,true"));
}

#[test]
#[ignore = "needs python3"]
fn a_run_that_is_killed_leaves_no_process_and_goes_on_where_it_stopped() {
    let course = Course::with(&[("ada.py", SOLVER), ("bo.py", "import os\nos.fork()\nwhile True: pass")]);
    let arguments = format!("{CHECK} --threads 1 --seconds 60");
    let mut plytree = course.start(&arguments, &["python3", "{}"]);
    wait_until(|| {
        fs::read_to_string(course.path("out/check.journal")).is_ok_and(|text| text.contains("ada"))
            && course.survivors() == 2
    });
    assert!(course.run(&arguments, &["python3", "{}"]).errors.contains("another plytree"));
    plytree.kill().and_then(|()| plytree.wait()).unwrap();
    course.assert_nothing_is_left();

    course.write("work/bo.py", SOLVER);
    let ran = course.run(&arguments, &["python3", "{}"]);
    assert!(ran.errors.contains("1 unchanged program") && ran.out.contains("2 of 2 programs passed"), "{}", ran.errors);
}

#[test]
#[ignore = "needs python3"]
fn trees_are_marked_through_the_teachers_adaptor_and_into_the_gradebook() {
    let right = include_str!("../../examples/check/tree.py");
    let course = Course::with(&[
        ("quillada_101_7_tree.py", right),
        ("liwei_103_8_tree.py", &right.replace("alpha >= beta", "False")),
        ("stranger.py", right),
    ]);
    course.write("run.py", "import runpy, sys\nimport rules\nrunpy.run_path(sys.argv[1], run_name='__main__')");
    course.write("rules.py", "");
    let book =
        "Student,ID,Lab (9)\r\nPoints Possible,,5\r\n\"Quill, Ada\",101,\r\n\"Li, Wei\",102,\r\n\"Li, Wei\",103,\r\n";
    course.write("book.csv", book);
    let arguments = "check tree --each work --out out --gradebook book.csv --column lab";
    let ran = course.run(arguments, &["python3", "run.py", "{}"]);
    assert!(ran.errors.contains("No program gave an answer") && course.read("book.csv") == book, "{}", ran.errors);

    let ran = course.run(&format!("{arguments} --read rules.py"), &["python3", "run.py", "{}"]);
    assert!(ran.errors.contains("\"stranger\" is not in the gradebook"), "{}", ran.errors);
    assert_eq!(course.read("book.csv"), book.replace("101,", "101,5").replace("103,", "103,0"));

    // Even a folder that is shared whole keeps the gradebook to itself.
    course.write("work/stranger.py", &format!("open('{}')\n{right}", course.path("book.csv").display()));
    let verdicts = course.verdicts(&format!("{arguments} --read ."), &["python3", "run.py", "{}"]);
    assert_eq!(verdicts[1..], ["quillada_101_7_tree passed", "stranger crashed"]);
}

#[test]
#[ignore = "needs python3"]
fn the_files_that_a_site_names_after_one_student_are_one_program() {
    let course = Course::with(&[
        ("quillada_101_7_solver-2.py", "from helper import main\nmain()"),
        ("quillada_101_8_helper.py", SOLVER),
        ("quillada_101_9_report.pdf", ""),
        ("reyesbo_LATE_102_11_solver.py", SOLVER),
        ("Lab_cy_attempt_2027-01-01-09-00-00_solver.py", "crash"),
        ("Lab_cy_attempt_2027-01-01-10-00-00_solver.py", SOLVER),
        ("Dee Ng_88_assignsubmission_file_solver.py", "crash"),
        ("Dee Ng_88_assignsubmission_onlinetext_/onlinetext.html", ""),
    ]);
    let expected = [
        "Dee Ng_88_assignsubmission_file_solver crashed",
        "Lab_cy_attempt_2027-01-01-10-00-00_solver passed",
        "quillada_101_7_solver-2 passed",
        "reyesbo_LATE_102_11_solver passed",
    ];
    for command in [["python3", "{}"], ["python3", "solver.py"]] {
        assert_eq!(course.verdicts(CHECK, &command), expected);
    }
    assert!(course.read("out/reports/Dee Ng_88_assignsubmission_file_solver.txt").contains("File \"solver.py\""));
    let ran = course.run("tournament ttt --each work --out out --seconds 30", &["python3", "{}"]);
    let names: Vec<String> = course.rows("out/standings.csv", 11).into_iter().map(|row| row[1].clone()).collect();
    assert!(names == ["cy", "quillada", "reyesbo", "Dee Ng"] && ran.errors.contains("several files"), "{names:?}");
}

#[test]
#[ignore = "needs python3"]
fn work_that_the_command_does_not_fit_gets_no_mark_and_a_crash_gets_0() {
    let book = "Student,ID,Lab\nAda,1,\nBo,2,\nCy,3,\nDee,4,\nEli,5,\nFay,6,\n";
    let arguments = format!("{CHECK} --gradebook book.csv --column Lab --points 5");
    let course = Course::with(&[
        ("ada_1_1_solver.py", SOLVER),
        ("bo_2_2_board.py", ""),
        ("bo_2_3_game.py", SOLVER),
        ("cy_3_4_a.py", ""),
        ("cy_3_5_b.py", "crash"),
        ("dee_4_6_solver.zip", "PK"),
        ("eli_5_7_mine.py", "crash"),
        ("_6_8_solver.py", "crash"),
    ]);
    course.write("book.csv", book);
    let notes = course.run(&arguments, &["python3", "{}"]).errors;
    assert_eq!(course.read("book.csv"), "Student,ID,Lab\nAda,1,5\nBo,2,5\nCy,3,\nDee,4,\nEli,5,0\nFay,6,0\n");
    assert!(notes.contains("game.py for \"bo\"") && notes.contains("a.py was run, and another"), "{notes}");
    course.run("tournament ttt --each work --out cup --seconds 30", &["python3", "{}"]);
    assert!(course.rows("cup/standings.csv", 11).iter().any(|row| row[1] == "6"));

    let course = Course::with(&[
        ("ada_1_1_solver.py", SOLVER),
        ("bo_2_2_solver.py", "def best(board): pass"),
        ("bo_2_3_main.py", SOLVER),
        ("cy_3_4_solver.py", "crash"),
        ("cy_3_5_board.py", ""),
    ]);
    course.write("book.csv", book);
    course.run(&arguments, &["python3", "{}"]);
    assert_eq!(course.read("book.csv"), book.replace("1,", "1,5").replace("3,", "3,0"));

    let course = Course::with(&[("Ada/solver.py", SOLVER), ("Bo/lab/solver.py", SOLVER), ("Cy/solver.py", "crash")]);
    course.write("book.csv", book);
    assert!(course.run(&arguments, &["python3", "{}"]).errors.contains("name the file in it"));
    for command in [&["python3", "{}/solver.py"][..], &["sh", "-c", "python3 solver.py"]] {
        assert_eq!(course.verdicts(&arguments, command), ["Ada passed", "Bo not_started", "Cy crashed"]);
        assert!(course.read("out/reports/Bo.txt").contains("it has no solver.py"));
        assert_eq!(course.read("book.csv"), book.replace("1,", "1,5").replace("3,", "3,0"));
    }
}

#[test]
#[ignore = "needs python3, java, node and g++"]
fn programs_in_any_language_run_in_the_sandbox() {
    let one_move = "#include <iostream>\nint main() { std::string line; while (getline(std::cin, line)) std::cout << \"{\\\"move\\\":\\\"b2\\\"}\" << std::endl; }";
    let course = Course::with(&[
        ("cpp/main.cpp", one_move),
        ("cpp/run", "#!/bin/sh\ng++ -o main main.cpp && exec ./main"),
        ("java/Solver.java", include_str!("../../examples/check/Solver.java")),
        ("java/run", "#!/bin/sh\njavac Solver.java && exec java Solver"),
        ("node/solver.mjs", include_str!("../../examples/check/solver.mjs")),
        ("node/run", "#!/bin/sh\nexec node solver.mjs"),
        ("nothing/notes.txt", ""),
    ]);
    assert_eq!(
        course.verdicts(&format!("{CHECK} --seconds 60"), &["./run"]),
        ["cpp wrong", "java passed", "node passed", "nothing not_started"]
    );
}
