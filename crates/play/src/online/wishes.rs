//! What this machine brings to a lobby: its people, their ships, and a run that it has saved.

use deflection_game::rules::{RuleSheet, ShipModel};
use deflection_input::Party;
use deflection_net::{Hosting, SavedTerms, Terms, Wish};
use deflection_store::SavedRun;

use super::Online;
use crate::prelude::*;

/// Changes what a host offers, so that it goes on with this saved run in place of a new game.
pub fn saved_hosting(saved: &SavedRun, hosting: Hosting) -> Hosting {
    let terms = Terms {
        mode: Mode::Campaign,
        sheet: RuleSheet::at(Mode::Campaign, saved.difficulty),
        level: saved.run.level,
        saved: Some(SavedTerms {
            id: saved.id.clone(),
            run: saved.run.clone(),
        }),
        ..hosting.terms
    };
    Hosting {
        terms,
        seed: saved.seed,
        ..hosting
    }
}

impl Online {
    /// The ships that this machine's sphere has opened, if the next game is a new run. They are the first of the models.
    pub fn open_ships(&self, campaign: &SavedCampaign) -> Vec<&ShipModel> {
        let peer = self.peer.as_ref().filter(|peer| peer.saved_run().is_none());
        let models = (peer.and_then(|peer| peer.terms()).into_iter())
            .flat_map(|terms| terms.sheet.rules().ship_models());
        let open = models.take_while(|(_, model)| model.opens_at <= campaign.brought_home);
        open.map(|(_, model)| model).collect()
    }

    /// Whether the first game waits for those here to say that they have chosen their ships.
    pub fn is_choosing(&self, campaign: &SavedCampaign) -> bool {
        !self.has_chosen && self.open_ships(campaign).len() > 1
    }
}

/// Tells the host who is here, and what they would like to fly.
pub(crate) fn wish(
    mut online: NonSendMut<Online>,
    party: Res<Party>,
    campaign: Res<SavedCampaign>,
) {
    let (is_holding, models) = (
        online.is_seating || online.is_choosing(&campaign),
        online.models,
    );
    let Some(peer) = online.peer.as_mut().filter(|peer| !peer.is_playing()) else {
        return;
    };
    let saved = peer.saved_run().and_then(|run| campaign.saved(&run.id));
    let wishes = (0..party.members().len().max(1)).map(|person| Wish {
        model: models[person],
        player: saved.and_then(|saved| u8::try_from(*saved.players.get(person)?).ok()),
    });
    peer.set_crew(&Vec::from_iter(wishes));
    peer.set_holding(is_holding);
}
