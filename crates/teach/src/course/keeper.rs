//! Ends the programs and removes their copies even when plytree is killed, which leaves plytree no time to.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// Each line lists the process groups that are running. Its input ends when plytree does.
const SCRIPT: &str = r#"
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
chmod -R u+rwX "$1"
rm -rf "$1" || { sleep 1; rm -rf "$1"; }
"#;

pub(super) struct Keeper {
    shell: Child,
    groups: BTreeSet<u32>,
}

impl Keeper {
    pub fn start(scratch: &Path) -> io::Result<Keeper> {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", SCRIPT, "keeper"]).arg(scratch).process_group(0);
        let shell = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        Ok(Keeper { shell, groups: BTreeSet::new() })
    }

    pub fn set_running(&mut self, group: u32, is_running: bool) {
        if is_running {
            self.groups.insert(group);
        } else {
            self.groups.remove(&group);
        }
        let line = self.groups.iter().map(|group| format!("{group} ")).collect::<String>() + "\n";
        if let Some(input) = &mut self.shell.stdin {
            // Without it the programs still end with plytree, unless that is killed.
            _ = input.write_all(line.as_bytes());
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        // This closes its input first.
        _ = self.shell.wait();
    }
}
