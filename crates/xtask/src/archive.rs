//! The download for this platform: the program with its icon, the manual and the licences.

use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs, io,
    path::Path,
    process::Command,
};

use crate::{
    packages::{self, Purpose},
    shell::{cargo, root, run},
    workspace::target,
};

/// Builds and packs the download, and prints its path.
pub fn archive() -> Result<(), String> {
    packages::ensure(&[Purpose::Build])?;
    run(&mut cargo("build --locked --release --bin deflection"))?;
    let binary = target()?.join(format!("release/deflection{EXE_SUFFIX}"));
    let downloads = target()?.join("downloads");
    let name = format!("deflection-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let folder = downloads.join(&name);
    fill(&folder, &binary, OS)
        .map_err(|error| format!("cannot fill {}: {error}", folder.display()))?;
    let archive = format!("{name}.{}", if OS == "windows" { "zip" } else { "tar.gz" });
    // Windows' own `tar` can write a zip, and the one that comes with Git cannot.
    let system = std::env::var_os("SystemRoot").filter(|_| OS == "windows");
    let tar = system.map_or("tar".into(), |system| {
        Path::new(&system).join("System32/tar.exe")
    });
    run(Command::new(tar)
        .args(["-caf", &archive, &name])
        .current_dir(&downloads))?;
    println!("{}", downloads.join(archive).display());
    Ok(())
}

fn fill(folder: &Path, binary: &Path, system: &str) -> io::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    for name in ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "docs"] {
        copy_into(folder, &root().join(name))?;
    }
    let icons = root().join("assets/icon");
    match system {
        "windows" => copy_into(folder, binary),
        "macos" => {
            let contents = folder.join("Deflection.app/Contents");
            copy_into(&contents.join("MacOS"), binary)?;
            copy_into(&contents.join("Resources"), &icons.join("icon.icns"))?;
            let list = fs::read_to_string(icons.join("Info.plist"))?;
            fs::write(
                contents.join("Info.plist"),
                list.replace("{version}", env!("CARGO_PKG_VERSION")),
            )
        }
        _ => {
            copy_into(folder, binary)?;
            copy_into(folder, &icons.join("deflection.desktop"))?;
            fs::copy(icons.join("icon.svg"), folder.join("deflection.svg")).map(drop)
        }
    }
}

fn copy_into(folder: &Path, path: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let copy = folder.join(path.file_name().unwrap_or_default());
    if path.is_dir() {
        fs::read_dir(path)?.try_for_each(|entry| copy_into(&copy, &entry?.path()))
    } else {
        fs::copy(path, copy).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platforms_folder_has_the_program_its_icon_and_the_manual() {
        let folder =
            std::env::temp_dir().join(format!("deflection-archive-{}", std::process::id()));
        for (system, names) in [
            (
                "linux",
                &["build.rs", "deflection.svg", "deflection.desktop"][..],
            ),
            ("windows", &["build.rs"]),
            (
                "macos",
                &[
                    "Deflection.app/Contents/MacOS/build.rs",
                    "Deflection.app/Contents/Resources/icon.icns",
                ],
            ),
        ] {
            // Any file will do for the program.
            fill(&folder, &root().join("build.rs"), system).unwrap();
            for name in names.iter().chain(&["docs/playing.md", "LICENSE-MIT"]) {
                assert!(folder.join(name).is_file(), "{system}: {name}");
            }
            assert_eq!(folder.join("deflection.svg").exists(), system == "linux");
        }
        fs::remove_dir_all(folder).unwrap();
    }
}
