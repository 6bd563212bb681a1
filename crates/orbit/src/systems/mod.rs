//! The plugin's work in one tick.

mod compare;
mod decide;
mod refresh;

use bevy::prelude::*;
use deflection_physics::{
    Body, BodyId, DT, Engine, Flight, Flying, Gravity, Heading, Intent, Target, Torus,
};
use deflection_snapshot::Save;

use crate::{Conflicts, Forecast, Navigator, Obstacle, PathRequest, plugin::Settings};

/// What the last tick's refresh leaves for the next.
#[derive(Resource, Default, Clone, Save)]
pub(crate) struct LastRefresh {
    /// Where its batch ended.
    body: Option<BodyId>,
    /// The gravity that the paths assume. It is compared by value, because a restore marks every
    /// resource as changed.
    gravity: Option<Gravity>,
}

/// A body that has a path, or may need one.
struct TrackedBody<'a> {
    entity: Entity,
    id: BodyId,
    radius: f32,
    flight: Flight,
    forecast: Mut<'a, Forecast>,
    navigator: Option<Mut<'a, Navigator>>,
    target: Option<Entity>,
    obstacle: bool,
    /// Whether its path has changed in this tick.
    refreshed: bool,
}

/// What every path depends on.
#[derive(Clone, Copy)]
struct Environment<'a> {
    torus: Torus,
    gravity: &'a Gravity,
    settings: Settings,
}

impl<'a> Environment<'a> {
    fn request(&self, flight: Flight, radius: f32) -> PathRequest<'a> {
        let mut request = PathRequest::new(flight, radius, self.torus, self.gravity);
        request.layout = self.settings.layout;
        request
    }
}

impl TrackedBody<'_> {
    fn request<'a>(&self, environment: &Environment<'a>) -> PathRequest<'a> {
        let mut request = environment.request(self.flight, self.radius);
        request.body.plan = self.navigator.as_ref().map(|navigator| navigator.decision);
        request
    }

    /// Whether its path is kept even when no other body needs it.
    fn always_has_path(&self) -> bool {
        self.navigator.is_some() || !self.forecast.on_demand
    }
}

pub(crate) fn look_ahead(
    settings: Res<Settings>,
    torus: Res<Torus>,
    gravity: Res<Gravity>,
    mut conflicts: ResMut<Conflicts>,
    mut bodies: Query<(
        Entity,
        &Body,
        Flying,
        &mut Forecast,
        Option<(&mut Navigator, &Target)>,
        Has<Obstacle>,
    )>,
    targets: Query<(&Body, Flying)>,
    mut last: ResMut<LastRefresh>,
) {
    let gravity_changed = last.gravity.as_ref() != Some(&gravity);
    if gravity_changed {
        last.gravity = Some(gravity.clone());
    }
    let mut navigators = bodies.iter().filter_map(|(.., pilot, _)| pilot).peekable();
    let navigating = navigators.peek().is_some();
    let avoiding = navigators.any(|(navigator, _)| navigator.range().is_some());
    let mut chased = Vec::new();
    if navigating && !avoiding {
        chased.extend(bodies.iter().filter_map(|(.., pilot, _)| pilot?.1.0));
    }

    let mut tracked = Vec::new();
    for (entity, body, flying, mut forecast, pilot, obstacle) in &mut bodies {
        let needed = (obstacle && avoiding) || pilot.is_some() || chased.contains(&entity);
        if forecast.on_demand && !needed {
            if !forecast.points.is_empty() {
                forecast.clear();
            }
            continue;
        }
        if gravity_changed {
            forecast.clear();
        }
        tracked.push(TrackedBody {
            entity,
            id: body.id,
            radius: body.radius,
            flight: flying.flight(),
            forecast,
            target: pilot.as_ref().and_then(|(_, target)| target.0),
            navigator: pilot.map(|(navigator, _)| navigator),
            obstacle,
            refreshed: false,
        });
    }
    if tracked.is_empty() && conflicts.0.is_empty() {
        return;
    }
    let mut tracked: Vec<&mut TrackedBody> = tracked.iter_mut().collect();
    tracked.sort_unstable_by_key(|body| body.id);

    let environment = Environment {
        torus: *torus,
        gravity: &gravity,
        settings: *settings,
    };
    refresh::refresh(&mut tracked, &environment, &mut last.body);
    decide::decide(&mut tracked, &environment, &conflicts, &targets);
    compare::compare(&tracked, *torus, &mut conflicts);
}

pub(crate) fn steer(mut craft: Query<(&mut Navigator, &Engine, &Heading, &mut Intent)>) {
    for (mut navigator, engine, heading, mut intent) in &mut craft {
        let controls = navigator.decision.steer(heading.0, engine.turn_rate);
        (intent.turn, intent.thrust) = (controls.turn, controls.thrust);
    }
}

pub(crate) fn advance_forecasts(
    gravity: Res<Gravity>,
    mut conflicts: ResMut<Conflicts>,
    mut forecasts: Query<&mut Forecast>,
) {
    for mut forecast in &mut forecasts {
        if !forecast.points.is_empty() {
            forecast.advance(&gravity);
        }
    }
    if !conflicts.0.is_empty() {
        conflicts.0.retain_mut(|conflict| {
            conflict.time -= DT;
            conflict.time >= 0.0
        });
    }
}
