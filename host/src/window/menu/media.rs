//! The machine's drives, as its core describes them.

use crate::window::dialog::{Browser, Question};
use crate::window::gui::widgets::{self, Row};
use crate::window::shell::Shell;
use anyhow::{Context, Result, ensure};
use corebay::api::File;
use corebay::api::extension::media::{Drive, InsertMedium, OperateDrive, SeekMedium};
use corebay::content::Origin;
use corebay::content::archive::{self, Archive};
use corebay::files;
use egui::Ui;
use std::path::{Path, PathBuf};

pub fn show(ui: &mut Ui, shell: &mut Shell) {
    let drives = shell.drives();
    if drives.is_empty() {
        widgets::empty_state(ui, "No drives", "This machine has nothing to insert or to wind.");
    }
    for drive in &drives {
        ui.push_id(&drive.name, |ui| show_drive(ui, shell, drive));
    }
}

fn show_drive(ui: &mut Ui, shell: &mut Shell, drive: &Drive) {
    widgets::section(ui, &drive.label);
    let is_changeable = !drive.extensions.is_empty();
    let medium = drive.medium.as_deref().unwrap_or("Empty");
    let status =
        if drive.status.eq_ignore_ascii_case(medium) { String::new() } else { widgets::capitalised(&drive.status) };
    if Row::new(medium, &status, if is_changeable { "Insert…" } else { "" }).show(ui).clicked() && is_changeable {
        offer_media(shell, drive.clone());
    }
    if !drive.actions.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for action in drive.actions.iter().filter(|action| widgets::button(ui, &widgets::capitalised(action))) {
                let call = OperateDrive { drive: drive.name.clone(), action: action.clone() };
                shell.attempt_with_game(|game| game.perform(&call));
            }
        });
    }
    if !drive.marks.is_empty() {
        let mark = drive.marks.get(drive.position as usize).map_or("At the end", String::as_str);
        let place = format!("{} of {}", (drive.position as usize + 1).min(drive.marks.len()), drive.marks.len());
        if Row::new(mark, "Go to another place…", &place).show(ui).clicked() {
            shell.ask(marks_question(drive));
        }
    } else if drive.length > 0 {
        seek_bar(ui, shell, drive);
    }
}

/// A seek can take the core seconds, so a drag only takes effect where it ends.
fn seek_bar(ui: &mut Ui, shell: &mut Shell, drive: &Drive) {
    let id = ui.id().with("dragged to");
    let dragged = ui.data_mut(|data| data.remove_temp::<u64>(id));
    let (position, length) = (dragged.unwrap_or(drive.position.into()), u64::from(drive.length));
    let shown = format!("{position} of {length}");
    let asked = widgets::slider(ui, "Position", &shown, position, 0..=length - 1, length.div_ceil(100)).or(dragged);
    match asked {
        Some(position) if ui.input(|input| input.pointer.any_down()) => {
            ui.data_mut(|data| data.insert_temp(id, position));
        }
        Some(position) => shell.attempt(|shell| seek(shell, &drive.name, position as usize)),
        None => {}
    }
}

pub fn marks_question(drive: &Drive) -> Question {
    let (name, awaits_choice) = (drive.name.clone(), drive.awaits_choice);
    let text = if awaits_choice { "The game waits for your choice." } else { "" };
    let title = format!("{}: {}", drive.label, drive.medium.as_deref().unwrap_or("empty"));
    let choose = move |shell: &mut Shell, index| {
        seek(shell, &name, index)?;
        if awaits_choice {
            shell.resume();
        }
        Ok(())
    };
    let present = Some(drive.position as usize).filter(|&at| !awaits_choice && at < drive.marks.len());
    Question::new(title, text, &drive.marks, choose).with_present(present)
}

fn seek(shell: &mut Shell, drive: &str, position: usize) -> Result<()> {
    shell.playing()?.perform(&SeekMedium { drive: drive.into(), position: position as u32 })
}

/// A game that came in a zip usually has its other sides there too.
fn offer_media(shell: &mut Shell, drive: Drive) {
    let from_zip = match shell.game().map(|game| &game.setup().content.origin) {
        Some(Origin::Entry { archive, .. }) => entries_question(archive.clone(), drive.clone()).ok(),
        _ => None,
    };
    match from_zip {
        Some(question) => shell.ask(question),
        None => browse(shell, drive),
    }
}

fn browse(shell: &mut Shell, drive: Drive) {
    let extensions = drive.extensions.iter().cloned().chain(["zip".into()]).collect();
    let title = format!("Insert into {}", drive.label);
    let start = shell.game_folder();
    shell.ask(Browser::new(&title, start.as_deref(), Some(extensions), move |shell, path| {
        if !archive::is_archive(&path) {
            return insert(shell, &drive, files::load(&path)?);
        }
        shell.ask(entries_question(path, drive.clone())?);
        Ok(())
    }));
}

fn entries_question(zip: PathBuf, drive: Drive) -> Result<Question> {
    let fits = |name: &&str| drive.extensions.contains(&files::extension(name));
    let mut names: Vec<String> = open(&zip)?.names().filter(fits).map(String::from).collect();
    names.sort();
    ensure!(!names.is_empty(), "{}: it holds no .{} file", zip.display(), drive.extensions.join(" or ."));
    let answers: Vec<_> = names.iter().cloned().chain(["Another file…".into()]).collect();
    let (title, text) = (format!("Insert into {}", drive.label), format!("From {}", files::name(&zip)));
    Ok(Question::new(title, text, answers, move |shell, index| {
        let Some(name) = names.get(index) else {
            browse(shell, drive.clone());
            return Ok(());
        };
        insert(shell, &drive, open(&zip)?.read(name).with_context(|| name.clone())?)
    }))
}

fn open(zip: &Path) -> Result<Archive> {
    Archive::open(zip).with_context(|| zip.display().to_string())
}

fn insert(shell: &mut Shell, drive: &Drive, file: File) -> Result<()> {
    let name = file.name.clone();
    shell.playing()?.perform(&InsertMedium { drive: drive.name.clone(), file }).with_context(|| name.clone())?;
    shell.messages.news(format!("Inserted {name}"));
    Ok(())
}
