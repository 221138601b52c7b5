//! The trait that a core implements.

use crate::extension::{Debugging, Export, Keyboard, Media, Memory, Polling, Storage};
use crate::{Companion, Descriptor, Error, File, FirmwareNeed, Frame, Game, Input, Launch, Result, Wanted};
use abi_stable::StableAbi;
use serde::{Deserialize, Serialize};

/// How sure a core is that a file is for its machine. The surest core gets the file.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, StableAbi, Serialize, Deserialize)]
pub struct Confidence(pub u8);

impl Confidence {
    pub const NO: Self = Self(0);
    /// The name says nothing, but the content looks like a program for this machine.
    pub const PLAUSIBLE: Self = Self(25);
    /// The extension is this machine's alone. Give this to a damaged file too, so that `open` can say why.
    pub const NAMED: Self = Self(50);
    /// The content is consistent in ways that chance does not explain, whatever its name.
    pub const LIKELY: Self = Self(75);
    /// The content has the format's signature, or a known hash.
    pub const CERTAIN: Self = Self(100);
}

/// One emulated machine with one game in it.
///
/// The host calls an instance from one thread at a time. A panic becomes an error and ends the instance.
pub trait Core: Sized + 'static {
    fn describe() -> Descriptor;

    /// Called for every file that the user opens or has in the library, so it should be quick. Of a larger
    /// file it gets only the first 4 MiB.
    fn probe(file: &File) -> Confidence;

    /// Called before [`Self::open`], with no firmware in `launch` yet, and with the content cut as for
    /// [`Self::probe`].
    fn firmware(_launch: &Launch) -> Option<FirmwareNeed> {
        None
    }

    /// Reads a file whose extension is among [`Descriptor::companions`].
    fn read_companion(_file: &File) -> Result<Companion> {
        Err(Error::unsupported("companion files"))
    }

    /// Powers the machine on. The same launch always gives the same state.
    fn open(launch: &Launch) -> Result<(Self, Game)>;

    /// Runs to the end of the current frame, which always comes within a bounded time.
    ///
    /// The state afterwards does not depend on `wanted`. A wanted picture is complete even if earlier ones
    /// were not wanted or a state was just loaded. Frames without sound, and loading a state, leave the
    /// synthesiser's filters alone, so that running ahead and coming back is inaudible.
    fn run_frame(&mut self, input: Input, wanted: Wanted) -> Result<Frame<'_>>;

    /// Starts the game again, as if it had just been opened, but with what it has stored since.
    fn reset(&mut self) -> Result<()>;

    /// Appends everything that later frames depend on, beyond the content, options and firmware; that includes
    /// what came in [`Launch::stored`]. Equal states give equal bytes.
    fn save_state(&mut self, out: &mut Vec<u8>) -> Result<()>;

    /// Takes a state of the same content, or refuses it and changes nothing. The bytes may be anything at
    /// all: values that the hardware cannot hold are refused or made harmless.
    ///
    /// This is also how options change during play: the host opens a new instance and loads the old one's
    /// state into it. So a state brings its hardware along where that option is `auto`, is refused where it
    /// contradicts a chosen one, and leaves all other options as they were opened.
    fn load_state(&mut self, state: &[u8]) -> Result<()>;

    fn memory(&mut self) -> Option<&mut dyn Memory> {
        None
    }

    fn media(&mut self) -> Option<&mut dyn Media> {
        None
    }

    fn storage(&mut self) -> Option<&mut dyn Storage> {
        None
    }

    fn export(&mut self) -> Option<&mut dyn Export> {
        None
    }

    fn keyboard(&mut self) -> Option<&mut dyn Keyboard> {
        None
    }

    fn polling(&mut self) -> Option<&mut dyn Polling> {
        None
    }

    fn debugging(&mut self) -> Option<&mut dyn Debugging> {
        None
    }
}
