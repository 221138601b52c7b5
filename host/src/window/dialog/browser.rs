//! Picking a file or a folder, in the window itself so that a pad can do it.

use super::{Deed, Dialog, Fate, list_box};
use crate::window::gui::focus::{self, Zone};
use crate::window::gui::widgets::{self, Row};
use crate::window::shell::Shell;
use anyhow::Result;
use corebay::files;
use egui::{Event, Id, Key, Ui};
use std::path::{Path, PathBuf};

pub struct Browser {
    title: String,
    /// Of the files to offer first; `None` picks a folder.
    extensions: Option<Vec<String>>,
    shows_all_files: bool,
    folder: PathBuf,
    /// Folders first, then by name.
    items: Result<Vec<Item>, String>,
    filter: String,
    /// The folder and the filter that the focus was last placed for.
    focused: (PathBuf, String),
    deed: Deed<PathBuf>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Item {
    is_file: bool,
    lower_case_name: String,
    path: PathBuf,
}

impl Browser {
    /// Picks a file with one of the extensions, or with none given, a folder. It opens in `start` or at home.
    pub fn new(
        title: &str,
        start: Option<&Path>,
        extensions: Option<Vec<String>>,
        deed: impl Fn(&mut Shell, PathBuf) -> Result<()> + 'static,
    ) -> Self {
        let start = start.filter(|start| start.is_dir()).map(Path::to_owned).or_else(dirs::home_dir);
        let folder = start.and_then(|start| std::path::absolute(start).ok()).unwrap_or_else(|| "/".into());
        let (items, filter) = (read(&folder), String::new());
        Self {
            title: title.into(),
            extensions,
            shows_all_files: false,
            folder,
            items,
            filter,
            focused: Default::default(),
            deed: Box::new(deed),
        }
    }

    fn is_offered(&self, item: &Item, filter: &str) -> bool {
        let fits = |extensions: &Vec<String>| {
            self.shows_all_files || extensions.contains(&files::extension(&item.lower_case_name))
        };
        item.lower_case_name.contains(filter) && (!item.is_file || self.extensions.as_ref().is_some_and(fits))
    }

    fn typed_path(&self) -> Option<PathBuf> {
        let typed = Path::new(self.filter.trim());
        typed
            .strip_prefix("~")
            .ok()
            .and_then(|rest| Some(dirs::home_dir()?.join(rest)))
            .or_else(|| typed.is_absolute().then(|| typed.into()))
    }

    /// Returns what was clicked.
    fn show_items(&self, ui: &mut Ui) -> Option<PathBuf> {
        let filter = self.filter.to_lowercase();
        let offered: Vec<_> = self.items.iter().flatten().filter(|item| self.is_offered(item, &filter)).collect();
        let mut clicked = None;
        list_box(ui, Id::new((&self.folder, &filter)), 9, |ui| {
            match &self.items {
                _ if self.typed_path().is_some() => return widgets::empty_state(ui, "Enter goes there", ""),
                Err(cause) => widgets::empty_state(ui, "This folder cannot be read", cause),
                Ok(_) if offered.is_empty() && self.extensions.is_none() => {
                    widgets::empty_state(ui, "No folders here", "");
                }
                Ok(_) if offered.is_empty() => widgets::empty_state(ui, "Nothing here fits", ""),
                Ok(_) => {}
            }
            for (index, response) in widgets::list(ui, offered.len(), None) {
                let Item { is_file, path, .. } = offered[index];
                let title = format!("{}  {}", if *is_file { "🗋" } else { "🗀" }, files::name(path));
                Row::new(&title, "", if *is_file { "" } else { "›" }).paint(ui, &response);
                if index == 0 {
                    focus::prefer(&response);
                }
                clicked = clicked.take().or_else(|| response.clicked().then(|| path.clone()));
            }
        });
        clicked
    }
}

impl Dialog for Browser {
    fn title(&self) -> &str {
        &self.title
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Fate {
        widgets::note(ui, &corebay::text::printable(&self.folder.display().to_string()));
        let (mut target, mut picked) = (None, None);

        // Backspace that is held to clear the filter stops there.
        let is_fresh_backspace =
            |event: &Event| matches!(event, Event::Key { key: Key::Backspace, pressed: true, repeat: false, .. });
        let goes_up = self.filter.is_empty() && ui.input(|input| input.events.iter().any(is_fresh_backspace));
        ui.horizontal_wrapped(|ui| {
            if widgets::button(ui, "↑ Up") || goes_up {
                target = self.folder.parent().map(Path::to_owned);
            }
            if widgets::button(ui, "Home") {
                target = dirs::home_dir();
            }
            if self.extensions.is_none() {
                picked = widgets::chip(ui, "Use this folder", true).then(|| self.folder.clone());
            } else if widgets::chip(ui, "All files", self.shows_all_files) {
                self.shows_all_files ^= true;
            }
            let field =
                widgets::text_field(ui, &mut self.filter, "Type a name or a path", ui.available_size_before_wrap().x);
            if let Some(path) = self.typed_path() {
                focus::prefer(&field);
                target = target.take().or(field.clicked().then_some(path));
            }
        });
        let target = self.show_items(ui).or(target);
        if (&self.focused.0, &self.focused.1) != (&self.folder, &self.filter) {
            self.focused = (self.folder.clone(), self.filter.clone());
            focus::send_to(ui.ctx(), Zone::Dialog);
        }
        match target {
            Some(file) if file.is_file() && self.extensions.is_some() => picked = Some(file),
            Some(folder) => (self.items, self.folder, self.filter) = (read(&folder), folder, String::new()),
            None => {}
        }
        let Some(path) = picked else { return Fate::Stays };
        shell.attempt(|shell| (self.deed)(shell, path));
        Fate::Closes
    }
}

fn read(folder: &Path) -> Result<Vec<Item>, String> {
    let item = |entry: std::fs::DirEntry| {
        let (path, kind) = (entry.path(), entry.file_type().ok()?);
        let is_file = !(kind.is_dir() || kind.is_symlink() && path.is_dir());
        let lower_case_name = files::name(&path).to_lowercase();
        (!lower_case_name.starts_with('.')).then_some(Item { is_file, lower_case_name, path })
    };
    let mut items: Vec<_> = folder.read_dir().map_err(|error| error.to_string())?.flatten().filter_map(item).collect();
    items.sort_unstable();
    Ok(items)
}
