//! Checks that imports point one way, and that nothing under `crates/` needs a screen or a device.

use crate::shell::{cargo, output};

/// A crate may use only those in the rows above its own.
const LAYERS: &[&[&str]] = &[
    &["physics"],
    &["spawn_safety", "gunnery", "guidance", "orbit"],
    &["game"],
    &["lab"],
];

const DEVICES: &[&str] = &[
    "bevy_audio",
    "bevy_gilrs",
    "bevy_render",
    "bevy_window",
    "bevy_winit",
    "cpal",
    "gilrs",
    "leafwing-input-manager",
    "wgpu",
    "winit",
];

/// The crates that are offered to other games.
pub fn libraries() -> impl Iterator<Item = &'static str> {
    LAYERS[..2].iter().copied().flatten().copied()
}

pub fn check() -> Result<(), String> {
    for (depth, layer) in LAYERS.iter().enumerate() {
        for name in *layer {
            let query =
                format!("tree --locked --edges normal --prefix none --package deflection_{name}");
            let tree = output(&mut cargo(&query)).ok_or(format!("`cargo {query}` failed"))?;
            for used in tree
                .lines()
                .skip(1)
                .filter_map(|line| line.split(' ').next())
            {
                let is_lower = |ours| LAYERS[..depth].iter().any(|layer| layer.contains(&ours));
                if DEVICES.contains(&used) || !used.strip_prefix("deflection_").is_none_or(is_lower)
                {
                    return Err(format!("deflection_{name} must not depend on {used}"));
                }
            }
        }
    }
    Ok(())
}
