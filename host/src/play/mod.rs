//! Playing: a core with a game in it, and everything that the window does to one.

mod game;
mod machine;
mod movie_start;
mod notice;
mod open_games;
mod rebuilds;
mod setup;

pub use game::{Moment, OpenGame, Sound, Status, Transfer};
pub use machine::Machine;
pub use notice::Notice;
pub use open_games::OpenGames;
pub use rebuilds::Rebuilds;
pub use setup::{Request, Setup};
