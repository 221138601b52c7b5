//! Keeps text from files, archives and cores harmless wherever it is written.

/// One line, in which terminal escapes and direction overrides are spelled out.
pub fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}') {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}

/// An error and its causes on one line.
pub fn error_line(error: &anyhow::Error) -> String {
    printable(&format!("{error:#}"))
}

/// A visible file name that stays inside its folder and fits every common file system.
pub fn file_name(text: &str) -> String {
    let is_safe = |character: char| !character.is_control() && !r#"/\:*?"<>|"#.contains(character);
    let safe: String = text.chars().map(|character| if is_safe(character) { character } else { '_' }).collect();
    // The end is kept, since it holds the extension.
    let name = safe[safe.ceil_char_boundary(safe.len().saturating_sub(160))..].trim_matches(['.', ' ']);
    if name.is_empty() { "_".into() } else { name.into() }
}

/// Ignores letter case in any script, and the space around the names.
pub fn is_same_name(a: &str, b: &str) -> bool {
    a.trim().chars().flat_map(char::to_lowercase).eq(b.trim().chars().flat_map(char::to_lowercase))
}

/// The candidate that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    candidates.into_iter().min_by_key(|candidate| strsim::damerau_levenshtein(&typed, &candidate.to_lowercase()))
}

/// Says that there is no `thing` of this name, and which name is nearest.
pub fn unknown<'a>(thing: &str, typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    // Comparing takes the product of the lengths.
    let typed: String = typed.trim().chars().take(80).collect();
    let hint = nearest(&typed, candidates).map_or_default(|name| format!("; did you mean {name}?"));
    format!("no {thing} is called \"{typed}\"{hint}")
}

/// A whole number, in decimal or `0x` hex.
pub fn number<T: TryFrom<i128>>(text: &str) -> anyhow::Result<T> {
    parse_number(text, text.trim().to_ascii_lowercase().strip_prefix("0x"))
}

/// An address or a byte as listings print it: decimal, or hex as `0x1F`, `$1F`, `#1F`, `&1F` or `1Fh`.
pub fn listed_number<T: TryFrom<i128>>(text: &str) -> anyhow::Result<T> {
    let digits = text.trim().to_ascii_lowercase();
    // `each` is a label, and `0each` a number.
    let suffixed = || digits.strip_suffix('h').filter(|hex| hex.starts_with(|it: char| it.is_ascii_digit()));
    parse_number(text, digits.strip_prefix("0x").or_else(|| digits.strip_prefix(['$', '#', '&'])).or_else(suffixed))
}

fn parse_number<T: TryFrom<i128>>(text: &str, hex_digits: Option<&str>) -> anyhow::Result<T> {
    let parsed = hex_digits.map_or_else(|| text.trim().parse(), |hex| i128::from_str_radix(hex, 16));
    let value = parsed.map_err(|_| anyhow::anyhow!("\"{text}\" is not a decimal or 0x hex number"))?;
    T::try_from(value).map_err(|_| anyhow::anyhow!("{text} is out of range"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_spelled_out_and_letters_kept() {
        assert_eq!(printable("Игра\x1b[2J\n"), "Игра\\u{1b}[2J\\n");
    }

    #[test]
    fn a_title_never_becomes_a_path() {
        assert_eq!(file_name("../../etc/passwd"), "_.._etc_passwd");
        assert_eq!(file_name(".."), "_");
        let long = file_name(&("я".repeat(500) + ".tap"));
        assert!(long.len() <= 160 && long.ends_with("я.tap"));
    }

    #[test]
    fn numbers_are_decimal_or_hex_and_in_range() {
        assert_eq!(number::<u16>(" 0X1fF").unwrap(), 511);
        assert_eq!(number::<u8>("256").unwrap_err().to_string(), "256 is out of range");
        assert!(number::<u8>("1e2").is_err());
    }

    #[test]
    fn listings_have_five_ways_to_write_hex() {
        for text in ["31", "0X1f", "$1F", " #1f", "&1F", "1Fh", "01FH"] {
            assert_eq!(listed_number::<u8>(text).unwrap(), 31, "{text}");
        }
        for text in ["each", "1F", "$", "$0x1F", "$1Fh", "$100"] {
            assert!(listed_number::<u8>(text).is_err(), "{text}");
        }
    }
}
