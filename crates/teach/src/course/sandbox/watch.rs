//! Counts what each program takes, and ends one that takes too much.
//!
//! The system's own limits are for one process or for a whole user, and count the memory that Java and Node.js only reserve.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::Duration;
use std::{fs, thread};

use plytree_tasks::threads::thread_count;
use procfs_core::FromRead;
use procfs_core::process::Stat;
use rustix::process::{Pid, Signal};
use walkdir::WalkDir;

use crate::check::process::locked;

const BETWEEN_LOOKS: Duration = Duration::from_millis(25);
const LOOKS_PER_LOOK_AT_DISK: u64 = 8;
/// Besides one for each core.
const MOST_PROCESSES: usize = 64;
pub(super) const MOST_THREADS: usize = 1024;
/// In bytes, beyond its own copy.
pub(super) const MOST_WRITTEN: u64 = 128 << 20;
/// What a file takes on a disk, however small it is.
const BLOCK: u64 = 4096;

/// One program under watch, for as long as this is kept.
pub(in crate::course) struct Cell(Arc<Watched>);

struct Watched {
    group: i32,
    folder: PathBuf,
    most_bytes_on_disk: u64,
    resident_bytes: AtomicU64,
    overstep: OnceLock<String>,
}

type Groups = Mutex<BTreeMap<i32, Weak<Watched>>>;

/// Its thread ends when it is dropped.
pub(super) struct Watch(Arc<Groups>);

/// It stops counting above `most`. A folder that cannot be read could hide anything.
pub(super) fn bytes_in(folder: &Path, most: u64) -> u64 {
    let mut bytes = 0;
    for file in WalkDir::new(folder) {
        match file.and_then(|file| file.metadata()).map_err(std::io::Error::from) {
            Ok(about) => bytes += about.len().max(BLOCK),
            Err(error) if error.kind() == ErrorKind::PermissionDenied => return u64::MAX,
            Err(_) => {}
        }
        if bytes > most {
            break;
        }
    }
    bytes
}

impl Watched {
    fn end(&self, why: String) {
        _ = self.overstep.set(format!("The program {why}, and was ended."));
        if let Some(group) = Pid::from_raw(self.group) {
            _ = rustix::process::kill_process_group(group, Signal::KILL);
        }
    }

    fn look_at_disk(&self) {
        if bytes_in(&self.folder, self.most_bytes_on_disk) > self.most_bytes_on_disk {
            self.end(format!("wrote more than {} MiB of files", MOST_WRITTEN >> 20));
        }
    }
}

impl Cell {
    /// Why it was ended, if it was.
    pub fn overstep(&self) -> Option<String> {
        // The limit on one file may have ended it before the next look.
        self.0.look_at_disk();
        self.0.overstep.get().cloned()
    }

    pub fn resident_bytes(&self) -> u64 {
        self.0.resident_bytes.load(Ordering::Relaxed)
    }
}

impl Watch {
    /// `memory` is in MiB.
    pub fn start(memory: u32) -> Watch {
        let groups = Arc::new(Groups::default());
        let shared = Arc::downgrade(&groups);
        let mut census =
            Census { memory, most_processes: MOST_PROCESSES + thread_count(None), groups: BTreeMap::new() };
        thread::spawn(move || {
            for look in 1u64.. {
                thread::sleep(BETWEEN_LOOKS);
                let Some(groups) = shared.upgrade() else { return };
                let watched = {
                    let mut groups = locked(&groups);
                    groups.retain(|_, watched| watched.strong_count() > 0);
                    groups.iter().filter_map(|(&group, watched)| Some((group, watched.upgrade()?))).collect()
                };
                census.take(&watched);
                for program in watched.values().filter(|_| look.is_multiple_of(LOOKS_PER_LOOK_AT_DISK)) {
                    program.look_at_disk();
                }
            }
        });
        Watch(groups)
    }

    /// `copied_bytes` are what its folder began with.
    pub fn add(&self, group: u32, folder: PathBuf, copied_bytes: u64) -> Cell {
        let watched = Arc::new(Watched {
            group: group as i32,
            folder,
            most_bytes_on_disk: copied_bytes.saturating_add(MOST_WRITTEN),
            resident_bytes: AtomicU64::new(0),
            overstep: OnceLock::new(),
        });
        locked(&self.0).insert(watched.group, Arc::downgrade(&watched));
        Cell(watched)
    }
}

struct Census {
    memory: u32,
    most_processes: usize,
    /// Of each process at the last look. One that is in another group need not be read again.
    groups: BTreeMap<i32, i32>,
}

#[derive(Default)]
struct Usage {
    processes: usize,
    threads: usize,
    bytes: u64,
}

impl Census {
    fn take(&mut self, watched: &BTreeMap<i32, Arc<Watched>>) {
        let own_group = rustix::process::getpgrp().as_raw_pid();
        let earlier = std::mem::take(&mut self.groups);
        let mut usages: BTreeMap<i32, Usage> = BTreeMap::new();
        for file in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let Some(id) = file.file_name().to_str().and_then(|name| name.parse().ok()) else { continue };
            // A new program is in plytree's own group for a moment.
            if let Some(&group) = earlier.get(&id).filter(|&group| *group != own_group && !watched.contains_key(group))
            {
                self.groups.insert(id, group);
                continue;
            }
            let Ok(stat) = Stat::from_file(file.path().join("stat")) else { continue };
            self.groups.insert(id, stat.pgrp);
            let Some(program) = watched.get(&stat.pgrp) else { continue };
            let usage = usages.entry(stat.pgrp).or_default();
            usage.processes += 1;
            usage.threads += stat.num_threads as usize;
            usage.bytes += stat.rss * rustix::param::page_size() as u64;
            // At once, since a program that multiplies would slow the rest of this count.
            if let Some(why) = self.excess(usage) {
                program.end(why);
            }
        }
        for (group, usage) in usages {
            watched[&group].resident_bytes.store(usage.bytes, Ordering::Relaxed);
        }
    }

    fn excess(&self, usage: &Usage) -> Option<String> {
        if usage.processes > self.most_processes {
            Some(format!("started more than {} processes", self.most_processes))
        } else if usage.threads > MOST_THREADS {
            Some(format!("started more than {MOST_THREADS} threads"))
        } else if usage.bytes > u64::from(self.memory) << 20 {
            Some(format!("took more than {} MiB of memory", self.memory))
        } else {
            None
        }
    }
}
