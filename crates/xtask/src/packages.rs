//! Finds the system packages that are missing on Linux, and installs them where apt can.

use std::{
    env, fs,
    io::{self, IsTerminal},
    process::Command,
};

use which::which;

use crate::shell::{output, run};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Build,
    Run,
    /// Running on X11. It follows from the other purposes and from the desktop.
    RunOnX11,
    Test,
    /// Making the browser's build, whose encryption is partly in C.
    BuildPage,
    /// Testing it.
    Browse,
    Measure,
    /// Delaying and losing packets, in a benchmark.
    Impair,
}

/// A way to tell, on any distribution, that what a package provides is installed.
#[derive(Clone, Copy)]
enum Probe {
    Program(&'static str),
    Headers(&'static str),
    Library(&'static str),
    VulkanDriver,
    Chromium,
    AlsaPlugin(&'static str),
    PythonModule(&'static str),
}

/// What something is needed for, how to find it, and the Debian package that has it.
type Need = (Purpose, Probe, &'static str);

const NEEDS: &[Need] = {
    use {Probe::*, Purpose::*};
    &[
        (Build, Program("pkg-config"), "pkg-config"),
        (Build, Headers("alsa"), "libasound2-dev"),
        (Build, Headers("libudev"), "libudev-dev"),
        (Build, Headers("wayland-client"), "libwayland-dev"),
        (Run, Library("libvulkan.so.1"), "libvulkan1"),
        (Run, VulkanDriver, "mesa-vulkan-drivers"),
        (Run, Library("libxkbcommon.so.0"), "libxkbcommon0"),
        (
            RunOnX11,
            Library("libxkbcommon-x11.so.0"),
            "libxkbcommon-x11-0",
        ),
        (RunOnX11, Library("libX11-xcb.so.1"), "libx11-xcb1"),
        (RunOnX11, Library("libXcursor.so.1"), "libxcursor1"),
        (RunOnX11, Library("libXi.so.6"), "libxi6"),
        (Test, Program("python3"), "python3"),
        (Test, Program("Xvfb"), "xvfb"),
        (Test, Program("xdotool"), "xdotool"),
        (Test, Program("import"), "imagemagick"),
        (Test, Program("setxkbmap"), "x11-xkb-utils"),
        (Test, Program("weston"), "weston"),
        (Test, Program("ip"), "iproute2"),
        (Test, Program("nft"), "nftables"),
        (Test, Program("openssl"), "openssl"),
        (Test, Program("pulseaudio"), "pulseaudio"),
        (Test, Program("parec"), "pulseaudio-utils"),
        (Test, AlsaPlugin("pulse"), "libasound2-plugins"),
        (BuildPage, Program("clang"), "clang"),
        (Browse, Chromium, "chromium"),
        (Browse, Program("python3"), "python3"),
        (Browse, Program("node"), "nodejs"),
        (Browse, Program("npm"), "npm"),
        (Measure, PythonModule("ensurepip"), "python3-venv"),
        (Measure, Program("time"), "time"),
        (Impair, Program("wirefilter"), "vde-wirefilter"),
        (Impair, Program("dpipe"), "vdeplug"),
    ]
};

impl Probe {
    fn is_met(self, libraries: Option<&str>) -> bool {
        match self {
            Self::Program(name) => which(name).or(which(format!("/usr/sbin/{name}"))).is_ok(),
            Self::Chromium => env::var_os("CHROMIUM").is_some() || which("chromium").is_ok(),
            Self::PythonModule(name) => {
                output(Command::new("python3").args(["-c", &format!("import {name}")])).is_some()
            }
            Self::Headers(module) => {
                output(Command::new("pkg-config").args(["--exists", module])).is_some()
            }
            // With no cache of libraries to ask, the game itself will say what it cannot load.
            Self::Library(name) => libraries.is_none_or(|list| list.contains(name)),
            Self::AlsaPlugin(name) => {
                let file = format!("alsa-lib/libasound_module_pcm_{name}.so");
                // Debian has a folder of libraries for each architecture.
                let inner = fs::read_dir("/usr/lib").into_iter().flatten().flatten();
                (inner.map(|entry| entry.path()))
                    .chain(["/usr/lib".into(), "/usr/lib64".into()])
                    .any(|folder| folder.join(&file).is_file())
            }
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
            Self::AlsaPlugin(name) => format!("ALSA's {name} plugin"),
            Self::VulkanDriver => "a Vulkan driver".to_owned(),
            Self::Chromium => "the program chromium, or its path in CHROMIUM".to_owned(),
        }
    }
}

/// Checks that the packages which these purposes need are there, and offers to install the rest.
pub fn ensure(purposes: &[Purpose]) -> Result<(), String> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let ldconfig = |program| output(Command::new(program).arg("-p"));
    let libraries = ldconfig("ldconfig").or_else(|| ldconfig("/sbin/ldconfig"));
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let on_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    let missing: Vec<_> = needs(purposes, on_wayland)
        .filter(|(_, probe, _)| !probe.is_met(libraries.as_deref()))
        .collect();
    if missing.is_empty() {
        return Ok(());
    }

    eprintln!("This machine lacks:");
    for (_, probe, package) in &missing {
        eprintln!("  {} (on Debian and Ubuntu: {package})", probe.describe());
    }
    obtain(&missing, purposes, |packages| {
        if which("apt-get").and(which("dpkg")).is_err() {
            return Err("install these with your package manager, and run this again".to_owned());
        }
        install(packages)
    })
}

/// What these purposes need. A Wayland desktop needs none of X11's libraries, but the tests do.
fn needs(purposes: &[Purpose], on_wayland: bool) -> impl Iterator<Item = Need> {
    let uses_x11 =
        purposes.contains(&Purpose::Test) || purposes.contains(&Purpose::Run) && !on_wayland;
    NEEDS
        .iter()
        .copied()
        .filter(move |(purpose, ..)| match purpose {
            Purpose::RunOnX11 => uses_x11,
            _ => purposes.contains(purpose),
        })
}

/// Tries to install what is missing. If that is declined or fails, the game may run all the same,
/// since a probe can miss a driver or a library in an unusual place. A build or a test cannot.
fn obtain(
    missing: &[Need],
    purposes: &[Purpose],
    install: impl FnOnce(&[&str]) -> Result<(), String>,
) -> Result<(), String> {
    let packages: Vec<_> = missing.iter().map(|(.., package)| *package).collect();
    let is_only_to_run = |(purpose, ..): &Need| matches!(purpose, Purpose::Run | Purpose::RunOnX11);
    let can_go_on = missing.iter().all(is_only_to_run) && !purposes.contains(&Purpose::Test);
    match install(&packages) {
        Err(problem) if can_go_on => {
            eprintln!("Going on without them. If the window does not open: {problem}");
            Ok(())
        }
        result => result,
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

#[cfg(test)]
mod tests {
    use super::{Purpose::*, *};

    const PLAY: &[Purpose] = &[Build, Run];
    const CI: &[Purpose] = &[Build, Run, Test];

    #[test]
    fn only_what_is_needed_is_asked_for() {
        let asks =
            |purposes, on_wayland, name| needs(purposes, on_wayland).any(|need| need.2 == name);
        assert!(asks(PLAY, false, "libxi6") && !asks(PLAY, true, "libxi6"));
        assert!(asks(CI, true, "libxi6") && !asks(&[Build], false, "libxi6"));
        assert!(asks(CI, false, "weston") && !asks(PLAY, true, "weston"));
        assert!(!asks(CI, false, "libxkbcommon-dev") && !asks(CI, false, "libxrandr2"));
    }

    #[test]
    fn declining_stops_a_build_and_the_tests_but_not_a_game() {
        let goes_on = |purposes, names: &[&str]| {
            let missing: Vec<_> = needs(purposes, false)
                .filter(|need| names.contains(&need.2))
                .collect();
            let decline = |asked: &[&str]| {
                assert_eq!(asked, names);
                Err("declined".to_owned())
            };
            assert_eq!(obtain(&missing, purposes, |_| Ok(())), Ok(()));
            obtain(&missing, purposes, decline).is_ok()
        };
        assert!(goes_on(PLAY, &["mesa-vulkan-drivers", "libxi6"]));
        assert!(!goes_on(PLAY, &["libudev-dev", "libxi6"]));
        assert!(!goes_on(CI, &["libxi6"]));
    }
}
