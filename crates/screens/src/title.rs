//! The title, and the small menus that it leads to.

use deflection_game::assets::CHALLENGES;
use deflection_platform::IS_BROWSER;
use deflection_store::{SavedCampaign, Scores};

use crate::{arrivals::ask_for, prelude::*, workbench::LastScene};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Title, Backdrop::DEMO, title)
        .add_screen(Screen::Learn, Backdrop::PAGE, learn)
        .add_screen(Screen::Records, Backdrop::PAGE, records);
}

pub(super) fn title(
    mut ui: Ui,
    mut navigator: Navigator,
    settings: Res<Settings>,
    scores: Res<Scores>,
    store: Res<Store>,
    campaign: Res<SavedCampaign>,
    mut exits: MessageWriter<AppExit>,
) {
    ui.make_room_for_picture();
    ui.title(TextStyle::new(66.0, palette::SHIP.wide(3.4)), "DEFLECTION");
    ui.title(TextStyle::NOTE, "They really aim. Watch them think.");
    let run = match &campaign.current {
        Some(saved) => format!("Your run waits at sector {}.", saved.run.sector),
        None => "Fight through fifteen sectors, and build a ship from their wrecks.".to_owned(),
    };
    for (label, screen, note) in [
        ("Campaign", Screen::Campaign, &*run),
        ("Arcade", Screen::Games, "Classic, Hunter and Orbit."),
    ] {
        if ui.button(label, note) {
            let has_played = settings.lesson_done
                || *scores != Scores::default()
                || *campaign != SavedCampaign::default()
                || !store.replay_names().is_empty();
            if has_played {
                navigator.open(screen)
            } else {
                navigator.start_lesson(screen)
            }
        }
    }
    let together = "Duels and co-op, here or online.";
    let learn = "The lesson, the range, the workbench and the help.";
    let challenges = format!("{} short tests, with medals.", CHALLENGES.len());
    for (label, screen, note) in [
        ("Together", Screen::Together, together),
        ("Challenges", Screen::Challenges, &*challenges),
        ("Learn", Screen::Learn, learn),
        ("Records", Screen::Records, "Best scores, and replays."),
        ("Settings", Screen::Settings, ""),
    ] {
        navigator.offer(&mut ui, screen, label, note);
    }
    if !IS_BROWSER && ui.button("Quit", "") {
        exits.write(AppExit::Success);
    }
}

fn learn(mut ui: Ui, mut navigator: Navigator, scene: Res<LastScene>) {
    ui.title(TextStyle::HEADING, "Learn");
    let note = "One minute: fly, shoot, and outwit an enemy that learns.";
    if ui.button("Lesson", note) {
        navigator.start_lesson(Screen::Campaign);
    }
    let note = "Practise against each aimer and each torpedo, with endless ships.";
    if ui.button("Range", note) {
        navigator.start(GameKind::Solo(Mode::Range));
    }
    let note = "Drag a ship about, and see how each aimer would lead it.";
    if ui.button("Workbench", note) {
        navigator.start(scene.game());
    }
    if ui.button("How to play", "The controls, and what each enemy does.") {
        navigator.open(Screen::Help);
    }
    navigator.offer_back(&mut ui);
}

fn records(mut ui: Ui, mut navigator: Navigator, mut store: ResMut<Store>) {
    ui.title(TextStyle::HEADING, "Records");
    if ui.button("Scores", "The top ten of each game, at each difficulty.") {
        navigator.open(Screen::Scores);
    }
    let note = "Watch a game again, and take over at any moment.";
    navigator.offer(&mut ui, Screen::Replays, "Replays", note);
    let note = "Watch a replay that a friend has sent, or play a scenario.";
    if ui.button("Open a file", note) {
        ask_for("a replay or a scenario", &mut store);
    }
    let note = "Your settings, scores, run and replays, as one file.";
    if ui.button("Export", note) {
        store.start_job(async |store| store.export_all().await);
    }
    let note = "Add such a file's records to these, and take its settings.";
    if ui.button("Import", note) {
        ask_for("an exported zip file", &mut store);
    }
    navigator.offer_back(&mut ui);
}
