//! Gomoku games in SGF and in Piskvork's format.

use plytree::games::Gomoku;
use plytree::record::{Record, Save};
use plytree::{Error, Game, Options};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

fn line(save: Result<Save, Error>) -> String {
    save.and_then(|save| save.to_record::<Gomoku>())
        .map_or_else(|error| error.to_string(), |record| record.line().to_string())
}

fn sgf(text: &str) -> String {
    line(Save::from_sgf(text, &Options::new()))
}

fn psq(text: &str) -> String {
    line(Save::from_psq(text, &Options::new()))
}

#[test]
fn sgf_as_programs_write_it() {
    for text in [
        "(;GM[4]SZ[15];B[hh];W[ig])",
        "(;\nRU[]\nKM[]\n\n;B[hh]C[a \\] and ;B[aa\\]]\n;W[ig])\n",
        "From a friend:\n( ;GM[5]SZ[15]Black[HH];White[IG] ) Enjoy",
        "(;GM[1]SZ[15](;B[hh](;W[ig])(;W[aa];B[bb]))(;B[cc]))",
        "(;CA[Shift_JIS]PB[\u{95}\\];B[hh];W[ig])",
    ] {
        assert_eq!(sgf(text), "gomoku h8 i9", "{text}");
    }
    assert_eq!(
        sgf("(;SZ[6:5]RU[Standard]AB[aa:ba]AW[ae];W[fe])"),
        "gomoku --size 6x5 --exact XX..../....../....../....../O..... f1"
    );
    assert_eq!(sgf("(;SZ[5]PL[W])"), "gomoku --size 5x5 ...../...../...../...../..... o");
}

#[test]
fn what_is_wrong_with_a_record_is_named_with_its_place() {
    for (refusal, wanted) in [
        (sgf("(;SZ[15]\n;B[hh];W[hh])"), "line 2, column 8: move 2: h8 is taken"),
        (sgf("(;B[hh];B[ig])"), "line 1, column 9: move 2: it is W's turn, not B's"),
        (sgf("(;SZ[9];B[jj])"), "move 1: \"jj\" is not a point: they run from aa to ii"),
        (sgf("(;B[hh];W[])"), "no pass"),
        (sgf("(;B[hh];W[ig"), "cut short"),
        (sgf("(;B[hh](;W[ig])"), "cut short"),
        (sgf("(;B[hh])(;B[aa])"), "a file of its own"),
        (sgf("(;B[hh];AW[aa])"), "only the start may be set up"),
        (sgf("(;SZ[40])"), "from 1 to 26"),
        (sgf("(;RU[Renju];B[hh])"), "renju"),
        (psq("Piskvorky 20x20, 7:7, 0\n1,1,0\n21,1,0"), "line 3: \"21,1,0\" is off the board"),
        (psq("Piskvorky 20x20, 7:7, 0\n1,1,0\n1,1,0"), "line 3: move 2: a20 is taken"),
        (psq("Piskvorky 20x20, 7:7, 0\n1,1,0\n2,z,0\n3,3,0"), "line 3: \"2,z,0\" is not a move"),
    ] {
        assert!(refusal.contains(wanted), "{refusal}");
    }
}

#[test]
fn psq_counts_from_the_top_left_and_ends_in_names_and_codes() {
    let text = "Piskvorky 20x15, 7:7, 0\r\n1,1,456\r\n20,15,0\r\none.exe\r\nother 2.zip\r\n-1\r\n2,Standard\r\n";
    assert_eq!(psq(text), "gomoku --size 20x15 a15 t1");
    assert_eq!(line(Save::from_psq(text, &Options::new().with("exact", true))), "gomoku --size 20x15 --exact a15 t1");
    assert!(line(Save::from_psq(text, &Options::new().with("size", 9))).contains("its own rules"));
}

#[test]
fn any_record_is_written_to_sgf_and_read_back() {
    for (seed, setup) in
        (0..40).zip(["", "--size 26x7 --exact", "--size 4 --line 3 X.../.O../..../.... o"].iter().cycle())
    {
        let ((game, start), mut rng) = (crate::read::<Gomoku>(setup), StdRng::seed_from_u64(seed));
        let mut record = Record::new(game, start);
        for _ in 0..rng.random_range(0..60) {
            match game.moves(record.state()).choose(&mut rng).filter(|_| rng.random_bool(0.7)) {
                Some(&cell) => record.play(cell).unwrap(),
                None => _ = record.undo(),
            }
        }
        let text = Save::of(&record).to_sgf().unwrap();
        let read: Record<Gomoku> = Save::from_sgf(&text, &Options::new()).unwrap().to_record().unwrap();
        let states = |record: &Record<Gomoku>| {
            let history = record.history();
            history
                .walk(history.root())
                .map(|id| (history[id].state.clone(), history.children(id).len()))
                .collect::<Vec<_>>()
        };
        assert_eq!((read.game(), states(&read)), (record.game(), states(&record)), "{text}");
    }
}
