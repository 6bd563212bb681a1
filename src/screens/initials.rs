//! Entering initials, by typing or with a stick.

use bevy::prelude::*;

use super::{
    Screen, add,
    menu::{Ui, cycle},
    settings::Tuner,
};
use crate::{
    draw::{Align, palette},
    input::{Control, Nav},
    play::Outcomes,
    store::{Scores, Settings},
};

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

pub fn plugin(app: &mut App) {
    add(app, Screen::Initials, initials);
}

struct Entering {
    letters: [u8; 3],
    at: usize,
}

fn initials(
    mut ui: Ui,
    mut tuner: Tuner,
    (mut outcomes, mut scores): (ResMut<Outcomes>, ResMut<Scores>),
    mut entering: Local<Option<Entering>>,
) {
    let players = outcomes.0.len();
    let Some((player, ending)) = outcomes
        .0
        .iter_mut()
        .enumerate()
        .find(|(_, it)| it.unsigned.is_some())
    else {
        return ui.screens.close();
    };
    let Entering { letters, at } = entering.get_or_insert_with(|| {
        let mut last = tuner
            .settings
            .initials
            .bytes()
            .filter(|letter| ALPHABET.contains(letter));
        Entering {
            letters: [(); 3].map(|()| last.next().unwrap_or(b'A')),
            at: 0,
        }
    });

    // Space is the fire key, which a player may still be tapping.
    let press = ui
        .press()
        .filter(|press| press.control != Control::Key(KeyCode::Space));
    let typed = press.and_then(|press| u8::try_from(press.letter?.to_ascii_uppercase()).ok());
    let is_button = matches!(
        press.map(|it| it.control),
        Some(Control::Button(GamepadButton::South))
    );
    let mut is_done = false;
    match (
        typed.filter(|letter| ALPHABET.contains(letter)),
        press.and_then(|press| press.nav()),
    ) {
        (Some(letter), _) => (letters[*at], *at) = (letter, (*at + 1).min(2)),
        (_, Some(Nav::Up)) => letters[*at] = cycle(ALPHABET, letters[*at], 1),
        (_, Some(Nav::Down)) => letters[*at] = cycle(ALPHABET, letters[*at], -1),
        (_, Some(Nav::Left | Nav::Back)) => *at = at.saturating_sub(1),
        (_, Some(Nav::Right)) => *at = (*at + 1).min(2),
        (_, Some(Nav::Confirm)) if is_button && *at < 2 => *at += 1,
        (_, Some(Nav::Confirm)) => is_done = true,
        (None, None) => {}
    }

    let whose = if players > 1 {
        format!("Player {}: ", player + 1)
    } else {
        String::new()
    };
    ui.heading(&format!(
        "{whose}number {} on the table",
        ending.place.unwrap_or(0) + 1
    ));
    ui.canvas.centred(
        190.0,
        40.0,
        palette::TEXT.wide(2.8),
        &ending.status.score.to_string(),
    );
    ui.canvas
        .centred(90.0, 13.0, palette::QUIET, "Your initials");
    for (index, letter) in letters.iter().enumerate() {
        let (middle, is_chosen) = (Vec2::X * 100.0 * (index as f32 - 1.0), index == *at);
        let pen = if is_chosen {
            palette::CHOSEN
        } else {
            palette::TEXT.dim(0.8)
        };
        ui.canvas.text(
            middle,
            Align::Centre,
            70.0,
            pen.wide(3.4),
            &char::from(*letter).to_string(),
        );
        if is_chosen {
            ui.canvas.line(
                middle + Vec2::new(-30.0, -56.0),
                middle + Vec2::new(30.0, -56.0),
                pen.wide(3.4),
            );
        }
    }
    let typing = if ui.prompts.on_gamepad() {
        ""
    } else {
        "or type them"
    };
    ui.hints(
        &[
            (Nav::Confirm, "accept"),
            (Nav::Up, "letter"),
            (Nav::Left, "place"),
        ],
        typing,
    );

    if let Some(entry) = ending.unsigned.take_if(|_| is_done) {
        let initials = String::from_utf8_lossy(letters).into_owned();
        if let Some(saved) = tuner
            .store
            .update(|scores: &mut Scores| scores.sign(&entry, &initials))
        {
            *scores = saved;
        }
        tuner.keep(Settings {
            initials,
            ..tuner.settings.clone()
        });
        *entering = None;
    }
}
