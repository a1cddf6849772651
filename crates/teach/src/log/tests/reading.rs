//! Logs as programs really print them.

use plytree_formats::log::{DEEPEST, ImportedLog, SearchLog};

const CLEAN: &str = r#"{"enter":"root","player":"max","alpha":"-inf","beta":"inf","moves":2}
{"enter":"a","player":"min","alpha":"-inf","beta":"inf"}
{"return":3}
{"enter":"b","player":"min","alpha":3,"beta":"inf"}
{"return":2.5}
{"return":3}"#;

fn packed(text: &str) -> String {
    ImportedLog::read(text).unwrap_or_else(|error| panic!("{error}: {text}")).log.packed()
}

#[test]
fn each_languages_way_gives_the_same_log() {
    let each_line = |change: &dyn Fn(&str) -> String| CLEAN.lines().map(change).collect::<Vec<String>>().join("\n");
    let variants = [
        CLEAN.replace("\"-inf\"", "-Infinity").replace("\"inf\"", "Infinity").replace("\":", "\": "),
        CLEAN.replace("\"-inf\"", "-inf").replace("\"inf\"", "+inf"),
        CLEAN.replace("\"-inf\"", "null").replace("\"inf\"", "null"),
        CLEAN.replace(":3", ":\"3.0\"").replace("max", "MAX").replace(":2}", ":2.0}"),
        CLEAN.replace('\n', ""),
        format!("[{}]", CLEAN.replace('\n', ", ")),
        each_line(&|line| format!("12:00:01 INFO {line}\nthinking {{hard}} about \"enter\"\n\n{{\"depth\":3}}")),
    ];
    for text in variants {
        assert_eq!(packed(&text), packed(CLEAN), "{text}");
    }
}

#[test]
fn any_label_stays_text_through_a_link() {
    let log = ImportedLog::read(r#"{"enter":"a,b/c%20 é\u001b[0m\n"} {"enter":[0, 1],"return":1} {"return":-1}"#)
        .unwrap()
        .log;
    let unpacked = SearchLog::unpack(&log.packed()).unwrap();
    assert_eq!([unpacked.label(0), unpacked.label(1)], ["a,b/c%20 é [0m", "[0, 1]"]);
}

#[test]
fn a_damaged_log_is_refused_with_its_line() {
    let too_deep = "{\"enter\":1}\n".repeat(DEEPEST + 2);
    for (text, cause) in [
        (CLEAN.replace("2.5}", "2."), "line 5: this is not JSON"),
        (CLEAN.replace('"', "'"), "line 1: this is not JSON"),
        (CLEAN.replace("2.5", "null"), "line 5: \"return\" is \"null\""),
        (CLEAN.replace("2.5", "NaN"), "line 5: \"return\" is \"NaN\""),
        (CLEAN.replace("2.5", "[2,1]"), "line 5: \"return\" is \"[2,1]\", and should be a number"),
        (CLEAN.replace("\"alpha\":3", "\"alpha\":\"x\""), "line 4: \"alpha\" is \"x\""),
        (CLEAN.replace("\"moves\":2", "\"moves\":-2"), "line 1: \"moves\""),
        (CLEAN.replace("min", "O"), "line 2: \"player\" is \"O\", and should be max, min or chance"),
        (CLEAN.replace("\"player\":\"max\",", ""), "line 1: this node has no \"player\""),
        (CLEAN.replace("{\"return\":2.5}\n", ""), "line 1: the log ends before this node returns"),
        (format!("{CLEAN}\n{{\"return\":1}}"), "line 7: this returns, but no node is open"),
        (too_deep, "line 302: a log has at most 300 levels"),
        ("hello".to_owned(), "no line enters a node"),
    ] {
        let error = ImportedLog::read(&text).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
    for packed in ["a/1/2,b/1/0", "a/x/0", "a/1/0/maxi", "a/NaN/0", "a/1/0/max/1/2/3/7"] {
        assert!(SearchLog::unpack(packed).is_err(), "{packed}");
    }
}
