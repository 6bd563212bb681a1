//! The settings. Each change is saved as it is made.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Screen, add,
    menu::{Menu, Ui, cycle},
};
use crate::store::{Effects, Settings, Store};

const OFF_THE_TABLE: &str = "Such a game is kept off the score table.";

pub fn plugin(app: &mut App) {
    add(app, Screen::Settings, settings);
}

/// The settings, and the means to change them.
#[derive(SystemParam)]
pub struct Tuner<'w> {
    pub settings: ResMut<'w, Settings>,
    pub store: ResMut<'w, Store>,
}

impl Tuner<'_> {
    /// Takes these settings, and saves them if they differ. They hold even if saving fails.
    pub fn keep(&mut self, changed: Settings) {
        if let Some(old) = self.settings.replace_if_neq(changed) {
            self.store
                .update(|saved: &mut Settings| saved.follow(&old, &self.settings));
        }
    }
}

fn settings(mut ui: Ui, mut tuner: Tuner) {
    let (mut menu, mut new) = (ui.menu(), tuner.settings.clone());
    if menu.item("Keys and buttons", "") {
        ui.open(Screen::Bindings);
    }
    menu.switch(
        "Auto-fire",
        &mut new.auto_fire,
        "Holding the fire key keeps firing.",
    );
    percent(&mut menu, "Volume", &mut new.volume.master, 0..=100, "");
    percent(
        &mut menu,
        "  Shots and engines",
        &mut new.volume.effects,
        0..=100,
        "",
    );
    percent(
        &mut menu,
        "  Warnings",
        &mut new.volume.warnings,
        0..=100,
        "Saucers, signals and pings.",
    );
    percent(
        &mut menu,
        "  Heartbeat",
        &mut new.volume.heartbeat,
        0..=100,
        "",
    );
    menu.switch(
        "Full screen",
        &mut new.full_screen,
        "F11 does this anywhere.",
    );
    let by = menu.dial(
        "Effects",
        format!("{:?}", new.effects),
        "Full adds bloom. Auto leaves it off without a graphics card.",
    );
    new.effects = cycle(
        &[Effects::Auto, Effects::Full, Effects::Plain],
        new.effects,
        by,
    );
    menu.switch(
        "High contrast",
        &mut new.high_contrast,
        "Thicker, brighter lines, with no glow and no stars.",
    );
    menu.switch("Shake", &mut new.shake, "");
    menu.switch(
        "Flashes",
        &mut new.flashes,
        "Blast rings, flicker and pulsing marks.",
    );
    percent(
        &mut menu,
        "Game speed",
        &mut new.speed,
        Settings::SPEEDS,
        "A slower game is kept off the score table.",
    );
    menu.switch(
        "Sun",
        &mut new.sun,
        &format!("Gravity, from the next game of Classic. {OFF_THE_TABLE}"),
    );
    let cheats = format!(
        "F5 endless ships, F6 no asteroids, F7 call a saucer, F8 skip a wave. {OFF_THE_TABLE}"
    );
    menu.switch("Cheats", &mut new.cheats, &cheats);
    ui.page("Settings", menu);
    tuner.keep(new);
}

fn percent(
    menu: &mut Menu,
    label: &str,
    value: &mut u32,
    range: std::ops::RangeInclusive<u32>,
    note: &str,
) {
    let by = menu.dial(label, format!("{value}%"), note);
    *value = value
        .saturating_add_signed(10 * i32::from(by))
        .clamp(*range.start(), *range.end());
}
