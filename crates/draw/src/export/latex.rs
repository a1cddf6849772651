//! Text for LaTeX, with its usual fonts and no package.

use super::printable;

const SYMBOLS: [(char, &str); 24] = [
    ('≤', "$\\leq$"),
    ('≥', "$\\geq$"),
    ('≠', "$\\neq$"),
    ('∞', "$\\infty$"),
    ('≈', "$\\approx$"),
    ('−', "{--}"),
    ('±', "$\\pm$"),
    ('×', "$\\times$"),
    ('÷', "$\\div$"),
    ('·', "$\\cdot$"),
    ('•', "$\\bullet$"),
    ('°', "$^\\circ$"),
    ('→', "$\\rightarrow$"),
    ('←', "$\\leftarrow$"),
    ('…', "\\dots{}"),
    ('–', "{--}"),
    ('—', "{---}"),
    ('‘', "{`}"),
    ('’', "{'}"),
    ('“', "{``}"),
    ('”', "{''}"),
    ('„', "{,,}"),
    ('\u{a0}', "~"),
    ('-', "{-}"),
];
/// From α on. An omicron is a Latin o, which has no command.
const GREEK: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon varphi chi psi omega";
/// Latin letters that the usual fonts cannot put together.
const LACKING: &str = "ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";

/// `None` if there is no way to print it.
pub(super) fn command(c: char) -> Option<String> {
    Some(match SYMBOLS.iter().find(|&&(symbol, _)| symbol == c) {
        Some((_, command)) => (*command).to_owned(),
        None if "#$%&".contains(c) => format!("\\{c}"),
        None if "\"<>\\^_`{|}~".contains(c) => format!("{{\\ttfamily\\char{}}}", u32::from(c)),
        // After a line break they would be taken for its option.
        None if "[*".contains(c) => format!("{{{c}}}"),
        None if c.is_ascii() || (('À'..='ſ').contains(&c) && !LACKING.contains(c)) => c.to_string(),
        None if c == 'ο' => "$o$".to_owned(),
        None => format!("$\\{}$", GREEK.split(' ').nth((c as usize).checked_sub('α' as usize)?)?),
    })
}

pub(super) fn escaped(text: &str) -> String {
    printable(text).map(|c| command(c).unwrap_or_else(|| format!("{{[U+{:04X}]}}", u32::from(c)))).collect()
}
