use super::super::Roster;
use super::*;

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (901),Current Score\r\n\
    ,,,,,Manual Posting,\r\n    Points Possible,,,,,10.00,(read only)\r\n\
    \"Quill, Ada\",101,9000,u0,AI-01,,80\r\n\"Li, Wei\",102,9001,u1,AI-01,,80\r\n\"Li, Wei\",103,9002,u2,AI-01,,80\r\n\
    \"Student, Test\",104,,f3a,AI-01,,\r\n";

fn earned(roster: &str, shares: &[Option<f64>]) -> Vec<Earned> {
    let roster = Roster::read(roster, &[]).unwrap();
    let of = |(place, &share)| Earned { student: roster.details.identity(place, &roster.names[place]), share };
    shares.iter().enumerate().map(of).collect()
}

fn fill(book: &[u8], column: &str, points: Option<f64>, earned: &[Earned]) -> Filled {
    let book = Gradebook::read(book).unwrap();
    book.fill(&book.column(column, points).unwrap(), earned).unwrap()
}

fn text(filled: &Filled) -> &str {
    str::from_utf8(&filled.content).unwrap()
}

#[test]
fn namesakes_are_told_apart_by_their_ids_and_an_absent_student_stays_empty() {
    let marks =
        earned("Name,Student ID\nWei Li,9002\nAda Quill,9000\nWei Li,9001", &[Some(2.0 / 3.0), None, Some(1.0)]);
    let filled = fill(CANVAS.as_bytes(), "lab 1", None, &marks);
    assert_eq!(text(&filled), CANVAS.replace("u1,AI-01,", "u1,AI-01,10").replace("u2,AI-01,", "u2,AI-01,6.67"));
    assert_eq!(filled.problems, [""; 0]);
    assert_eq!(filled.summary, "Filled in \"Lab 1 (901)\", out of 10, for 2 of 3 students.");
}

#[test]
fn a_doubt_is_reported_and_fills_in_nothing() {
    for (roster, cause) in [
        ("Wei Li", "matches \"Li, Wei\" (ID 9001) and \"Li, Wei\" (ID 9002)"),
        ("Cy Tran", "is not in the gradebook"),
        ("Name,SIS User ID\nAda Quill,7777", "has another ID than"),
        ("Name,ID\nAda Quill,102", "has the ID of \"Li, Wei\" (ID 9001) but the name of"),
    ] {
        let filled = fill(CANVAS.as_bytes(), "Lab 1", None, &earned(roster, &[Some(1.0)]));
        assert!(text(&filled) == CANVAS && filled.problems.concat().contains(cause), "{:?}", filled.problems);
    }
    let twice = fill(CANVAS.as_bytes(), "Lab 1", None, &earned("Ada Quill\nAda Quill", &[Some(1.0), None]));
    assert!(text(&twice) == CANVAS && twice.problems[0].contains("each match"));
}

#[test]
fn a_new_column_gets_its_points_in_canvas() {
    let filled = fill(CANVAS.as_bytes(), "Trees, part 2", Some(4.0), &earned("Ada Quill", &[Some(0.5)]));
    let added: Vec<&str> = text(&filled)
        .split("\r\n")
        .zip(CANVAS.split("\r\n"))
        .map(|(new, old)| new.strip_prefix(old).unwrap())
        .collect();
    assert_eq!(added, [",\"Trees, part 2\"", ",", ",4", ",2", ",", ",", ",", ""]);
}

#[test]
fn blackboards_utf16_and_a_german_moodle_come_back_as_they_were_saved() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let book = "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Lab [Total Pts: 20 Score] |7\"\n\"Đặng\"\t\"Hương\"\t\"hd1\"\t\"\"";
    let filled = fill(&utf16(book), "Lab", None, &earned("Hương Đặng", &[Some(0.5)]));
    assert_eq!(filled.content, utf16(&book.replace("\t\"\"", "\t\"10\"")));

    let latin1 = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<u8>>();
    let book =
        "Vorname;Nachname;E-Mail-Adresse;Test;Übung\nJörg;Müller;JM@example.org;7,50;-\nZoë;Weiß;zw@example.org;1,00\n";
    let marks = earned("Name,Email\nJoerg M,jm@example.org\nZoë Weiß,", &[Some(0.25), Some(1.0)]);
    let filled = fill(&latin1(book), "übung", Some(10.0), &marks);
    assert_eq!(filled.content, latin1(&book.replace(";-", ";2,5").replace("1,00", "1,00;10")));
}

