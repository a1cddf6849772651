//! Text for LaTeX, with its usual fonts and no package.

use super::printable;

/// From α on. An omicron is a Latin o, which has no command.
const GREEK: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon varphi chi psi omega";
/// Latin letters that the usual fonts cannot put together.
const LACKING: &str = "ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";

fn symbol(c: char) -> Option<&'static str> {
    Some(match c {
        '≤' => "$\\leq$",
        '≥' => "$\\geq$",
        '≠' => "$\\neq$",
        '∞' => "$\\infty$",
        '≈' => "$\\approx$",
        '−' => "{--}",
        '±' => "$\\pm$",
        '×' => "$\\times$",
        '÷' => "$\\div$",
        '·' => "$\\cdot$",
        '•' => "$\\bullet$",
        '°' => "$^\\circ$",
        '→' => "$\\rightarrow$",
        '←' => "$\\leftarrow$",
        '…' => "\\dots{}",
        '–' => "{--}",
        '—' => "{---}",
        '‘' => "{`}",
        '’' => "{'}",
        '“' => "{``}",
        '”' => "{''}",
        '„' => "{,,}",
        '\u{a0}' => "~",
        '-' => "{-}",
        'ο' => "$o$",
        _ => return None,
    })
}

fn greek_name(c: char) -> Option<&'static str> {
    let place = (c as usize).checked_sub('α' as usize)?;
    GREEK.split(' ').nth(place)
}

/// `None` if there is no way to print it.
pub(super) fn command(c: char) -> Option<String> {
    if let Some(symbol) = symbol(c) {
        return Some(symbol.to_owned());
    }
    Some(match c {
        '#' | '$' | '%' | '&' => format!("\\{c}"),
        '"' | '<' | '>' | '\\' | '^' | '_' | '`' | '{' | '|' | '}' | '~' => {
            format!("{{\\ttfamily\\char{}}}", u32::from(c))
        }
        // After a line break they would be taken for its option.
        '[' | '*' => format!("{{{c}}}"),
        _ if c.is_ascii() => c.to_string(),
        'À'..='ſ' if !LACKING.contains(c) => c.to_string(),
        _ => format!("$\\{}$", greek_name(c)?),
    })
}

/// A character that cannot be printed is written as its code.
pub(super) fn escaped(text: &str) -> String {
    let code = |c: char| format!("{{[U+{:04X}]}}", u32::from(c));
    printable(text).map(|c| command(c).unwrap_or_else(|| code(c))).collect()
}
