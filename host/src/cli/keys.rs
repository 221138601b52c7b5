//! `corebay keys`.

use super::{Output, output};
use anyhow::{Context, Result};
use corebay::api::Wanted;
use corebay::content::Origin;
use corebay::input::{Action, HostInput};
use corebay::play::{Machine, Request, Setup};
use corebay::plugin::Cue;
use corebay::settings::{GameSettings, Scope};
use corebay::text::{self, number};
use serde_json::{Map, json};
use std::path::PathBuf;

/// The word that leaves a key to the layers beneath.
const DEFAULT: &str = "default";

/// Show or change a game's key map
#[derive(clap::Args)]
pub struct Keys {
    /// A game file, a zip, ZIP#ENTRY, or demo:CORE
    #[arg(required_unless_present = "core")]
    game: Option<PathBuf>,
    /// Such as Up=2, 'Pad1 A=caps+5' or 'X=p1-fire autofire'; KEY=none erases, and KEY=default takes a change back
    #[arg(value_name = "KEY=CONTROL")]
    bindings: Vec<String>,
    /// The core to use, instead of the game's own
    #[arg(long, value_name = "ID|FILE")]
    core: Option<PathBuf>,
    /// Put one of the machine's usual ways to steer on the arrows and the pad
    #[arg(long, value_name = "NAME")]
    scheme: Option<String>,
    /// Take back all your changes first
    #[arg(long)]
    reset: bool,
    /// Change the keys for every game of this system
    #[arg(long)]
    system: bool,
    /// Show the automatic map as it is after this many frames
    #[arg(long, value_name = "N", default_value = "300", value_parser = number::<u64>)]
    frames: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Keys {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let mut catalog = super::catalog()?;
        let isolation = catalog.child();
        let request =
            Request { game: self.game.as_deref().map(Origin::parse), core: self.core.clone(), options: vec![] };
        let (setup, mut settings) = Setup::with_settings(&request, &mut catalog, &isolation)?;
        let mut machine = Machine::open(Setup { keeps_saves: false, ..setup })?;
        settings.follow(&machine);
        self.change(&mut settings).with_context(|| machine.setup.content.origin.to_string())?;
        warn_of_problems(&settings);
        for frame in 0..=self.frames {
            poll(frame, &mut machine, &mut settings);
            if frame < self.frames && machine.run_frame(&Cue::default(), Wanted::NOTHING).is_err() {
                break;
            }
        }
        if self.json { out.json(&summary(&machine, &settings)) } else { show(out, &machine, &settings) }
    }

    /// One wrong name changes nothing.
    fn change(&self, settings: &mut GameSettings) -> Result<()> {
        let scope = if self.system { Scope::System } else { Scope::Game };
        let mut changes = Vec::new();
        if self.reset {
            changes.extend(settings.own_inputs(scope).into_iter().map(|input| (input, None)));
        }
        if let Some(name) = &self.scheme {
            let schemes = settings.schemes();
            let scheme = schemes.iter().find(|scheme| scheme.name.eq_ignore_ascii_case(name.trim()));
            let names = schemes.iter().map(|scheme| scheme.name.as_str());
            let scheme = scheme.with_context(|| text::unknown("scheme", name, names))?;
            changes.extend(settings.scheme_changes(scheme));
        }
        for binding in &self.bindings {
            // The = key's own name is a sign too.
            let mut splits = binding.match_indices('=').map(|(at, _)| (&binding[..at], &binding[at + 1..]));
            let whole = splits.clone().rfind(|(key, _)| HostInput::find(key).is_some());
            let (key, control) = whole.or(splits.next()).with_context(|| format!("{binding} is not KEY=CONTROL"))?;
            let restores = control.trim().eq_ignore_ascii_case(DEFAULT) && settings.core().control(DEFAULT).is_none();
            changes.push((key.parse()?, (!restores).then(|| Action::parse(control, settings.core())).transpose()?));
        }
        if changes.is_empty() { Ok(()) } else { settings.rebind(scope, &changes) }
    }
}

pub fn warn_of_problems(settings: &GameSettings) {
    for problem in settings.problems() {
        output::warn(&problem.to_string());
    }
}

/// Updates the automatic map about as often as the window does.
pub fn poll(frame: u64, machine: &mut Machine, settings: &mut GameSettings) {
    if frame.is_multiple_of(5) {
        settings.poll(machine);
    }
}

fn summary(machine: &Machine, settings: &GameSettings) -> serde_json::Value {
    let bindings = settings.key_map().bindings.iter().map(|(input, bound)| {
        let controls = (!bound.action.targets.is_empty()).then(|| bound.action.text(settings.core()));
        (input.to_string(), json!({ "controls": controls, "from": bound.layer.name() }))
    });
    let problems = settings.problems().iter();
    let problems =
        problems.map(|it| json!({ "file": it.file.to_string_lossy(), "line": it.line, "message": it.message }));
    json!({
        "title": settings.title(machine),
        "core": settings.core().id,
        "file": settings.path(Scope::Game).to_string_lossy(),
        "bindings": bindings.collect::<Map<_, _>>(),
        "polled": settings.polled().controls,
        "typing": settings.polled().typing,
        "schemes": settings.schemes().iter().map(|scheme| &scheme.name).collect::<Vec<_>>(),
        "descriptions": settings.companion().descriptions,
        "start_sequence": settings.companion().start_sequence,
        "problems": problems.collect::<Vec<_>>(),
    })
}

fn show(out: &mut Output, machine: &Machine, settings: &GameSettings) -> Result<()> {
    let (core, companion, file) = (settings.core(), settings.companion(), settings.path(Scope::Game));
    let schemes: Vec<_> = settings.schemes().into_iter().map(|scheme| scheme.name).collect();
    let facts = [
        ("Game", format!("{} ({})", settings.title(machine), core.id)),
        ("Settings", format!("{}{}", file.display(), if file.exists() { "" } else { " (none yet)" })),
        ("Beside it", settings.companion_names().join(", ")),
        ("It reads", settings.polled().controls.join(" ")),
        ("To start", companion.start_sequence.join(" ")),
        ("Schemes", schemes.join(" ")),
    ];
    let stated = facts.into_iter().filter(|(_, fact)| !fact.is_empty());
    out.table(&stated.map(|(name, fact)| [name.into(), fact]).collect::<Vec<_>>())?;
    out.line("")?;
    let mut bindings: Vec<_> = settings.key_map().bindings.iter().collect();
    bindings.sort_by_key(|(_, bound)| std::cmp::Reverse(bound.layer));
    let rows = bindings.into_iter().map(|(input, bound)| {
        let controls = bound.action.text(core);
        let purpose = companion.descriptions.get(&controls).map_or_default(|it| format!(" ({it})"));
        [input.to_string(), controls + &purpose, bound.layer.description().into()]
    });
    out.table(&rows.collect::<Vec<_>>())
}
