//! The settings. Each change is saved as it is made.

use deflection_catalogue::HELP;
use deflection_input::Device;
use deflection_platform::can_fill_screen;
use deflection_store::Effects;
use deflection_ui::cycle;

use crate::{fixed_keys::still_true, prelude::*};

const EFFECTS: [Effects; 3] = [Effects::Auto, Effects::Full, Effects::Plain];

pub(super) fn plugin(app: &mut App) {
    let enter = |mut commands: Commands, device: Res<Device>| {
        commands.insert_resource(HasKeys(*device != Device::Touch));
    };
    app.add_systems(OnEnter(Screen::Settings), enter)
        .add_screen(Screen::Settings, Backdrop::PAGE, settings);
}

/// Whether to offer what needs keys or a pad. It is settled as the page opens, so that no row moves.
#[derive(Resource)]
struct HasKeys(bool);

fn settings(
    mut ui: Ui,
    mut navigator: Navigator,
    mut editor: SettingsEditor,
    has_keys: Res<HasKeys>,
) {
    let HasKeys(has_keys) = *has_keys;
    ui.heading("Settings");
    editor.edit(|settings| {
        if has_keys {
            navigator.offer(&mut ui, Screen::Bindings, "Keys and buttons", "");
            let note = "Holding the fire key keeps firing.";
            ui.toggle("Auto-fire", &mut settings.auto_fire, note);
            let note = "How far a stick or a trigger moves before it counts.";
            let range = Settings::DEAD_ZONES;
            ui.slider("Dead zone", &mut settings.dead_zone, range, note);
            let note = "A gamepad shakes for a hit and for a Deflect.";
            ui.toggle("Rumble", &mut settings.rumble, note);
        }
        steering(&mut ui, settings, has_keys);
        sound(&mut ui, settings);
        if can_fill_screen() {
            let note = if has_keys {
                "F11 does this anywhere."
            } else {
                ""
            };
            let note = still_true(note, &settings.bindings);
            ui.toggle("Full screen", &mut settings.full_screen, &note);
        }
        picture(&mut ui, settings);
        rules(&mut ui, settings);
        if has_keys {
            let note = still_true(&HELP.notes.cheats, &settings.bindings);
            ui.toggle("Cheats", &mut settings.cheats, &note);
        }
    });
    navigator.offer_back(&mut ui);
}

fn steering(ui: &mut Ui, settings: &mut Settings, has_keys: bool) {
    let points = settings.steering.points(!has_keys);
    let (name, note) = match (points, has_keys) {
        (true, true) => (
            "Point",
            "The ship turns to the mouse or a stick. The left mouse button fires, the right thrusts and the middle deflects.",
        ),
        (true, false) => ("Point", "The ship turns the way that your thumb points."),
        (false, true) => (
            "Turn",
            "The ship turns left and right. Choose Point to steer with the mouse or a stick.",
        ),
        (false, false) => ("Turn", "The ship turns left and right."),
    };
    if ui.stepper("Steering", name, note).is_some() {
        settings.steering = settings.steering.other(!has_keys);
    }
}

fn sound(ui: &mut Ui, settings: &mut Settings) {
    let (volume, warnings) = (&mut settings.volume, &HELP.notes.warnings_volume);
    for (label, percent, note) in [
        ("Volume", &mut volume.master, ""),
        ("  Shots and engines", &mut volume.effects, ""),
        ("  Warnings", &mut volume.warnings, warnings),
        ("  Heartbeat", &mut volume.heartbeat, ""),
        ("  Music", &mut volume.music, ""),
    ] {
        ui.slider(label, percent, 0..=100, note);
    }
}

fn picture(ui: &mut Ui, settings: &mut Settings) {
    let note = "Full adds bloom. Auto leaves it off without a graphics card.";
    if let Some(by) = ui.stepper("Effects", format!("{:?}", settings.effects), note) {
        settings.effects = cycle(&EFFECTS, settings.effects, by);
    }
    let note = "Thicker, brighter lines, with no glow and no backdrop.";
    ui.toggle("High contrast", &mut settings.high_contrast, note);
    let note = "Shows where an enemy expects you to be when it signals a shot.";
    ui.toggle("Ghosts", &mut settings.ghosts, note);
    ui.toggle("Shake", &mut settings.shake, "");
    let note = "Blast rings, flicker and pulsing marks.";
    ui.toggle("Flashes", &mut settings.flashes, note);
    let note = "Time slows for a moment at a close call. Scores still count.";
    ui.toggle("Slow motion", &mut settings.slow_motion, note);
    let note = "In Orbit and the campaign, the view closes in on the fight.";
    ui.toggle("Orbit camera", &mut settings.orbit_camera, note);
}

fn rules(ui: &mut Ui, settings: &mut Settings) {
    let note = "Below 100%, scores are unranked.";
    ui.slider("Game speed", &mut settings.speed, Settings::SPEEDS, note);
    let note = "Gravity, from the next game of Classic. Scores are unranked.";
    ui.toggle("Sun", &mut settings.sun, note);
}
