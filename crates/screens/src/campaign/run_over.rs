//! The end of a run, won or lost, and what it brought home.

use deflection_draw::SectorLook;
use deflection_game::{
    frame::Outcome,
    run::{SECTORS, sector_in_words},
};
use deflection_play::{GameReport, Results, RunStart};
use deflection_store::{SavedCampaign, Unranked};
use deflection_ui::Card;

use super::{
    Panel, dossier,
    feats::opened_by,
    map::map,
    ship_sheet::{build, model_name, thumbnail},
    stages::{self, STAGES},
};
use crate::{
    debrief,
    game_over::{self, EndingRows, whose},
    prelude::*,
};

const COPY: Shortcut = Shortcut::Key(KeyCode::KeyC);
/// The seconds before the sphere begins to grow, and those that it takes.
const GROWTH: [f32; 2] = [0.6, 3.0];

pub(super) fn plugin(app: &mut App) {
    let restart = |mut shown_for: ResMut<ShownFor>| shown_for.0 = 0.0;
    let restart = restart.run_if(on_message::<GameReport>);
    let page = (summary, homecoming, menu, dossiers).chain();
    app.init_resource::<ShownFor>()
        .add_screen(Screen::RunOver, Backdrop::PAGE, page)
        .add_systems(Update, restart.in_set(Phase::Layout));
}

/// The seconds for which this run's end has been on screen.
#[derive(Resource, Default)]
struct ShownFor(f32);

fn summary(mut ui: Ui, game: NonSend<CurrentGame>, results: Res<Results>, mode: Res<ShownMode>) {
    let Some(player) = game.active() else { return };
    let Some(run) = player.frame().run_to_save() else {
        return;
    };
    let is_won = results.outcome() == Some(Outcome::Won);
    let kind = run.route.as_ref().map(|route| route.kind);
    let place = &SectorLook::of(kind.unwrap_or_default()).title;
    let (heading, pen, words) = if is_won {
        let words = format!("All {SECTORS} sectors are behind you, and you are home.");
        ("Victory", palette::SUN.wide(3.6), words)
    } else {
        let words = format!(
            "Lost in {}: {place}",
            sector_in_words(run.sector).to_lowercase()
        );
        ("Run over", palette::TEXT.wide(3.0), words)
    };
    let size = if is_won { 40.0 } else { 28.0 };
    ui.title(TextStyle::new(size, pen), heading);
    ui.title(TextStyle::PLAIN.sized(12.0), &words);
    if !ui.is_short() && run.sector <= SECTORS && !is_won {
        ui.drawing(map(run.sector, player.setup.scenario.seed));
    }
    game_over::points(&mut ui, &game, &results);
    let cause = debrief::cause(&player.last_loss, *mode);
    if let Some(cause) = cause.filter(|_| !is_won && !ui.is_short()) {
        let words = format!("Destroyed by {cause}");
        ui.title(TextStyle::WARNING.sized(10.0), &words);
    }
}

/// Each ship's build, what did its damage, and what the enemy learned of its pilot.
fn dossiers(mut ui: Ui, game: NonSend<CurrentGame>) {
    let Some((player, run)) = game
        .active()
        .and_then(|player| Some((player, player.frame().run_to_save()?)))
    else {
        return;
    };
    let rules = player.setup.rules();
    for (number, ship) in run.ships.iter().enumerate() {
        let name = format!(
            "{}Dossier: {}",
            whose(game.ships(), number),
            model_name(rules, ship)
        );
        let card = (Card::new(name).text(build(rules, ship), palette::PATH))
            .text(dossier::mods_by_family(rules, ship), palette::GOAL.thin())
            .text(dossier::combinations(rules, ship), palette::SUN.thin())
            .text(dossier::damage(rules, ship), palette::TEXT)
            .text(dossier::wits(ship), palette::TEXT)
            .text(dossier::habit(ship), palette::EXHAUST.thin());
        if run.ships.len() == 1 && !ui.is_short() {
            ui.title_card(card);
        } else {
            if run.ships.len() == 1 {
                ui.title(
                    TextStyle::new(10.0, palette::EXHAUST.thin()),
                    &dossier::habit(ship),
                );
            }
            ui.card(card.picture(thumbnail(ship, palette::player(number))));
        }
    }
}

