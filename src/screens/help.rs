//! How to play.

use bevy::prelude::*;
use deflection_guidance::Law;

use super::{Screen, add, menu::Ui};
use crate::{
    draw::{Align, Pen, draw_icon, palette},
    input::{Action, Nav, button_name},
    store::Settings,
};

const PAGES: [&str; 4] = ["Controls", "Saucers", "Torpedoes", "Orbit"];
const TOP: f32 = 205.0;

/// An icon with its radius and pen, a name, and what there is to know.
type Topic<'a> = (&'a str, f32, Pen, &'a str, &'a str);

const SAUCERS: &[Topic] = &[
    (
        "saucer",
        20.0,
        palette::SAUCER,
        "Large saucer",
        "Aims one shot in four. The rest go anywhere.",
    ),
    (
        "saucer",
        11.0,
        palette::SAUCER,
        "Small saucer",
        "Leads every shot, across the edges too. Turn or brake.",
    ),
    (
        "chevrons",
        12.0,
        palette::DANGER,
        "Ace",
        "Knows where your thrust and turn will take you.",
    ),
    (
        "signal",
        13.0,
        palette::DANGER,
        "The signal",
        "A red sight closes on a gun just before it fires. Change course.",
    ),
    (
        "dart",
        2.0,
        palette::DANGER,
        "Red dart",
        "A shot that expects to hit you. It will, unless you move.",
    ),
    (
        "ship",
        11.0,
        palette::SHIP,
        "Your next ship",
        "Waits until the centre is safe. An extra comes each 10,000.",
    ),
    (
        "",
        0.0,
        palette::SHIP,
        "Hyperspace",
        "Puts you anywhere. In Classic, with few rocks left, it can kill.",
    ),
];

const ORBIT: &[Topic] = &[
    (
        "ship",
        11.0,
        palette::SHIP,
        "Your path",
        "The dots show where you will go. Red means the planet.",
    ),
    (
        "exhaust",
        11.0,
        palette::EXHAUST,
        "Thrust",
        "A key starts gently. Forward lifts the far side of your orbit.",
    ),
    (
        "raider",
        12.0,
        palette::ENEMY,
        "Raider",
        "Matches your orbit and dodges long shots. Get close.",
    ),
    (
        "predictive",
        6.0,
        palette::TORPEDO,
        "Rocket",
        "Comes round the planet for you. Shoot it.",
    ),
    (
        "dart",
        2.0,
        palette::DANGER,
        "Shots",
        "Theirs and yours both curve, and the planet stops them.",
    ),
];

/// How to beat a torpedo that flies the law or planner of this name.
pub fn weakness(law: &str) -> &'static str {
    match law {
        "naive" => "Flies at where you are. Cross its path.",
        "pn2d" => "Only holds your bearing steady. Break hard and late.",
        "intercept" => "Trusts your thrust to last. Feint, then stop.",
        "leading" => "Flies at where you are going. Go somewhere else.",
        "pn3d" => "Leaves its turn until late. Get far to one side.",
        "pn3d-improved" => "Turns early and well. Put a rock in its way.",
        _ => "Flies the chase ahead in its mind. Shoot it, or drop a decoy.",
    }
}

pub fn plugin(app: &mut App) {
    add(app, Screen::Help, help);
}

fn help(mut ui: Ui, settings: Res<Settings>, mut page: Local<usize>) {
    *page = match ui.nav() {
        _ if ui.screens.is_fresh && ui.nav().is_none() => 0,
        Some(Nav::Left) => (*page + PAGES.len() - 1) % PAGES.len(),
        Some(Nav::Right | Nav::Confirm) => (*page + 1) % PAGES.len(),
        Some(Nav::Back) => return ui.screens.close(),
        _ => *page,
    };
    ui.heading(&format!("{}  {}/{}", PAGES[*page], *page + 1, PAGES.len()));
    ui.hints(&[(Nav::Left, "page"), (Nav::Back, "back")], "");
    match *page {
        0 => controls(&mut ui, &settings),
        1 => topics(&mut ui, SAUCERS),
        2 => {
            let laws = Law::ALL.iter().map(|law| {
                (
                    law.name(),
                    6.0,
                    palette::TORPEDO,
                    law.name(),
                    weakness(law.name()),
                )
            });
            let lure = (
                "carrier",
                18.0,
                palette::ENEMY,
                "Carrier",
                "Lure its own torpedo into it for the most points.",
            );
            topics(&mut ui, &laws.chain([lure]).collect::<Vec<_>>());
        }
        _ => topics(&mut ui, ORBIT),
    }
}

fn controls(ui: &mut Ui, settings: &Settings) {
    for (row, action) in Action::ALL.into_iter().enumerate() {
        let binding = settings.bindings.of(action);
        let keys: Vec<_> = binding
            .keys
            .iter()
            .map(|key| ui.prompts.names.name(*key))
            .collect();
        let stick = if matches!(action, Action::Left | Action::Right) {
            " or stick"
        } else {
            ""
        };
        let cells = [
            format!("{action:?}"),
            keys.join(" or "),
            button_name(binding.button) + stick,
        ];
        for ((x, pen), cell) in [
            (-330.0, palette::TEXT),
            (-100.0, palette::CHOSEN),
            (130.0, palette::PATH),
        ]
        .into_iter()
        .zip(cells)
        {
            ui.canvas.text(
                Vec2::new(x, TOP - 40.0 * row as f32),
                Align::Left,
                15.0,
                pen,
                &cell,
            );
        }
    }
    let advice = "Shoot everything. The edges wrap, for shots too. Turn the gizmos on to see what each enemy is thinking.";
    let y = ui
        .canvas
        .paragraph(-190.0, 12.0, palette::TEXT.thin(), advice);
    ui.canvas.centred(
        y - 16.0,
        10.0,
        palette::QUIET,
        "F3 timings    F11 full screen",
    );
}

fn topics(ui: &mut Ui, topics: &[Topic]) {
    for (row, (icon, radius, pen, name, text)) in topics.iter().enumerate() {
        let (y, nose) = (TOP + 10.0 - 64.0 * row as f32, Vec2::X * *radius);
        let at = Vec2::new(-375.0, y - 12.0);
        draw_icon(&mut ui.canvas, icon, at, nose, *pen);
        if *icon == "chevrons" {
            draw_icon(&mut ui.canvas, "saucer", at, nose, *pen);
        }
        ui.canvas
            .text(Vec2::new(-320.0, y), Align::Left, 14.0, *pen, name);
        ui.canvas.text(
            Vec2::new(-320.0, y - 24.0),
            Align::Left,
            11.0,
            palette::TEXT.thin(),
            text,
        );
    }
}
