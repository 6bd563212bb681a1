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

const BUILD: &str = "build --locked --release --bin deflection";
/// A Mac's program is for both kinds of processor.
const MACS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-apple-darwin"];

/// Builds and packs the download, and prints its path.
pub fn archive() -> Result<(), String> {
    packages::ensure(&[Purpose::Build])?;
    let (target, is_mac) = (target()?, OS == "macos");
    let binary = target.join(format!("release/deflection{EXE_SUFFIX}"));
    if is_mac {
        for triple in MACS {
            // Without rustup, the build says which target is missing.
            let _ = run(Command::new("rustup").args(["target", "add", triple]));
            run(cargo(BUILD).args(["--target", triple]))?;
        }
        run(&mut join_for_macs(&target, &binary))?;
    } else {
        run(&mut cargo(BUILD))?;
    }
    let (downloads, processor) = (
        target.join("downloads"),
        if is_mac { "universal" } else { ARCH },
    );
    let name = format!("deflection-{}-{OS}-{processor}", env!("CARGO_PKG_VERSION"));
    let folder = downloads.join(&name);
    fill(&folder, &binary, OS)
        .map_err(|error| format!("cannot fill {}: {error}", folder.display()))?;
    if is_mac {
        sign_and_verify(&folder).iter_mut().try_for_each(run)?;
    }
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

fn join_for_macs(target: &Path, binary: &Path) -> Command {
    let mut lipo = Command::new("lipo");
    lipo.args(["-create", "-output"]).arg(binary);
    lipo.args(MACS.map(|triple| target.join(triple).join("release/deflection")));
    lipo
}

/// macOS calls a bundle damaged unless it is signed. A signature in nobody's name is enough.
fn sign_and_verify(folder: &Path) -> [Command; 2] {
    [
        ["--force", "--sign", "-"],
        ["--verify", "--deep", "--strict"],
    ]
    .map(|flags| {
        let mut codesign = Command::new("codesign");
        codesign.args(flags).arg(folder.join("Deflection.app"));
        codesign
    })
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
    fn a_macs_program_is_for_both_processors_and_its_bundle_is_signed_and_then_verified() {
        let lipo = format!("{:?}", join_for_macs("t".as_ref(), "both".as_ref()));
        assert!(
            lipo.contains("aarch64-apple") && lipo.contains("x86_64-apple"),
            "{lipo}"
        );
        let [sign, verify] = sign_and_verify("f".as_ref()).map(|command| format!("{command:?}"));
        assert!(sign.contains(r#""--sign" "-""#) && verify.contains("--verify"));
        assert!(sign.contains("Deflection.app") && verify.contains("Deflection.app"));
    }

    /// The release workflow names no runner that is withdrawn by its version.
    #[test]
    fn the_downloads_need_no_c_runtime_on_windows_and_no_new_glibc_on_linux() {
        let read = |name| fs::read_to_string(root().join(name)).unwrap();
        assert!(read(".cargo/config.toml").contains("+crt-static"));
        let workflow = read(".github/workflows/release.yml");
        assert!(workflow.contains("container: ubuntu:22.04") && !workflow.contains("ubuntu-2"));
    }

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
            for name in names
                .iter()
                .chain(&["docs/playing/README.md", "LICENSE-MIT"])
            {
                assert!(folder.join(name).is_file(), "{system}: {name}");
            }
            assert_eq!(folder.join("deflection.svg").exists(), system == "linux");
        }
        fs::remove_dir_all(folder).unwrap();
    }
}
