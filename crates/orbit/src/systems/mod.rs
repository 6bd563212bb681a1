//! The plugin's work in one tick.

mod compare;
mod decide;
mod refresh;

use bevy::prelude::*;
use deflection_physics::{
    Body, BodyId, DT, Engine, Flight, Flying, Gravity, Heading, Intent, Target, Torus,
};

use crate::{Conflicts, Forecast, Navigator, Obstacle, PathRequest, plugin::Settings};

/// A body that has a path, or may need one.
struct Member<'a> {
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
struct Space<'a> {
    torus: Torus,
    gravity: &'a Gravity,
    settings: Settings,
}

impl<'a> Space<'a> {
    fn request(&self, flight: Flight, radius: f32) -> PathRequest<'a> {
        let mut request = PathRequest::new(flight, radius, self.torus, self.gravity);
        request.layout = self.settings.layout;
        request
    }
}

impl Member<'_> {
    fn request<'a>(&self, space: &Space<'a>) -> PathRequest<'a> {
        let mut request = space.request(self.flight, self.radius);
        request.pilot.plan = self.navigator.as_ref().map(|navigator| navigator.decision);
        request
    }

    /// Whether it has a path for its own sake.
    fn looks_ahead(&self) -> bool {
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
    mut last_refreshed: Local<Option<BodyId>>,
) {
    let mut navigators = bodies.iter().filter_map(|(.., pilot, _)| pilot).peekable();
    let navigating = navigators.peek().is_some();
    let avoiding = navigators.any(|(navigator, _)| navigator.range().is_some());
    let mut chased = Vec::new();
    if navigating && !avoiding {
        chased.extend(bodies.iter().filter_map(|(.., pilot, _)| pilot?.1.0));
    }

    let mut members = Vec::new();
    for (entity, body, flying, mut forecast, pilot, obstacle) in &mut bodies {
        let needed = (obstacle && avoiding) || pilot.is_some() || chased.contains(&entity);
        if forecast.on_demand && !needed {
            if !forecast.points.is_empty() {
                forecast.clear();
            }
            continue;
        }
        if gravity.is_changed() {
            forecast.clear();
        }
        members.push(Member {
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
    if members.is_empty() && conflicts.0.is_empty() {
        return;
    }
    let mut members: Vec<&mut Member> = members.iter_mut().collect();
    members.sort_unstable_by_key(|member| member.id);

    let space = Space {
        torus: *torus,
        gravity: &gravity,
        settings: *settings,
    };
    refresh::refresh(&mut members, &space, &mut last_refreshed);
    decide::decide(&mut members, &space, &conflicts, &targets);
    compare::compare(&members, *torus, &mut conflicts);
}

pub(crate) fn steer(mut craft: Query<(&mut Navigator, &Engine, &Heading, &mut Intent)>) {
    for (mut navigator, engine, heading, mut intent) in &mut craft {
        let controls = navigator.decision.steer(heading.0, engine.turn_rate);
        (intent.turn, intent.thrust) = (controls.turn, controls.thrust);
    }
}

pub(crate) fn let_time_pass(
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
