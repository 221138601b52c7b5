//! The user's changes to a game's settings, which go straight to the files.

use super::GameSettings;
use crate::files::FolderLock;
use crate::input::{Action, HostInput};
use crate::plugin::options::AUTO;
use crate::settings::editing::{self, Change, KEYS};
use crate::settings::game_file::{CORE, RUN_AHEAD};
use crate::settings::resolve::{self, OPTIONS};
use crate::settings::sheet::Sheet;
use crate::settings::{Scheme, Scope};
use anyhow::Result;
use toml_edit::Value;

pub(super) type Undo = (Scope, Vec<Change>);

impl GameSettings {
    /// Binds an input, or erases its binding if the action has no targets. The input's other bindings go.
    pub fn bind(&mut self, scope: Scope, input: HostInput, action: &Action) -> Result<()> {
        self.rebind(scope, &[(input, Some(action.clone()))])
    }

    /// Leaves the input to the layers beneath.
    pub fn restore(&mut self, scope: Scope, input: HostInput) -> Result<()> {
        self.rebind(scope, &[(input, None)])
    }

    pub fn restore_all(&mut self, scope: Scope) -> Result<()> {
        self.rebind(scope, &self.own_inputs(scope).into_iter().map(|input| (input, None)).collect::<Vec<_>>())
    }

    /// The inputs that this scope's file binds or erases.
    pub fn own_inputs(&self, scope: Scope) -> Vec<HostInput> {
        let keys = self.sheet(scope).entries.iter().filter(|entry| entry.table.last().is_some_and(|it| it == KEYS));
        keys.filter_map(|entry| HostInput::find(&entry.name)).collect()
    }

    pub fn apply_scheme(&mut self, scope: Scope, scheme: &Scheme) -> Result<()> {
        self.rebind(scope, &self.scheme_changes(scheme))
    }

    /// For [`Self::rebind`]. They also take back what an earlier scheme bound and this one does not.
    pub fn scheme_changes(&self, scheme: &Scheme) -> Vec<(HostInput, Option<Action>)> {
        let earlier = self.schemes().into_iter().filter(|other| self.follows_scheme(other)).flat_map(|it| it.bindings);
        let leftover = earlier.filter(|(input, _)| scheme.bindings.iter().all(|(own, _)| own != input));
        let free = scheme.bindings.iter().filter(|(input, _)| self.general().hotkeys.taking(*input).is_none());
        leftover
            .map(|(input, _)| (input, None))
            .chain(free.map(|(input, action)| (*input, Some(action.clone()))))
            .collect()
    }

    /// Makes all of these changes as one step of undo, or none of them. `None` restores an input.
    pub fn rebind(&mut self, scope: Scope, bindings: &[(HostInput, Option<Action>)]) -> Result<()> {
        let mut lines = Vec::new();
        for (input, action) in bindings {
            if let Some(action) = action.as_ref().filter(|action| !action.targets.is_empty()) {
                resolve::check_free(*input, &self.general().hotkeys)?;
                action.check(*input, self.core())?;
            }
            lines.push((input.to_string(), action.as_ref().map(|action| action.text(self.core()))));
        }
        let undo = self.set_lines(scope, KEYS, &lines)?;
        self.undo.push(undo);
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Takes back the last change of keys.
    pub fn undo(&mut self) -> Result<()> {
        if let Some((scope, changes)) = self.undo.last().cloned() {
            self.edit(scope, &changes)?;
        }
        self.undo.pop();
        Ok(())
    }

    /// `None` leaves the option to the layers beneath. The next [`Self::tend`] takes it to the game.
    pub fn set_option(&mut self, scope: Scope, key: &str, value: Option<&str>) -> Result<()> {
        let (key, checked) = resolve::option(&self.specs, key, value.unwrap_or(AUTO))?;
        let line = (key.clone(), value.map(|_| checked.unwrap_or(AUTO.into())));
        self.set_lines(scope, OPTIONS, &[line])?;
        self.typed.retain(|typed, _| !typed.eq_ignore_ascii_case(&key));
        self.resolve();
        Ok(())
    }

    pub fn set_run_ahead(&mut self, frames: u8) -> Result<()> {
        let value = (frames > 0).then(|| i64::from(frames.min(3)).into());
        self.edit(Scope::Game, &[Change::new(&[], RUN_AHEAD, value)]).map(drop)
    }

    /// `None` lets the host choose again.
    pub fn remember_core(&mut self, id: Option<&str>) -> Result<()> {
        self.edit(Scope::Game, &[Change::new(&[], CORE, id.map(Value::from))]).map(drop)
    }

    /// Sets or removes a line in a table of the game's file.
    pub(crate) fn set_note(&mut self, table: &str, name: &str, text: Option<String>) -> Result<()> {
        self.set_lines(Scope::Game, table, &[(name.into(), text)]).map(drop)
    }

    /// A game's file keeps tables for each core, since their controls and options differ.
    fn set_lines(&mut self, scope: Scope, table: &str, lines: &[(String, Option<String>)]) -> Result<Undo> {
        let id = self.core().id.clone();
        let (plain, own) = (&[table][..], &[id.as_str(), table][..]);
        let has_only_plain =
            self.sheet(scope).table(plain).next().is_some() && self.sheet(scope).table(own).next().is_none();
        let (home, other) = if scope == Scope::System || has_only_plain { (plain, own) } else { (own, plain) };
        let set = |(name, text): &(String, Option<String>)| {
            [Change::new(other, name, None), Change::new(home, name, text.as_ref().map(Value::from))]
        };
        Ok((scope, self.edit(scope, &lines.iter().flat_map(set).collect::<Vec<_>>())?))
    }

    fn edit(&mut self, scope: Scope, changes: &[Change]) -> Result<Vec<Change>> {
        let reverse = match scope {
            Scope::Game => self.file.edit(changes),
            Scope::System => {
                let path = self.system.path.clone();
                let lock = FolderLock::take(path.parent().unwrap_or(&path))?;
                let reverse = editing::edit(&path, "", changes, &lock);
                self.system = Sheet::read(&path);
                reverse
            }
        };
        self.resolve();
        reverse
    }
}
