//! Files that are dropped or picked, and whatever else comes from outside, on any screen.

use deflection_game::{Setup, replay::Replay};
use deflection_input::Interrupted;
use deflection_platform::{Arrival, File, pick_files, read_arrivals};
use deflection_store::read_records;

use crate::{prelude::*, viewer::WatchReplay};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Arrival>()
        .add_systems(Update, read_arrivals.in_set(Phase::Input))
        .add_systems(Update, receive.in_set(Phase::Screen));
}

/// Opens a picker, or else says what to do with this kind of file.
pub(super) fn ask_for(what: &str, store: &mut Store) {
    if !pick_files() {
        store
            .confirmations
            .push(format!("Drop {what} on this window"));
    }
}

fn receive(
    mut commands: Commands,
    mut arrivals: MessageMutator<Arrival>,
    mut navigator: Navigator,
    mut watch: MessageWriter<WatchReplay>,
    mut interruptions: MessageWriter<Interrupted>,
    game: NonSend<CurrentGame>,
    online: NonSend<Online>,
    mut settings: SettingsEditor,
) {
    for arrival in arrivals.read() {
        let is_full_screen = settings.get().full_screen;
        let store = &mut *settings.store;
        match arrival {
            Arrival::Trouble(why) => store.warnings.push(why.clone()),
            Arrival::LeftFullScreen => {
                // The browser keeps the Esc that would have paused.
                interruptions.write_batch(is_full_screen.then_some(Interrupted));
                settings.edit(|settings| settings.full_screen = false);
            }
            Arrival::SavesChanged => commands.queue(read_records),
            Arrival::File(file) if online.peer.is_some() => {
                (store.warnings).push(format!("Leave the online game to open {}", file.name));
            }
            Arrival::File(file) if file.bytes.len() > Arrival::MOST_BYTES => {
                let (name, most) = (&file.name, Arrival::MOST_BYTES >> 20);
                (store.warnings).push(format!("{name} is larger than the limit of {most} MiB"));
            }
            Arrival::File(file) if Store::can_import(file) => {
                let file = std::mem::take(file);
                store.start_job(async move |store| store.import(&file, Replay::read).await);
            }
            Arrival::File(file) if file.source().is_gzip() => match Replay::read(file.source()) {
                Ok(replay) => drop(watch.write(replay.into())),
                Err(error) => store.warnings.push(error.to_string()),
            },
            Arrival::File(file) => match scenario(file, &game) {
                Ok(kind) => navigator.start(kind),
                Err(why) => store.warnings.push(why),
            },
        }
    }
}

/// Reads a file as a scenario to play. It is refused while a game is under way, which it would end.
fn scenario(file: &File, game: &CurrentGame) -> Result<GameKind, String> {
    let name = &file.name;
    if file.source().top_keys().is_empty() && !name.to_lowercase().ends_with(".toml") {
        return Err(format!("{name} is not a replay, a scenario or an export"));
    }
    let setup = Setup::load(file.source(), None).map_err(|error| error.to_string())?;
    if game.has_ended || matches!(game.kind, GameKind::Demo | GameKind::Scenario(_)) {
        Ok(GameKind::Scenario(setup.into()))
    } else {
        Err(format!("Leave this game to play {name}"))
    }
}
