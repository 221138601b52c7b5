//! Works out from an image alone what it needs: its board, its television and its controllers.
//!
//! The bytes suggest boards. Everything else is learnt by running the game for a moment, unseen.

pub mod board;
pub mod dump;
pub mod needs;
pub mod probe;
mod trial;
