//! Cuts a heap of mails into its mails, and undoes base64 and quoted-printable.

use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{Message, MessageParser, PartType};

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

fn add_parts(message: &Message, parts: &mut Vec<String>) {
    for part in &message.parts {
        match &part.body {
            PartType::Message(attached) => add_parts(attached, parts),
            PartType::Multipart(_) => {}
            _ => parts.extend(part.text_contents().map(|text| text.replace('\r', ""))),
        }
    }
}

/// A paragraph with a link in quoted-printable may have been copied without its headers. It keeps its count of lines.
fn readable(paragraph: &str) -> String {
    let has_link = |joined: String| joined.contains("game=3Dtree") || joined.contains("=3Dhttp");
    let is_encoded = paragraph.contains("=3D") && has_link(paragraph.replace("=\n", ""));
    let Some(decoded) = is_encoded.then(|| quoted_printable_decode(paragraph.as_bytes())).flatten() else {
        return paragraph.to_owned();
    };
    String::from_utf8_lossy(&decoded).replace('\r', "") + &"\n".repeat(paragraph.matches("=\n").count())
}

fn piece(line: usize, raw: &str, is_mail: bool) -> Piece {
    let message = is_mail.then(|| MessageParser::default().parse(raw.trim_start())).flatten();
    let sender = |message: &Message| Some(message.from()?.first()?.address()?.to_owned());
    let mut parts = Vec::new();
    message
        .iter()
        .filter(|_| has_header(raw, "Content-Type:") || has_header(raw, "Content-Transfer-"))
        .for_each(|message| add_parts(message, &mut parts));
    Piece {
        line,
        sender: message.map(|message| sender(&message).unwrap_or_default()),
        text: raw.split_inclusive("\n\n").map(readable).collect(),
        parts,
    }
}

pub(super) fn pieces(text: &str) -> Vec<Piece> {
    let (mut starts, mut at, mut is_attached) = (Vec::new(), 0, false);
    for paragraph in text.split_inclusive("\n\n") {
        starts.extend((!is_attached && begins_mail(paragraph)).then_some(at));
        is_attached = paragraph.contains("message/rfc822");
        at += paragraph.len();
    }
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    let (mut pieces, mut line) = (Vec::new(), 1);
    for (place, ends) in bounds.windows(2).enumerate() {
        let raw = &text[ends[0]..ends[1]];
        pieces.push(piece(line, raw, place > 0));
        line += raw.matches('\n').count();
    }
    pieces
}
