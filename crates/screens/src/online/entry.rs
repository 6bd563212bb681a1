//! What the pages before the lobby share: the relay to call, and why the last try failed.

use bevy::ecs::system::SystemParam;
use deflection_net::{Peer, Relay};

use super::tell_trouble;
use crate::prelude::*;

pub(super) const NOTICE: TextStyle = TextStyle::QUIET.sized(10.0);

pub(super) fn plugin(app: &mut App) {
    let forget = |mut state: ResMut<EntryState>| state.trouble.clear();
    app.init_resource::<EntryState>();
    for screen in [
        Screen::Host,
        Screen::Address,
        Screen::Code,
        Screen::InternetCode,
    ] {
        app.add_systems(OnEnter(screen), forget);
    }
}

/// What those pages remember from one frame to the next.
#[derive(Resource, Default)]
pub(super) struct EntryState {
    /// The relay that a link has named. It stands in for the setting until the window closes.
    pub relay: Option<Relay>,
    /// Why the last try failed.
    pub trouble: String,
}

/// The way to a lobby.
#[derive(SystemParam)]
pub(super) struct Entry<'w> {
    pub navigator: Navigator<'w>,
    pub online: NonSendMut<'w, Online>,
    pub state: ResMut<'w, EntryState>,
    pub store: ResMut<'w, Store>,
    settings: Res<'w, Settings>,
}

impl Entry<'_> {
    /// Where to meet over the internet, or what is wrong with the setting.
    pub fn relay(&self) -> Result<Relay, String> {
        (self.state.relay.clone()).map_or_else(|| Relay::of_setting(&self.settings.relay), Ok)
    }

    /// The words that name the relay before it is called, or say what is wrong with the setting.
    pub fn notice(&self) -> String {
        self.relay()
            .map_or_else(|wrong| wrong, |relay| relay.notice())
    }

    /// Says why the last try failed, or else gives this advice.
    pub fn advise(&self, ui: &mut Ui, style: TextStyle, advice: &str) {
        match self.state.trouble.as_str() {
            "" => ui.title(style, advice),
            trouble => tell_trouble(ui, trouble),
        }
    }

    /// Goes to the lobby, or says why not.
    pub fn go_on(&mut self, opened: Result<Peer, String>) {
        match opened {
            Ok(opened) => {
                *self.online = Online::of(opened);
                self.navigator.open(Screen::Lobby);
            }
            Err(trouble) => self.state.trouble = trouble,
        }
    }
}
