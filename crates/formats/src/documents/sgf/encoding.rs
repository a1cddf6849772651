//! The encoding that `CA` names. In some, a character's second byte may look like `\` or `]`.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, mem};

/// Windows' names for its code pages, which the web's list of labels lacks.
const CODE_PAGES: [(&str, &str); 4] = [("cp932", "sjis"), ("cp936", "gbk"), ("cp949", "euc-kr"), ("cp950", "big5")];

/// What `CA` names, if anything that is known.
pub(crate) fn declared_in(bytes: &[u8]) -> Option<&'static Encoding> {
    let named = |at: usize| {
        let value = bytes[at + 2..].trim_ascii_start().strip_prefix(b"[")?;
        let label = value[..value.len().min(40)].split(|&byte| byte == b']').next()?;
        let alias = CODE_PAGES.into_iter().find(|(page, _)| page.as_bytes().eq_ignore_ascii_case(label));
        Encoding::for_label_no_replacement(alias.map_or(label, |(_, label)| label.as_bytes()))
    };
    let mut names = bytes.windows(2).enumerate().filter(|(_, name)| name.eq_ignore_ascii_case(b"CA"));
    names.find_map(|(at, _)| named(at)).map(Encoding::output_encoding)
}

/// An editor that saves a game again in UTF-8 leaves its `CA` as it was. But other bytes can pass for UTF-8 too.
pub fn choose(bytes: &[u8], declared: Option<&'static Encoding>, detected: &'static Encoding) -> &'static Encoding {
    let Some(declared) = declared.filter(|&declared| declared != UTF_8) else { return detected };
    let hides_a_bracket = || {
        !declared.is_single_byte()
            && bytes
                .windows(4)
                .any(|four| matches!(four, [0x80..=0xff, b'\\', b']', b';' | b'(' | b')' | b'\r' | b'\n']))
            && !declared.decode(bytes).2
    };
    if detected != UTF_8 || hides_a_bracket() { declared } else { detected }
}

/// A program may pass a file in with a character for each byte.
pub(super) fn from_bytes_as_characters(text: &str) -> Cow<'_, str> {
    match declared_in(text.as_bytes()).filter(|&declared| declared != UTF_8 && mem::is_str_latin1(text)) {
        Some(encoding) => encoding.decode(&mem::encode_latin1_lossy(text)).0.into_owned().into(),
        None => text.into(),
    }
}
