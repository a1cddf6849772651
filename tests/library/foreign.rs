//! Other programs' records: SGF and psq.

use plytree::games::{Gomoku, Mnk};
use plytree::record::{Record, Save};
use plytree::{Error, ErrorKind, Options};

use crate::line;

fn game(save: Result<Save, Error>) -> Result<String, ErrorKind> {
    let record = save.and_then(|save| save.to_record::<Gomoku>());
    record.map(|record| record.line().to_string()).map_err(|error| error.kind())
}

fn sgf(text: &str) -> Result<String, ErrorKind> {
    game(Save::from_sgf(text, &Options::new()))
}

#[test]
fn sgf_in_many_hands() {
    for text in [
        "(;B[hh];W[ig])",
        "\u{feff}(;FF[4]GM[4]SZ[15]PB[Zoë]C[a \\] and a (;B[aa\\])]\r\n;B[hh]BL[12.5]\r\n;W[ig])\r\n",
        "Here is the game:\n( ;GaMe[4]SiZe[15];Black[hh];White[ig])\nRegards",
        "(;sz[15];b[HH];w[IG])",
        "(;RU[Freestyle];B[hh](;W[ig])(;W[ih];B[aa]))",
        "(;CA[Shift_JIS]C[表];B[hh];W[ig])",
    ] {
        assert_eq!(sgf(text).as_deref(), Ok("gomoku h8 i9"), "{text}");
    }
}

#[test]
fn sgf_gives_rules_and_a_start() {
    for (text, expected) in [
        ("(;GM[1];B[aa])", "gomoku --size 19x19 a19"),
        ("(;SZ[9:7]RU[Standard];B[aa])", "gomoku --size 9x7 --exact a7"),
        (
            "(;SZ[5]RU[Freestyle line 4]AB[aa:ca]AW[ee][de]AE[ba]PL[W])",
            "gomoku --size 5x5 --line 4 X.X../...../...../...../...OO o",
        ),
        ("(;SZ[5]AB[cc];W[aa])", "gomoku --size 5x5 ...../...../..X../...../..... a5"),
    ] {
        assert_eq!(sgf(text).as_deref(), Ok(expected), "{text}");
    }
    let flags = Options::new().with("exact", true).with("line", 4);
    assert_eq!(game(Save::from_sgf("(;B[hh])", &flags)).as_deref(), Ok("gomoku --line 4 --exact h8"));
}

#[test]
fn sgf_is_written_with_its_variations() {
    let save = Save::from_sgf("(;SZ[9:7]RU[Standard line 4]AB[aa];W[bb](;B[cc])(;B[dd];W[ee]))", &Options::new());
    let save = save.unwrap();
    let text: String = save.to_sgf().unwrap();
    let packed = text.replace('\n', "");
    for part in ["GM[4]", "SZ[9:7]", "RU[Standard line 4]", "AB[aa]", "PL[W]", ";W[bb](;B[cc])(;B[dd];W[ee]))"] {
        assert!(packed.contains(part), "{part} is not in {text}");
    }
    assert_eq!(Save::from_sgf(&text, &Options::new()), Ok(save));
    assert!(Save::of(&Record::from(line::<Mnk>("b2"))).to_sgf().is_err());
}

#[test]
fn psq_in_many_hands() {
    for text in [
        "Piskvorky 20x20, 7:7, 0\n10,10,456\n11,12,4500\n-1",
        "\u{feff}Piskvorky 20x20, 11:11, 0\r\n10,10,0\r\n11,12,0\r\none.zip\r\nother.zip\r\n-1\r\n1,Freestyle\r\n",
        "My game\n\npiskvorky 20x20\n# the opening\n10;10;0\n\n11 12",
    ] {
        assert_eq!(game(Save::from_psq(text, &Options::new())).as_deref(), Ok("gomoku --size 20x20 j11 k9"), "{text}");
    }
    let exact = Save::from_psq("Piskvorky 15x15, 7:7, 0\n1,1,0", &Options::new().with("exact", true));
    assert_eq!(game(exact).as_deref(), Ok("gomoku --exact a15"));
}

#[test]
fn damaged_records_are_refused_as_files() {
    for text in ["", "(;B[hh];W[i", "(;B[hh];W[hh])", "(;B[zz])"] {
        assert_eq!(sgf(text), Err(ErrorKind::File), "{text}");
    }
    for text in ["", "Piskvorky 15x15, 7:7, 0\n16,1,0", "Piskvorky 15x15, 7:7, 0\n1,1,0\n1,1,0"] {
        assert_eq!(game(Save::from_psq(text, &Options::new())), Err(ErrorKind::File), "{text}");
    }
}
