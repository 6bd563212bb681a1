//! Play itself, and the wait between two players' turns.

use deflection_draw::{Overlays, stores};
use deflection_game::Command;
use deflection_input::{Device, Interrupted, Party, PlayerInput, TouchControls};
use deflection_store::Unranked;
use deflection_ui::{KeyMode, UiInput};

use crate::{
    debrief,
    fixed_keys::{CHEATS, TRY},
    lesson,
    prelude::*,
    range,
};

/// The ticks for which the cause of a loss stays on the screen.
const CAPTION: u64 = 420;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(
        Screen::Playing,
        Backdrop::LIVE,
        (playing, fly, offer_thumbs, explain_loss),
    )
    .add_screen(Screen::Handover, Backdrop::PAUSED, handover);
}

fn playing(
    mut ui: Ui,
    mut navigator: Navigator,
    mut overlays: ResMut<Overlays>,
    mut interruptions: MessageReader<Interrupted>,
    game: NonSend<CurrentGame>,
    mut settings: SettingsEditor,
    party: Res<Party>,
) {
    ui.set_key_mode(KeyMode::Game);
    if matches!(game.kind, GameKind::Lesson) {
        lesson::offer_buttons(&mut ui, &mut navigator, &mut settings);
    }
    // The range has its own use for the key, and a ship for the button.
    let is_range = game.frame().is_some_and(|frame| frame.range.is_some());
    let is_free = !is_range && *ui.prompts.device != Device::Gamepad;
    if game.practice().is_some() && is_free && ui.shortcut(TRY, "Try again") {
        navigator.retry(&game);
    }
    if is_range {
        range::offer_buttons(&mut ui, &mut navigator, &game, settings.get());
    }
    offer_gizmos(&mut ui, &mut overlays);
    // Online, a glance at another window must not stop everyone's game.
    let is_interrupted = interruptions.read().count() > 0 && !game.is_online();
    if ui.shortcut(Shortcut::PAUSE, "Pause") || is_interrupted {
        navigator.open(Screen::Pause);
    } else if game.people() > party.members().len().max(1) {
        navigator.open(Screen::Join);
    }
}

/// Passes the frame's presses on to the game.
fn fly(
    input: Res<UiInput>,
    settings: Res<Settings>,
    mut game: NonSendMut<CurrentGame>,
    mut player: PlayerInput,
) {
    for press in &input.presses {
        player.add_press(press);
        let pressed = press
            .unbound_key(&settings.bindings)
            .filter(|_| settings.cheats && !game.is_online());
        if let Some((_, cheat)) = CHEATS.iter().find(|(key, _)| Some(*key) == pressed) {
            game.commands.push(Command::Cheat(*cheat));
            game.unranked = Some(Unranked::Cheats);
        }
    }
}

/// Someone who is alone at the controls can fly by touch.
pub(super) fn offer_thumbs(
    mut thumbs: ResMut<TouchControls>,
    game: NonSend<CurrentGame>,
    canvas: Res<Canvas>,
    party: Res<Party>,
) {
    let own = game
        .frame()
        .and_then(|frame| frame.players.get(game.own_player()));
    if let Some(own) = own.filter(|_| party.members().is_empty()) {
        let deflect = own.deflect.map(|_| Action::Deflect);
        let harpoon = own.harpoon.map(|_| Action::Torpedo);
        thumbs.offer(
            canvas.half,
            stores(own)
                .map(|store| store.0)
                .chain(deflect)
                .chain(harpoon),
        );
    }
}

/// Says what destroyed the ship, while the player waits for the next.
fn explain_loss(mut canvas: ResMut<Canvas>, game: NonSend<CurrentGame>, mode: Res<ShownMode>) {
    let Some(player) = game.active().filter(|_| game.ships() == 1) else {
        return;
    };
    let is_recent = (player.ticks_since_loss()).is_some_and(|ticks| ticks < CAPTION);
    let is_plain = player.frame().range.is_none() && player.frame().lesson.is_none();
    if is_recent
        && is_plain
        && let Some(cause) = debrief::cause(&player.last_loss, *mode)
    {
        // An upright phone has its controls further down.
        let is_upright = canvas.half.y > canvas.half.x;
        let share = if is_upright { 0.3 } else { 0.6 };
        let (y, text) = (-share * canvas.half.y, format!("Destroyed by {cause}"));
        canvas.paragraph_near(y, 14.0, palette::TEXT.thin(), &text);
    }
}

fn handover(mut ui: Ui, mut navigator: Navigator, game: NonSend<CurrentGame>) {
    // The middle is where the ship is, and the top has the scores.
    ui.align_top();
    ui.title(TextStyle::new(40.0, palette::TEXT), "");
    let style = TextStyle::new(40.0, palette::TEXT.wide(2.8));
    ui.title(style, &format!("Player {}", game.turn + 1));
    if ui.button("Ready", "") {
        navigator.go_to(Screen::Playing);
    }
    if ui.shortcut(Shortcut::BACK, "Pause") {
        navigator.open(Screen::Pause);
    }
}

/// The button that switches the gizmos. Its labels have one length, so that it stays where it is.
pub(super) fn offer_gizmos(ui: &mut Ui, overlays: &mut Overlays) {
    let verb = if overlays.gizmos { "Hide" } else { "Show" };
    overlays.gizmos ^= ui.shortcut(Shortcut::Action(Action::Gizmos), &format!("{verb} gizmos"));
}
