//! Games opened through the library, as the window opens them.

use super::Home;
use super::home::PROGRAM;
use corebay::api::{ControlKind, Wanted};
use corebay::content::Origin;
use corebay::folders::Folders;
use corebay::play::{OpenGame, Request, Setup};
use corebay::plugin::{Catalog, Isolation};
use corebay::settings::GameSettings;
use std::path::Path;

impl Home {
    pub fn catalog(&self) -> Catalog {
        Catalog::scan(&Folders::under(&self.path("")), Path::new(PROGRAM)).unwrap()
    }

    /// `game` is a file in this home, or `demo:CORE`.
    pub fn setup(&self, game: &str, isolation: &Isolation) -> Setup {
        Setup::new(&self.request(game), &mut self.catalog(), isolation).unwrap()
    }

    fn request(&self, game: &str) -> Request {
        let origin =
            if game.starts_with("demo:") { Origin::parse(Path::new(game)) } else { Origin::File(self.path(game)) };
        Request { game: Some(origin), ..Request::default() }
    }

    /// In a child process.
    pub fn open(&self, game: &str) -> OpenGame {
        OpenGame::open(self.setup(game, &Isolation::Child(PROGRAM.into()))).unwrap()
    }

    pub fn open_with_settings(&self, game: &str) -> (OpenGame, GameSettings) {
        let isolation = Isolation::Child(PROGRAM.into());
        let (setup, settings) = Setup::with_settings(&self.request(game), &mut self.catalog(), &isolation).unwrap();
        (OpenGame::open(setup).unwrap(), settings)
    }

    /// The demo of every shipped core.
    pub fn demos(&self) -> Vec<String> {
        let shipped = self.catalog().cores.into_iter().filter(|entry| entry.shipped);
        let demos: Vec<_> = shipped.map(|entry| format!("demo:{}", entry.descriptor.id)).collect();
        assert!(!demos.is_empty(), "the host has no shipped cores");
        demos
    }
}

/// Plays on, with input that depends only on the position: every 8 frames a new choice of pad buttons.
pub fn play(game: &mut OpenGame, frames: u64) {
    let core = game.setup().descriptor();
    let on_pad = |input: &str| input.starts_with("Pad1 ") && !input.ends_with("Start") && !input.ends_with("Select");
    let bound = core.bindings.iter().filter(|binding| on_pad(&binding.input) || binding.input == "Space");
    let controls = bound.filter_map(|binding| core.control(&binding.controls));
    let buttons: Vec<_> = controls.filter(|&control| core.controls[control].kind == ControlKind::Button).collect();
    let mut input = vec![0; core.controls.len()];
    for _ in 0..frames {
        let dice = (game.timeline().position() / 8).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        input.fill(0);
        for roll in [dice, dice >> 16] {
            input[buttons[roll as usize % buttons.len()]] = (roll >> 8 & 1) as i16;
        }
        game.advance(&input, Wanted::ALL);
    }
}

/// The texts of the game's notices since the last call, one to a line.
pub fn notices(game: &mut OpenGame) -> String {
    game.take_notices().into_iter().map(|notice| notice.text + "\n").collect()
}
