//! What mods do that no body shows: the name of one that acts, and lightning.

use std::collections::BTreeMap;

use crate::{
    particles::{Form, Particles},
    prelude::*,
};

/// A mod is named only the first so many times that it acts.
const NAMED: u32 = 4;
const LIGHTNING: Pen = Pen::rgb(0x9CD0FF);

pub(super) fn react(
    mut particles: ResMut<Particles>,
    scene: Scene,
    mut times: Local<BTreeMap<String, u32>>,
) {
    if scene.shown.is_cut {
        times.clear();
    }
    let rules = scene.setup.rules();
    let mut named = 0.0;
    for seen in &scene.shown.events {
        match &seen.event {
            Event::Triggered { key, position, .. } if !scene.view.is_background() => {
                let times = times.entry(key.clone()).or_default();
                *times += 1;
                if *times > NAMED {
                    continue;
                }
                let known = rules.and_then(|rules| rules.mod_or_combination(key));
                let name = known.map_or_else(|| key.replace('-', " "), |known| known.name.clone());
                // Several that act at once are named one under another.
                named += 1.0;
                let below = *position - Vec2::Y * (22.0 + 24.0 * named);
                particles.place(
                    Form::Words(name),
                    below,
                    palette::GOAL.ranked(Rank::Pickup).thin(),
                    0.8,
                );
            }
            &Event::Arc { from, to } => {
                let kink = from.midpoint(to) + (to - from).perp() * 0.12;
                for [from, to] in [[from, kink], [kink, to]] {
                    particles.place(Form::Beam(to - from), from, LIGHTNING.wide(3.0), 0.22);
                }
            }
            _ => {}
        }
    }
}
