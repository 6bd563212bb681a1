//! Checks that imports point one way, and that with default features nothing under `crates/` needs a
//! screen or a device.

use crate::shell::{cargo, output};

/// A crate may use only those in the rows above its own.
const LAYERS: &[&[&str]] = &[
    &["snapshot_derive"],
    &["snapshot"],
    &["motion"],
    &["physics"],
    &["host"],
    &["spawn_safety", "gunnery", "guidance", "orbit"],
    &["game"],
    &["lab", "net"],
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
    let is_library = |layer: &&&[&str]| !layer.contains(&"game");
    LAYERS
        .iter()
        .take_while(is_library)
        .copied()
        .flatten()
        .copied()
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
                let is_motion_or_below = LAYERS[depth..].iter().any(|it| it.contains(&"motion"));
                if used.contains("rapier") && is_motion_or_below {
                    return Err(format!("deflection_{name} must need no physics engine"));
                }
            }
        }
    }
    Ok(())
}
