//! The sandbox on Linux. It needs no rights and no other program.
//!
//! | file | keeps a program from |
//! |---|---|
//! | `reach.rs`, by Landlock | reading or writing other files, and looking into or signalling other processes |
//! | `calls.rs`, by seccomp | the network, leaving its process group, and what Landlock does not cover |
//! | `watch.rs` | taking too much memory, too many processes or too much of the disk |

#[cfg(target_pointer_width = "64")]
mod calls;
/// A 32-bit system has other calls, which the filters do not know.
#[cfg(not(target_pointer_width = "64"))]
mod calls {
    pub(super) enum Filters {}

    impl Filters {
        pub fn new(_: bool) -> Result<Filters, String> {
            Err("plytree has a sandbox only on 64-bit Linux".to_owned())
        }

        pub fn apply(&self) -> std::io::Result<()> {
            match *self {}
        }
    }
}
mod reach;
mod watch;

use std::ffi::{CStr, CString};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

use calls::Filters;
use reach::Reach;
use rustix::fs::{Mode, OFlags};
use rustix::process::{Resource, Rlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, UnshareFlags};
pub(super) use watch::Cell;
use watch::{MOST_THREADS, MOST_WRITTEN, Watch};

use super::scratch::Scratch;

pub(super) struct Sandbox {
    reach: Reach,
    filters: Arc<Filters>,
    watch: Watch,
    /// In MiB.
    memory: u32,
}

impl Sandbox {
    /// `program` is the command's first word. The error says, as a clause, why this system has no sandbox.
    pub fn new(
        program: &str,
        named: &[PathBuf],
        shared: &[PathBuf],
        private: Vec<PathBuf>,
        memory: u32,
    ) -> Result<Sandbox, String> {
        let reach = Reach::new(program, named, shared, private)?;
        let filters = Arc::new(Filters::new(reach::confines_signals())?);
        Ok(Sandbox { reach, filters, watch: Watch::start(memory), memory })
    }

    /// Returns what to call with the process that the command starts, to have it watched.
    pub fn confine(&self, command: &mut Command, scratch: &Scratch) -> io::Result<impl FnOnce(u32) -> Cell + use<'_>> {
        let temporary = scratch.temporary();
        command.env_clear().envs(reach::environment()).env("HOME", &temporary).env("TMPDIR", &temporary);
        // Java would size its heap by the whole machine, and fill it with garbage.
        let java =
            format!("-XX:MaxRAM={}m -XX:MaxRAMPercentage=60 -Djava.io.tmpdir={}", self.memory, temporary.display());
        command.env("JAVA_TOOL_OPTIONS", java);

        let mut ruleset = Some(self.reach.ruleset(scratch).map_err(io::Error::other)?);
        let filters = Arc::clone(&self.filters);
        let own_space = OwnSpace::new(temporary)?;
        let enter = move || {
            // Without it only a pool of processes fails, for want of shared memory.
            _ = own_space.enter();
            give_up_rights()?;
            let ruleset = ruleset.take().ok_or(io::ErrorKind::InvalidInput)?;
            ruleset.restrict_self().map_err(|_| io::Error::last_os_error())?;
            filters.apply()
        };
        // SAFETY: between fork and exec this only makes system calls, with all that they need made beforehand.
        unsafe { command.pre_exec(enter) };
        let folder = scratch.root().to_owned();
        let copied_bytes = watch::bytes_in(&folder, u64::MAX);
        Ok(move |group| self.watch.add(group, folder, copied_bytes))
    }
}

fn limit(resource: Resource, most: u64) -> io::Result<()> {
    let most = Some(rustix::process::getrlimit(resource).maximum.map_or(most, |ceiling| ceiling.min(most)));
    Ok(rustix::process::setrlimit(resource, Rlimit { current: most, maximum: most })?)
}

fn give_up_rights() -> io::Result<()> {
    limit(Resource::Fsize, 2 * MOST_WRITTEN)?;
    limit(Resource::Core, 0)?;
    // So a linker asks for the one mode that `calls.rs` lets through.
    rustix::process::umask(Mode::from_raw_mode(0o077));
    // SAFETY: it only marks descriptors, such as those that plytree itself inherited, to be closed at exec.
    if unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) } != 0 {
        return Err(io::Error::last_os_error());
    }
    // These are root's powers. Landlock forbids gaining them again.
    let none = CapabilitySet::empty();
    Ok(rustix::thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?)
}

/// Namespaces, where the system lets a user make them: a `/dev/shm` of the program's own, and a firm limit on threads.
struct OwnSpace {
    user_map: String,
    group_map: String,
    shared_memory: CString,
}

impl OwnSpace {
    fn new(shared_memory: PathBuf) -> io::Result<OwnSpace> {
        let same = |id: u32| format!("{id} {id} 1");
        Ok(OwnSpace {
            user_map: same(rustix::process::geteuid().as_raw()),
            group_map: same(rustix::process::getegid().as_raw()),
            shared_memory: CString::new(shared_memory.into_os_string().into_vec())?,
        })
    }

    fn enter(&self) -> io::Result<()> {
        let write = |path: &CStr, text: &str| {
            rustix::io::write(rustix::fs::open(path, OFlags::WRONLY | OFlags::CLOEXEC, Mode::empty())?, text.as_bytes())
        };
        // SAFETY: a forked child has one thread, and the table of descriptors is not among the flags.
        unsafe { rustix::thread::unshare_unsafe(UnshareFlags::NEWUSER | UnshareFlags::NEWNS) }?;
        write(c"/proc/self/setgroups", "deny")?;
        write(c"/proc/self/uid_map", &self.user_map)?;
        write(c"/proc/self/gid_map", &self.group_map)?;
        limit(Resource::Nproc, 2 * MOST_THREADS as u64)?;
        Ok(rustix::mount::mount_bind(self.shared_memory.as_c_str(), c"/dev/shm")?)
    }
}
