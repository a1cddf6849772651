//! Programs with known bugs, checked in this process.

mod glue;
mod helpers;
mod margins;
mod student;
mod verdicts;

use nanoserde::SerJson;
use plytree_core::search::{Unlimited, nodes_budget};
use plytree_core::{Notation, Options};
use plytree_formats::Line;
use plytree_games::Mnk;
use plytree_games::catalog::Kind;

use self::helpers::{Function, assert_hints, check, field, mistake, request};
use self::student::{Bug, Student};
use super::{CheckError, CheckRequest, DEPTHS, Goal, Progress, Submission, Terms, json, usual_start};

#[test]
fn a_right_program_passes() {
    for (arguments, bug, checked) in [
        ("ttt", Bug::None, 4520),
        ("ttt --fastest", Bug::None, 4520),
        ("ttt --depth 3", Bug::None, 4520),
        ("ttt --values first", Bug::FirstPlayersValues, 4520),
        ("ttt --values first --depth 2", Bug::FirstPlayersValues, 4520),
        ("ttt", Bug::IgnoresDistance, 4520),
        ("ttt --size 5x4 --positions 30", Bug::None, 30),
        ("connect4 --positions 50 --fastest", Bug::None, 50),
        ("connect4 4453 --positions 20 --depth 3", Bug::None, 20),
    ] {
        let report = check(arguments, &mut Student::with(bug));
        let json = json::Report::of(&report).serialize_json();
        let start = format!(r#"{{"checked":{checked},"wrong":0,"first":null,"fault":null"#);
        assert!(report.is_all_right() && json.starts_with(&start), "{arguments}: {json}");
    }
}

#[test]
fn a_hint_names_the_sign_or_the_side() {
    let cases = [
        ("ttt", Bug::FirstPlayersValues, "give --values first"),
        ("ttt --depth 2", Bug::FirstPlayersValues, "give --values first"),
        ("ttt --values first", Bug::None, "give --values mover"),
        ("ttt", Bug::NegatedValues, "the side that is not to move: negate them"),
        ("ttt", Bug::AlwaysX, "always moves for the side of X"),
        ("ttt", Bug::WinnerLoses, "plays to lose"),
    ];
    assert_hints(&cases, false);
}

#[test]
fn a_hint_names_the_wrong_rule() {
    let cases = [
        ("ttt", Bug::NoDiagonals, "either diagonal"),
        ("ttt", Bug::Blind(-1, 1), "rises to the right"),
        ("ttt", Bug::Blind(1, 0), "down a column"),
        ("ttt", Bug::NoMiddleRow, "the line a2 b2 c2"),
        ("ttt", Bug::FullBoardFirst, "a full board for a draw"),
        ("connect4", Bug::Blind(1, 1), "falls to the right"),
        ("connect4", Bug::LoopStopsShort, "ends in the last column"),
    ];
    assert_hints(&cases, false);
}

#[test]
fn a_hint_names_a_move_that_is_written_wrongly() {
    let cases = [
        ("ttt", Bug::Transposed, "rows and columns swapped"),
        ("ttt --depth 2", Bug::Transposed, "rows and columns swapped"),
        ("ttt", Bug::UpsideDown, "upside down"),
        ("connect4 --positions 20", Bug::ColumnsFromZero, "from 0"),
    ];
    assert_hints(&cases, false);
}

#[test]
fn a_hint_names_a_wrong_depth_or_a_win_put_off() {
    let cases = [
        ("ttt --depth 2", Bug::RootIsFree, "off by one: at depth 2 it looks 3 moves"),
        ("connect4 --depth 4 --positions 10", Bug::StopsAtOne, "off by one: at depth 4 it looks 3 moves"),
        ("ttt", Bug::Horizon(3), "only 3 moves ahead"),
        ("ttt --fastest", Bug::IgnoresDistance, "put off a win for ever"),
    ];
    assert_hints(&cases, false);
    assert!(
        check("ttt", &mut Student::with(Bug::IgnoresDistance)).to_string().contains("--fastest counts that as wrong")
    );
}

#[test]
fn a_bound_taken_for_a_value_is_a_guess_and_says_so() {
    let cases = [
        ("ttt", Bug::TableKeepsBounds, "a table must not store it as exact"),
        ("ttt", Bug::TiesAtRoot, "only if it is strictly better"),
    ];
    assert_hints(&cases, true);
    let mut student = Student::with(Bug::TiesAtRoot);
    student.column_order = &[3, 4, 2, 5, 1, 6, 0];
    assert!(check("connect4 --depth 4 --positions 20", &mut student).to_string().contains("a bound for a value"));
}

#[test]
fn a_stub_and_a_best_value_that_begins_at_zero_are_not_taken_for_other_bugs() {
    let mut stub = Function(|_: &str| r#"{"best_move":"a1","value":0}"#.to_owned());
    assert!(check("ttt", &mut stub).to_string().contains("Hint: Its value is 0 in all 4,520 answers"));
    let mut silent = Student::with(Bug::None);
    silent.gives_moves = false;
    assert!(check("ttt", &mut silent).to_string().contains("It gave no \"move\", so only its values were checked."));
    let report = check("ttt", &mut Student::with(Bug::BestBeginsAtZero)).to_string();
    assert!(report.contains("This is a guess") && report.contains("begin"), "{report}");
}

#[test]
fn the_smallest_wrong_position_is_shown_with_both_answers_and_its_link() {
    let position = mistake("ttt", &mut Student::with(Bug::FullBoardFirst)).position.notation;
    let game = Mnk::tic_tac_toe();
    assert_eq!(position.matches('.').count(), 1);
    let report = check("ttt", &mut Student::with(Bug::FullBoardFirst)).to_string();
    let board = game.diagram(&Line::<Mnk>::read(&Options::new(), &position).unwrap().end());
    for part in [&board, "value 0\n", "value 1\n", "X wins in 1", &format!("#game=tictactoe&start={position}")] {
        assert!(report.contains(part), "{part}: {report}");
    }
}

#[test]
fn a_sampled_failure_is_shrunk() {
    let mut student = Student::with(Bug::NegatedValues);
    let mut sampled = Vec::new();
    let mut watched = Function(|question: &str| {
        sampled.push(question.matches("\"\"").count());
        student.ask(question).unwrap()
    });
    let position = mistake("connect4 --depth 2 --positions 1", &mut watched).position.notation;
    let empty = position.matches('.').count();
    assert!(empty + 2 < sampled[0], "{empty} of {}", sampled[0]);
}

#[test]
fn the_question_is_as_documented() {
    let opening = |arguments: &str| {
        let mut asked = String::new();
        check(
            arguments,
            &mut Function(|question: &str| {
                asked = question.to_owned();
                "stop".to_owned()
            }),
        );
        asked
    };
    assert_eq!(
        opening("ttt XO./.X./..."),
        r#"{"game":"tictactoe","board":[["X","O",""],["","X",""],["","",""]],"to_move":"O","root":"O","legal":["a1","b1","c1","a2","c2","c3"],"depth":null}"#
    );
    assert_eq!(
        opening("connect4 1 --size 3x3 --line 3 --depth 2"),
        r#"{"game":"connect4","board":[["","",""],["","",""],["X","",""]],"to_move":"O","root":"O","legal":["1","2","3"],"depth":2}"#
    );
    assert!(
        opening("nim --take 1")
            .contains(r#""board":[3,5,7],"to_move":"first","root":"first","legal":["1-1","2-1","3-1"]"#)
    );
}

#[test]
fn every_spelling_of_a_right_answer_is_right() {
    // X wins with column 1, and with nothing else.
    let is_right = |answer: &str| {
        let mut answers = Some(answer.to_owned());
        let mut student = Student::with(Bug::None);
        let mut program = Function(|question: &str| answers.take().unwrap_or_else(|| student.ask(question).unwrap()));
        check("connect4 --size 4x4 ..../XO../XOXO/XOOX", &mut program).is_all_right()
    };
    for answer in [
        r#"{"move":"1"}"#,
        r#"{"move":1.0,"value":0.001}"#,
        r#"{"move":[0, 0], "value": Infinity}"#,
        r#"{"move":"A4","value":"inf"}"#,
        r#"{"move":null,"value":1e999}"#,
        &format!(r#"{{"value":1{}}}"#, "0".repeat(400)),
        "{\"move\":1,\"note\":\"a \\\"5\\\" \\u00e9\",\"more\":[-Infinity,NaN,true,{}]}\r",
    ] {
        assert!(is_right(answer), "{answer}");
    }
    for answer in [
        r#"{"move":3}"#,
        r#"{"move":[1,0]}"#,
        r#"{"move":[-9e99,9e99]}"#,
        r#"{"move":null}"#,
        r#"{"move":1,"value":NaN}"#,
        r#"{"value":-Infinity}"#,
        r#"{"value":-0.0}"#,
        r#"{"value":"win"}"#,
        "{'move': 1}",
        "{}",
    ] {
        assert!(!is_right(answer), "{answer}");
    }
}

#[test]
fn nim_by_the_other_rule_is_told_so() {
    let piles = |question: &str| -> Vec<usize> { field(question, "board") };
    let mut by_nim_sum = Function(|question: &str| {
        format!(r#"{{"value":{}}}"#, if piles(question).iter().fold(0, |sum, pile| sum ^ pile) == 0 { -1 } else { 1 })
    });
    assert!(
        check("nim", &mut by_nim_sum).is_all_right()
            && check("nim 20,30,40 --positions 50", &mut by_nim_sum).is_all_right()
    );
    let mut last_stone_loses =
        Function(|question: &str| format!(r#"{{"value":{}}}"#, if piles(question)[0] % 3 == 1 { -1 } else { 1 }));
    assert!(mistake("nim 16", &mut last_stone_loses).hint.text.contains("the opposite rule"));
}

#[test]
fn a_depth_needs_values_at_the_leaves() {
    let answer = |question: &str| if question.contains(r#""depth":2"#) { r#"{"value":1}"# } else { r#"{"move":"b2"}"# };
    let report = check("ttt --depth 2", &mut Function(|question: &str| answer(question).to_owned()));
    assert!(!report.is_all_right() && report.to_string().contains("must give its evaluation"), "{report}");
}

#[test]
fn a_line_that_is_no_answer_is_a_fault_of_its_kind() {
    for (line, kind) in [
        ("[0, 1]", "stray_output"),
        ("thinking", "stray_output"),
        (r#"{"move":"a1","move":"b2"}"#, "bad_answer"),
        (r#"{"move":[0,1,2]}"#, "bad_answer"),
        (r#"{"move":"a1"} {"move":"a1"}"#, "bad_answer"),
        (&format!(r#"{{"move":{}"#, "[".repeat(100_000)), "bad_answer"),
    ] {
        let report = check("ttt", &mut Function(|_: &str| line.to_owned()));
        assert_eq!(report.fault.unwrap().kind.name(), kind);
    }
}

#[test]
fn a_check_that_is_stopped_gives_no_report() {
    for arguments in ["ttt", "ttt --depth 2", "connect4"] {
        let result = request(arguments).run(&mut Student::with(Bug::None), &mut nodes_budget(10), &mut |_| {});
        assert_eq!(result.err(), Some(CheckError::Stopped), "{arguments}");
    }
}

#[test]
fn progress_counts_the_answers() {
    let mut seen = Vec::new();
    let mut on_progress = |progress| seen.push(progress);
    request("ttt XOX/XO./...").run(&mut Student::with(Bug::None), &mut Unlimited, &mut on_progress).unwrap();
    let planned = seen.len() - 2;
    assert_eq!(seen[0], Progress::ChoosingPositions);
    assert_eq!(seen[2], Progress::Asking { answered: 1, planned });
    assert_eq!(seen[planned + 1], Progress::Explaining);
}

#[test]
fn a_depth_of_zero_is_refused() {
    let terms = Terms { goal: Goal::Depth(0), ..Terms::USUAL };
    let request = CheckRequest::new(&usual_start(Kind::Nim, Options::new()), terms).unwrap();
    let result = request.run(&mut Student::with(Bug::None), &mut Unlimited, &mut |_| {});
    assert_eq!(result.err(), Some(CheckError::OutOfRange(DEPTHS)));
}
