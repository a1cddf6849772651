//! The files and the settings that a program may have: its own copy, the system, and the languages on `PATH`.

use std::env;
use std::ffi::OsString;

use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use walkdir::WalkDir;
use walkdir::os::unix::MetadataExt;

use crate::course::scratch::Scratch;

/// An older kernel enforces the part that it knows, and `calls.rs` does the rest.
const LANDLOCK: ABI = ABI::V6;

const SYSTEM: [&str; 14] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/nix/store",
    "/gnu/store",
    "/snap",
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
];
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];
/// What a language keeps beside its `bin`. The rest of such a folder, as of `~/.cargo`, may hold secrets.
const BESIDE_BIN: [&str; 12] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "release",
    "pyvenv.cfg",
    "pyenv.d",
    "plugins",
    "version",
    "versions",
];
/// A script may start these, and they may be links to where they are installed.
const LANGUAGES: [&str; 4] = ["python3", "python", "node", "java"];
/// The variables that are passed on, with whatever they name.
const LIBRARY_PATHS: [&str; 6] =
    ["PYTHONPATH", "NODE_PATH", "CLASSPATH", "LD_LIBRARY_PATH", "JAVA_HOME", "RUSTUP_HOME"];
const SETTINGS: [&str; 7] = ["PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "VIRTUAL_ENV", "PYENV_VERSION"];

pub(super) struct Reach {
    readable: Vec<PathBuf>,
    /// Python and Java list a folder to find a module in it.
    listable: Vec<PathBuf>,
}

fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

pub(super) fn confines_signals() -> bool {
    strict().scope(Scope::Signal).is_ok()
}

/// All other variables stay behind, since some hold keys and passwords.
pub(super) fn environment() -> Vec<(&'static str, OsString)> {
    let mut variables = Vec::new();
    // These would be looked for in the program's new home.
    if let Some(home) = env::home_dir() {
        variables.push(("PYTHONUSERBASE", home.join(".local").into()));
        variables.push(("RUSTUP_HOME", home.join(".rustup").into()));
    }
    variables.extend(SETTINGS.into_iter().chain(LIBRARY_PATHS).filter_map(|name| Some((name, env::var_os(name)?))));
    variables
}

fn folders_in(variable: &OsString) -> impl Iterator<Item = PathBuf> {
    env::split_paths(variable).filter(|path| path.is_absolute())
}

/// The places of the languages that are installed outside the system's folders.
fn installed(program: &str) -> Vec<PathBuf> {
    let on_path: Vec<PathBuf> = folders_in(&env::var_os("PATH").unwrap_or_default()).collect();
    let mut places = Vec::new();
    let mut bins = on_path.clone();
    for name in LANGUAGES.into_iter().chain([program]) {
        let Some(found) = on_path.iter().map(|folder| folder.join(name)).find(|path| path.is_file()) else { continue };
        for file in found.canonicalize().into_iter().chain([found]) {
            bins.extend(file.parent().map(Path::to_owned));
            places.push(file);
        }
    }
    bins.extend(env::home_dir().map(|home| home.join(".local/bin")));
    for bin in bins.into_iter().filter(|bin| ["bin", "sbin", "shims"].iter().any(|name| bin.ends_with(name))) {
        places.extend(BESIDE_BIN.map(|name| bin.with_file_name(name)));
        places.push(bin);
    }
    let libraries = environment().into_iter().filter(|(name, _)| LIBRARY_PATHS.contains(name));
    places.extend(libraries.flat_map(|(_, paths)| folders_in(&paths).collect::<Vec<PathBuf>>()));
    // A library's path that holds the teacher's own files would give them all away.
    let own: Vec<PathBuf> = env::home_dir().into_iter().chain(env::current_dir()).collect();
    places.retain(|place| !own.iter().any(|own| own.starts_with(place)));
    places
}

/// Those of the system's settings that are not for every user to read, and that this user can.
fn secrets() -> impl Iterator<Item = PathBuf> {
    let user = rustix::process::geteuid().as_raw();
    let is_secret = move |file: &walkdir::DirEntry| {
        file.metadata().is_ok_and(|about| about.uid() == user && about.mode() & 0o004 == 0)
    };
    WalkDir::new("/etc").into_iter().flatten().filter(is_secret).map(walkdir::DirEntry::into_path)
}

/// Landlock grants whole folders, so one with something private in it is granted piece by piece.
fn add_all_but(private: &[PathBuf], path: PathBuf, readable: &mut Vec<PathBuf>) {
    if private.iter().any(|private| path.starts_with(private)) {
        return;
    }
    if !private.iter().any(|private| private.starts_with(&path)) {
        return readable.push(path);
    }
    let parts = std::fs::read_dir(&path).into_iter().flatten().flatten();
    for part in parts.filter(|part| part.file_type().is_ok_and(|kind| !kind.is_symlink())) {
        add_all_but(private, part.path(), readable);
    }
}

impl Reach {
    /// Nothing `private` can be read, except a file that the command has `named`, or that is `shared` by itself.
    pub fn new(
        program: &str,
        named: &[PathBuf],
        shared: &[PathBuf],
        mut private: Vec<PathBuf>,
    ) -> Result<Reach, String> {
        if strict().handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_err() {
            return Err("this system has no Landlock, which came with Linux 5.13".to_owned());
        }
        private.extend(secrets().chain([PathBuf::from("/usr/src")]));
        let wanted = SYSTEM.map(PathBuf::from).into_iter().chain(installed(program)).chain(shared.iter().cloned());
        let mut wanted: Vec<PathBuf> = wanted.filter_map(|path| path.canonicalize().ok()).collect();
        wanted.sort();
        wanted.dedup_by(|later, earlier| later.starts_with(earlier));

        let mut readable: Vec<PathBuf> = named.iter().chain(shared).filter(|path| path.is_file()).cloned().collect();
        for path in wanted {
            add_all_but(&private, path, &mut readable);
        }
        let folder_of = |path: &PathBuf| Some(if path.is_dir() { path } else { path.parent()? }.to_owned());
        Ok(Reach { readable, listable: shared.iter().filter_map(folder_of).collect() })
    }

    pub fn ruleset(&self, scratch: &Scratch) -> Result<RulesetCreated, RulesetError> {
        let all = AccessFs::from_all(LANDLOCK);
        // The second has a rule of its own, for when it is reached as `/dev/shm`.
        let own = [scratch.root().to_owned(), scratch.temporary()];
        (Ruleset::default().handle_access(all)?.scope(Scope::from_all(LANDLOCK))?.create()?)
            .add_rules(path_beneath_rules(&self.readable, AccessFs::from_read(LANDLOCK)))?
            .add_rules(path_beneath_rules(&self.listable, AccessFs::ReadDir))?
            .add_rules(path_beneath_rules(DEVICES, all))?
            .add_rules(path_beneath_rules(own, all))
    }
}
