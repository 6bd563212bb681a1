//! What follows an online game: another, or the way back to one that was lost.

use bevy::ecs::system::SystemParam;
use deflection_play::KeptRun;
use deflection_store::SavedCampaign;

use super::{names, offer_ships, tell_trouble, those};
use crate::{fixed_keys::RETRY, prelude::*};

#[derive(SystemParam)]
pub(crate) struct Rematch<'w> {
    online: NonSendMut<'w, Online>,
    game: NonSend<'w, CurrentGame>,
    campaign: Res<'w, SavedCampaign>,
}

impl Rematch<'_> {
    /// The row and the key that ask for another game, and who else has asked.
    pub fn offer(
        &mut self,
        ui: &mut Ui,
        navigator: &mut Navigator,
        store: &mut Store,
        label: &str,
    ) {
        let online = &mut *self.online;
        if let Some(ending) = &online.ending {
            tell_trouble(ui, &ending.to_string());
            if self
                .game
                .run
                .as_ref()
                .is_some_and(KeptRun::can_be_continued)
            {
                let words = if online.can_join_again() {
                    "The run is saved."
                } else {
                    "The run is saved. Any of you can go on with it: Together, Host online, Co-op campaign."
                };
                ui.title(TextStyle::PROMPT, words);
            }
            return offer_return(ui, navigator, online, store);
        }
        let Some(peer) = &mut online.peer else {
            return;
        };
        let seats = peer.seats();
        let others = |is_ready| {
            those(&seats, |seat| {
                !peer.is_own(&seat) && seat.member.is_ready == is_ready
            })
        };
        let (ready, unready) = (others(true), others(false));
        let has_asked =
            !those(&seats, |seat| peer.is_own(&seat) && seat.member.is_ready).is_empty();
        let news = match peer.invitation() {
            invitation if ready.is_empty() && unready.is_empty() => {
                let (place, code) = (invitation.place(), &invitation.code);
                format!("Everyone has left. Others can join at {place} with the code {code}")
            }
            _ if has_asked => format!("Waiting for {}", names(&unready)),
            _ if ready.is_empty() => "Another game needs a yes from everyone".to_owned(),
            _ => format!("Ready to play again: {}", names(&ready)),
        };
        ui.title(TextStyle::PROMPT, &news);
        let wants_again = ui.shortcut(RETRY, label);
        let suffix = if has_asked { ": asked" } else { "" };
        if ui.button(&format!("{label}{suffix}"), "") || wants_again {
            peer.ask_for_rematch();
        }
        offer_ships(ui, online, &self.campaign);
    }
}

fn offer_return(ui: &mut Ui, navigator: &mut Navigator, online: &mut Online, store: &mut Store) {
    let note = "If the others have played on, you get your ship back.";
    if online.can_join_again() && ui.button("Join again", note) {
        online.join_again(store);
        navigator.leave_game();
    }
}
