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
        (sgf("(;B[hh])(;B[aa])"), "a second game begins"),
        (sgf("(;B[hh];AW[aa])"), "only the start may be set up"),
        (sgf("(;SZ[40])"), "from 1 to 26"),
        (sgf("(;RU[Caro];B[hh])"), "caro"),
        (sgf("(;B[hh]C[good;W[ig];B[aa])"), "line 1, column 8: C[ runs on into the W[ after it"),
        (sgf("(;PB[Ann SZ[9];B[aa])"), "PB[ runs on into the SZ[ after it"),
        (sgf("(;B[hh];RU[1];W[aa])"), "RU[1] must come before the first move"),
        (sgf("(;SZ[9]SZ[15])"), "SZ is both"),
        (sgf("(;B[hh];PL[B])"), "it is W's turn, but here is PL[B]"),
        (sgf("White to play\n(;AB[aa]AW[bb])"), "\"White to play\": in the record it is the other side's turn"),
        (sgf("(;B[hh])\nPiskvorky 9x9\n1,1,0"), "a second game begins"),
        (psq("Piskvorky 9x9\n1,1,0\n(;B[hh])"), "line 3: a second game begins"),
        (psq("Piskvorky 20x20, 7:7, 0 1,1,0 2,2,0"), "line 1: the line breaks are lost"),
        (psq("Piskvorky 20x20, 7:7, 0\n1,1,0 2,2,0"), "line 2: \"1,1,0 2,2,0\" is more than a move"),
        (psq("Piskvorky 20x20, 7:7, 0\n1,1,0\n21,1,0"), "line 3: \"21,1,0\" is off the board"),
        (psq("Piskvorky 20x20, 7:7, 0\n1,1,0\n1,1,0"), "line 3: move 2: a20 is taken"),
        (psq("Piskvorky 20x20, 7:7, 0\n1,1,0\n2,z,0\n3,3,0"), "line 3: \"2,z,0\" is not a move"),
    ] {
        assert!(refusal.contains(wanted), "{refusal}");
    }
}

#[test]
fn psq_counts_from_the_top_left_and_ends_in_names_and_codes() {
    let text = "Piskvorky 20x15, 7:7, 0\r\n1,1,456\r\n20,15,0\r\none (;.exe\r\nrenju 2.zip\r\n-1\r\n";
    assert_eq!(psq(text), "gomoku --size 20x15 a15 t1");
    assert_eq!(line(Save::from_psq(text, &Options::new().with("exact", true))), "gomoku --size 20x15 --exact a15 t1");
    assert!(line(Save::from_psq(text, &Options::new().with("size", 9))).contains("its own rules"));
}

