//! One settings file, read into a flat list of entries that know their lines.

use super::syntax::{self, LOST_TABLE};
use crate::platform::Stamp;
use crate::{files, text};
use anyhow::{Context, Result, bail, ensure};
use std::fmt;
use std::path::{Path, PathBuf};
use toml_edit::{TableLike, Value};

const MAX_SIZE: u64 = 1 << 20;
const MAX_LINES: usize = 5000;

/// Something wrong in a file, which is skipped while the rest applies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub file: PathBuf,
    pub line: Option<usize>,
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map_or_default(|line| format!(" line {line}:"));
        f.write_str(&text::printable(&format!("{}:{line} {}", self.file.display(), self.message)))
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// The enclosing tables, outermost first, each through [`fold`].
    pub table: Vec<String>,
    pub name: String,
    pub value: Value,
    pub line: usize,
    /// The line of the innermost table's heading.
    pub table_line: usize,
}

impl Entry {
    pub fn is_in(&self, table: &[&str]) -> bool {
        self.table.iter().map(String::as_str).eq(table.iter().map(|name| fold(name)))
    }

    /// Numbers and switches count as text too, so that `Up = 2` needs no quotes.
    pub fn text(&self) -> Result<String> {
        scalar(&self.value).with_context(|| format!("{} takes one value, not a list", self.name))
    }

    /// One value is a list of one.
    pub fn list(&self) -> Result<Vec<String>> {
        let Value::Array(values) = &self.value else { return Ok(vec![self.text()?]) };
        values
            .iter()
            .map(|value| scalar(value).with_context(|| format!("{} takes a list of texts", self.name)))
            .collect()
    }

    pub fn number(&self, range: std::ops::RangeInclusive<u32>) -> Result<u32> {
        let text = self.text()?;
        let number = text::number(text.trim_end_matches('%')).ok().filter(|number| range.contains(number));
        number.with_context(|| {
            format!("{} cannot be {text}; it takes a whole number from {} to {}", self.name, range.start(), range.end())
        })
    }

    pub fn switch(&self) -> Result<bool> {
        match self.text()?.to_lowercase().as_str() {
            "true" | "on" | "yes" | "1" => Ok(true),
            "false" | "off" | "no" | "0" => Ok(false),
            other => bail!("{} cannot be {other}; it takes true or false", self.name),
        }
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().trim().into()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Boolean(switch) => Some(switch.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Datetime(time) => Some(time.value().to_string()),
        Value::Array(_) | Value::InlineTable(_) => None,
    }
}

/// What is left of a setting's or table's name when letter case and spacing are ignored.
pub fn fold(name: &str) -> String {
    name.chars().filter(|&it| !it.is_whitespace() && it != '-' && it != '_').flat_map(char::to_lowercase).collect()
}

#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub path: PathBuf,
    /// In the order of their lines.
    pub entries: Vec<Entry>,
    /// Lines that are not TOML, or why the file cannot be read.
    pub faults: Vec<Problem>,
    stamp: Option<Stamp>,
}

impl Sheet {
    /// A missing file has no entries.
    pub fn read(path: &Path) -> Self {
        let stamp = Stamp::of(path);
        let sheet = match read_text(path) {
            Ok(text) => Self::parse(path, &text.unwrap_or_default().text),
            Err(error) => {
                let fault = Problem { file: path.into(), line: None, message: error.root_cause().to_string() };
                Self { path: path.into(), faults: vec![fault], ..Self::default() }
            }
        };
        Self { stamp, ..sheet }
    }

    pub fn parse(path: &Path, text: &str) -> Self {
        let syntax::Parsed { document, faults } = syntax::parse(text);
        let mut sheet = Self { path: path.into(), ..Self::default() };
        sheet.faults = faults.into_iter().map(|(line, cause)| sheet.problem(line, cause)).collect();
        let line_ends: Vec<_> = document.raw().match_indices('\n').map(|(at, _)| at).collect();
        sheet.gather(document.as_table(), &[], 1, &line_ends);
        sheet.entries.sort_by_key(|entry| entry.line);
        sheet
    }

    fn gather(&mut self, table: &dyn TableLike, names: &[String], table_line: usize, line_ends: &[usize]) {
        for (name, item) in table.iter().filter(|(name, _)| !name.starts_with(LOST_TABLE)) {
            let start = table.key(name).and_then(toml_edit::Key::span).map_or(0, |span| span.start);
            let line = line_ends.partition_point(|&end| end < start) + 1;
            if let Some(inner) = item.as_table_like() {
                self.gather(inner, &[names, &[fold(name)]].concat(), line, line_ends);
            } else if let Some(value) = item.as_value().cloned() {
                self.entries.push(Entry { table: names.into(), name: name.trim().into(), value, line, table_line });
            } else {
                self.faults.push(self.problem(line, format!("write [{name}] with single brackets")));
            }
        }
    }

    pub fn has_changed(&self) -> bool {
        Stamp::of(&self.path) != self.stamp
    }

    pub fn table<'a>(&'a self, table: &'a [&str]) -> impl Iterator<Item = &'a Entry> {
        self.entries.iter().filter(move |entry| entry.is_in(table))
    }

    /// A setting above the first table.
    pub fn setting(&self, name: &str) -> Option<&Entry> {
        self.table(&[]).filter(|entry| fold(&entry.name) == fold(name)).last()
    }

    pub fn problem(&self, line: usize, message: impl fmt::Display) -> Problem {
        Problem { file: self.path.clone(), line: Some(line), message: format!("{message:#}") }
    }
}

#[derive(Default)]
pub struct Text {
    pub text: String,
    /// Some bytes are no Unicode, and have been replaced.
    pub is_lossy: bool,
}

/// `None` if there is no such file.
pub fn read_text(path: &Path) -> Result<Option<Text>> {
    match path.metadata() {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(None),
        metadata => ensure!(metadata?.len() <= MAX_SIZE, "a settings file is at most {} MiB", MAX_SIZE >> 20),
    }
    let bytes = files::read(path)?;
    let (text, _, is_lossy) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(syntax::lines(&text).count() <= MAX_LINES, "a settings file has at most {MAX_LINES} lines");
    Ok(Some(Text { text: text.into_owned(), is_lossy }))
}
