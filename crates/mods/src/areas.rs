//! The actions that reach enemies round a place.

use deflection_gunnery::Gun;
use deflection_rules::{Credit, rules::Action};
use deflection_weapons::{Reload, Signal};
use deflection_world::prelude::*;

use crate::{
    act::{Act, REACH},
    field::{Field, Foe},
    lasting::{Slowed, Well},
};

/// What events give as the cause of a blast's damage, an arc's and a well's.
const BLAST: Kind = Kind::new("blast");
const WELL: Kind = Kind::new("well");

/// Harms every enemy craft and torpedo round a place.
pub(crate) fn explode(
    spawner: &mut Spawner,
    field: &Field,
    by: Entity,
    (position, radius): (Vec2, f32),
    damage: u32,
) {
    spawner.log(Event::Blast { position, radius });
    for foe in field
        .within(position, radius)
        .filter(|foe| foe.class != Class::Shot)
    {
        spawner.damage(foe.entity, by, damage);
    }
}

impl Act<'_, '_, '_> {
    /// Spawns a body that touches nothing, for damage to come from.
    fn source(&mut self, kind: Kind, seconds: f32) -> EntityCommands<'_> {
        let body = Blueprint::new(kind, Team::Players, Class::Shot, 0.1 * self.keys.radius);
        let parts = (Intangible, Weightless, Expires(self.spawner.after(seconds)));
        let source = self
            .spawner
            .spawn(body, self.occasion.place, Vec2::ZERO)
            .insert(parts)
            .id();
        self.adopt(source)
    }

    pub(crate) fn blast(&mut self) -> bool {
        let (source, area) = (
            self.source(BLAST, 0.0).id(),
            (self.occasion.place, self.keys.radius),
        );
        explode(self.spawner, self.field, source, area, self.keys.damage);
        true
    }

    /// Lightning goes from each enemy to the nearest that it has not struck.
    pub(crate) fn arc(&mut self) -> bool {
        let (mut from, mut source) = (self.occasion.place, None);
        let mut struck = Vec::from_iter(self.occasion.victim);
        for _ in 0..self.keys.count {
            let near = self.field.targets(from, self.keys.radius);
            let Some(foe) = near.iter().find(|foe| !struck.contains(&foe.entity)) else {
                break;
            };
            let by = *source.get_or_insert_with(|| self.source(BLAST, 0.0).id());
            let to = self.field.torus.nearest_image(from, foe.position);
            self.spawner.log(Event::Arc { from, to });
            self.spawner.damage(foe.entity, by, self.keys.damage);
            struck.push(foe.entity);
            from = foe.position;
        }
        source.is_some()
    }

    pub(crate) fn open_well(&mut self) -> bool {
        let well = Well {
            radius: self.keys.radius,
        };
        let has_room = *self.room > 0;
        if has_room {
            *self.room -= 1;
            let seconds = self.keys.seconds;
            self.source(WELL, seconds).insert(well);
        }
        has_room
    }

    /// Does something to each enemy within the radius or, with no radius, to the one that it is about.
    pub(crate) fn afflict(&mut self) -> bool {
        let one = self
            .field
            .get(self.occasion.sender.or(self.occasion.victim));
        let foes: Vec<_> = match self.keys.radius {
            0.0 => Vec::from_iter(one),
            radius => self.field.within(self.occasion.place, radius).collect(),
        };
        foes.into_iter()
            .filter(|foe| self.afflict_one(*foe))
            .count()
            > 0
    }

    fn afflict_one(&mut self, foe: Foe) -> bool {
        let until = self.spawner.after(self.keys.seconds);
        let others = || self.field.targets(foe.position, REACH).into_iter();
        let friend = || others().find(|other| other.entity != foe.entity);
        match self.keys.action {
            Action::Slow if foe.is_light => {
                _ = self
                    .spawner
                    .commands
                    .entity(foe.entity)
                    .insert(Slowed(until))
            }
            Action::Expose if foe.class == Class::Craft => {
                _ = self
                    .spawner
                    .commands
                    .entity(foe.entity)
                    .insert(Exposed(until))
            }
            Action::Stall if foe.has_gun => self.call_off_shot(foe, until),
            Action::Mislead
                if foe.has_gun
                    && let Some(friend) = friend() =>
            {
                let way = self.lead(foe.position, friend);
                self.call_off_shot(foe, self.spawner.after(2.0));
                self.shoot(foe.position + way * (1.5 * foe.radius + 8.0), way);
            }
            Action::Gild if foe.class == Class::Shot => {
                let way = friend().map_or(-foe.velocity.normalize_or(Vec2::X), |friend| {
                    self.lead(foe.position, friend)
                });
                let credit = std::mem::replace(&mut self.occasion.credit, Credit::Bait);
                self.spawner.remove([foe.entity]);
                self.shoot(foe.position, way);
                self.occasion.credit = credit;
            }
            _ => return false,
        }
        true
    }

    /// Ends a gun's signal with no shot, and keeps it from firing before this tick.
    fn call_off_shot(&mut self, foe: Foe, until: u64) {
        let mut gun = self.spawner.commands.entity(foe.entity);
        gun.entry::<Signal>()
            .and_modify(|mut signal| signal.leaves = None);
        gun.entry::<Gun>().and_modify(|mut gun| gun.release());
        gun.entry::<Reload>()
            .and_modify(move |mut reload| reload.due = reload.due.max(until));
    }
}
