//! The Atari VCS (2600): a 6507, the TIA, the RIOT, and a cartridge on one of many boards.

mod bus;
mod cartridge;
mod console;
mod controller;
mod detect;
mod extension;
mod riot;
mod setup;
mod tia;
mod timer;
mod tv;

use cartridge::Cartridge;
use console::{Console, SavedConsole};
use controller::controls;
use corebay_plugin_api::extension::{Debugging, Memory, Polling};
use corebay_plugin_api::{
    Confidence, Core, Demo, Descriptor, Error, File, Frame, FrameFlags, FrameInfo, Game, Input, Launch, Result, Wanted,
    state,
};
use extension::KnownBanks;
use serde::{Deserialize, Serialize};
use setup::Setup;

corebay_plugin_api::export_core!(Vcs);

pub struct Vcs {
    console: Console,
    setup: Setup,
    /// Tells this game's states from others'.
    fingerprint: u64,
    known_banks: KnownBanks,
}

#[derive(Serialize, Deserialize)]
struct State {
    fingerprint: u64,
    console: SavedConsole,
}

impl Vcs {
    fn frame_info(&self, lines: u32) -> FrameInfo {
        let (screen, standard) = (&self.console.output.screen, self.console.output.standard);
        FrameInfo {
            width: tia::WIDTH as u32,
            height: screen.window.height,
            pixel_aspect: standard.pixel_aspect(),
            frame_rate: standard.cycle_rate() / (f64::from(lines) * tia::LINE_CYCLES as f64),
            sample_rate: corebay_synth::SAMPLE_RATE.into(),
            flags: if self.setup.blend.unwrap_or(screen.flickers()) { FrameFlags::BLEND } else { FrameFlags::NONE },
        }
    }
}

impl Core for Vcs {
    fn describe() -> Descriptor {
        Descriptor {
            id: "vcs".into(),
            name: "Atari VCS".into(),
            version: env!("CARGO_PKG_VERSION").into(),
            state_version: 1,
            // Homebrew images are sometimes named after their board.
            extensions: ["a26", "bin", "rom", "f8", "f6", "f4", "e7", "e0", "3f", "3e"].map(Into::into).into(),
            options: setup::option_specs(),
            controls: controls::controls(),
            bindings: controls::default_bindings(),
            panels: controls::panels(),
            demos: vec![Demo {
                title: "Starcatcher".into(),
                file: File::new("starcatcher.a26", include_bytes!("../demo/starcatcher.a26")),
            }],
            ..Descriptor::default()
        }
    }

    fn probe(file: &File) -> Confidence {
        detect::probe::probe(file)
    }

    fn open(launch: &Launch) -> Result<(Self, Game)> {
        let (setup, game) = Setup::resolve(launch)?;
        let file = launch.content.as_ref().map_or(&[][..], |file| &file.bytes);
        let digest = sha1_smol::Sha1::from(detect::dump::without_repeats(file)).digest().bytes();
        let fingerprint = u64::from_be_bytes(std::array::from_fn(|index| digest[index]));
        Ok((Self { console: setup.power_on()?, setup, fingerprint, known_banks: KnownBanks::default() }, game))
    }

    fn run_frame(&mut self, input: Input, wanted: Wanted) -> Result<Frame<'_>> {
        let console = &mut self.console;
        let notice = console.begin_frame(input).unwrap_or_default();
        console.output.screen.on = wanted.picture();
        if wanted.sound() {
            console.chips.tia.start_sound(console.chips.cycle, &mut console.output.speaker);
        }
        let lines = console.finish_frame();
        let info = lines.map(|lines| self.frame_info(lines));
        let output = &mut self.console.output;
        let samples = output.speaker.turn_off(self.console.chips.cycle);
        Ok(Frame { info: info?, pixels: output.screen.rows().as_flattened(), samples, notice })
    }

    fn reset(&mut self) -> Result<()> {
        (self.console, self.known_banks) = (self.setup.power_on()?, KnownBanks::default());
        Ok(())
    }

    fn save_state(&mut self, out: &mut Vec<u8>) -> Result<()> {
        state::encode(&State { fingerprint: self.fingerprint, console: self.console.save()? }, out)
    }

    fn load_state(&mut self, bytes: &[u8]) -> Result<()> {
        let State { fingerprint, console: mut saved } = state::decode(bytes)?;
        if fingerprint != self.fingerprint {
            return Err(Error::new("the state is from another game"));
        }
        let (name, present) = (&saved.cartridge.mapper, self.console.cartridge.mapper.name);
        let cartridge = match cartridge::mapper_named(name) {
            Some(mapper) if mapper.name == present => None,
            Some(mapper) if !self.setup.mapper_is_chosen => Some(Cartridge::new(mapper, &self.setup.image)?),
            _ => return Err(Error::new(format!("the state is from another board than mapper {present}"))),
        };
        saved.chips.jacks.swapped = self.setup.jacks.swapped;
        for (jack, opened) in saved.chips.jacks.both.iter_mut().zip(self.setup.jacks.both) {
            if jack.chosen || opened.chosen {
                (jack.controller, jack.chosen) = (opened.controller, opened.chosen);
            }
        }
        self.known_banks = KnownBanks::default();
        self.console.load(&saved, cartridge)
    }

    fn memory(&mut self) -> Option<&mut dyn Memory> {
        Some(self)
    }

    fn polling(&mut self) -> Option<&mut dyn Polling> {
        Some(self)
    }

    fn debugging(&mut self) -> Option<&mut dyn Debugging> {
        Some(self)
    }
}
