//! Where an asteroid or an enemy may come in from the arena's edge.

use deflection_sensors::Known;
use deflection_world::prelude::*;

/// How many courses are drawn for one asteroid before it is given up.
const TRIES: usize = 32;
/// Room left between a new asteroid's course and the ship, as a share of their two radii.
const ROOM: f32 = 0.5;

/// Finds courses in from the edges that leave every ship time to react.
#[derive(SystemParam)]
pub struct EdgeCourses<'w, 's> {
    rules: Res<'w, Rules>,
    torus: Res<'w, Torus>,
    gravity: Res<'w, Gravity>,
    ships: Query<'w, 's, Flying, With<Ship>>,
    known: Known<'w, 's>,
    flights: Query<'w, 's, Flying>,
}

impl EdgeCourses<'_, '_> {
    /// Positions and velocities for `count` large asteroids. Where the rules leave little room there
    /// are fewer, and where they leave none, nothing.
    pub fn find(&self, count: u32, chance: &mut Chance) -> Option<Vec<(Vec2, Vec2)>> {
        self.clear_of(self.ships.iter().map(|ship| ship.flight()), count, chance)
    }

    /// One course for an enemy, who goes by where the ships are thought to be.
    pub fn find_for_enemy(&self, chance: &mut Chance) -> Option<(Vec2, Vec2)> {
        let ships = self
            .known
            .all()
            .flat_map(|ship| self.flights.get(ship.entity));
        self.clear_of(ships.map(|ship| ship.flight()), 1, chance)?
            .pop()
    }

    fn clear_of(
        &self,
        ships: impl Iterator<Item = Flight>,
        count: u32,
        chance: &mut Chance,
    ) -> Option<Vec<(Vec2, Vec2)>> {
        let predict = |flight| Path::predict(flight, 0.0, &self.gravity, self.rules.wave.lookahead);
        // The pilot may keep the controls as they are or let go of them.
        let ships: Vec<Path> = ships
            .flat_map(|ship| [ship, ship.piloted(ship.engine, ship.heading, default())])
            .map(predict)
            .collect();
        let reach = (self.rules.asteroid.large.radius + self.rules.ship.radius) * (1.0 + ROOM);
        let is_clear = |(position, velocity): &(Vec2, Vec2)| {
            let rock = predict(Flight::new(*position, *velocity));
            ships.iter().all(|ship| self.closest(ship, &rock) > reach)
        };
        let found = (0..count).map_while(|_| (0..TRIES).map(|_| self.draw(chance)).find(is_clear));
        Some(found.collect::<Vec<_>>()).filter(|found| !found.is_empty())
    }

    fn draw(&self, chance: &mut Chance) -> (Vec2, Vec2) {
        // On a torus the left edge is the right one, and the bottom is the top.
        let size = self.torus.size();
        let position = match chance.between([0.0, size.x + size.y]) {
            along if along < size.x => Vec2::new(along, 0.0),
            along => Vec2::new(0.0, along - size.x),
        };
        (
            position,
            chance.direction() * chance.between(self.rules.wave.speed),
        )
    }

    fn closest(&self, a: &Path, b: &Path) -> f32 {
        (a.points().windows(2).zip(b.points().windows(2)))
            .map(|(a, b)| (b[0] - a[0], b[1] - a[1]))
            .map(|(from, to)| self.torus.closest_approach(from, to - from, 1.0).1)
            .fold(f32::INFINITY, f32::min)
    }
}
