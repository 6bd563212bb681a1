//! What has happened in a refit, which its pages say under their headings.

use deflection_game::run::Stop;
use deflection_play::Waiting;

use crate::prelude::*;

/// The sector and the player of the refit that is on screen, and how many mods the ship had when it began.
#[derive(Resource, Default)]
pub(super) struct News(Option<((u32, usize), usize)>);

impl News {
    /// Says what lay on the way here, and names each combination that has been made since.
    pub fn tell(&mut self, ui: &mut Ui, waiting: &Waiting) {
        let (rules, ship) = (waiting.rules, waiting.ship);
        let refit = (waiting.run.sector, waiting.offer.player);
        self.0
            .take_if(|(known, held)| *known != refit || *held > ship.mods.len());
        let (_, held) = *self.0.get_or_insert((refit, ship.mods.len()));
        let made = (rules.combinations_of(&ship.mods))
            .filter(|(_, own)| ship.mods[held..].iter().any(|key| own.needs.contains(key)))
            .map(|(_, own)| format!("New combination: {}. {}", own.name, own.about));
        let stop = match waiting.run.route.as_ref().and_then(|route| route.stop) {
            _ if ui.is_short() => None,
            Some(Stop::Trader) => {
                Some("A trader has docked, so this refit has more on sale, and cheaper.")
            }
            Some(Stop::Derelict) => {
                Some("You have stripped a derelict, and patched your hull with its plating.")
            }
            Some(Stop::Bargain) | None => None,
        };
        if let Some(stop) = stop {
            ui.title(TextStyle::new(10.0, palette::GOAL.thin()), stop);
        }
        for words in made {
            ui.title(TextStyle::new(11.0, palette::SUN.thin()), &words);
        }
    }
}
