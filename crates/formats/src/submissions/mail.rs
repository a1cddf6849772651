//! Cuts a heap of mails into its mails, and undoes base64 and quoted-printable.

use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{Message, MessageParser, PartType};

use super::wrapped::unescaped;

const DEEPEST_ATTACHMENT: usize = 10;

/// A mail, or the text before the first.
pub(super) struct Piece {
    pub line: usize,
    /// `None` unless it is a mail.
    pub sender: Option<String>,
    /// As it stands, line for line. What was pasted after a mail is here, though it is in none of its parts.
    pub text: String,
    /// The decoded parts of a mail in MIME, and of the mails attached to it.
    pub parts: Vec<String>,
}

fn has_header(paragraph: &str, name: &str) -> bool {
    paragraph.lines().any(|line| line.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name)))
}

/// Outlook quotes an earlier mail under headers too, and has `Sent` among them.
fn begins_mail(paragraph: &str) -> bool {
    let first = paragraph.trim_start_matches('\n').split([' ', '\n']).next().unwrap_or_default();
    (first.ends_with(':') || first == "From") && has_header(paragraph, "From:") && !has_header(paragraph, "Sent:")
}

fn add_parts(message: &Message, depth: usize, parts: &mut Vec<String>) {
    if let Some(subject) = message.subject() {
        parts.push(subject.to_owned());
    }
    if depth >= DEEPEST_ATTACHMENT {
        return;
    }
    for part in &message.parts {
        match &part.body {
            PartType::Message(attached) => add_parts(attached, depth + 1, parts),
            PartType::Multipart(_) => {}
            _ => {
                // A link is ASCII, so in UTF-16 it only has zeros between its letters.
                let text = String::from_utf8_lossy(part.contents()).replace(['\r', '\0'], "");
                let is_saved_mail = text.split("\n\n").next().is_some_and(begins_mail) && is_in_mime(&text);
                match is_saved_mail.then(|| MessageParser::default().parse(&text)).flatten() {
                    Some(saved) => add_parts(&saved, depth + 1, parts),
                    None => parts.push(unescaped(&text.replace("<br>", "\n").replace("<br/>", "\n"))),
                }
            }
        }
    }
}

fn is_in_mime(mail: &str) -> bool {
    has_header(mail, "Content-Type:") || has_header(mail, "Content-Transfer-")
}

/// A paragraph with a link in quoted-printable may have been copied without its headers. It keeps its count of lines.
fn readable(paragraph: &str) -> String {
    // A careless mailer breaks a line inside an escape.
    let joined = paragraph.replace("=\n", "");
    let is_encoded = ["game=3Dtree", "=3Dhttp", "=3DaHR0c"].iter().any(|sign| joined.contains(sign));
    let Some(decoded) = is_encoded.then(|| quoted_printable_decode(joined.as_bytes())).flatten() else {
        return paragraph.to_owned();
    };
    String::from_utf8_lossy(&decoded).replace('\r', "") + &"\n".repeat(paragraph.matches("=\n").count())
}

fn piece(line: usize, raw: &str, is_mail: bool) -> Piece {
    let message = is_mail.then(|| MessageParser::default().parse(raw.trim_start())).flatten();
    let sender = |message: &Message| Some(message.from()?.first()?.address()?.to_owned());
    let mut parts = Vec::new();
    if let Some(message) = &message
        && is_in_mime(raw)
    {
        add_parts(message, 0, &mut parts);
    }
    Piece {
        line,
        sender: message.map(|message| sender(&message).unwrap_or_default()),
        text: unescaped(&raw.split_inclusive("\n\n").map(readable).collect::<String>()),
        parts,
    }
}

pub(super) fn pieces(text: &str) -> Vec<Piece> {
    let mut bounds = vec![0];
    let mut at = 0;
    let mut is_attached = false;
    for paragraph in text.split_inclusive("\n\n") {
        if !is_attached && begins_mail(paragraph) {
            bounds.push(at);
        }
        is_attached = paragraph.contains("message/rfc822");
        at += paragraph.len();
    }
    bounds.push(text.len());
    let mut pieces = Vec::new();
    let mut line = 1;
    for (place, ends) in bounds.windows(2).enumerate() {
        let raw = &text[ends[0]..ends[1]];
        pieces.push(piece(line, raw, place > 0));
        line += raw.matches('\n').count();
    }
    pieces
}
