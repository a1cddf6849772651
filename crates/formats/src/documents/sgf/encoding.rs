//! The encoding that an SGF game names in its property `CA`.

use encoding_rs::{Encoding, UTF_8};

const LONGEST_LABEL: usize = 40;

/// `None` unless `CA` names a known encoding other than UTF-8.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut names = bytes.windows(2).enumerate().filter(|(_, name)| name.eq_ignore_ascii_case(b"CA"));
    let declared = names.find_map(|(at, _)| named_by(&bytes[at + 2..]))?;
    Some(declared.output_encoding()).filter(|&encoding| encoding != UTF_8)
}

fn named_by(after_name: &[u8]) -> Option<&'static Encoding> {
    let value = after_name.trim_ascii_start().strip_prefix(b"[")?;
    let label = value[..value.len().min(LONGEST_LABEL)].split(|&byte| byte == b']').next()?;
    // The web's list of labels lacks Windows' names for these code pages.
    match label.to_ascii_lowercase().as_slice() {
        b"cp932" => Some(encoding_rs::SHIFT_JIS),
        b"cp936" => Some(encoding_rs::GBK),
        b"cp949" => Some(encoding_rs::EUC_KR),
        b"cp950" => Some(encoding_rs::BIG5),
        _ => Encoding::for_label_no_replacement(label),
    }
}
