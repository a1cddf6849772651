//! The system calls that would reach past Landlock.

use std::collections::BTreeMap;
use std::io;

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// These are too new for `libc`, and have one number on every processor.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;

const REFUSED: &[c_long] = &[
    // Any network, and local servers too. A ring could make a socket without this call.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // All of a program is counted, paused and ended by its group.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    // These hold memory or keys that belong to no process.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_memfd_create,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    // Landlock covers it only from Linux 6.2.
    libc::SYS_truncate,
];
/// Landlock keeps signals inside only from Linux 6.12.
const SIGNALS: &[c_long] = &[libc::SYS_kill, libc::SYS_tkill, libc::SYS_rt_sigqueueinfo, libc::SYS_pidfd_send_signal];

/// They change a file's owner, times or attributes, or a process's share of the machine, whoever's that is.
/// Tools such as `cp` give up if they fail, so they succeed and do nothing.
const IGNORED: &[c_long] = &[
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    SETXATTRAT,
    REMOVEXATTRAT,
    FILE_SETATTR,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setattr,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];
/// Each with the place of its mode. They are ignored too, but for the mode with which a linker makes its output a program.
const CHANGES_OF_MODE: &[(c_long, u8)] = &[
    (libc::SYS_fchmod, 1),
    (libc::SYS_fchmodat, 2),
    (FCHMODAT2, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, 1),
];
const OWNER_ONLY: u64 = 0o700;

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

pub(super) struct Filters(Vec<BpfProgram>);

fn always(calls: &[c_long]) -> Rules {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn when(argument: u8, test: SeccompCmpOp, value: u64) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?])
}

fn answering(error: i32, mut rules: Rules) -> Result<BpfProgram, BackendError> {
    if cfg!(target_arch = "x86_64") {
        // Each call has a second number there, for the x32 interface.
        let aliases: Rules = rules.iter().map(|(call, rules)| (call | 0x4000_0000, rules.clone())).collect();
        rules.extend(aliases);
    }
    let processor = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Errno(error as u32), processor)?.try_into()
}

fn programs(landlock_confines_signals: bool) -> Result<Vec<BpfProgram>, BackendError> {
    let mut refused = always(REFUSED);
    if !landlock_confines_signals {
        refused.extend(always(SIGNALS));
    }
    // A pair of datagram sockets can still send to any other.
    let kinds = [libc::SOCK_DGRAM, libc::SOCK_RAW].map(|kind| when(1, SeccompCmpOp::MaskedEq(0xf), kind as u64));
    refused.insert(libc::SYS_socketpair, kinds.into_iter().collect::<Result<_, _>>()?);
    refused.insert(libc::SYS_prlimit64, vec![when(0, SeccompCmpOp::Ne, 0)?]);

    let mut ignored = always(IGNORED);
    for &(call, mode) in CHANGES_OF_MODE {
        ignored.insert(call, vec![when(mode, SeccompCmpOp::Ne, OWNER_ONLY)?]);
    }
    // It would fill a disk between two looks. Without it, callers write their files in the usual way.
    let unsupported = always(&[libc::SYS_fallocate]);
    Ok(vec![answering(libc::EPERM, refused)?, answering(0, ignored)?, answering(libc::EOPNOTSUPP, unsupported)?])
}

impl Filters {
    pub fn new(landlock_confines_signals: bool) -> Result<Filters, String> {
        programs(landlock_confines_signals)
            .map(Filters)
            .map_err(|error| format!("seccomp cannot be used here ({error})"))
    }

    /// To this thread, for good.
    pub fn apply(&self) -> io::Result<()> {
        self.0.iter().try_for_each(|program| seccompiler::apply_filter(program).map_err(|_| io::Error::last_os_error()))
    }
}
