//! Finds the system packages that are missing on Linux, and installs them where apt can.

use std::{
    env, fs,
    io::{self, IsTerminal},
    process::Command,
};

use crate::shell::{output, run};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Build,
    Run,
    Test,
    Measure,
}

/// How to tell that a package's job is done, on any distribution.
#[derive(Clone, Copy)]
enum Probe {
    Program(&'static str),
    Headers(&'static str),
    Library(&'static str),
    VulkanDriver,
    PythonModule(&'static str),
}

/// Each need, with the Debian package that meets it.
const NEEDS: &[(Purpose, Probe, &str)] = {
    use {Probe::*, Purpose::*};
    &[
        (Build, Program("pkg-config"), "pkg-config"),
        (Build, Headers("alsa"), "libasound2-dev"),
        (Build, Headers("libudev"), "libudev-dev"),
        (Build, Headers("wayland-client"), "libwayland-dev"),
        (Build, Headers("xkbcommon"), "libxkbcommon-dev"),
        (Run, Library("libvulkan.so.1"), "libvulkan1"),
        (Run, VulkanDriver, "mesa-vulkan-drivers"),
        (Run, Library("libxkbcommon-x11.so.0"), "libxkbcommon-x11-0"),
        (Run, Library("libX11-xcb.so.1"), "libx11-xcb1"),
        (Run, Library("libXcursor.so.1"), "libxcursor1"),
        (Run, Library("libXi.so.6"), "libxi6"),
        (Run, Library("libXrandr.so.2"), "libxrandr2"),
        (Test, Program("python3"), "python3"),
        (Test, Program("Xvfb"), "xvfb"),
        (Test, Program("xdotool"), "xdotool"),
        (Test, Program("import"), "imagemagick"),
        (Measure, PythonModule("ensurepip"), "python3-venv"),
        (Measure, Program("time"), "time"),
    ]
};

impl Probe {
    fn is_met(self, libraries: Option<&str>) -> bool {
        match self {
            Self::Program(name) => has_program(name),
            Self::PythonModule(name) => {
                output(Command::new("python3").args(["-c", &format!("import {name}")])).is_some()
            }
            Self::Headers(module) => {
                output(Command::new("pkg-config").args(["--exists", module])).is_some()
            }
            // With no cache of libraries to ask, the game itself will say what it cannot load.
            Self::Library(name) => libraries.is_none_or(|list| list.contains(name)),
            Self::VulkanDriver => [
                "/usr/share",
                "/usr/local/share",
                "/etc",
                "/run/opengl-driver/share",
            ]
            .iter()
            .filter_map(|root| fs::read_dir(format!("{root}/vulkan/icd.d")).ok())
            .any(|mut drivers| drivers.next().is_some()),
        }
    }

    fn describe(self) -> String {
        match self {
            Self::Program(name) => format!("the program {name}"),
            Self::Headers(module) => format!("the development files of {module}"),
            Self::Library(name) => format!("the library {name}"),
            Self::PythonModule(name) => format!("Python 3 with {name}"),
            Self::VulkanDriver => "a Vulkan driver".to_owned(),
        }
    }
}

fn has_program(name: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|folder| folder.join(name).is_file())
}

/// Makes sure of what these purposes need.
pub fn ensure(purposes: &[Purpose]) -> Result<(), String> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let ldconfig = |program| output(Command::new(program).arg("-p"));
    let libraries = ldconfig("ldconfig").or_else(|| ldconfig("/sbin/ldconfig"));
    let is_missing = |(purpose, probe, _): &&(Purpose, Probe, _)| {
        purposes.contains(purpose) && !probe.is_met(libraries.as_deref())
    };
    let missing: Vec<_> = NEEDS.iter().filter(is_missing).collect();
    if missing.is_empty() {
        return Ok(());
    }

    eprintln!("This machine lacks:");
    for (_, probe, package) in &missing {
        eprintln!("  {} (on Debian and Ubuntu: {package})", probe.describe());
    }
    let packages: Vec<_> = missing.iter().map(|(.., package)| *package).collect();
    if has_program("apt-get") && has_program("dpkg") {
        install(&packages)
    } else if missing.iter().all(|(purpose, ..)| *purpose == Purpose::Run) {
        // A Wayland desktop needs none of X11's libraries.
        eprintln!("If the window does not open, install them with your package manager.");
        Ok(())
    } else {
        Err("install these with your package manager, and run this again".to_owned())
    }
}

fn install(packages: &[&str]) -> Result<(), String> {
    let is_root = output(Command::new("id").arg("-u")).is_some_and(|id| id.trim() == "0");
    let is_ci = env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&value.as_str()));
    if !is_root && !is_ci && !agrees("Install them with `sudo apt-get install`? [y/N] ") {
        let packages = packages.join(" ");
        return Err(format!(
            "run `sudo apt-get install {packages}`, and then this again"
        ));
    }
    let apt = |verb: &str| {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", verb]);
        // Standard output belongs to the game.
        command.stdout(io::stderr());
        command
    };
    // One unreachable source fails the update, though the packages may be there all the same.
    if let Err(problem) = run(&mut apt("update")) {
        eprintln!("warning: {problem}");
    }
    run(apt("install")
        .args(["--yes", "--no-install-recommends"])
        .args(packages))
}

fn agrees(question: &str) -> bool {
    if !io::stdin().is_terminal() {
        return false;
    }
    eprint!("{question}");
    let answer = io::stdin()
        .lines()
        .next()
        .and_then(Result::ok)
        .unwrap_or_default();
    ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())
}