/// Grows the sphere by what the run brought home, and says what that opened.
fn homecoming(
    mut ui: Ui,
    mut panel: ResMut<Panel>,
    game: NonSend<CurrentGame>,
    campaign: Res<SavedCampaign>,
    time: Res<Time>,
    mut shown_for: ResMut<ShownFor>,
) {
    shown_for.0 += time.delta_secs();
    let homecoming = game.run.as_ref().and_then(|run| run.homecoming);
    let [before, after] = homecoming.unwrap_or([campaign.brought_home; 2]);
    let grown = EaseFunction::SmoothStep.sample_clamped((shown_for.0 - GROWTH[0]) / GROWTH[1]);
    ui.make_room_for_panel(0.5);
    *panel = Panel::Home {
        salvage: (before as f32).lerp(after as f32, grown),
        before,
    };

    let reached = STAGES
        .iter()
        .filter(|stage| before < stage.salvage && stage.salvage <= after);
    let news = reached.map(|stage| match &stage.ship {
        Some(ship) => format!(" · the {ship} is open"),
        None => format!(" · {}", stages::outlook(after)),
    });
    let (words, pen) = match (homecoming, game.unranked) {
        (None, _) => ("This run does not build the sphere".into(), palette::QUIET),
        (_, Some(Unranked::Cheats)) => ("Nothing brought home: cheats".into(), palette::QUIET),
        _ => {
            let news: String = news.collect();
            let words = format!("{} salvage brought home{news}", after - before);
            (words, palette::SUN)
        }
    };
    ui.title(TextStyle::new(12.0, pen), &words);

    let (Some(kept), Some(player)) = (&game.run, game.active()) else {
        return;
    };
    let (rules, mut opened) = (player.setup.rules(), kept.latest().run.closed.clone());
    let closed = campaign.closed(rules);
    opened.retain(|feat| !closed.contains(feat));
    let level = kept.opened_level.map(|level| format!("level {level}"));
    let news: Vec<_> = level
        .into_iter()
        .chain(opened.iter().filter_map(|key| {
            let feat = &rules.feats.get(key)?.name;
            Some(format!("{}, for the feat {feat}", opened_by(key, rules)))
        }))
        .collect();
    match news.len() {
        0 => {}
        count if count == 1 || (count <= 3 && !ui.is_short()) => ui.title(
            TextStyle::new(10.0, palette::GOAL.thin()),
            &format!("Now open: {}", news.join("; ")),
        ),
        _ => ui.title(
            TextStyle::new(10.0, palette::GOAL.thin()),
            &format!("Now open: {}, and more under Feats", news[0]),
        ),
    }
}

fn menu(mut rows: EndingRows, campaign: Res<SavedCampaign>) {
    let id = rows.game.run.as_ref().map(|run| &run.latest().id);
    if let Some(saved) = (campaign.current.as_ref()).filter(|saved| Some(&saved.id) == id) {
        let note = format!(
            "Another copy has saved this run in sector {}.",
            saved.run.sector
        );
        if rows.ui.button("Use the other copy's save", &note) {
            rows.navigator.leave_for(Screen::Campaign);
        }
    }
    rows.offer_again("New run");
    let ended = rows
        .game
        .active()
        .map(|player| (player.setup.clone(), player.frame().clone()));
    if let Some((setup, frame)) = ended
        && let Some(run) = frame.run_to_save()
    {
        let note = "They keep coming, and keep getting tougher. It is unranked.";
        let can_go_on = frame.is_won() && rows.game.run.is_some() && !rows.game.is_online();
        if can_go_on && rows.ui.button("Go on without end", note) {
            let start = RunStart::endless(run, &setup, rows.game.unranked);
            rows.navigator.start(GameKind::Campaign(start));
        }
        let note = "One line for a friend, who can play the same run.";
        if rows.ui.button_with(COPY, "Copy the dossier", note) {
            let reached = if frame.is_won() {
                "won".to_owned()
            } else {
                format!("lost in sector {}", run.sector)
            };
            let result = format!(
                "{reached} at level {}, {} points{}",
                run.level,
                frame.score(),
                rows.caveat()
            );
            let line = dossier::line(&setup, run, rows.game.own_player(), &result);
            rows.copy(&line);
        }
    }
    rows.offer_copy();
    if rows.results.outcome() != Some(Outcome::Won) {
        rows.offer_last_loss();
    }
    rows.offer_records();
    if matches!(rows.game.kind, GameKind::Campaign(_)) {
        if rows.ui.shortcut(Shortcut::BACK, "Campaign") {
            rows.navigator.leave_for(Screen::Campaign);
        }
    } else if rows.ui.shortcut(Shortcut::BACK, "Main menu") {
        rows.navigator.leave_game();
    }
}
