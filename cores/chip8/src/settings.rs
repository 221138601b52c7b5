//! Settles every option: the user's choice, else the database, else what the code shows.

use crate::analysis::{self, Code, Finding};
use crate::database::{self, Entry};
use crate::descriptor::{self, FASTEST};
use crate::machine::Model;
use crate::machine::font::Font;
use crate::picture::{self, PALETTES, Palette};
use crate::platform::Platform;
use crate::quirks::{Quirk, Quirks};
use corebay_plugin_api::{Error, OptionSpec, Options, ResolvedOption, Result};

const LISTED: &str = "from the database";
const MADE_WITH_OCTO: &str = "usual for games made with Octo";

pub struct Settings {
    pub model: Model,
    pub palette: Palette,
    pub rotation: u16,
    pub fade: bool,
    pub entry: Option<&'static Entry>,
    pub resolved: Vec<ResolvedOption>,
}

/// Applies the user's choices and keeps the reason for each value.
struct Resolver<'a> {
    chosen: &'a Options,
    specs: Vec<OptionSpec>,
    resolved: Vec<ResolvedOption>,
}

impl Resolver<'_> {
    fn chosen(&self, key: &str) -> Option<&str> {
        self.chosen.get(key).map(String::as_str).filter(|&value| value != "auto")
    }

    /// The value's place among those of the option.
    fn choice(&mut self, key: &str, (automatic, reason): Finding<usize>) -> Result<usize> {
        let values = &self.specs.iter().find(|spec| spec.key == key).expect("the option is described").values;
        let (index, reason) = match self.chosen(key) {
            None => (automatic, reason),
            Some(chosen) => {
                let wrong = || Error::new(format!("{key} cannot be {chosen}; it can be: auto, {}", values.join(", ")));
                (values.iter().position(|value| value == chosen).ok_or_else(wrong)?, ResolvedOption::CHOSEN.into())
            }
        };
        self.resolved.push(ResolvedOption::new(key, &values[index], reason));
        Ok(index)
    }

    fn speed(&mut self, automatic: impl FnOnce() -> Finding<u32>) -> Result<u32> {
        let (speed, reason) = match self.chosen("speed") {
            None => automatic(),
            Some(chosen) => {
                let wrong = || Error::new(format!("speed cannot be {chosen}; it can be auto or 1 to {FASTEST}"));
                let speed = chosen.parse().ok().filter(|speed| (1..=FASTEST).contains(speed));
                (speed.ok_or_else(wrong)?, ResolvedOption::CHOSEN.into())
            }
        };
        self.resolved.push(ResolvedOption::new("speed", speed.to_string(), reason));
        Ok(speed)
    }

    fn palette(&mut self, entry: Option<&Entry>) -> Result<Palette> {
        let own = entry.map_or(&[][..], |entry| entry.colours);
        let index =
            self.choice("palette", if own.is_empty() { (1, "the default".into()) } else { (0, LISTED.into()) })?;
        Ok(picture::palette(if index == 0 { own } else { PALETTES[index].1 }))
    }
}

