//! When an enemy's gun is trained on its quarry, and when it holds its fire.

use deflection_gunnery::{Aimer, Gun};
use deflection_sensors::{Known, Quarry};
use deflection_world::prelude::*;

use crate::{timing::Timing, turret::Turret};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Battery>()
        .register_component_state::<Besieger>()
        .add_to_phase_if(Needs::Enemies, Phase::Target, choose_targets);
}

/// Makes a turret fire on its [`Quarry`] whenever that is in range.
#[derive(Component, Debug, Clone, Save)]
#[require(Quarry)]
pub struct Battery {
    /// The aimer that it fires with.
    pub aimer: Aimer,
    /// The aimer for every second shot, if that is another.
    pub second_aimer: Option<Aimer>,
    /// It fires only within this angle of its heading.
    pub arc: Option<f32>,
    /// Whether it begins no shot for now.
    pub is_silenced: bool,
}

impl Battery {
    /// One that fires all round, with this aimer.
    pub fn new(aimer: Aimer) -> Self {
        Self {
            aimer,
            second_aimer: None,
            arc: None,
            is_silenced: false,
        }
    }
}

/// Goes for the freighter that the players are guarding, and not for them.
#[derive(Component, Debug, Clone, Save)]
pub struct Besieger;

#[derive(QueryData)]
#[query_data(mutable)]
struct Emplacement {
    battery: &'static Battery,
    quarry: &'static Quarry,
    transform: &'static Transform,
    heading: Option<&'static Heading>,
    is_besieger: Has<Besieger>,
    target: &'static mut Target,
    gun: &'static mut Gun,
    turret: &'static mut Turret,
    timing: Timing,
}

fn choose_targets(
    mut guns: Populated<Emplacement>,
    tick: Res<Tick>,
    torus: Res<Torus>,
    roster: Roster,
    known: Known,
    friends: Query<(Entity, &Transform), With<Friend>>,
) {
    for mut own in &mut guns {
        let friend = own.is_besieger.then(|| friends.iter().next()).flatten();
        own.target.0 = friend.map(|(friend, _)| friend).or(own.quarry.0);
        let ship = (known.get(own.quarry.0))
            .filter(|ship| !ship.is_lost && !roster.is_truce(Some(&ship.owner)));
        let place = (friend.map(|(_, at)| at.translation.xy())).or(ship.map(|ship| ship.position));
        let is_in_reach = |place: Vec2| {
            let offset = torus.delta(own.transform.translation.xy(), place);
            let facing = || {
                own.heading
                    .map_or(Vec2::X, |heading| Vec2::from_angle(heading.0))
            };
            offset.length() < own.gun.weapon.range()
                && (own.battery.arc).is_none_or(|arc| facing().angle_to(offset).abs() < arc)
        };
        own.timing.reload.holds_fire = own.battery.is_silenced || !place.is_some_and(is_in_reach);
        // The best aimers are costly, so a gun with no shot to prepare only watches.
        own.turret.is_resting = !own.timing.is_preparing(tick.0);
        let only_watches = own.turret.is_resting && own.battery.aimer != Aimer::Random;
        own.gun.aimer = match own.battery.second_aimer {
            _ if only_watches => Aimer::Direct,
            Some(second) if !own.timing.reload.fired.is_multiple_of(2) => second,
            _ => own.battery.aimer,
        };
    }
}
