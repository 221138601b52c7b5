//! A game's own settings file, which is found by the game's content whatever it is called.

use super::editing::{self, Change};
use super::sheet::{Problem, Sheet, fold, read_text};
use crate::content::Content;
use crate::files::FolderLock;
use crate::platform::Stamp;
use crate::{files, text};
use anyhow::Result;
use std::path::{Path, PathBuf};

const CONTENT: &str = "content";
pub(super) const CORE: &str = "core";
pub(super) const RUN_AHEAD: &str = "run-ahead";
const MAX_RUN_AHEAD: u32 = 3;

pub struct GameFile {
    pub(super) sheet: Sheet,
    /// Older files for the same game.
    rivals: Vec<PathBuf>,
    folder: PathBuf,
    folder_stamp: Option<Stamp>,
    id: String,
    title: String,
}

impl GameFile {
    pub fn find(folder: &Path, content: &Content) -> Self {
        let (id, title) = (content.id.clone(), content.title.clone());
        let mut file =
            Self { sheet: Sheet::default(), rivals: Vec::new(), folder: folder.into(), folder_stamp: None, id, title };
        file.search();
        file
    }

    /// Of several files the last one to be changed counts, so that a file from a friend takes effect.
    fn search(&mut self) {
        self.folder_stamp = Stamp::of(&self.folder);
        let is_toml = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let mut found: Vec<_> =
            files::list(&self.folder).into_iter().filter(|it| is_toml(it) && self.owns(it)).collect();
        found.sort_by_cached_key(|path| path.metadata().and_then(|file| file.modified()).ok());
        self.sheet = Sheet::read(&found.pop().unwrap_or_else(|| self.free_path()));
        self.rivals = found;
    }

    /// A file that has lost its `content` line is still known by the end of its name, or by being in use.
    fn owns(&self, path: &Path) -> bool {
        let is_named = files::name(path).to_lowercase().ends_with(&self.name_ending()) || path == self.path();
        let text = read_text(path).ok().flatten().unwrap_or_default().text;
        let mentions = text.to_ascii_lowercase().contains(&self.id);
        if !is_named && !mentions {
            return false;
        }
        let stated = Sheet::parse(path, &text).setting(CONTENT).and_then(|entry| entry.text().ok());
        stated.is_none_or(|stated| stated.eq_ignore_ascii_case(&self.id))
    }

    fn name_ending(&self) -> String {
        let is_hash = self.id.bytes().all(|byte| byte.is_ascii_hexdigit());
        format!(" {}.toml", if is_hash { self.id.get(..8).unwrap_or(&self.id) } else { &self.id })
    }

    /// The usual name may hold a copy that someone has given to another game.
    fn free_path(&self) -> PathBuf {
        let path =
            |mark: String| self.folder.join(text::file_name(&format!("{}{mark}{}", self.title, self.name_ending())));
        let marks = std::iter::once(String::new()).chain((2..u32::MAX).map(|number| format!(" ({number})")));
        marks.map(path).find(|path| !path.exists()).expect("some name is free")
    }

    /// It need not exist yet.
    pub fn path(&self) -> &Path {
        &self.sheet.path
    }

    /// Says whether the file, or the choice among files, may have changed.
    pub(super) fn refresh(&mut self) -> bool {
        let has_changed = self.sheet.has_changed() || Stamp::of(&self.folder) != self.folder_stamp;
        if has_changed {
            self.search();
        }
        has_changed
    }

    /// The id of the core that the user chose for this game.
    pub fn core(&self) -> Option<String> {
        self.sheet.setting(CORE).and_then(|entry| entry.text().ok())
    }

    pub(super) fn run_ahead(&self) -> u8 {
        self.sheet.setting(RUN_AHEAD).and_then(|entry| entry.number(0..=MAX_RUN_AHEAD).ok()).unwrap_or(0) as u8
    }

    /// What is wrong above the first table.
    pub(super) fn problems(&self, cores: &[&str]) -> Vec<Problem> {
        let mut problems = self.sheet.faults.clone();
        for entry in self.sheet.table(&[]) {
            let checked = match fold(&entry.name) {
                name if name == CONTENT => Ok(()),
                name if name == fold(RUN_AHEAD) => entry.number(0..=MAX_RUN_AHEAD).map(drop),
                name if name == CORE => entry.text().and_then(|id| {
                    let is_known = cores.iter().any(|known| known.eq_ignore_ascii_case(&id));
                    anyhow::ensure!(is_known, text::unknown("core", &id, cores.iter().copied()));
                    Ok(())
                }),
                _ => Err(super::resolve::misplaced(entry, &[CONTENT, CORE, RUN_AHEAD])),
            };
            problems.extend(checked.err().map(|error| self.sheet.problem(entry.line, error)));
        }
        let message = format!("not used, since {} is for the same game and newer", files::name(self.path()));
        problems.extend(self.rivals.iter().map(|file| Problem {
            file: file.clone(),
            line: None,
            message: message.clone(),
        }));
        problems
    }

    pub(super) fn edit(&mut self, changes: &[Change]) -> Result<Vec<Change>> {
        let lock = FolderLock::take(&self.folder)?;
        // Another host may have made the file a moment ago, under another title.
        self.search();
        let template = format!(
            "# corebay's settings for {}. This file may have any name: the next line ties it to the game.\n{CONTENT} = \"{}\"\n",
            text::printable(&self.title),
            self.id
        );
        let reverse = editing::edit(self.path(), &template, changes, &lock);
        self.search();
        reverse
    }
}
