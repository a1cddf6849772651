//! The names that Canvas, Moodle and Blackboard give to what students hand in.

use super::name::is_address;
use super::{Id, Identity};

/// One file or folder of a site's download.
#[derive(Debug, PartialEq)]
pub struct Download {
    /// The same for all the files of one student.
    pub owner: String,
    /// What a table of results calls them.
    pub label: String,
    pub student: Identity,
    /// Of a student's attempts, the latest sorts last.
    pub attempt: String,
    /// What the student called the file. It is empty for Moodle's folder of them, and `None` for what is no work of
    /// theirs, such as a receipt.
    pub file: Option<String>,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn id(kind: &str, text: &str) -> Id {
    Id { kind: kind.to_owned(), text: text.to_owned() }
}

impl Download {
    /// `None` for any other name.
    pub fn of(name: &str) -> Option<Download> {
        let parts: Vec<&str> = name.split('_').collect();
        Download::of_canvas(&parts).or_else(|| Download::of_moodle(&parts)).or_else(|| Download::of_blackboard(&parts))
    }

    /// `quillada_LATE_101_5531_solver-1.py`, where `-1` counts the times that it was handed in again.
    fn of_canvas(parts: &[&str]) -> Option<Download> {
        let ([name, "LATE" | "late", user, number, file @ ..] | [name, user, number, file @ ..]) = parts else {
            return None;
        };
        if !is_number(user) || !is_number(number) || file.is_empty() {
            return None;
        }
        let file = file.join("_");
        let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
        let stem = stem.rsplit_once('-').filter(|(_, again)| is_number(again)).map_or(stem, |(stem, _)| stem);
        Some(Download {
            owner: format!("{name} {user}"),
            // Canvas drops the letters that are not Latin.
            label: (*if name.is_empty() { user } else { name }).to_owned(),
            student: Identity { name: (*name).to_owned(), ids: vec![id("id", user)], emails: Vec::new() },
            attempt: String::new(),
            file: Some(format!("{stem}{extension}")),
        })
    }

    /// `Ada Quill_88_assignsubmission_file`, and perhaps a file's name. Only the assignment's grading
    /// worksheet has the number.
    fn of_moodle(parts: &[&str]) -> Option<Download> {
        let (before, after) = parts.split_at(parts.iter().position(|&part| part == "assignsubmission")?);
        let ([name @ .., number], [_, kind, file @ ..]) = (before, after) else { return None };
        let name = name.join(" ");
        is_number(number).then(|| Download {
            owner: format!("{name} {number}"),
            label: name.clone(),
            student: Identity {
                name,
                ids: vec![id("identifier", &format!("Participant {number}"))],
                emails: Vec::new(),
            },
            attempt: String::new(),
            file: (*kind == "file").then(|| file.join("_")),
        })
    }

    /// `Lab 2_aquill_attempt_2027-01-02-10-00-00_solver.py`. Without the file's name it is a receipt.
    fn of_blackboard(parts: &[&str]) -> Option<Download> {
        let (before, after) = parts.split_at(parts.iter().position(|&part| part == "attempt")?);
        let ([_, user @ ..], [_, time, file @ ..]) = (before, after) else { return None };
        // Both the assignment's title and the username may have underscores, so each way to part them is an ID.
        let ids: Vec<Id> = (0..user.len()).map(|start| id("username", &user[start..].join("_"))).collect();
        let label = ids.first()?.text.clone();
        time.split('-').take(3).all(is_number).then(|| Download {
            owner: before.join("_"),
            student: Identity { name: label.clone(), ids, emails: Vec::new() },
            label,
            attempt: (*time).to_owned(),
            file: (!file.is_empty()).then(|| file.join("_")),
        })
    }
}

impl Identity {
    /// From the name of a file or a folder that was handed in. It may be anything, or as a course's site names it.
    pub fn of_submission(entry: &str) -> Identity {
        if let Some(download) = Download::of(entry) {
            return download.student;
        }
        match entry.split('_').collect::<Vec<&str>>()[..] {
            [ref name @ .., number] | [number, ref name @ ..] if is_number(number) && !name.is_empty() => {
                Identity { name: name.join(" "), ids: vec![id("", number), id("", entry)], emails: Vec::new() }
            }
            _ => {
                let emails = if is_address(entry) { vec![entry.to_owned()] } else { Vec::new() };
                Identity { name: entry.to_owned(), ids: vec![id("", entry)], emails }
            }
        }
    }
}