/// Where the machine's behaviour comes from.
#[derive(Clone, Copy)]
enum Source {
    /// The user chose a platform, and gets just that.
    Platform,
    Database(&'static Entry),
    Code,
}

pub fn resolve(options: &Options, program: &[u8], code: &Code) -> Result<Settings> {
    let mut resolver = Resolver { chosen: options, specs: descriptor::options(), resolved: Vec::new() };
    let use_database = resolver.choice("database", (1, "the default".into()))? == 1;
    let entry = use_database.then(|| database::look_up(program)).flatten().map(|(entry, _)| entry);

    // An entry for a platform that cannot run the code says nothing of worth about the rest of its behaviour.
    let (needed, evidence) = analysis::platform(code);
    let trusted = entry.filter(|entry| entry.platform.instruction_set() >= needed.instruction_set());
    let (automatic, reason, source) = match (trusted, entry) {
        (Some(entry), _) => (entry.platform, LISTED.into(), Source::Database(entry)),
        (None, Some(entry)) => {
            (needed, format!("{evidence}, though the database says {}", entry.platform.name()), Source::Code)
        }
        (None, None) => (needed, evidence, Source::Code),
    };
    let platform = Platform::ALL[resolver.choice("platform", (automatic as usize, reason))?];
    let grows = resolver.chosen("platform").is_none();
    let source = if grows { source } else { Source::Platform };
    if program.len() > platform.largest_program() {
        let (length, name, room) = (program.len(), platform.name(), platform.largest_program());
        return Err(Error::new(format!("the program has {length} bytes, but platform={name} has room for {room}")));
    }

    let usual = || format!("usual for {}", platform.name());
    // What neither the database nor the code's needs decide is as on this platform.
    let (convention, why) = match source {
        Source::Code => match analysis::sign_of_age(code) {
            Some(sign) => (platform, format!("{}: {sign}", usual())),
            None => (Platform::XoChip, "usual for programs of today".into()),
        },
        _ => (platform, usual()),
    };
    let mut quirks = Quirks::default();
    for quirk in Quirk::ALL {
        let finding = match source {
            Source::Platform => None,
            Source::Database(entry) => listed_quirk(entry, quirk, code),
            Source::Code => analysis::needed_quirk(code, quirk),
        };
        let (value, reason) = finding.unwrap_or_else(|| (convention.quirks().get(quirk), why.clone()));
        quirks.set(quirk, resolver.choice(&quirk.spec().key, (value.into(), reason))? as u8);
    }
    let font = match source {
        Source::Database(entry) if entry.is_made_with_octo() => (Font::Octo as usize, MADE_WITH_OCTO.into()),
        _ => (Font::of(convention) as usize, why),
    };
    let font = Font::ALL[resolver.choice("font", font)?];
    let model = Model { platform, grows, quirks, font, speed: platform.usual_speed() };
    let speed = resolver.speed(|| match (trusted.and_then(|entry| entry.speed), source) {
        (Some(speed), _) => (speed, LISTED.into()),
        (None, Source::Code) => analysis::speed(code, model).unwrap_or_else(|| (model.speed, usual())),
        (None, _) => (model.speed, usual()),
    })?;

    let palette = resolver.palette(entry)?;
    let turns = entry.map_or(0, |entry| usize::from(entry.rotation / 90));
    let turns = resolver.choice("rotation", (turns, if turns == 0 { "the default" } else { LISTED }.into()))?;
    let fade = if platform == Platform::XoChip && speed >= platform.usual_speed() {
        (0, "fast enough to redraw within a frame".into())
    } else {
        (1, "sprites flicker as they are erased and redrawn".into())
    };
    let fade = resolver.choice("fade", fade)? == 1;

    let Resolver { mut resolved, specs, .. } = resolver;
    resolved.sort_by_key(|option| specs.iter().position(|spec| spec.key == option.key));
    let model = Model { speed, ..model };
    Ok(Settings { model, palette, rotation: turns as u16 * 90, fade, entry, resolved })
}

/// A platform's name alone is a weak claim: it gives way to what the code needs.
fn listed_quirk(entry: &Entry, quirk: Quirk, code: &Code) -> Option<Finding<u8>> {
    let listed = entry.quirks.iter().rfind(|(listed, _)| *listed == quirk);
    let implied = || match quirk {
        Quirk::Jump if entry.is_made_with_octo() => Some((0, MADE_WITH_OCTO.into())),
        // These three changed together on the HP 48, and a program that shifts as on the VIP has none of the changes.
        Quirk::Jump | Quirk::Memory => analysis::needed_quirk(code, Quirk::Shift).filter(|(value, _)| *value == 0),
        _ => None,
    };
    listed.map(|&(_, value)| (value, LISTED.into())).or_else(|| analysis::needed_quirk(code, quirk)).or_else(implied)
}