#[test]
fn any_record_is_written_to_sgf_and_read_back() {
    for (seed, setup) in (0..40)
        .zip(["", "--size 26x7 --exact", "--size 7 --renju", "--size 4 --line 3 X.../.O../..../.... o"].iter().cycle())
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

#[test]
fn a_stated_rule_is_honoured_or_refused() {
    let (exact, free, renju) = ("gomoku --exact h8", "gomoku h8", "gomoku --renju h8");
    for (rule, wanted) in [
        ("1", exact),
        ("Standard1", exact),
        ("Gomoku, exactly five", exact),
        ("basicRuleSTANDARD", exact),
        ("0", free),
        ("Freestyle15_2", free),
        ("Fastgame", free),
        ("Swap2", free),
        ("2", "continuous"),
        ("6", "continuous"),
        ("4", renju),
        ("5", renju),
        ("Renju", renju),
        ("RIF", renju),
        ("Soosyrv-8", renju),
        ("連珠", renju),
        ("9", "caro"),
        ("Caro", "caro"),
        ("Connect6", "connect6"),
    ] {
        let mut read = vec![sgf(&format!("(;GM[4]RU[{rule}];B[hh])"))];
        if rule.parse::<u8>().is_err() {
            read.push(psq(&format!("Piskvorky 15x15, 11:11, 0\n8,8,0\nA.zip\nB.zip\n-1\n1,{rule}\n")));
            read.push(psq(&format!("Piskvorky 15x15\n8;8;0\n\"2\";\"{rule}\";\n")));
        }
        let is_refusal = |read: &str| read.contains(wanted) && read.contains("not supported");
        assert!(read.iter().all(|read| read == wanted || is_refusal(read)), "{rule}: {read:?}");
    }
    assert!(sgf("(;RU[House];B[hh])").contains("column 3: RU[House] is no rule that plytree knows"));
    assert_eq!(line(Save::from_sgf("(;RU[House];B[hh])", &Options::new().with("exact", true))), exact);
}

#[test]
fn a_rule_that_stands_beside_a_record_counts_too() {
    assert_eq!(sgf("Exactly five wins.\n(;B[hh])"), "gomoku --exact h8");
    assert_eq!(psq("Piskvorky 15x15\n# rule: standard\n8,8,0"), "gomoku --exact h8");
    assert_eq!(sgf("A standard opening from renju.net, exactly as played:\n(;B[hh])\nWhite to move"), "gomoku h8");
    assert!(sgf("Exactly five wins.\n(;RU[0];B[hh])").contains("another rule"));
    assert_eq!(sgf("(;B[hh])\nPlayed as Renju"), "gomoku --renju h8");
    assert_eq!(psq("Piskvorky 15x15\n8,8,0\nRenju"), "gomoku --renju h8");
    assert!(sgf("(;RU[1];B[hh])\nPlayed as Renju").contains("another rule"));
    let renju = Options::new().with("renju", true);
    assert_eq!(line(Save::from_sgf("(;RU[House];B[hh])", &renju)), "gomoku --renju h8");
    assert!(line(Save::from_sgf("(;RU[Standard];B[hh])", &renju)).contains("its own rules"));
}

#[test]
fn a_game_that_goes_on_after_six_in_a_row_is_won_by_exactly_five() {
    let six = "Piskvorky 15x15\n3,11\n1,15\n4,11\n3,15\n5,11\n5,15\n7,11\n7,15\n8,11\n9,15\n6,11\n";
    assert!(psq(six).starts_with("gomoku c5"));
    assert!(psq(&format!("{six}1,1\n")).starts_with("gomoku --exact c5"));
    assert!(psq(&format!("{six}1,1\n1,Freestyle\n")).contains("move 12 comes after X won"));
}

#[test]
fn another_games_sgf_is_refused() {
    for (header, cause) in [
        ("GM[11]SZ[11]", "column 3: GM[11] is Hex"),
        ("GM[2]SZ[8]", "Othello"),
        ("GM[5]SZ[7]", "morris"),
        ("GM[21]", "another game"),
        ("GM[0]", "another game"),
        ("GM[Hex]", "another game"),
        ("GM[1]KM[6.5]", "by its KM[6.5] this is a game of Go"),
        ("SZ[19]RU[Japanese]", "a game of Go"),
    ] {
        let refusal = sgf(&format!("(;{header};B[ff];W[ge])"));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

/// Through a record, a save file and SGF.
fn written_back(save: Result<Save, Error>) -> String {
    let saved = Save::of(&save.unwrap().to_record::<Gomoku>().unwrap()).to_json();
    let text = Save::from_json(&saved).unwrap().to_sgf().unwrap();
    assert_eq!(Save::from_sgf(&text, &Options::new()).unwrap().to_sgf().unwrap(), text);
    text.split_once("SZ[15]").unwrap().1.trim_end().to_owned()
}

#[test]
fn names_comments_and_unknown_properties_are_kept() {
    let text = "(;PW[Bob]PB[Zoë]DT[2024-01-02]RE[B+R]MULTIGOGM[1];C[a \\] b \\\\ c\\\r\nd\r\ne\u{1b}]B[hh];C[more]\
        (;C[first];W[ig]LB[aa:1][bb:2]DO[])(;W[aa]C[not ;B\\[bb])(;W[ig]XY[again]))";
    assert_eq!(
        written_back(Save::from_sgf(text, &Options::new())),
        "RU[Freestyle]DT[2024-01-02]MULTIGOGM[1]PB[Zoë]PW[Bob]RE[B+R];B[hh]C[a \\] b \\\\ cd\ne\n\nmore]\n\
         (;W[ig]C[first]DO[]LB[aa:1][bb:2]XY[again])\n(;W[aa]C[not ;B\\[bb]))"
    );
    for (began, ending, wanted) in [
        (0, "-1\n0,Standard2", "RU[Standard]EV[Standard2]PB[A 1.zip]PW[B.zip]RE[0];B[hh])"),
        (1, "0", "RU[Freestyle]PB[B.zip]PW[A 1.zip];B[hh])"),
    ] {
        let text = format!("Piskvorky 15x15, 11:11, {began}\n8,8,0\nA 1.zip\nB.zip\n{ending}");
        assert_eq!(written_back(Save::from_psq(&text, &Options::new())), wanted);
    }
}

proptest::proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn any_comment_is_written_back(comment in r"([\[\]\\();:é表 \n]|;B\[aa|SZ\[|CA\[gbk\]){0,12}") {
        let escaped: String = comment.chars().flat_map(|c| if c == '\n' { vec![c] } else { vec!['\\', c] }).collect();
        let save = Save::from_sgf(&format!("(;CA[UTF-8];B[hh]C[<{escaped}>];W[ig])"), &Options::new());
        let again = Save::from_sgf(&save.clone().unwrap().to_sgf().unwrap(), &Options::new());
        proptest::prop_assert_eq!(&again, &save);
        let in_json = format!("<{}>", comment.replace('\\', "\\\\").replace('\n', "\\n"));
        proptest::prop_assert!(save.unwrap().to_json().contains(&in_json));
    }
}

#[test]
fn an_export_states_the_rule_as_its_record_did() {
    let exact = Options::new().with("exact", true);
    for (stated, flags, written) in [
        ("Soosyrv-8", &Options::new(), "Soosyrv-8"),
        ("Swap2", &Options::new(), "Swap2"),
        ("1", &Options::new(), "1"),
        ("Swap2", &exact, "Standard Swap2"),
        ("House", &exact, "Standard House"),
        ("free", &exact, "Standard"),
        ("0", &Options::new().with("line", 4), "Freestyle line 4"),
    ] {
        let save = Save::from_sgf(&format!("(;GM[4]RU[{stated}];B[hh])"), flags).unwrap();
        let text = Save::from_json(&save.to_json()).unwrap().to_sgf().unwrap();
        assert!(text.contains(&format!("RU[{written}]")) && text.matches("RU[").count() == 1, "{text}");
        assert_eq!(sgf(&text), line(Ok(save)));
    }
}

#[test]
fn a_dropped_move_takes_its_comment_along_and_a_pass_ends_only_its_variation() {
    let export = |text: &str| Save::from_sgf(text, &Options::new()).unwrap().to_sgf().unwrap();
    let before_foul = "(;GM[4]RU[Renju];B[fh];W[dl];B[gh];W[ek];B[hg];W[fj];B[hf];W[aa]C[quiet]";
    for foul in [";B[hh]C[dropped]TR[hh];W[ab]C[dropped])", "(;B[ba])(;C[dropped];B[hh]))"] {
        let text = export(&format!("{before_foul}{foul}"));
        assert!(text.contains("quiet") && !text.contains("dropped") && !text.contains("TR["), "{text}");
    }
    for pass in ["", "tt"] {
        let text = export(&format!("(;GM[4];B[hh](;W[ig])(;W[ih]C[kept];B[{pass}]C[dropped];W[aa])(;W[gg]))"));
        assert!(text.ends_with(";B[hh]\n(;W[ig])\n(;W[ih]C[kept])\n(;W[gg]))\n"), "{text}");
    }
}
