//! The host's side: a plugin and a core whose every call goes to a child process.

use super::protocol::{ModuleRequest, Reply, Request};
use super::worker::{Worker, malformed};
use crate::api::{Confidence, Error, File, Frame, Game, Input, Launch, Result, Wanted, call};
use crate::plugin::{Core, Interface, Plugin, Site, Step, check_frame};
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

/// How long a core may take before it counts as hung.
const FRAME_PATIENCE: Duration = Duration::from_secs(2);
const CALL_PATIENCE: Duration = Duration::from_secs(5);
/// Opening a game, and the first frame, in which large libretro cores boot.
const START_PATIENCE: Duration = Duration::from_secs(30);

/// Several plugins may share a worker. An instance takes that process for itself.
pub struct RemotePlugin {
    worker: Rc<RefCell<Worker>>,
    library: PathBuf,
    interface: Interface,
}

impl RemotePlugin {
    pub fn load(worker: Rc<RefCell<Worker>>, library: &Path) -> Result<Self> {
        let request = Request::Module { library: library.to_owned(), request: ModuleRequest::Load };
        let Reply::Loaded(interface) = worker.borrow_mut().exchange(&request, CALL_PATIENCE)? else {
            return Err(malformed());
        };
        Ok(Self { worker, library: library.to_owned(), interface })
    }

    fn request<'a>(&self, request: ModuleRequest<'a>) -> Request<'a> {
        Request::Module { library: self.library.clone(), request }
    }
}

fn bytes(reply: Reply) -> Result<Vec<u8>> {
    if let Reply::Bytes(bytes) = reply { Ok(bytes.into_owned()) } else { Err(malformed()) }
}

impl Plugin for RemotePlugin {
    fn interface(&self) -> Interface {
        self.interface
    }

    fn call(&self, name: &str, arguments: &[u8]) -> Result<Vec<u8>> {
        let request = self.request(ModuleRequest::Call(name, arguments.into()));
        bytes(self.worker.borrow_mut().exchange(&request, CALL_PATIENCE)?)
    }

    fn probe(&self, file: &File) -> Result<Confidence> {
        let request = self.request(ModuleRequest::Probe(&file.name, file.bytes.as_slice().into()));
        match self.worker.borrow_mut().exchange(&request, CALL_PATIENCE)? {
            Reply::Confidence(confidence) => Ok(confidence),
            _ => Err(malformed()),
        }
    }

    fn open(&self, launch: &Launch, site: &Site) -> Result<(Box<dyn Core>, Game)> {
        let mut worker = self.worker.replace_with(|worker| Worker::new(worker.program()));
        let launch = call::encode(launch)?;
        let request = self.request(ModuleRequest::Open(launch.as_slice().into(), site.clone()));
        let game = call::decode(&bytes(worker.exchange(&request, START_PATIENCE)?)?)?;
        worker.shrink();
        Ok((Box::new(RemoteCore { worker, pixels: Vec::new(), samples: Vec::new(), busy: None }), game))
    }
}

struct RemoteCore {
    worker: Worker,
    pixels: Vec<u32>,
    samples: Vec<i16>,
    /// `None` before the first frame.
    busy: Option<Duration>,
}

/// The instance died with its process, so a new process is of no use.
fn exchange<'a>(worker: &'a mut Worker, request: &Request, patience: Duration) -> Result<Reply<'a>> {
    if !worker.is_running() {
        return Err(Error::crashed("the core's process has ended"));
    }
    worker.exchange(request, patience)
}

/// A message's bytes are not aligned for wider values.
fn fill<T: bytemuck::Pod>(values: &mut Vec<T>, bytes: &[u8]) {
    values.resize(bytes.len() / size_of::<T>(), T::zeroed());
    let target: &mut [u8] = bytemuck::cast_slice_mut(values);
    target.copy_from_slice(&bytes[..target.len()]);
}

impl Core for RemoteCore {
    fn run_frame(&mut self, input: Input, wanted: Wanted) -> Result<Frame<'_>> {
        let patience = if self.busy.is_some() { FRAME_PATIENCE } else { START_PATIENCE };
        let reply = exchange(&mut self.worker, &Request::RunFrame(input.0.into(), wanted), patience)?;
        let Reply::Frame { info, pixels, samples, notice, busy } = reply else { return Err(malformed()) };
        if let Some(pixels) = pixels {
            fill(&mut self.pixels, pixels);
        }
        fill(&mut self.samples, samples);
        self.busy = Some(busy);
        check_frame(Frame { info, pixels: &self.pixels, samples: &self.samples, notice }, wanted)
    }

    fn reset(&mut self) -> Result<()> {
        exchange(&mut self.worker, &Request::Reset, CALL_PATIENCE).map(drop)
    }

    fn save_state(&mut self) -> Result<Vec<u8>> {
        bytes(exchange(&mut self.worker, &Request::SaveState, CALL_PATIENCE)?)
    }

    fn load_state(&mut self, state: &[u8]) -> Result<()> {
        exchange(&mut self.worker, &Request::LoadState(state.into()), CALL_PATIENCE).map(drop)
    }

    fn call(&mut self, name: &str, arguments: &[u8]) -> Result<Vec<u8>> {
        bytes(exchange(&mut self.worker, &Request::Call(name, arguments.into()), CALL_PATIENCE)?)
    }

    fn replay(&mut self, steps: &[Step]) -> Result<()> {
        let frames: u64 = steps.iter().map(Step::frames).sum();
        let patience = CALL_PATIENCE + Duration::from_secs(frames / 50);
        exchange(&mut self.worker, &Request::Replay(steps.into()), patience).map(drop)
    }

    fn busy_time(&self) -> Option<Duration> {
        self.busy
    }
}

impl Drop for RemoteCore {
    fn drop(&mut self) {
        let _ = exchange(&mut self.worker, &Request::Close, FRAME_PATIENCE);
    }
}
