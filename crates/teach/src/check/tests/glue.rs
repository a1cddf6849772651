//! What a program need not translate or give: its own board, its values, and its logs.

use super::helpers::{Function, check, field, mistake};
use super::student::{Bug, Student};
use crate::check::{FaultKind, Submission};

fn first_question(arguments: &str) -> String {
    let mut asked = String::new();
    check(
        arguments,
        &mut Function(|question: &str| {
            asked = question.to_owned();
            "no answer".to_owned()
        }),
    );
    asked
}

#[test]
fn the_board_is_given_as_the_program_has_it() {
    assert_eq!(
        first_question("ttt XOX/OX./O.. --cells None,1,-1 --bottom-up --from-zero"),
        r#"{"game":"tictactoe","board":[[-1,null,null],[-1,1,null],[1,-1,1]],"to_move":1,"root":1,"legal":[1,2,5],"depth":null}"#
    );
    let question = first_question("connect4 --size 4x4 1111222234433 --cells .,r,y --from-zero");
    assert!(
        question.contains(r#"[["y","y",".","."],"#) && question.contains(r#""to_move":"y","root":"y","legal":[2,3]"#),
        "{question}"
    );
}

#[test]
fn the_flag_that_a_hint_names_makes_the_program_right() {
    for (arguments, bug, flag) in [
        ("connect4 --positions 40", Bug::ColumnsFromZero, "--from-zero"),
        ("connect4 --positions 40", Bug::BottomRowFirst, "--bottom-up"),
    ] {
        assert!(mistake(arguments, &mut Student::with(bug)).hint.text.contains(flag), "{flag}");
        assert!(check(&format!("{arguments} {flag}"), &mut Student::with(bug)).is_all_right(), "{flag}");
    }
}

#[test]
fn values_may_be_the_roots_or_the_second_players() {
    for whose in ["root", "second"] {
        let mut student = Student::with(Bug::OneSided);
        let mut program = Function(|question: &str| {
            let mut answer: serde_json::Value = serde_json::from_str(&student.ask(question).unwrap()).unwrap();
            let owner = if whose == "root" { field(question, "root") } else { "O".to_owned() };
            let sign = if field::<String>(question, "to_move") == owner { 1.0 } else { -1.0 };
            answer["value"] = (sign * answer["value"].as_f64().unwrap()).into();
            answer.to_string()
        });
        assert!(check(&format!("ttt --depth 2 --values {whose}"), &mut program).is_all_right(), "{whose}");
        assert!(!check("ttt --depth 2", &mut program).is_all_right(), "{whose}");
    }
}

#[test]
fn an_agent_that_only_plays_is_held_to_the_wins_and_losses_within_its_depth() {
    let agent = |bug| {
        let mut student = Student::with(bug);
        student.gives_values = false;
        student
    };
    for arguments in ["ttt --depth 3", "connect4 --depth 4 --positions 60"] {
        let report = check(arguments, &mut agent(Bug::None));
        assert!(report.is_all_right() && report.only_plays, "{report}");
        assert!(mistake(arguments, &mut agent(Bug::NoDiagonals)).why.contains("within"), "{arguments}");
    }
    assert!(mistake("ttt --depth 2", &mut agent(Bug::StopsAtOne)).hint.text.contains("depth is off"));
}

#[test]
fn pruning_cannot_be_passed_with_no_log_or_a_token_one() {
    for (events, cause) in [
        ("", "gave no \"log\""),
        (r#"{"enter":"root"},{"return":VALUE}"#, "go only 0 moves deep"),
        (r#"{"enter":"root"},{"return":12345}"#, "No root"),
        (r#"{"enter":"root"}"#, "cannot be read: line 1"),
    ] {
        let mut student = Student::with(Bug::None);
        let mut program = Function(|question: &str| {
            let answer = student.ask(question).unwrap();
            let events = events.replace("VALUE", &field::<f64>(&answer, "value").to_string());
            answer.replace('}', &format!(r#","log":[{events}]}}"#))
        });
        let fault = check("ttt b2 a1 --depth 3 --pruning", &mut program).fault.unwrap();
        assert!(fault.kind == FaultKind::BadAnswer && fault.message.contains(cause), "{}", fault.message);
    }
}
