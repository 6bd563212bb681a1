//! The list of replays.

use deflection_game::replay::Replay;

use crate::{prelude::*, viewer::WatchReplay};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ReplayNames>()
        .add_systems(OnEnter(Screen::Replays), read_names)
        .add_screen(Screen::Replays, Backdrop::PAGE, replays);
}

#[derive(Resource, Default)]
struct ReplayNames(Vec<String>);

fn read_names(store: Res<Store>, mut names: ResMut<ReplayNames>) {
    names.0 = store.replay_names();
}

fn replays(
    mut ui: Ui,
    mut navigator: Navigator,
    names: Res<ReplayNames>,
    mut store: ResMut<Store>,
    mut watch: MessageWriter<WatchReplay>,
) {
    ui.heading("Replays");
    let labels: Vec<_> = names.0.iter().map(|name| label(name)).collect();
    let widths = labels.iter().map(|label| label.chars().count());
    let width = widths.max().unwrap_or(0);
    for (name, label) in names.0.iter().zip(labels) {
        if ui.button(&format!("{label:<width$}"), "") {
            watch.write_batch(store.load_replay(name, Replay::read).map(WatchReplay::from));
        }
    }
    if names.0.is_empty() {
        ui.text(
            TextStyle::PLAIN,
            "Your best games and your latest are kept here",
        );
    }
    navigator.offer_back(&mut ui);
}

/// A file's name as it is listed.
fn label(name: &str) -> String {
    let title = Store::replay_title(name);
    // The game's own names start with a time, as 2026-12-25T083000Z.
    let label = match title.split_once("Z-") {
        Some((time, rest)) if time.len() == 17 && time.is_ascii() => {
            let (date, hour, minute) = (&time[..10], &time[11..13], &time[13..15]);
            // What follows that word is the run's id.
            let rest = rest.split_inclusive("unfinished").next().unwrap_or(rest);
            let words = rest.split('-').map(|word| match word {
                "marked" => "unranked".to_owned(),
                _ if word.parse::<u64>().is_ok() => format!("· {word} points"),
                _ => word.to_owned(),
            });
            let words: Vec<_> = words.collect();
            format!(
                "{date} {hour}:{minute}  {}",
                words.join(" ").replace("co op", "co-op")
            )
        }
        _ => title.to_owned(),
    };
    format!("{label:.64}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_replays_name_is_listed_as_its_time_game_and_score() {
        let label = super::label("best-2026-12-25T083000Z-hunter-hard-120-marked.replay");
        assert_eq!(label, "2026-12-25 08:30  hunter hard · 120 points unranked");
        let label =
            super::label("2026-12-25T083000Z-co-op-campaign-40-unfinished-123456789012.replay");
        assert_eq!(
            label,
            "2026-12-25 08:30  co-op campaign · 40 points unfinished"
        );
    }
}
