//! The machine as a corebay core.

mod chips;
mod debugging;
mod disks;
mod export;
mod media;
mod memory;
mod polling;
mod recordings;
mod state;
mod tracer;

use crate::content::{self, Content};
use crate::disk::drives::Drives;
use crate::firmware::{self, Firmware};
use crate::input::keys::Keys;
use crate::machine::{FLASH_PERIOD, FullSpeed, Machine};
use crate::rzx::{recorder::Recorder, replay::Replay};
use crate::settings::Settings;
use crate::ula::picture::{HEIGHT, Picture, WIDTH};
use corebay_plugin_api::extension::{Debugging, Export, Keyboard, Media, Memory, Polling, Storage};
use corebay_plugin_api::{
    Companion, Confidence, Core, Descriptor, File, FirmwareNeed, Frame, FrameFlags, FrameInfo, Game, Input, Launch,
    Result, Wanted,
};
use media::Cassette;
use polling::Habits;
use serde::{Deserialize, Serialize};

/// While a loader listens, one frame for the host is up to this many more of the machine's: a few milliseconds.
const MOST_HURRIED_FRAMES: u8 = 99;

/// How far the host's current frame has come.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Progress {
    /// A frame of the machine has taken its input and is under way.
    begun: bool,
    /// That frame goes by unseen, and another will follow it.
    hurrying: bool,
    hurried_frames: u8,
}

pub struct Spectrum {
    content: Content,
    firmware: Firmware,
    settings: Settings,
    machine: Machine,
    cassette: Cassette,
    progress: Progress,
    replay: Option<Replay>,
    // The rest is no part of the state.
    recorder: Option<Recorder>,
    file_name: String,
    picture: Picture,
    habits: Habits,
    /// The tapes that SAVE has made, in this run and earlier ones.
    saves: Vec<File>,
    flags: FrameFlags,
    notice: String,
}

impl Spectrum {
    /// Begins a frame of the machine, unless one is under way.
    fn begin_frame(&mut self, input: Input) -> Result<bool> {
        if self.progress.begun {
            return Ok(false);
        }
        self.begin_recorded_frame()?;
        let is_loading = self.is_live() && (self.machine.board.deck.is_loading() || self.machine.waits_for_disk());
        let progress = &mut self.progress;
        progress.begun = true;
        self.machine.press(Keys::held(input));
        progress.hurrying = self.settings.fast_loading && is_loading && progress.hurried_frames < MOST_HURRIED_FRAMES;
        Ok(true)
    }

    /// Ends a frame of the machine, and says whether that ends the host's.
    fn end_frame(&mut self, paint: bool) -> bool {
        let flash = self.flash();
        self.machine.end_frame();
        let Progress { hurrying, hurried_frames, .. } = self.progress;
        self.progress = Progress {
            hurried_frames: if hurrying { hurried_frames.saturating_add(1) } else { 0 },
            ..Progress::default()
        };
        if paint {
            self.picture.paint_frame(&self.machine.board.raster, flash);
        }
        self.habits.observe(&mut self.machine);
        if let Some(file) = self.machine.recorder.take_new() {
            self.notice = format!("Saved to the tape {}", file.name);
            self.flags |= FrameFlags::STORED;
            if !self.saves.contains(&file) {
                self.saves.push(file);
            }
        }
        self.end_disk_frame();
        self.end_recorded_frame();
        !hurrying
    }

    fn flash(&self) -> bool {
        self.machine.flash_phase >= FLASH_PERIOD / 2
    }

    fn frame_info(&self) -> FrameInfo {
        let timing = self.machine.board.timing;
        FrameInfo {
            width: WIDTH as u32,
            height: HEIGHT as u32,
            pixel_aspect: 1.0,
            frame_rate: f64::from(timing.clock_rate) / f64::from(timing.frame),
            sample_rate: corebay_synth::SAMPLE_RATE.into(),
            flags: self.flags,
        }
    }
}

impl Core for Spectrum {
    fn describe() -> Descriptor {
        crate::descriptor::describe()
    }

    fn probe(file: &File) -> Confidence {
        content::probe(file)
    }

