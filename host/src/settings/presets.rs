//! The files of `config/`, which are built in.

use super::sheet::{Entry, Sheet, fold};
use crate::api::Descriptor;
use crate::input::{Action, HostInput};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

macro_rules! sheet {
    ($name:literal) => {
        LazyLock::new(|| Sheet::parse(Path::new($name), include_str!(concat!("../../../", $name))))
    };
}

static GENERAL: LazyLock<Sheet> = sheet!("config/settings.toml");
static SYSTEMS: LazyLock<Sheet> = sheet!("config/systems.toml");
static AUTOMATIC: LazyLock<Sheet> = sheet!("config/automatic.toml");

static ROLES: LazyLock<Lists> = LazyLock::new(|| input_lists(&AUTOMATIC, &["roles"]));
static SPARE: LazyLock<Lists> = LazyLock::new(|| input_lists(&AUTOMATIC, &[]));

type Lists = BTreeMap<String, Vec<HostInput>>;

fn input_lists(sheet: &Sheet, table: &[&str]) -> Lists {
    let inputs = |names: Vec<String>| names.iter().map(|name| name.parse().expect("config/ names inputs")).collect();
    sheet.table(table).map(|it| (it.name.clone(), inputs(it.list().expect("config/ has lists")))).collect()
}

const SCHEMES: &str = "schemes";
const TITLE: &str = "title";

pub(super) fn general() -> &'static Sheet {
    &GENERAL
}

pub(super) fn systems() -> &'static Sheet {
    &SYSTEMS
}

/// The inputs that steer or fire in this role.
pub fn role_inputs(role: &str) -> &'static [HostInput] {
    ROLES.get(role).map_or(&[], Vec::as_slice)
}

pub fn is_role_input(input: HostInput) -> bool {
    ROLES.values().any(|inputs| inputs.contains(&input))
}

/// The inputs that take a game's other controls, in order.
pub fn spare_inputs() -> &'static [HostInput] {
    &SPARE["spare"]
}

/// Folders beside a game in which collections for this core keep its companion files.
pub fn companion_folders(core: &str) -> Vec<String> {
    system_list(core, "companion-folders")
}

/// The extensions of this core's files that are pictures of a game, not games.
pub fn picture_extensions(core: &str) -> Vec<String> {
    system_list(core, "picture-extensions")
}

fn system_list(core: &str, name: &str) -> Vec<String> {
    let table = [core];
    SYSTEMS.table(&table).filter(|it| it.name == name).flat_map(Entry::list).flatten().collect()
}

/// One of a machine's usual ways to steer, put on the arrows and the pad.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scheme {
    /// For the command line.
    pub name: String,
    pub title: String,
    pub bindings: Vec<(HostInput, Action)>,
}

/// The schemes whose controls this core has.
pub fn schemes(core: &Descriptor) -> Vec<Scheme> {
    let is_scheme = |table: &[String]| matches!(table, [id, schemes, _] if *id == fold(&core.id) && schemes == SCHEMES);
    let own_roles = input_lists(&SYSTEMS, &[&core.id, "roles"]);
    let inputs = |role: &str| own_roles.get(role).map_or_else(|| role_inputs(role), Vec::as_slice);
    let scheme = |entries: &[Entry]| {
        let mut scheme = Scheme { name: entries[0].table[2].clone(), title: String::new(), bindings: Vec::new() };
        for entry in entries {
            if entry.name == TITLE {
                scheme.title = entry.text().ok()?;
            } else {
                let action = Action::parse(&entry.text().ok()?, core).ok()?;
                scheme.bindings.extend(inputs(&entry.name).iter().map(|&input| (input, action.clone())));
            }
        }
        Some(scheme)
    };
    let tables = SYSTEMS.entries.chunk_by(|a, b| a.table == b.table);
    tables.filter(|entries| is_scheme(&entries[0].table)).filter_map(scheme).collect()
}
