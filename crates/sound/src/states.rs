//! Sounds for what no event reports: a component's charge, a failing hull, a boss's armour.

use deflection_catalogue::Look;
use deflection_game::frame::{Frame, GearView};

use crate::voice::Sound;

/// Each of these is heard when its state begins, for any player.
const OF_GEAR: [(Sound, fn(&GearView) -> bool); 4] = [
    (Sound::KICK, |gear| {
        gear.kick.is_some_and(|charge| charge < 0.5)
    }),
    (Sound::OVERHEAT, |gear| gear.heat.is_some_and(|heat| heat.1)),
    (Sound::SHIELD_UP, |gear| gear.shield >= Some(1.0)),
    (Sound::LOW_HULL, GearView::is_critical),
];

/// The states that held in the last picture, each with its player if it has one.
#[derive(Default)]
pub struct States(Option<Vec<(Sound, usize)>>);

impl States {
    /// The sounds of the states that have begun since the last call. The first call has none.
    pub fn begun(&mut self, frame: &Frame) -> Vec<Sound> {
        let mut now = Vec::new();
        for (number, player) in frame.players.iter().enumerate() {
            let holding = OF_GEAR
                .iter()
                .filter(|(_, holds)| player.gear.as_ref().is_some_and(holds));
            now.extend(holding.map(|(sound, _)| (*sound, number)));
            let ring = player.deflect.filter(|deflect| deflect.is_open);
            now.extend(ring.map(|_| (Sound::RING_OPENS, number)));
        }
        if let Some(sector) = &frame.sector {
            let is_open =
                (frame.bodies.iter()).any(|body| !body.shielded && Look::of(body).has_armour());
            now.extend(is_open.then_some((Sound::ARMOUR_OPENS, 0)));
            now.extend(sector.is_overtime.then_some((Sound::BOSS, 0)));
        }
        let before = self.0.as_ref().unwrap_or(&now);
        let begun = now.iter().filter(|state| !before.contains(state));
        let sounds = begun.map(|(sound, _)| *sound).collect();
        self.0 = Some(now);
        sounds
    }
}
