//! Tests a plugin against the contract. The core runs in other processes, so a crash is a finding like any other.

mod damage;
mod descriptor;
mod repeating;
mod rig;
mod side_by_side;

pub use side_by_side::{SIDE_BY_SIDE_COMMAND, serve_side_by_side};

use crate::api::ErrorKind;
use crate::content::Origin;
use crate::play::{Request, Setup};
use crate::plugin::{Catalog, CoreEntry, Interface, Isolation, is_kind};
use crate::text;
use anyhow::{Context, Result};
use rig::Rig;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::PathBuf;

#[derive(Serialize, Deserialize)]
pub struct Subject {
    /// A library or an id.
    #[serde(with = "crate::plugin::child::os_path")]
    pub core: PathBuf,
    /// With none, the core's demo or its empty machine.
    pub game: Option<Origin>,
    pub options: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Passed,
    Failed,
    /// A libretro core does not keep a promise that only corebay's own interface asks for.
    Noted,
    Skipped,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Passed => "ok",
            Self::Failed => "FAILED",
            Self::Noted => "note",
            Self::Skipped => "skipped",
        })
    }
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub check: &'static str,
    pub verdict: Verdict,
    pub detail: String,
}

/// Says what it saw, or what is wrong and what commonly causes that.
type Trial = fn(&Rig) -> Result<String>;

/// These mean something only for a core that repeats itself.
const COMPARISONS: [(&str, Trial); 4] = [
    ("state round trip", repeating::round_trip),
    ("picture and sound off", repeating::outputs_off),
    ("reset", repeating::reset),
    ("extensions", repeating::queries),
];

struct Report {
    findings: Vec<Finding>,
    interface: Interface,
}

impl Report {
    /// Says whether the check passed.
    fn add(&mut self, check: &'static str, outcome: Result<String>) -> bool {
        let (verdict, detail) = match outcome {
            Ok(detail) => (Verdict::Passed, detail),
            Err(error) => (Verdict::Failed, text::error_line(&error)),
        };
        self.findings.push(Finding { check, verdict, detail });
        verdict == Verdict::Passed
    }

    /// For what the host does not rely on in a libretro core. A crash is a failure in any core.
    fn add_promise(&mut self, check: &'static str, outcome: Result<String>) -> bool {
        match outcome {
            Err(error) if self.interface == Interface::Libretro && !is_kind(&error, ErrorKind::CRASHED) => {
                self.findings.push(Finding { check, verdict: Verdict::Noted, detail: text::error_line(&error) });
                false
            }
            outcome => self.add(check, outcome),
        }
    }

    fn skip(&mut self, check: &'static str, reason: &str) {
        self.findings.push(Finding { check, verdict: Verdict::Skipped, detail: reason.into() });
    }
}

impl Subject {
    /// The user's settings and saves play no part.
    fn setup(&self, entry: &CoreEntry, catalog: &mut Catalog, isolation: &Isolation) -> Result<Setup> {
        let (core, id) = (&entry.descriptor, entry.descriptor.id.clone());
        let demo = core.demos.first().map(|_| Origin::Demo { core: id.clone(), index: 0 });
        let game = self.game.clone().or(demo).or(core.runs_empty.then_some(Origin::Empty { core: id }));
        let game = game.context("the core has no demo and needs a game: name one after the library")?;
        // A demo is found by its core's id, which an installed core may have too.
        catalog.cores.sort_by_key(|other| other.path != entry.path);
        let request = Request { game: Some(game), core: Some(core.id.as_str().into()), options: Vec::new() };
        let setup = Setup::new(&request, catalog, isolation)?;
        Ok(Setup { options: self.options.iter().cloned().collect(), keeps_saves: false, ..setup })
    }
}

/// The findings end early where a failure leaves nothing to test. An error is the user's, not the core's.
pub fn run(subject: &Subject, catalog: &mut Catalog) -> Result<Vec<Finding>> {
    let entry = match catalog.find(&subject.core) {
        Ok(entry) => entry,
        Err(error) if !subject.core.is_file() => return Err(error),
        Err(error) => {
            return Ok(vec![Finding { check: "ABI", verdict: Verdict::Failed, detail: text::error_line(&error) }]);
        }
    };
    let mut report = Report { findings: Vec::new(), interface: entry.interface };
    let interface = if entry.interface == Interface::Native { "corebay's 1.x" } else { "libretro's" };
    report.add("ABI", Ok(format!("{} {} speaks {interface}", entry.descriptor.id, entry.descriptor.version)));
    report.add_promise("descriptor", descriptor::check(&entry.descriptor));

    let isolation = catalog.child();
    let rig = match subject.setup(&entry, catalog, &isolation).and_then(Rig::new) {
        Ok(rig) => rig,
        Err(error) => {
            report.add("frames", Err(error));
            return Ok(report.findings);
        }
    };
    report.add_promise("frames", rig.judge_frames());
    report.add_promise("game", descriptor::check_game(&rig));
    let repeats = report.add_promise("determinism", repeating::determinism(&rig));
    let needs_repeating = "it needs a core that repeats itself";
    for (check, trial) in COMPARISONS {
        if repeats {
            report.add_promise(check, trial(&rig));
        } else {
            report.skip(check, needs_repeating);
        }
    }
    if repeats {
        report.add_promise("two instances", side_by_side::check(subject, &catalog.program));
    } else {
        report.skip("two instances", needs_repeating);
    }
    match entry.interface {
        Interface::Native => _ = report.add("damaged states", damage::states(&rig)),
        Interface::Libretro => report.skip("damaged states", "the host keeps them from a libretro core by a checksum"),
    }
    report.add_promise("damaged games", damage::content(&rig));
    report.add("speed", rig.judge_speed());
    Ok(report.findings)
}
