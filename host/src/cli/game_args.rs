//! The arguments that name a game, a core and its options.

use anyhow::{Context, Result};
use clap::builder::{OsStringValueParser, TypedValueParser};
use clap_lex::OsStrExt;
use corebay::content::Origin;
use corebay::play::Request;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct GameArgs {
    /// A game file, a zip, ZIP#ENTRY, or demo:CORE
    pub game: Option<PathBuf>,
    #[command(flatten)]
    pub core: CoreArgs,
}

#[derive(clap::Args)]
pub struct CoreArgs {
    /// The core to use, instead of the one that recognises the game
    #[arg(long, value_name = "ID|FILE")]
    pub core: Option<PathBuf>,
    /// Set an option of the core; `corebay info GAME` lists them
    #[arg(long = "option", value_name = "KEY=VALUE", value_parser = pair)]
    pub options: Vec<(String, String)>,
}

impl GameArgs {
    pub fn request(&self) -> Request {
        self.core.request(self.game.as_deref().map(Origin::parse))
    }
}

impl CoreArgs {
    pub fn request(&self, game: Option<Origin>) -> Request {
        Request { game, core: self.core.clone(), options: self.options.clone() }
    }
}

/// Splits at the first `=`.
pub fn pair(text: &str) -> Result<(String, String)> {
    let (left, right) = text.split_once('=').context("there is no = in it")?;
    Ok((left.trim().into(), right.into()))
}

/// Like [`pair`], with a path after the `=`.
pub fn path_pair() -> impl TypedValueParser<Value = (String, PathBuf)> {
    OsStringValueParser::new().try_map(|text| {
        let (left, path) = text.split_once("=").context("there is no = in it")?;
        anyhow::Ok((left.to_string_lossy().trim().into(), path.into()))
    })
}
