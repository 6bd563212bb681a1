//! What a browser runs in place of the command line.

use bevy::prelude::*;
use deflection_canvas::Canvas;
use deflection_game::{Game, Inputs, Setup, Source};
use deflection_input::Device;
use deflection_physics::ticks;
use deflection_platform::{Arrival, Phase};
use deflection_play::{CurrentGame, KeptRun, Online, Overrides, write_event};
use deflection_screens::Screen;
use deflection_store::Settings;
use deflection_ui::UiInput;
use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::{
    link::Link,
    window::{self, Opening, Options},
};

/// Starts what the page's link asks for. A bad one opens the title, and a notice says why.
pub fn run() {
    let (link, trouble) = match Link::read(&deflection_platform::own_query()) {
        Ok(link) => (link, None),
        Err(why) => (default(), Some(format!("This link does not work: {why}"))),
    };
    let has_game = link.game.is_some();
    let joins = (link.invited.as_ref()).is_some_and(|invited| invited.code.is_some());
    let opening = link
        .game
        .map(Opening::Game)
        .or(link.invited.map(Opening::asking));
    let mut app = window::build(Options {
        opening: opening.unwrap_or_default(),
        overrides: link.overrides,
        gizmos: link.gizmos,
        ..default()
    });
    // A page may fill the screen only after a press.
    app.world_mut().resource_mut::<Settings>().full_screen = false;
    if deflection_platform::was_touched() {
        app.insert_resource(Device::Touch);
    }
    let arrivals = trouble.map(Arrival::Trouble).into_iter();
    (app.world_mut()).write_message_batch(arrivals.chain([Arrival::LeftFullScreen]));
    // A link stays in the address until its game has started. So does that of a run, for as long as a
    // reload would continue it, and that of an online game until it is left.
    let is_spent =
        move |overrides: Res<Overrides>, game: NonSend<CurrentGame>, online: NonSend<Online>| {
            let goes_on = has_game && game.run.as_ref().is_some_and(KeptRun::can_be_continued);
            !overrides.is_for_one_game && !goes_on && !(joins && online.peer.is_some())
        };
    let forget_link = (|| deflection_platform::forget_link()).run_if(is_spent.and_then(run_once));
    app.add_systems(Update, (describe, forget_link).in_set(Phase::Finish))
        .run();
}

/// Tells the page what is written on screen, which it passes on to a screen reader.
fn describe(
    canvas: Res<Canvas>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    input: Res<UiInput>,
) {
    let word = |(text, area): &(String, Rect)| {
        let at = (area.center() * vec2(1.0, -1.0) + canvas.half) * canvas.scale;
        json!({ "text": text, "x": at.x as i32, "y": at.y as i32 })
    };
    let words: Vec<_> = canvas.words.iter().map(word).collect();
    let name = format!("{:?}", screen.get());
    deflection_platform::describe(
        &json!({ "screen": name, "words": words, "cheats": settings.cheats, "ready": input.is_ready }).to_string(),
    );
}

/// The lines that `deflection sim` prints for a scenario's text.
#[wasm_bindgen]
pub fn sim(scenario: &str) -> Result<String, JsError> {
    let setup = Setup::load(Source::new("the scenario", scenario.as_bytes()), None)?;
    let mut game = Game::new(&setup);
    let mut events = game.take_events();
    for _ in 0..ticks(setup.scenario.seconds) {
        game.step(&Inputs::default());
        events.extend(game.take_events());
    }
    let mut lines = Vec::new();
    for event in events.into_iter().chain([game.end()]) {
        write_event(&mut lines, &event)?;
    }
    Ok(String::from_utf8(lines)?)
}
