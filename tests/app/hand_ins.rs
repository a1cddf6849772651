//! Hand-ins as mail and its filters deliver them, and which of a student's several counts.

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::class_sets::{grade, hand_in, hand_in_at, has_full_marks, make};
use crate::cli::run;
use crate::harness::Harness;

fn escaped(link: &str) -> String {
    utf8_percent_encode(link, NON_ALPHANUMERIC).to_string().replace("%2E", ".")
}

fn safe_links(link: &str) -> String {
    format!("https://eur01.safelinks.protection.outlook.com/?url={}&data=05%7C02&reserved=0", escaped(link))
}

fn proofpoint_2(link: &str) -> String {
    format!(
        "https://urldefense.proofpoint.com/v2/url?u={}&d=DwMF&e=",
        escaped(link).replace("%2F", "_").replace('%', "-")
    )
}

fn proofpoint_3(link: &str) -> String {
    format!("https://urldefense.com/v3/__{}__;IyUl!!AbC!def$", link.replace(['#', '%'], "*"))
}

fn in_lines(text: &str, width: usize, gap: &str) -> String {
    text.as_bytes().chunks(width).map(String::from_utf8_lossy).collect::<Vec<_>>().join(gap)
}

fn quoted_printable(text: &str, width: usize) -> String {
    let pieces = text.as_bytes().chunks(width).map(|piece| String::from_utf8_lossy(piece).replace('=', "=3D"));
    pieces.collect::<Vec<String>>().join("=\r\n")
}

fn part(kind: &str, encoding: &str, body: &str) -> String {
    format!("Content-Type: {kind}\r\nContent-Transfer-Encoding: {encoding}\r\n\r\n{body}\r\n")
}

fn multipart(boundary: &str, parts: &[String]) -> String {
    let parts: String = parts.iter().map(|part| format!("--{boundary}\r\n{part}\r\n")).collect();
    format!("Content-Type: multipart/mixed; boundary=\"{boundary}\"\r\n\r\n{parts}--{boundary}--\r\n")
}

fn mail(content: &str) -> String {
    format!("From: bo@example.org\r\nMIME-Version: 1.0\r\n{content}\r\n")
}

#[test]
fn no_encoding_and_no_filter_loses_a_hand_in() {
    let (folder, links) = make("--roster -", "Ann Lee\nBo Ng\nCy\n");
    let [first, own, last] = [0, 1, 2].map(|student| hand_in(&links[student], 0));
    let base64 = |text: &str| in_lines(&BASE64_STANDARD.encode(text), 76, "\r\n");
    let wrappings: [&dyn Fn(&str) -> String; 10] = [
        &str::to_owned,
        &|link| format!("https://eu.protection.sophos.com/?d=example.org&u={}&i=1", BASE64_STANDARD.encode(link)),
        &safe_links,
        &|link| safe_links(link).replace("%23", "%2523"),
        &proofpoint_2,
        &proofpoint_3,
        &|link| safe_links(&safe_links(link)),
        &|link| safe_links(&proofpoint_2(link)),
        &|link| safe_links(&proofpoint_3(link)),
        &|link| proofpoint_3(&safe_links(link)),
    ];
    for link in wrappings.map(|wrap| wrap(&own)) {
        let html = format!("<a href=\"{0}\">{1}<wbr>…</a>", link.replace('&', "&amp;"), &link[..link.len() / 2]);
        let text = part("text/plain; charset=utf-8", "base64", &base64(&format!("Grüße\r\n{link}\r\n")));
        let alternatives =
            multipart("a", &[text.clone(), part("text/html", "quoted-printable", &quoted_printable(&html, 60))]);
        let mails = [
            mail(&format!("\r\nMine: {link}\r\n")),
            mail(&text),
            mail(&part("text/plain", "quoted-printable", &quoted_printable(&link, 29))),
            mail(&alternatives),
            mail(&multipart("b", &[format!("Content-Type: message/rfc822\r\n\r\n{}", mail(&alternatives))])),
            format!("{}\r\n\r\n", quoted_printable(&link, 31)),
        ];
        for mail in mails {
            let (rows, notes) = grade(&folder, &format!("{first}\n\n{mail}From: cy@example.org\n\n{last}\n"));
            assert!(rows.iter().all(|row| has_full_marks(row)) && !notes.contains("Line"), "{mail}\n{notes}");
        }
    }
    let (_, notes) = grade(&folder, &mail(&part("text/plain", "base64", &base64("I forgot the link"))));
    assert!(notes.contains("Line 1: the mail from \"bo@example.org\" has no link"), "{notes}");
}

