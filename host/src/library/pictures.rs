//! The cache of the library's pictures, and the thread that fills it.

use super::{Entry, Progress, portrait};
use crate::api::FrameInfo;
use crate::picture::Picture;
use crate::plugin::Catalog;
use crate::{files, platform};
use anyhow::Result;
use serde_bytes::ByteBuf;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// An entry that has not been asked for in this long has left the screen.
const ON_SCREEN: Duration = Duration::from_millis(700);
const KEPT_UNUSED: Duration = Duration::from_hours(24 * 30);

#[derive(Clone, Debug, PartialEq)]
pub enum Cover {
    Ready(Picture),
    Coming,
    /// The game shows nothing or does not open, or pictures are turned off.
    Missing,
}

#[derive(Default)]
struct Queue {
    /// In the order of first asking, each with the time of the last.
    asked: Vec<(Entry, Instant)>,
    making: Option<u64>,
    /// These are tried again in the next run, when the firmware or the core may be there.
    failed: HashSet<u64>,
    plan: (Vec<Entry>, Arc<Vec<Entry>>),
    /// How much of the plan is done.
    position: usize,
    is_enabled: bool,
    is_idle: bool,
    is_closed: bool,
}

impl Queue {
    fn planned(&self) -> Option<&Entry> {
        let (first, rest) = &self.plan;
        first.get(self.position).or_else(|| rest.get(self.position - first.len()))
    }

    fn next(&mut self) -> Option<Entry> {
        self.asked.retain(|(_, when)| when.elapsed() < ON_SCREEN);
        if !self.asked.is_empty() {
            return Some(self.asked.remove(0).0);
        }
        let planned = self.planned().filter(|_| self.is_enabled && self.is_idle)?.clone();
        self.position += 1;
        Some(planned)
    }
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Queue)) {
        change(&mut self.lock());
        self.changed.notify_one();
    }

    /// `None` once the library has gone.
    fn wait_for_work(&self) -> Option<Entry> {
        let mut queue = self.lock();
        queue.making = None;
        while !queue.is_closed {
            match queue.next() {
                Some(entry) if queue.failed.contains(&entry.key) => {}
                Some(entry) => {
                    queue.making = Some(entry.key);
                    return Some(entry);
                }
                None => queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner),
            }
        }
        None
    }
}

pub struct Pictures {
    folder: PathBuf,
    shared: Arc<Shared>,
}

impl Pictures {
    pub fn start(mut catalog: Catalog) -> Self {
        let pictures = Self { folder: catalog.folders.cache.join("pictures"), shared: Arc::default() };
        let (folder, shared) = (pictures.folder.clone(), pictures.shared.clone());
        std::thread::spawn(move || {
            platform::lower_thread_priority();
            while let Some(entry) = shared.wait_for_work() {
                let path = file(&folder, &entry);
                if !path.exists()
                    && portrait::take(&entry.origin, &mut catalog).and_then(|it| write(&path, it)).is_err()
                {
                    shared.lock().failed.insert(entry.key);
                }
            }
        });
        pictures
    }

    pub fn set_enabled(&self, is_enabled: bool) {
        self.shared.change(|queue| queue.is_enabled = is_enabled);
    }

    pub fn set_idle(&self, is_idle: bool) {
        self.shared.change(|queue| queue.is_idle = is_idle);
    }

    /// Deletes the old pictures that belong to nothing in the plan. Newer ones may be those of an unplugged drive.
    pub fn sweep(&self) {
        let (folder, (first, rest)) = (self.folder.clone(), self.shared.lock().plan.clone());
        std::thread::spawn(move || {
            let wanted: HashSet<_> = first.iter().chain(&*rest).map(|entry| file(&folder, entry)).collect();
            let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
            for path in
                files::list(&folder).iter().filter(|path| !wanted.contains(*path) && age(path) > Some(KEPT_UNUSED))
            {
                let _ = std::fs::remove_file(path);
            }
        });
    }

    /// What to make when nothing is asked for.
    pub fn plan(&self, first: Vec<Entry>, rest: Arc<Vec<Entry>>) {
        self.shared.change(|queue| (queue.plan, queue.position) = ((first, rest), 0));
    }

    pub fn progress(&self) -> Option<Progress> {
        let queue = self.shared.lock();
        let total = queue.plan.0.len() + queue.plan.1.len();
        let done = queue.position.saturating_sub(queue.making.is_some().into());
        (queue.is_enabled && done < total).then_some(Progress { done, total })
    }

    pub fn get(&self, entry: &Entry) -> Cover {
        let path = file(&self.folder, entry);
        if let Ok(bytes) = files::read(&path) {
            match read(&bytes) {
                Ok(picture) => return picture.map_or(Cover::Missing, Cover::Ready),
                Err(_) => drop(std::fs::remove_file(path)),
            }
        }
        let mut cover = Cover::Coming;
        self.shared.change(|queue| match queue.asked.iter_mut().find(|(asked, _)| asked.key == entry.key) {
            _ if !queue.is_enabled || queue.failed.contains(&entry.key) => cover = Cover::Missing,
            Some((_, when)) => *when = Instant::now(),
            None if queue.making == Some(entry.key) => {}
            None => queue.asked.push((entry.clone(), Instant::now())),
        });
        cover
    }
}

impl Drop for Pictures {
    fn drop(&mut self) {
        self.shared.change(|queue| queue.is_closed = true);
    }
}

type Stored = Option<(FrameInfo, ByteBuf)>;

fn file(folder: &Path, entry: &Entry) -> PathBuf {
    folder.join(format!("{:016x}", entry.key))
}

fn write(path: &Path, picture: Option<Picture>) -> Result<()> {
    let stored: Stored = picture.map(|it| it.to_png().map(|png| (it.info, png.into()))).transpose()?;
    files::write_cache(path, &postcard::to_vec(&stored)?)
}

fn read(bytes: &[u8]) -> Result<Option<Picture>> {
    postcard::from_bytes::<Stored>(bytes)?.map(|(info, png)| Picture::from_png(&png, info)).transpose()
}
