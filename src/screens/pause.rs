//! The pause menu.

use bevy::prelude::*;

use super::{Screen, add, menu::Ui};
use crate::{
    draw::palette,
    input::{Action, Nav},
    play::{Plan, Play},
    store::Settings,
};

pub fn plugin(app: &mut App) {
    add(app, Screen::Pause, pause);
}

fn pause(
    mut ui: Ui,
    play: NonSend<Play>,
    settings: Res<Settings>,
    mut exits: MessageWriter<AppExit>,
) {
    ui.canvas
        .centred(170.0, 34.0, palette::TEXT.wide(2.6), "Paused");
    let mut menu = ui.menu();
    let is_toggled = ui
        .press()
        .is_some_and(|press| press.is(Action::Pause, &settings.bindings));
    if is_toggled {
        menu.nav = None;
    }
    if menu.item("Resume", "") || is_toggled || ui.nav() == Some(Nav::Back) {
        ui.screens.close();
    }
    if play.seat().is_some_and(|seat| seat.frame().range.is_some())
        && menu.item("Range controls", "")
    {
        ui.open(Screen::Range);
    }
    if menu.item("Restart", "") || ui.wants_retry() {
        ui.start(play.plan.clone());
    }
    for (label, screen) in [
        ("How to play", Screen::Help),
        ("Settings", Screen::Settings),
    ] {
        if menu.item(label, "") {
            ui.open(screen);
        }
    }
    if menu.item("Title", "") {
        ui.start(Plan::Attract);
    }
    if menu.item("Quit", "") {
        exits.write(AppExit::Success);
    }
    let restart = format!("{} restart", ui.prompts.retry());
    ui.canvas.centred(-190.0, 10.0, palette::QUIET, &restart);
    ui.show(menu, 90.0);
}
