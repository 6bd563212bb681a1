//! Files that are dropped or picked, and whatever else comes from outside, on any screen.

use deflection_game::{Setup, replay::Replay};
use deflection_platform::{Arrival, File, pick_files, read_arrivals};
use deflection_store::{SavedCampaign, Scores};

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
    mut arrivals: MessageReader<Arrival>,
    mut navigator: Navigator,
    mut watch: MessageWriter<WatchReplay>,
    game: NonSend<CurrentGame>,
    online: NonSend<Online>,
    mut settings: SettingsEditor,
) {
    for arrival in arrivals.read() {
        let store = &mut *settings.store;
        match arrival {
            Arrival::Trouble(why) => store.warnings.push(why.clone()),
            Arrival::LeftFullScreen => settings.edit(|settings| settings.full_screen = false),
            Arrival::SavesChanged => commands.queue(read_records),
            Arrival::File(file) if online.peer.is_some() => {
                (store.warnings).push(format!("Leave the online game to open {}", file.name));
            }
            Arrival::File(file) if file.bytes.len() > Arrival::MOST_BYTES => {
                store.warnings.push(format!("{} is too large", file.name));
            }
            Arrival::File(file) if Store::can_import(file) => {
                store.import(file, Replay::read);
                commands.queue(read_records);
                commands.queue(read_settings);
            }
            Arrival::File(file) if file.name.to_lowercase().ends_with(".toml") => {
                match scenario(file, &game) {
                    Ok(kind) => navigator.start(kind),
                    Err(why) => store.warnings.push(why),
                }
            }
            Arrival::File(file) => match Replay::read(file.source()) {
                Ok(replay) => drop(watch.write(replay.into())),
                Err(error) if file.name.to_lowercase().ends_with(".replay") => {
                    store.warnings.push(error.to_string())
                }
                Err(_) => (store.warnings).push(format!(
                    "{} is not a replay, a scenario or an export",
                    file.name
                )),
            },
        }
    }
}

/// A scenario must not end a game that is under way.
fn scenario(file: &File, game: &CurrentGame) -> Result<GameKind, String> {
    let setup = Setup::load(file.source(), None).map_err(|error| error.to_string())?;
    if game.has_ended || matches!(game.kind, GameKind::Demo | GameKind::Scenario(_)) {
        Ok(GameKind::Scenario(setup.into()))
    } else {
        Err(format!("Leave this game to play {}", file.name))
    }
}

fn read_records(world: &mut World) {
    let known = world.resource::<Scores>().clone();
    let mut store = world.resource_mut::<Store>();
    let (scores, campaign) = (store.reconcile(&known), store.load::<SavedCampaign>());
    world.insert_resource(scores);
    world.insert_resource(campaign);
}

/// The window stays as it is.
fn read_settings(world: &mut World) {
    let settings = Settings {
        full_screen: world.resource::<Settings>().full_screen,
        ..world.resource_mut::<Store>().load()
    };
    world.insert_resource(settings);
}
