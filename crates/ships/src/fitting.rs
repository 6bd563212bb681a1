//! How a loadout's components become effects on their player's entity.

use bevy::ecs::component::Mutable;
use deflection_rules::{
    rules::ShipComponent,
    run::{Loadout, ShipNumbers},
};
use deflection_sensors::Signature;
use deflection_world::prelude::*;

use crate::hyperspace::Drive;

/// Something that a ship's component does. Its state is on the player's entity, so that it outlasts
/// a jump, and is made anew for each sector or round.
///
/// Add one with [`add_effect`](AddEffect::add_effect).
pub trait Effect: Component<Mutability = Mutable> + Save {
    /// This effect, fully charged, if the component gives it.
    fn of(fitted: &Fitted) -> Option<Self>;

    /// Adds its systems. It is called only in a game whose rules have such a component.
    fn add_systems(app: &mut App);
}

/// A component on a ship.
pub struct Fitted<'a> {
    /// Its key in the rules.
    pub key: &'a str,
    /// Its table in the rules.
    pub component: &'a ShipComponent,
    /// The numbers of the ship that it is on.
    pub ship: &'a ShipNumbers,
    /// A generator of its own.
    pub chance: Chance,
}

/// For each effect, the function that gives it to a player or takes it away.
#[derive(Resource, Default, Clone)]
struct Fitters(Vec<fn(&mut EntityWorldMut, &[Fitted])>);

/// Adds effects to a game.
pub trait AddEffect {
    /// Registers the effect's state, adds its systems, and has it fitted to each ship whose components give it.
    fn add_effect<E: Effect>(&mut self) -> &mut Self;
}

impl AddEffect for App {
    fn add_effect<E: Effect>(&mut self) -> &mut Self {
        let rules = self.world().resource::<Rules>();
        let mut everything = Loadout::standard(rules);
        everything.components.extend(rules.components.clone());
        if fit_all(&everything, Chance::of(0, 0))
            .iter()
            .any(|fitted| E::of(fitted).is_some())
        {
            E::add_systems(self.register_component_state::<E>());
            let mut fitters = self.world_mut().get_resource_or_init::<Fitters>();
            fitters.0.push(
                |player, components| match components.iter().find_map(E::of) {
                    Some(effect) => _ = player.insert(effect),
                    None => _ = player.remove::<E>(),
                },
            );
        }
        self
    }
}

fn fit_all(loadout: &Loadout, mut chance: Chance) -> Vec<Fitted<'_>> {
    let fitted = loadout.components.iter().map(|(key, component)| Fitted {
        key,
        component,
        ship: &loadout.numbers,
        chance: chance.fork(),
    });
    fitted.collect()
}

/// Gives a player's entity a loadout's numbers and effects, in place of those that it had, and a
/// charged hyperspace drive.
pub fn outfit(player: &mut EntityCommands, loadout: Loadout, chance: Chance) {
    player.queue(move |mut player: EntityWorldMut| {
        let numbers = loadout.numbers.clone();
        player.insert((Signature::new(numbers.stealth), numbers, Drive::default()));
        let components = fit_all(&loadout, chance);
        for fit in player.resource::<Fitters>().clone().0 {
            fit(&mut player, &components);
        }
    });
}