    /// A state can bring any model along, so the ROMs are always asked for.
    fn firmware(_launch: &Launch) -> Option<FirmwareNeed> {
        Some(firmware::need())
    }

    fn read_companion(file: &File) -> Result<Companion> {
        crate::companion::read(file)
    }

    fn open(launch: &Launch) -> Result<(Self, Game)> {
        let (firmware, settings) = (Firmware::new(launch), Settings::new(launch)?);
        let (content, why_model) = Content::read(launch.content.as_ref(), &firmware, settings)?;
        let machine = content.start(&firmware, settings)?;
        let mut game = Game {
            title: content.tape().map_or_default(|tape| tape.title.clone()),
            options: settings.resolved(launch, machine.board.model, why_model, machine.board.issue_2),
            warnings: content.warnings(),
            ..Game::default()
        };
        let mut core = Self {
            replay: None,
            recorder: None,
            content,
            firmware,
            settings,
            machine,
            cassette: Cassette::Original,
            progress: Progress::default(),
            file_name: launch.content.as_ref().map_or_default(|file| file.name.clone()),
            picture: Picture::default(),
            habits: Habits::default(),
            saves: launch.stored.iter().filter(|file| file.extension() == "tap").cloned().collect(),
            flags: FrameFlags::NONE,
            notice: String::new(),
        };
        core.start_replay();
        game.warnings.extend(core.start_disks(Drives::remembering(&launch.stored)?));
        Ok((core, game))
    }

    fn run_frame(&mut self, input: Input, wanted: Wanted) -> Result<Frame<'_>> {
        self.flags = FrameFlags::NONE;
        self.notice.clear();
        let was_starved = self.machine.board.deck.is_starved();
        loop {
            let is_new = self.begin_frame(input)?;
            let wanted = if self.progress.hurrying { Wanted::NOTHING } else { wanted };
            self.machine.listen(wanted.sound());
            if is_new {
                self.machine.watch(wanted.picture());
            }
            while !self.advance(&mut FullSpeed) {}
            if self.end_frame(wanted.picture()) {
                break;
            }
        }
        if self.machine.board.deck.is_starved() && !was_starved {
            self.notice = "The tape has ended: rewind it, or put in the other side".into();
        }
        let (halt, info, board) = (self.take_halt(), self.frame_info(), &mut self.machine.board);
        let samples = board.mixer.end_frame(board.timing.frame);
        halt.map_or(Ok(Frame { info, pixels: self.picture.pixels(), samples, notice: &self.notice }), Err)
    }

    fn reset(&mut self) -> Result<()> {
        let old = std::mem::replace(&mut self.machine, self.content.start(&self.firmware, self.settings)?);
        self.start_disks(old.board.beta.map_or_default(|beta| beta.drives.emptied()));
        self.start_replay();
        self.spoil_recording();
        (self.cassette, self.progress, self.habits) = (Cassette::Original, Progress::default(), Habits::default());
        Ok(())
    }

    fn save_state(&mut self, out: &mut Vec<u8>) -> Result<()> {
        state::save(self, out)
    }

    fn load_state(&mut self, state: &[u8]) -> Result<()> {
        state::load(self, state)
    }

    fn memory(&mut self) -> Option<&mut dyn Memory> {
        Some(self)
    }

    fn media(&mut self) -> Option<&mut dyn Media> {
        Some(self)
    }

    fn storage(&mut self) -> Option<&mut dyn Storage> {
        Some(self)
    }

    fn export(&mut self) -> Option<&mut dyn Export> {
        Some(self)
    }

    fn keyboard(&mut self) -> Option<&mut dyn Keyboard> {
        Some(self)
    }

    fn polling(&mut self) -> Option<&mut dyn Polling> {
        Some(self)
    }

    fn debugging(&mut self) -> Option<&mut dyn Debugging> {
        Some(self)
    }
}

impl Keyboard for Spectrum {
    fn type_text(&mut self, text: &str) -> Result<()> {
        self.machine.typist.queue_text(text)
    }
}

impl Storage for Spectrum {
    fn stored(&mut self) -> Vec<File> {
        let disks = self.machine.board.beta.iter().flat_map(|beta| beta.drives.stored());
        self.saves.iter().cloned().chain(disks).collect()
    }
}
