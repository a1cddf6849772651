//! Being killed in the middle of saving, and two windows saving at once.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Barrier;
use std::time::Duration;

use plytree::games::Gomoku;
use plytree::record::Save;
use plytree::ui::Event;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::harness::Harness;

const FOLDER: &str = "PLYTREE_TEST_FOLDER";

/// Opens the newest save, with the computer's searches left undone.
fn reopened(folder: &Path) -> Harness {
    let mut harness = Harness::at(folder);
    harness.settles = false;
    harness.ctrl('o');
    harness.enter();
    assert_eq!(harness.notice(), "");
    harness
}

/// Saves each of two games in turn, into one file.
fn save_until_killed(folder: &Path) -> ! {
    let mut harness = reopened(folder);
    for key in ['.', ','].into_iter().cycle() {
        harness.key(key);
        harness.ctrl('s');
        println!("saved");
    }
    unreachable!()
}

#[test]
#[ignore = "starts 200 processes"]
fn killed_while_saving_it_leaves_the_old_save_or_the_new() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        save_until_killed(folder.as_ref());
    }
    let mut first = Harness::friends("ttt b2 a1");
    let mut rng = StdRng::seed_from_u64(1);
    first.ctrl('s');
    let folder = first.path("");
    let name = "crashes::killed_while_saving_it_leaves_the_old_save_or_the_new";
    for _ in 0..200 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([name, "--exact", "--ignored", "--nocapture"]).env(FOLDER, &folder).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saved")));
        std::thread::sleep(Duration::from_micros(rng.random_range(0..5000)));
        child.kill().unwrap();
        child.wait().unwrap();
        for (name, content) in first.stored().into_iter().filter(|(name, _)| !name.starts_with("Settings")) {
            assert!(Save::from_json(str::from_utf8(&content).unwrap()).is_ok_and(|save| save.has_moves()), "{name}");
        }
        assert!(["tictactoe b2", "tictactoe b2 a1"].contains(&reopened(&folder).game().as_str()));
    }
    let is_draft = |entry: &std::io::Result<std::fs::DirEntry>| {
        entry.as_ref().unwrap().file_name().to_string_lossy().contains("draft")
    };
    let drafts: usize =
        ["", "recent"].map(|name| folder.join(name).read_dir().unwrap().filter(is_draft).count()).iter().sum();
    println!("{drafts} kills came while a file was being written");
    assert!(drafts > 0, "no kill came in the middle of saving");
}

#[test]
fn two_windows_that_save_one_game_at_the_same_moment_lose_nothing() {
    for _ in 0..12 {
        let mut first = Harness::menu(1);
        first.settles = false;
        first.send(Event::Pasted("gomoku h8".to_owned()));
        first.ctrl('s');
        let folder = first.path("");
        let barrier = Barrier::new(2);
        let play_and_save = |cell: &str| {
            let mut harness = reopened(&folder);
            harness.click(cell);
            barrier.wait();
            harness.ctrl('s');
        };
        std::thread::scope(|scope| {
            ["a1", "b2"].map(|cell| scope.spawn(move || play_and_save(cell))).map(|window| window.join().unwrap())
        });
        let saves = first.stored().into_iter().filter(|(name, _)| name.starts_with("Saves"));
        let game = |content: Vec<u8>| {
            Save::from_json(str::from_utf8(&content).unwrap()).unwrap().to_record::<Gomoku>().unwrap()
        };
        let mut games: Vec<String> = saves.map(|(_, content)| game(content).line().to_string()).collect();
        games.sort();
        assert_eq!(games, ["gomoku h8 a1", "gomoku h8 b2"]);
    }
}
