//! Gives a movie the machine that it was recorded on, even after the core has changed its mind about the game.

use super::{Machine, Setup};
use crate::api::Options;
use crate::states::SavedState;
use crate::timeline::Movie;
use anyhow::Result;

impl Machine {
    pub fn begin_movie(&mut self) -> Result<Movie> {
        let SavedState { provenance, options, state, .. } = self.saved_state()?;
        let mut movie = Movie::begin(provenance, self.setup.descriptor(), options, state);
        movie.automatic = self.automatic_options();
        Ok(movie)
    }

    /// Makes a movie ready to play on this game, or says why it cannot.
    pub fn fit_movie(&self, movie: Movie) -> Result<Movie> {
        let mut movie = movie.fit(&self.setup.provenance(), self.setup.descriptor())?;
        let mut options = movie.first_options();
        // A chosen value can change what the core makes of the others. Each round chooses at least one more.
        while let Some(now) = self.automatic_options_with(&options) {
            movie.replace_first_options(&options);
            let changed = |(key, then): &(&String, &String)| now.get(*key).is_some_and(|now| now != *then);
            let pins: Options = movie.automatic.iter().filter(changed).map(|(a, b)| (a.clone(), b.clone())).collect();
            if pins.keys().all(|key| options.contains_key(key)) {
                break;
            }
            options.extend(pins);
        }
        Ok(movie)
    }

    fn automatic_options(&self) -> Options {
        let automatic = self.game.options.iter().filter(|option| !self.setup.options.contains_key(&option.key));
        automatic.map(|option| (option.key.clone(), option.value.clone())).collect()
    }

    /// `None` if the game does not open with these.
    fn automatic_options_with(&self, chosen: &Options) -> Option<Options> {
        if *chosen == self.setup.options {
            return Some(self.automatic_options());
        }
        let other = Self::open(Setup { keeps_saves: false, ..self.setup.with_options(chosen) });
        other.ok().map(|other| other.automatic_options())
    }
}
