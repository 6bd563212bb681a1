//! Reads a body, whoever moves it.

use bevy::{ecs::query::QueryData, prelude::*};
use deflection_motion::{BodyId, DT, Engine, Flight, Intent, Weightless};
#[cfg(feature = "physics")]
use deflection_physics::{Body, Flying};

use crate::{Radius, Watched, sight::Motion};

/// A body of `deflection_physics`, which is known exactly, or one that is [`Watched`]. It matches
/// every entity, and an item answers `None` for any other.
#[derive(QueryData)]
pub struct AnyBody {
    entity: Entity,
    watched: Option<(
        &'static Watched,
        Option<(&'static Engine, &'static Intent)>,
        Has<Weightless>,
    )>,
    radius: Option<&'static Radius>,
    #[cfg(feature = "physics")]
    simulated: Option<(Flying, Option<&'static Body>)>,
}

impl AnyBodyItem<'_, '_> {
    /// Its entity.
    #[inline]
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// Its id, or failing that its entity.
    #[inline]
    pub fn id(&self) -> BodyId {
        #[cfg(feature = "physics")]
        if let Some((_, Some(body))) = self.simulated {
            return body.id;
        }
        self.entity.into()
    }

    /// Its radius; zero if it has none.
    #[inline]
    pub fn radius(&self) -> f32 {
        #[cfg(feature = "physics")]
        if let Some((_, Some(body))) = self.simulated {
            return body.radius;
        }
        self.radius.map_or(0.0, |radius| radius.0)
    }

    /// What has been seen of it, if the game moves it by itself.
    #[inline]
    pub fn watched(&self) -> Option<&Watched> {
        self.watched.map(|(watched, ..)| watched)
    }

    /// Where it is, on the axes of the plane.
    #[inline]
    pub fn position(&self) -> Option<Vec3> {
        match self.watched() {
            Some(watched) => Some(watched.plane.from_world(watched.position()?)),
            None => self.exact().map(|flight| flight.position.extend(0.0)),
        }
    }

    /// How it is moving, on those axes.
    #[inline]
    pub fn motion(&self) -> Option<Motion> {
        match self.watched() {
            Some(watched) => watched.in_plane().map(Motion::Estimated),
            None => self.exact().map(Motion::Exact),
        }
    }

    /// Its state in the plane, with its own engine and controls. A watched body heads along its +x.
    #[inline]
    pub fn flight(&self) -> Option<Flight> {
        let Some((watched, pilot, weightless)) = self.watched else {
            return self.exact();
        };
        let estimate = watched.in_plane()?;
        let velocity = estimate.velocity() - estimate.acceleration() * (DT / 2.0);
        let mut flight = Flight::new(self.position()?.xy(), velocity.xy());
        flight.heading = watched.heading();
        flight.weightless = weightless;
        if let Some((engine, intent)) = pilot {
            (flight.engine, flight.intent) = (*engine, *intent);
        }
        Some(flight)
    }

    #[inline]
    fn exact(&self) -> Option<Flight> {
        #[cfg(feature = "physics")]
        if let Some((flying, _)) = &self.simulated {
            return Some(flying.flight());
        }
        None
    }
}
