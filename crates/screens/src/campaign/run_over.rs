//! The end of a run, won or lost, and what it brought home.

use deflection_draw::SectorLook;
use deflection_game::{frame::Outcome, run::SECTORS};
use deflection_play::{GameReport, Results};
use deflection_store::{SavedCampaign, Unranked};
use deflection_ui::Card;

use super::{
    Panel,
    map::{Here, map},
    ship_sheet::{build, model_name, thumbnail},
    stages::{self, STAGES},
};
use crate::{
    debrief,
    game_over::{self, EndingRows, whose},
    prelude::*,
};

/// The seconds before the sphere begins to grow, and those that it takes.
const GROWTH: [f32; 2] = [0.6, 3.0];

pub(super) fn plugin(app: &mut App) {
    let restart = |mut shown_for: ResMut<ShownFor>| shown_for.0 = 0.0;
    let restart = restart.run_if(on_message::<GameReport>);
    let page = (summary, homecoming, menu).chain();
    app.init_resource::<ShownFor>()
        .add_screen(Screen::RunOver, Backdrop::PAGE, page)
        .add_systems(Update, restart.in_set(Phase::Layout));
}

/// The seconds for which this run's end has been on screen.
#[derive(Resource, Default)]
struct ShownFor(f32);

fn summary(mut ui: Ui, game: NonSend<CurrentGame>, results: Res<Results>, mode: Res<ShownMode>) {
    let Some(player) = game.active() else { return };
    let Some(run) = &player.frame().run else {
        return;
    };
    let rules = player.setup.rules();
    let is_won = results.outcome() == Some(Outcome::Won);
    let kind = run.route.as_ref().map(|route| route.kind);
    let place = &SectorLook::of(kind.unwrap_or_default()).title;
    let (heading, pen, here, words) = if is_won {
        let words = format!("All {SECTORS} sectors are behind you, and you are home.");
        ("Victory", palette::SUN.wide(3.6), Here::Won, words)
    } else {
        let words = format!("Lost in sector {} of {SECTORS}: {place}", run.sector);
        ("Run over", palette::TEXT.wide(3.0), Here::Lost, words)
    };
    let size = if is_won { 46.0 } else { 34.0 };
    ui.title(TextStyle::new(size, pen), heading);
    ui.title(TextStyle::PLAIN.sized(12.0), &words);
    if !ui.is_short() {
        ui.drawing(map(run.sector, player.setup.scenario.seed, here));
    }
    game_over::points(&mut ui, &game, &results);
    let cause = debrief::cause(&player.last_loss, *mode);
    if let Some(cause) = cause.filter(|_| !is_won && !ui.is_short()) {
        let words = format!("Destroyed by {cause}");
        ui.title(TextStyle::WARNING.sized(10.0), &words);
    }
    for (number, ship) in run.ships.iter().enumerate() {
        let name = whose(game.ships(), number) + &model_name(rules, ship);
        let build = build(rules, ship);
        if run.ships.len() == 1 && !ui.is_short() {
            let picture = thumbnail(ship, palette::player(number));
            ui.title_card(Card::new(name).picture(picture).text(build, palette::PATH));
        } else if run.ships.len() == 1 || !ui.is_short() {
            ui.title(TextStyle::QUIET.sized(9.0), &format!("{name}: {build}"));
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
