//! Runs a game unseen for a few seconds and picks a picture of it.

use crate::api::{ControlKind, FrameFlags, Wanted};
use crate::content::Origin;
use crate::input::{HostInput, PadButton};
use crate::picture::{Afterglow, Picture};
use crate::play::{Machine, Request, Setup};
use crate::plugin::{Catalog, Cue, Step};
use crate::settings::GameSettings;
use anyhow::Result;
use std::time::{Duration, Instant};

const LOOKS: u32 = 8;
/// The frames run unseen before each look, and those looked at: programs that flicker show more in some than in others.
const UNSEEN_FRAMES: u32 = 42;
const SEEN_FRAMES: u32 = 3;
/// A slow core gets fewer looks.
const PATIENCE: Duration = Duration::from_secs(2);

/// The picture with the most in it, or `None` if the screen stays blank.
pub fn take(origin: &Origin, catalog: &mut Catalog) -> Result<Option<Picture>> {
    let request = Request { game: Some(origin.clone()), ..Request::default() };
    let (mut setup, mut settings) = Setup::with_settings(&request, catalog, &catalog.child())?;
    // A zipped game is unpacked for a libretro core, and a whole library of those must not stay in the cache.
    let scratch = tempfile::tempdir()?;
    (setup.keeps_saves, setup.folders.cache) = (false, scratch.path().into());
    let mut machine = Machine::open(setup)?;
    settings.follow(&machine);

    let (start, mut best) = (Instant::now(), Best::default());
    for look in 0..2 * LOOKS {
        if (look >= LOOKS && best.detail > 0) || start.elapsed() > PATIENCE {
            break;
        }
        // A screen that is still blank may be waiting for a key.
        let cue = if look >= LOOKS && look % 2 == 0 { fire(&mut machine, &mut settings) } else { Cue::default() };
        if let Err(error) = best.look(&mut machine, &cue) {
            // A program that halts has shown what it had.
            anyhow::ensure!(best.detail > 0, error);
            break;
        }
    }
    Ok((best.detail > 0).then_some(best.picture))
}

fn fire(machine: &mut Machine, settings: &mut GameSettings) -> Cue {
    settings.poll(machine);
    let action = settings.key_map().action(HostInput::Button(0, PadButton::A));
    let controls = action.iter().flat_map(|action| &action.targets).map(|target| target.control);
    let buttons = controls.filter(|&control| settings.core().controls[control].kind == ControlKind::Button);
    Cue { held: buttons.map(|control| (control as u16, 1)).collect(), pokes: Vec::new() }
}

#[derive(Default)]
struct Best {
    picture: Picture,
    detail: usize,
}

impl Best {
    fn look(&mut self, machine: &mut Machine, cue: &Cue) -> Result<()> {
        machine.core.replay(&[Step::Frames { cue: cue.clone(), count: UNSEEN_FRAMES }])?;
        let (mut picture, mut glow) = (Picture::default(), Afterglow::default());
        for _ in 0..SEEN_FRAMES {
            picture.copy_from(&machine.run_frame(cue, Wanted::PICTURE)?);
            if picture.info.flags.contains(FrameFlags::BLEND) {
                picture.pixels = glow.apply(&picture).to_vec();
            }
            let detail = detail(&picture);
            if detail > self.detail {
                *self = Self { picture: picture.clone(), detail };
            }
        }
        Ok(())
    }
}

/// The number of pixels that differ from the one to their left and from the one above, which stripes do not raise.
fn detail(picture: &Picture) -> usize {
    let (pixels, width) = (&picture.pixels, picture.info.width as usize);
    (width..pixels.len())
        .filter(|&at| at % width > 0 && pixels[at] != pixels[at - 1] && pixels[at] != pixels[at - width])
        .count()
}