#[test]
fn a_link_that_is_cut_above_a_quoted_one_is_reported() {
    let (folder, links) = make("--students 1", "");
    let old = hand_in(&links[0], 0);
    let body = format!("{}\r\n\r\nOn Monday you wrote:\r\n> {old}", &old[..100]);
    let (rows, notes) = grade(&folder, &mail(&part("text/plain", "8bit", &body)));
    assert!(format!("{rows:?}{notes}").contains("cut short"), "{rows:?}\n{notes}");
}

#[test]
fn a_hand_in_is_found_in_attachments_in_broken_html_and_in_json() {
    let (folder, links) = make("--students 1", "");
    let link = hand_in(&links[0], 0);
    let attached = |bytes: &[u8]| {
        let body = in_lines(&BASE64_STANDARD.encode(bytes), 76, "\r\n");
        mail(&multipart("a", &[part("application/octet-stream", "base64", &body)]))
    };
    for text in [
        format!("<a href=\"{}\">mine</a>", link.replace('&', "&#38;").replace('=', "&#x3D;")),
        attached(mail(&part("text/plain", "base64", &BASE64_STANDARD.encode(&link))).as_bytes()),
        attached(&link.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()),
        mail(&part("text/html", "8bit", &in_lines(&link, 30, "<wbr>").replace('&', "&amp;"))),
        mail(&part("text/html", "8bit", &in_lines(&link, 70, "<br>").replace('&', "&amp;"))),
        format!("[\"{}\"]", link.replace('/', "\\/").replace('&', "\\u0026")),
        link.replace("%20", " "),
    ] {
        let (rows, notes) = grade(&folder, &text);
        assert!(has_full_marks(&rows[0]) && !notes.contains("Line"), "{text}\n{notes}");
    }
}

#[test]
fn a_link_that_is_cut_short_is_reported_beside_a_whole_one_in_the_same_mail() {
    let (folder, links) = make("--students 2", "");
    let new = hand_in(&links[0], 0);
    for whole in [hand_in(&links[0], 1), hand_in(&links[1], 0)] {
        let body = format!("{}\r\n\r\n> {whole}", &new[..new.len() - 12]);
        let (rows, _) = grade(&folder, &mail(&part("text/plain", "8bit", &body)));
        assert!(rows[0].contains("cut short"), "{rows:?}");
    }
}

#[test]
fn the_latest_hand_in_with_answers_counts_wherever_it_stands() {
    let (folder, links) = make("--students 1", "");
    let (old, new) = (hand_in_at(&links[0], 1, 1000), hand_in_at(&links[0], 0, 2000));
    let mut elsewhere = Harness::menu(1);
    elsewhere.paste(&links[0]);
    elsewhere.click("Hand in");
    let (empty, unanswered) = (&elsewhere.app.host.clipboard, &links[0]);
    for text in [format!("{new}\n{old}"), format!("{old}\n{new}"), format!("{new}\n{empty}\n{unanswered}")] {
        let (rows, notes) = grade(&folder, &text);
        assert!(has_full_marks(&rows[0]) && rows[0].contains("counts."), "{rows:?} {notes}");
    }
}

#[test]
fn of_hand_ins_with_no_time_one_that_a_reply_quotes_is_the_older() {
    let (folder, links) = make("--students 1", "");
    let (old, new) = (hand_in(&links[0], 1), hand_in(&links[0], 0));
    for quote in ["\n> ", "\n\nOn Monday, Bo wrote:\n", "\n\nFrom: Bo\nSent: Monday\n\n"] {
        let (rows, _) = grade(&folder, &format!("From: bo@example.org\n\n{new}{quote}{old}\n"));
        assert!(has_full_marks(&rows[0]), "{quote}");
    }
    assert!(has_full_marks(&grade(&folder, &format!("{old}\n{new}")).0[0]));
}

#[test]
fn a_stored_set_of_version_3_and_its_hand_ins_are_still_marked() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/class-v3");
    let (_, table, notes) = run(&format!("class grade {folder} {folder}/responses.txt {folder}/links-3.csv"), "");
    let rows: Vec<&str> = table.lines().skip(1).collect();
    assert!(
        has_full_marks(rows[0]) && rows[1].starts_with("Александра Преображенская,") && rows[1].contains("At node 1.1"),
        "{table}"
    );
    assert!(rows[2].starts_with("Cy Tran,,") && notes.contains("links-3.csv, line 2: the link of"), "{table}{notes}");
}
