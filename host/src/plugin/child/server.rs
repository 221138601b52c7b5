//! The child's side: answers requests until the host goes.

use super::protocol::{self, ModuleRequest, Reply, Request};
use crate::api::{Error, File, Input, Result, call};
use crate::plugin::{self, Core, Plugin};
use std::collections::hash_map::{Entry, HashMap};
use std::path::PathBuf;
use std::time::Instant;

pub fn serve() -> anyhow::Result<()> {
    let mut channel = crate::platform::connect_to_host()?;
    let mut server = Server::default();
    let (mut incoming, mut outgoing) = (Vec::new(), Vec::new());
    while protocol::receive(&mut channel, &mut incoming).is_ok() {
        let had_game = server.core.is_some();
        let reply = server.answer(postcard::from_bytes(&incoming)?).unwrap_or_else(Reply::Failed);
        if protocol::send(&mut channel, &reply, &mut outgoing).is_err() {
            break;
        }
        if !had_game {
            // The message may have held a whole game.
            incoming = Vec::new();
        }
    }
    Ok(())
}

#[derive(Default)]
struct Server {
    core: Option<Box<dyn Core>>,
    plugins: HashMap<PathBuf, Box<dyn Plugin>>,
    sent_pixels: Vec<u32>,
}

impl Server {
    fn answer(&mut self, request: Request) -> Result<Reply<'_>> {
        let done = |()| Reply::Done;
        let bytes = |bytes: Vec<u8>| Reply::Bytes(bytes.into());
        match request {
            Request::Module { library, request } => self.answer_module(library, request),
            Request::RunFrame(input, wanted) => {
                let start = Instant::now();
                let frame = opened(&mut self.core)?.run_frame(Input(&input), wanted)?;
                let busy = start.elapsed();
                let changed = wanted.picture() && frame.pixels != self.sent_pixels;
                if changed {
                    frame.pixels.clone_into(&mut self.sent_pixels);
                }
                Ok(Reply::Frame {
                    info: frame.info,
                    pixels: changed.then(|| bytemuck::cast_slice::<_, u8>(frame.pixels).into()),
                    samples: bytemuck::cast_slice::<_, u8>(frame.samples).into(),
                    notice: frame.notice,
                    busy,
                })
            }
            Request::Reset => opened(&mut self.core)?.reset().map(done),
            Request::SaveState => opened(&mut self.core)?.save_state().map(bytes),
            Request::LoadState(state) => opened(&mut self.core)?.load_state(state).map(done),
            Request::Call(name, arguments) => opened(&mut self.core)?.call(name, arguments).map(bytes),
            Request::Replay(steps) => opened(&mut self.core)?.replay(&steps).map(done),
            Request::Close => {
                self.core = None;
                Ok(Reply::Done)
            }
        }
    }

    fn answer_module(&mut self, library: PathBuf, request: ModuleRequest) -> Result<Reply<'static>> {
        let plugin = match self.plugins.entry(library) {
            Entry::Occupied(loaded) => loaded.into_mut(),
            Entry::Vacant(new) => {
                let plugin = plugin::load(new.key())?;
                new.insert(plugin)
            }
        };
        Ok(match request {
            ModuleRequest::Load => Reply::Loaded(plugin.interface()),
            ModuleRequest::Call(name, arguments) => Reply::Bytes(plugin.call(name, arguments)?.into()),
            ModuleRequest::Probe(name, bytes) => Reply::Confidence(plugin.probe(&File::new(name, bytes.to_vec()))?),
            ModuleRequest::Open(launch, site) => {
                let (core, game) = plugin.open(&call::decode(launch)?, &site)?;
                self.core = Some(core);
                Reply::Bytes(call::encode(&game)?.into())
            }
        })
    }
}

fn opened(core: &mut Option<Box<dyn Core>>) -> Result<&mut (dyn Core + 'static)> {
    core.as_deref_mut().ok_or_else(|| Error::crashed("the core's process has no game open"))
}
