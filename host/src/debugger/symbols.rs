//! Labels from an assembler's symbol file: dasm's `-s`, ld65's `-Ln` and `--dbgfile`, or pasmo's.

use crate::content::Origin;
use crate::{files, text};
use anyhow::Result;
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

/// Symbol files with the game's name and one of these extensions are read unasked.
const EXTENSIONS: [&str; 6] = ["sym", "symbol", "symbols", "lbl", "labels", "dbg"];

/// A file that is no symbol file at all should not bury the user in warnings.
const MAX_WARNINGS: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    addresses: HashMap<String, u32>,
    labels: BTreeMap<u32, String>,
    /// The lines that were skipped, each with its file and number.
    pub warnings: Vec<String>,
}

enum Line<'a> {
    Symbol { name: &'a str, address: u32 },
    Other,
}

impl Symbols {
    /// Reads the `named` files, or if there are none, those beside the game.
    pub fn for_game(game: &Origin, named: &[PathBuf]) -> Result<Self> {
        let spellings = EXTENSIONS.iter().flat_map(|it| [(*it).to_owned(), it.to_uppercase()]);
        let beside = spellings.filter_map(|it| Some(game.path()?.with_extension(it))).filter(|path| path.is_file());
        let paths = if named.is_empty() { beside.collect() } else { named.to_vec() };
        let mut symbols = Self::default();
        for path in paths {
            symbols.add(&path.display().to_string(), &String::from_utf8_lossy(&files::read(&path)?));
        }
        Ok(symbols)
    }

    /// An exact name first; assemblers differ on whether letter case counts.
    pub fn address(&self, name: &str) -> Option<u32> {
        let loose = || self.addresses.iter().filter(|(known, _)| known.eq_ignore_ascii_case(name)).min();
        self.addresses.get(name).or_else(|| loose().map(|(_, address)| address)).copied()
    }

    pub fn label(&self, address: u32) -> Option<&str> {
        self.labels.get(&address).map(String::as_str)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.addresses.keys().map(String::as_str)
    }

    fn add(&mut self, file: &str, text: &str) {
        for (number, line) in (1..).zip(text.trim_start_matches('\u{FEFF}').lines()) {
            match parse(line) {
                Some(Line::Symbol { name, address }) => {
                    let name = text::printable(name);
                    // Of several names for one address, a global one tells more than a local one.
                    let is_local = |name: &str| !name.starts_with(char::is_alphabetic);
                    if self.label(address).is_none_or(|known| is_local(known) && !is_local(&name)) {
                        self.labels.insert(address, name.clone());
                    }
                    self.addresses.insert(name, address);
                }
                None if self.warnings.len() < MAX_WARNINGS => {
                    self.warnings.push(format!("{file}:{number}: this is no symbol line: {:.60}", line.trim()));
                }
                Some(Line::Other) | None => {}
            }
        }
    }
}

fn parse(line: &str) -> Option<Line<'_>> {
    let hex = |digits: &str| u32::from_str_radix(digits, 16).ok();
    let words: Vec<_> = line.split(';').next()?.split_whitespace().collect();
    let (name, address) = match words[..] {
        [] | ["---", ..] => return Some(Line::Other),
        ["al", address, name] => (name.trim_start_matches('.'), hex(address.trim_start_matches("C:"))?),
        [name, equals, value] if equals.eq_ignore_ascii_case("equ") || equals == "=" => {
            (name.trim_end_matches(':'), text::listed_number(value).ok()?)
        }
        [kind, fields, ..] if fields.contains('=') => {
            let field = |key| fields.split(',').find_map(|field: &str| field.strip_prefix(key));
            let (true, Some(value)) = (kind == "sym", field("val=")) else { return Some(Line::Other) };
            (field("name=")?.trim_matches('"'), text::listed_number(value).ok()?)
        }
        // dasm marks strings and undefined symbols after the value, where the others have flags such as `(R )`.
        [_, _, "str" | "????", ..] => return Some(Line::Other),
        [name, value, ref flags @ ..] if flags.first().is_none_or(|it| it.starts_with('(')) => {
            // Negative constants are written with 16 digits, and are no addresses.
            let Ok(address) = u32::try_from(u64::from_str_radix(value, 16).ok()?) else { return Some(Line::Other) };
            (name, address)
        }
        _ => return None,
    };
    Some(Line::Symbol { name, address })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_line_is_named_and_the_others_still_count() {
        let mut symbols = Symbols::default();
        symbols.add(
            "a.sym",
            "\u{FEFF}0.loop f010 \r\nKernel  f010  (R )\r\nlives zz\r\n\r\n start: equ $8000 ; entry\r\n",
        );
        assert_eq!(symbols.warnings, ["a.sym:3: this is no symbol line: lives zz"]);
        assert_eq!((symbols.label(0xF010), symbols.address("START")), (Some("Kernel"), Some(0x8000)));
    }
}
