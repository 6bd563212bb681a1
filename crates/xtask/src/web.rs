//! The browser's build: making it, and testing it.

use std::{
    env::consts,
    ffi::OsString,
    fs,
    io::{self, Write},
    path::Path,
    process::Command,
};

use flate2::Crc;
use lzma_rust2::{LzipOptions, LzipWriter};

use crate::{
    packages::{self, Purpose},
    serve::serve,
    shell::{cargo, root, run},
    toolchain::{WEB, cargo_for, install_relay},
    workspace::target,
};

/// The start of the name of the folder that holds all but `index.html`. The rest of the name is a
/// checksum of its files, so that no browser mixes the files of two builds.
const FOLDER: &str = "game-";
const MODULE: &str = "deflection.wasm.lz";
/// The crate whose module is fetched when someone goes online, and that module.
const WIRE: [&str; 2] = ["deflection_wire_iroh", "wire.wasm.lz"];
/// The crate whose module unpacks those two.
const UNPACK: &str = "deflection_unpack";

/// Builds the game, and serves it on loopback.
pub fn build_and_serve() -> Result<(), String> {
    let site = target()?.join("site");
    build(&site)?;
    serve(&site)
}

/// Builds the game into a folder of static files.
pub fn build(site: &Path) -> Result<(), String> {
    let failed = |error| format!("cannot fill {}: {error}", site.display());
    let index = fs::read_to_string(site.join("index.html"));
    if index.is_ok_and(|page| !page.contains("deflection.wasm")) {
        return Err(format!(
            "{} has another site's index.html; name another folder",
            site.display()
        ));
    }
    fs::create_dir_all(site).map_err(failed)?;

    packages::ensure(&[Purpose::BuildPage])?;
    run(&mut cargo_for(
        WEB,
        "build --locked --profile web --bin deflection",
    )?)?;
    for name in [WIRE[0], UNPACK] {
        let module = format!("rustc --locked --profile web --package {name} --crate-type cdylib");
        run(&mut cargo_for(WEB, &module)?)?;
    }
    let (built, bound) = (
        target()?.join(format!("cross/{WEB}/web")),
        target()?.join("cross/bound"),
    );
    for name in ["deflection", WIRE[0], UNPACK] {
        run(cargo(
        "run --quiet --locked --package deflection_xtask --features wasm-bindgen-cli-support --bin bindgen",
    )
    .args([&built.join(format!("{name}.wasm")), &bound]))?;
    }
    let [first, online] = assemble(&bound, site).map_err(failed)?;
    eprintln!(
        "{} is ready: {:.2} MB to download, and {:.2} more to go online",
        site.display(),
        first as f64 / 1e6,
        online as f64 / 1e6
    );
    Ok(())
}

/// Writes the site, and says how many bytes it has for everyone, and how many more for online play.
fn assemble(bound: &Path, site: &Path) -> io::Result<[usize; 2]> {
    let pack = |name: &str| {
        let mut packer = LzipWriter::new(Vec::new(), LzipOptions::with_preset(6));
        packer.write_all(&fs::read(bound.join(format!("{name}_bg.wasm")))?)?;
        packer.finish()
    };
    let mut files: Vec<(OsString, _)> = vec![
        (MODULE.into(), pack("deflection")?),
        (WIRE[1].into(), pack(WIRE[0])?),
    ];
    let pages = root().join("assets/web");
    let mut scripts =
        (fs::read_dir(&pages)?.map(|entry| Ok(entry?.path()))).collect::<io::Result<Vec<_>>>()?;
    scripts.retain(|path| path.extension().is_some_and(|extension| extension == "js"));
    scripts.sort();
    for path in scripts.into_iter().chain([
        bound.join("deflection.js"),
        bound.join(format!("{}.js", WIRE[0])),
        bound.join(format!("{UNPACK}.js")),
        bound.join(format!("{UNPACK}_bg.wasm")),
        root().join("assets/icon/icon.svg"),
    ]) {
        files.push((
            path.file_name().unwrap_or_default().to_owned(),
            fs::read(path)?,
        ));
    }
    let mut checksum = Crc::new();
    files.iter().for_each(|(_, bytes)| checksum.update(bytes));
    let folder = format!("{FOLDER}{:08x}", checksum.sum());

    for earlier in fs::read_dir(site)?.flatten() {
        if earlier.file_name().to_string_lossy().starts_with(FOLDER)
            && earlier.path().join("deflection.js").is_file()
        {
            fs::remove_dir_all(earlier.path())?;
        }
    }
    fs::create_dir(site.join(&folder))?;
    for (name, bytes) in &files {
        fs::write(site.join(&folder).join(name), bytes)?;
    }
    let index = fs::read_to_string(pages.join("index.html"))?
        .replace("{folder}", &folder)
        .replace("{bytes}", &files[0].1.len().to_string());
    fs::write(site.join("index.html"), &index)?;
    let mut sizes = [index.len(), 0];
    for (name, bytes) in &files {
        let name = name.to_string_lossy();
        sizes[usize::from(name.contains("wire") && name != "wire.js")] += bytes.len();
    }
    Ok(sizes)
}

/// Runs a script of `tests/browser` on this build and the desktop's, in Chromium.
pub fn drive(script: &str) -> Result<(), String> {
    packages::ensure(&[Purpose::Build, Purpose::Browse])?;
    let (site, tests) = (target()?.join("site"), root().join("tests/browser"));
    build(&site)?;
    install_relay()?;
    // This builds the desktop's binary as `cargo ci` does, so that the two share it.
    run(&mut cargo(
        "test --locked --workspace --test binary --no-run",
    ))?;
    let desktop = target()?.join(format!("debug/deflection{}", consts::EXE_SUFFIX));
    let program = which::which("npm").map_err(|error| format!("cannot find npm: {error}"))?;
    let relay = target()?.join(format!("tools/bin/iroh-relay{}", consts::EXE_SUFFIX));
    let bound = target()?.join("cross/bound");
    let npm = |arguments: &str| {
        let mut npm = Command::new(&program);
        npm.args(arguments.split(' ')).current_dir(&tests);
        run(npm
            .env("DEFLECTION_SITE_FOLDER", &site)
            .env("DEFLECTION_BOUND_FOLDER", &bound)
            .env("DEFLECTION_RELAY", &relay)
            .env("DEFLECTION_BINARY", &desktop))
    };
    npm("ci --no-audit --no-fund")?;
    npm(&format!("run {script}"))
}
