//! The plugin's work in one tick.

mod compare;
mod corridors;
mod decide;
mod nearest;
mod refresh;
mod scan;

use bevy::prelude::*;
use deflection_host::{
    Watched,
    internal::{AnyBody, Sensor, SensorItem, Space},
    warn_once,
};
use deflection_motion::{BodyId, DT, Engine, Flight, Gravity, Heading, Intent, Torus};
use deflection_snapshot::Save;

use crate::{
    Conflicts, CustomPlanner, Forecast, Navigator, Obstacle, PathRequest, plugin::Settings,
    trace::LONGEST_STEP,
};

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
    sensor: Option<SensorItem<'a, 'a>>,
    custom: Option<&'a CustomPlanner>,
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
    /// How many ticks this step counts for.
    elapsed: u32,
    /// The seconds by which a path may be out of step with its body, where steps are not ticks.
    slack: f32,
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
    space: Space,
    mut conflicts: ResMut<Conflicts>,
    mut bodies: Query<(
        AnyBody,
        &mut Forecast,
        Option<(&mut Navigator, Sensor, Option<&CustomPlanner>)>,
        Has<Obstacle>,
    )>,
    targets: Query<AnyBody>,
    mut last: ResMut<LastRefresh>,
) {
    let gravity = space.gravity();
    let gravity_changed =
        !(last.gravity.as_ref()).is_some_and(|before| before.is_same_system(gravity));
    if gravity_changed {
        last.gravity = Some(gravity.clone());
    }
    let mut navigators = bodies.iter().filter_map(|(.., pilot, _)| pilot).peekable();
    let navigating = navigators.peek().is_some();
    let avoiding = navigators.any(|(navigator, ..)| navigator.range().is_some());
    let mut chased = Vec::new();
    if navigating && !avoiding {
        chased.extend(bodies.iter().filter_map(|(.., pilot, _)| pilot?.1.target()));
        chased.sort_unstable();
    }

    let mut tracked = Vec::new();
    for (body, mut forecast, pilot, obstacle) in &mut bodies {
        let entity = body.entity();
        let is_chased = || chased.binary_search(&entity).is_ok();
        let needed = (obstacle && avoiding) || pilot.is_some() || is_chased();
        if forecast.on_demand && !needed {
            if !forecast.points.is_empty() {
                forecast.clear();
            }
            continue;
        }
        if gravity_changed {
            forecast.clear();
        }
        // A body's first positions tell nothing of its course.
        let is_new = |watched: &Watched| {
            watched
                .estimate()
                .is_none_or(|estimate| !estimate.is_known())
        };
        let Some(flight) = body
            .flight()
            .filter(|_| !body.watched().is_some_and(is_new))
        else {
            continue;
        };
        let (navigator, sensor, custom) = match pilot {
            Some((navigator, sensor, custom)) => (Some(navigator), Some(sensor), custom),
            None => (None, None, None),
        };
        tracked.push(TrackedBody {
            entity,
            id: body.id(),
            radius: body.radius(),
            flight,
            forecast,
            navigator,
            sensor,
            custom,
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
        torus: space.torus(),
        gravity,
        settings: *settings,
        elapsed: space.step().ticks,
        slack: if space.has_our_physics() { 0.0 } else { DT },
    };
    refresh::refresh(&mut tracked, &environment, &mut last.body);
    decide::decide(&mut tracked, &environment, &conflicts, &targets);
    compare::compare(&tracked, &space, &mut conflicts);
}

pub(crate) fn steer(
    space: Space,
    mut craft: Query<(
        &mut Navigator,
        Option<(&Engine, &Heading, &mut Intent)>,
        Option<&Watched>,
    )>,
) {
    for (mut navigator, pilot, watched) in &mut craft {
        let Some((engine, heading, mut intent)) = pilot else {
            warn_once!("a `Navigator` cannot fly without an `Engine`");
            continue;
        };
        let heading = watched.map_or(heading.0, Watched::heading);
        let controls =
            (navigator.decision).steer_for(heading, engine.turn_rate, space.step().seconds);
        (intent.turn, intent.thrust) = (controls.turn, controls.thrust);
    }
}

pub(crate) fn advance_forecasts(
    space: Space,
    mut conflicts: ResMut<Conflicts>,
    mut forecasts: Query<&mut Forecast>,
) {
    let (step, gravity) = (space.step(), space.gravity());
    for mut forecast in &mut forecasts {
        if !forecast.points.is_empty() {
            let ticks = step.ticks.min(LONGEST_STEP) as i32;
            (-ticks..0).for_each(|ahead| forecast.advance(gravity, ahead));
        }
    }
    if !conflicts.0.is_empty() {
        conflicts.0.retain_mut(|conflict| {
            conflict.time -= step.seconds;
            conflict.time >= 0.0
        });
    }
}