#[test]
fn a_column_that_takes_no_marks_or_is_there_twice_is_refused() {
    let book = Gradebook::read(CANVAS.replace("Section", "Lab 1 (902)").as_bytes()).unwrap();
    for (name, cause) in
        [("ID", "takes no marks"), ("Current Score", "takes no marks"), ("Lab 1", "several"), ("New", "--points")]
    {
        assert!(book.column(name, None).unwrap_err().to_string().contains(cause), "{name}");
    }
}

#[test]
fn a_column_that_the_site_works_out_takes_no_marks() {
    let book = "Last Name,First Name,Total [Total Pts: up to 40 Score] |7,Quiz: Lab (Percentage)\nQuill,Ada,3,80 %\n";
    let book = Gradebook::read(book.as_bytes()).unwrap();
    assert_eq!(book.columns(), []);
    for (name, cause) in [("Total", "takes no marks"), ("lab", "as Real")] {
        assert!(book.column(name, Some(5.0)).unwrap_err().to_string().contains(cause), "{name}");
    }
}

#[test]
fn moodles_grading_worksheet_tells_the_folders_of_namesakes_apart() {
    let marks = [Earned { student: Identity::of_submission("Wei Li_82_assignsubmission_file"), share: Some(1.0) }];
    let book = "Identifier,Full name,Status,Grade\nParticipant 81,Wei Li,Submitted,\nParticipant 82,Wei Li,Late,\n";
    assert_eq!(text(&fill(book.as_bytes(), "Grade", Some(5.0), &marks)), book.replace("Late,", "Late,5"));
    assert!(fill(CANVAS.as_bytes(), "Lab 1", None, &marks).problems[0].contains("Participant 82"));
}

#[test]
fn an_earlier_mark_that_is_replaced_is_named() {
    let book = "First name,Last name,Assignment: Lab (Real)\nAda,Quill,3.00\n";
    let filled = fill(book.as_bytes(), "Lab", Some(5.0), &earned("Ada Quill", &[Some(1.0)]));
    assert_eq!(filled.problems, ["\"Ada Quill\" had \"3.00\", and now has 5."]);
}

#[test]
fn a_submission_is_known_by_the_name_that_its_site_gave_it() {
    for entry in [
        "quillada_101_5531_solver",
        "quillada_LATE_101_5531_my_solver",
        "Ada Quill_88_assignsubmission_file",
        "Lab 1_u0_attempt_2027-01-02-10-00-00_solver",
        "ada_quill",
        "ada_quill_9000",
        "9000",
        "U0",
    ] {
        let marks = [Earned { student: Identity::of_submission(entry), share: Some(1.0) }];
        let filled = fill(CANVAS.as_bytes(), "Lab 1", None, &marks);
        assert_eq!(text(&filled), CANVAS.replace("u0,AI-01,", "u0,AI-01,10"), "{entry}: {:?}", filled.problems);
    }
}

#[test]
fn a_username_with_an_underscore_never_gives_its_mark_to_another() {
    let book =
        "Last Name,First Name,Username,Lab\nSmith,Jo,j_smith,\nSmith,Al,smith,\nQuill,Ada,a_quill,Needs Grading\n";
    let of = |user| Earned {
        student: Identity::of_submission(&format!("Lab_2_{user}_attempt_2027-01-01-10-00-00_a")),
        share: Some(1.0),
    };
    let filled = fill(book.as_bytes(), "Lab", Some(5.0), &["j_smith", "a_quill"].map(of));
    assert_eq!(text(&filled), book.replace("Needs Grading", "5"));
    assert!(matches!(&filled.problems[..], [only] if only.contains("matches \"Jo Smith\"")), "{:?}", filled.problems);
}

#[test]
fn an_excused_student_stays_excused_and_a_heading_needs_no_spaces() {
    let book = "Student,ID,Week 3 (9)\n\"Quill, Ada\",101.0,EX\n\"Reyes, Bo\",102.0,\n";
    let filled = fill(
        book.as_bytes(),
        "week3",
        Some(5.0),
        &earned("Name,ID\nAda Quill,101\nRobert R,102", &[Some(0.0), Some(1.0)]),
    );
    assert_eq!(text(&filled), book.replace("102.0,", "102.0,5"));
    assert_eq!(filled.problems, ["Not entered: \"Ada Quill\" (ID 101) is excused."]);
}
