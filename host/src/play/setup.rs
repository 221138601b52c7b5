//! From what the user asked for to a game, a core and its options.

use crate::api::{Descriptor, Options};
use crate::content::{Content, Origin};
use crate::folders::Folders;
use crate::plugin::{Build, Catalog, CoreEntry, Isolation, Prober};
use crate::settings::{GameFile, GameSettings};
use crate::states::Provenance;
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::rc::Rc;

/// What the user asked for.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// `None` opens the named core empty.
    pub game: Option<Origin>,
    /// An id or a file.
    pub core: Option<PathBuf>,
    /// As typed; later ones win.
    pub options: Vec<(String, String)>,
}

/// All that it takes to open a game, or to open it again.
#[derive(Clone)]
pub struct Setup {
    pub content: Rc<Content>,
    pub build: Rc<Build>,
    /// Why this core.
    pub core_reason: &'static str,
    /// As typed until a [`super::Machine`] has checked them.
    pub options: Options,
    pub isolation: Isolation,
    pub folders: Folders,
    /// Whether what the game stores is read from the user's folder and written to it.
    pub keeps_saves: bool,
}

impl Setup {
    /// The core and the options are the user's for this game, unless the request names others.
    pub fn new(request: &Request, catalog: &mut Catalog, isolation: &Isolation) -> Result<Self> {
        Ok(Self::with_settings(request, catalog, isolation)?.0)
    }

    /// Also returns the settings, for the keys and for what is wrong in their files.
    pub fn with_settings(
        request: &Request,
        catalog: &mut Catalog,
        isolation: &Isolation,
    ) -> Result<(Self, GameSettings)> {
        let named = request.core.as_deref().map(|core| catalog.find(core)).transpose()?;
        let empty = || named.as_ref().map(|entry| Origin::Empty { core: entry.descriptor.id.clone() });
        let origin = request.game.clone().or_else(empty).context("name a game, or a core with --core")?;
        let prober = Prober::new(catalog, isolation);
        let content = Content::load(&origin, &prober)?;
        let file = GameFile::find(&catalog.folders.games, &content);
        let (entry, core_reason) = match (named, file.core().and_then(|id| catalog.by_id(&id))) {
            (Some(entry), _) => (entry, "you named it"),
            (None, Some(entry)) => (entry.clone(), "your settings for this game name it"),
            (None, None) => choose_core(&content, &prober).with_context(|| content.origin.to_string())?,
        };
        let setup = Self {
            content: Rc::new(content),
            build: Rc::new(prober.into_build(&entry)?),
            core_reason,
            options: request.options.iter().map(|(key, value)| (key.trim().to_lowercase(), value.clone())).collect(),
            isolation: isolation.clone(),
            folders: catalog.folders.clone(),
            keeps_saves: true,
        };
        let settings = GameSettings::load(&setup, file, catalog);
        Ok((Self { options: settings.options(), ..setup }, settings))
    }

    pub fn descriptor(&self) -> &Descriptor {
        &self.build.entry.descriptor
    }

    pub fn provenance(&self) -> Provenance {
        Provenance::new(self.descriptor(), &self.content)
    }

    #[must_use]
    pub fn with_options(&self, options: &Options) -> Self {
        Self { options: options.clone(), ..self.clone() }
    }
}

fn choose_core(content: &Content, prober: &Prober) -> Result<(CoreEntry, &'static str)> {
    match content.origin.core().and_then(|id| prober.catalog.by_id(id)) {
        Some(entry) => Ok((entry.clone(), "it came with this core")),
        None => prober.choose(content.file.as_ref().context("the core is gone")?),
    }
}
