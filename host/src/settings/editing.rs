//! Changes single lines of a settings file, and leaves every other line and comment as it is.

use super::sheet::{Text, fold, read_text};
use super::{CHEATS_ON, OWN_CHEATS, syntax};
use crate::files::{self, FolderLock};
use crate::input::HostInput;
use crate::text;
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;
use toml_edit::{DocumentMut, Item, RawString, Table, TableLike, Value};

pub const KEYS: &str = "keys";

#[derive(Clone, Debug)]
pub struct Change {
    pub table: Vec<String>,
    pub name: String,
    /// `None` removes the line.
    pub value: Option<Value>,
}

impl Change {
    pub fn new(table: &[&str], name: &str, value: Option<Value>) -> Self {
        Self { table: table.iter().map(|&name| name.into()).collect(), name: name.into(), value }
    }

    fn names(&self, written: &str) -> bool {
        match self.table.last().map(String::as_str) {
            Some(KEYS) => HostInput::find(written) == HostInput::find(&self.name),
            // `Level 1-2` and `Level 12` are two cheats.
            Some(OWN_CHEATS | CHEATS_ON) => text::is_same_name(written, &self.name),
            _ => fold(written) == fold(&self.name),
        }
    }
}

/// Applies the changes to the file as it is on disk now, or to `template` if there is none. Returns their reverse.
pub fn edit(path: &Path, template: &str, changes: &[Change], _lock: &FolderLock) -> Result<Vec<Change>> {
    let change_text = || {
        let Text { text: old, is_lossy } = read_text(path)?.unwrap_or(Text { text: template.into(), is_lossy: false });
        ensure!(!is_lossy, "some of its text would be lost; save it as UTF-8");
        let (new, reverse) = edited(&old, changes)?;
        anyhow::Ok(((new != old).then_some(new), reverse))
    };
    let (text, reverse) = change_text().with_context(|| format!("{} was not changed", path.display()))?;
    text.map(|text| files::write(path, text.as_bytes())).transpose()?;
    Ok(reverse)
}

pub(super) fn edited(text: &str, changes: &[Change]) -> Result<(String, Vec<Change>)> {
    let syntax::Parsed { document, faults } = syntax::parse(text);
    if let Some((line, cause)) = faults.first() {
        bail!("line {line}: {cause}");
    }
    let mut document = document.into_mut();
    // In a file of comments alone they count as its end, and new lines would go above them.
    let heading = if document.is_empty() && !text.trim().is_empty() {
        document.set_trailing("");
        format!("{}\n", text.trim_end().replace("\r\n", "\n"))
    } else {
        String::new()
    };
    let mut reverse = Vec::new();
    for change in changes {
        reverse.insert(0, Change { value: apply(&mut document, change)?, ..change.clone() });
    }
    let new = heading + &document.to_string();
    Ok((if text.contains("\r\n") { new.replace('\n', "\r\n") } else { new }, reverse))
}

/// Returns the old value.
fn apply(document: &mut DocumentMut, change: &Change) -> Result<Option<Value>> {
    let Some(table) = find_table(document.as_table_mut(), &change.table, change.value.is_some())? else {
        return Ok(None);
    };
    let is_meant = |(name, item): &(&str, &Item)| item.is_value() && change.names(name);
    let mut spellings: Vec<String> = table.iter().filter(is_meant).map(|(name, _)| name.into()).collect();
    let old = spellings.last().and_then(|name| table.get(name)?.as_value().cloned());
    if let Some(mut value) = change.value.clone() {
        *value.decor_mut() = old.as_ref().map_or_default(|old| old.decor().clone());
        let name = spellings.pop().unwrap_or_else(|| change.name.clone());
        *table.entry(&name).or_insert(Item::None) = Item::Value(value);
    }
    let orphans: String = spellings.iter().map(|name| remove(table, name)).collect();
    let trailing = orphans + raw(Some(document.trailing()));
    document.set_trailing(trailing);
    Ok(old)
}

fn find_table<'a>(root: &'a mut Table, names: &[String], create: bool) -> Result<Option<&'a mut dyn TableLike>> {
    let mut table: &mut dyn TableLike = root;
    for name in names {
        let written = table.iter().map(|(written, _)| written.to_owned()).filter(|it| fold(it) == fold(name)).last();
        if written.is_none() && !create {
            return Ok(None);
        }
        let mut new = Table::new();
        new.set_implicit(true);
        let item = table.entry(written.as_ref().unwrap_or(name)).or_insert(Item::Table(new));
        table = item.as_table_like_mut().with_context(|| format!("{name} should be a table"))?;
    }
    Ok(Some(table))
}

/// The line's comments pass to the next line of its table. If there is none, they are returned.
fn remove(table: &mut dyn TableLike, name: &str) -> String {
    let Some((key, item)) = table.get_key_value(name) else { return String::new() };
    let beside = raw(item.as_value().and_then(|value| value.decor().suffix())).trim();
    let mut comments = format!("{}{beside}", raw(key.leaf_decor().prefix()));
    comments.truncate(if comments.contains('#') { comments.trim_end_matches(' ').len() } else { 0 });
    if !beside.is_empty() {
        comments.push('\n');
    }
    let later = table.iter().skip_while(|(other, _)| *other != name).skip(1);
    let next = later.filter(|(_, item)| item.is_value()).map(|(next, _)| next.to_owned()).next();
    table.remove(name);
    let Some(mut next) = next.and_then(|next| table.key_mut(&next)) else { return comments };
    let prefix = comments + raw(next.leaf_decor().prefix());
    next.leaf_decor_mut().set_prefix(prefix);
    String::new()
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}
