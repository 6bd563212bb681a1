//! When a turret may fire.

use deflection_rules::rules::Ace;
use deflection_sensors::Revealed;
use deflection_world::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Reload>()
        .register_component_state::<Signal>()
        .register_component_state::<Patience>()
        .register_component_state::<Ammo>()
        .register_component_state::<Punctual>()
        .register_component_state::<OneShotAtATime>();
}

/// How often a turret can fire.
#[derive(Component, Debug, Clone, Save)]
pub struct Reload {
    /// The ticks from one shot to the next.
    pub ticks: u32,
    /// The most missiles that it has in flight at once.
    pub limit: u32,
    /// The first tick at which the next shot may leave.
    pub due: u64,
    /// The tick from which it fires no more.
    pub ceases: u64,
    /// Whether it begins no shot for now.
    pub holds_fire: bool,
    /// How many shots it has fired.
    pub(super) fired: u32,
    /// Its missiles, and the ticks at which they expire.
    pub(super) in_flight: Vec<(Entity, u64)>,
}

/// The warning that a turret gives before an aimed shot.
#[derive(Component, Debug, Clone, Save)]
#[require(Revealed)]
pub struct Signal {
    /// How long a whole one lasts.
    pub ticks: u32,
    /// When the shot that has been signalled leaves.
    pub leaves: Option<u64>,
    /// When it was signalled.
    pub began: u64,
}

impl Signal {
    /// If it begins in this tick, when its shot leaves.
    pub fn begins_at(&self, now: u64) -> Option<u64> {
        self.leaves.filter(|_| self.began == now)
    }

    /// How far it has got, from 0 to 1.
    pub fn progress(&self, now: u64) -> Option<f32> {
        let left = self.leaves?.saturating_sub(now);
        Some(1.0 - left as f32 / self.ticks.max(1) as f32)
    }
}

/// Makes a turret wait until its target's controls are steady and it has a shot. When it signals,
/// it commits to those controls, so a pilot who reacts escapes. It does neither for a shot by `iterative`, which
/// takes no notice of controls.
#[derive(Component, Debug, Clone, Save)]
pub struct Patience {
    /// For how many ticks the controls must have been still.
    pub(super) steady: u32,
    /// The most ticks that it waits.
    pub(super) longest: u32,
    /// Since when it has been waiting.
    pub(super) since: Option<u64>,
}

impl Patience {
    /// The patience of a gun which does not wait, but still commits when it signals.
    pub const NONE: Self = Self {
        steady: 0,
        longest: 0,
        since: None,
    };
}

impl From<&Ace> for Patience {
    fn from(rules: &Ace) -> Self {
        Self {
            steady: ticks(rules.steady),
            longest: ticks(rules.patience),
            since: None,
        }
    }
}

/// The shots that a turret has left. Without this it never runs out.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Ammo(pub u32);

/// Makes a turret fire as soon as it may, even with no time for a whole signal.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Punctual;

/// Makes a turret begin no shot while its last is in flight.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct OneShotAtATime;

/// All that decides when a turret fires.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Timing {
    /// How often it can.
    pub reload: &'static mut Reload,
    /// The warning that it gives.
    pub signal: &'static mut Signal,
    /// The shots that it has left.
    pub ammo: Option<&'static mut Ammo>,
    /// Whether it cuts a signal short to be on time.
    pub is_punctual: Has<Punctual>,
    /// Whether it waits for its last shot to end.
    pub waits_for_shot: Has<OneShotAtATime>,
}

impl TimingItem<'_, '_> {
    /// Whether a shot has been signalled, or could be.
    pub fn is_preparing(&self, now: u64) -> bool {
        self.signal.leaves.is_some() || self.can_fire_at(now + u64::from(self.signal.ticks))
    }

    /// When a shot that was signalled now would leave, if one can.
    pub(super) fn if_signalled_at(&self, now: u64) -> Option<u64> {
        let (reload, after_signal) = (&self.reload, now + u64::from(self.signal.ticks));
        // A signal is cut short where a first shot or the reload allows no whole one.
        let has_just_fired = reload.fired > 0 && reload.due + 1 == now + u64::from(reload.ticks);
        let soonest = if self.is_punctual || now == 0 || has_just_fired {
            reload.due.max(now)
        } else {
            after_signal
        };
        let expiries = reload.in_flight.iter().map(|(_, expires)| *expires);
        std::iter::once(soonest)
            .chain(expiries)
            .filter(|tick| (soonest..=after_signal).contains(tick))
            .find(|tick| self.can_fire_at(*tick))
    }

    pub(super) fn can_fire_at(&self, tick: u64) -> bool {
        let reload = &self.reload;
        let in_flight = reload
            .in_flight
            .iter()
            .filter(|(_, expires)| *expires > tick);
        (reload.due..reload.ceases).contains(&tick)
            && !reload.holds_fire
            && (!self.waits_for_shot || reload.in_flight.is_empty())
            && self.ammo.as_ref().is_none_or(|ammo| ammo.0 > 0)
            && in_flight.count() < reload.limit as usize
    }

    /// Notes a shot, fired now, whose missile lasts until the tick `expires`.
    pub(super) fn count_shot(&mut self, missile: Entity, now: u64, expires: u64) {
        self.reload.in_flight.push((missile, expires));
        self.reload.fired = self.reload.fired.wrapping_add(1);
        self.reload.due = now + u64::from(self.reload.ticks);
        if let Some(ammo) = &mut self.ammo {
            ammo.0 = ammo.0.saturating_sub(1);
        }
    }
}
