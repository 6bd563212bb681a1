//! Keeps guns from firing into walls.

use std::marker::PhantomData;

use bevy::{
    ecs::system::{ReadOnlySystemParam, StaticSystemParam, SystemParamItem},
    prelude::*,
};
use deflection_host::{
    LineOfFire,
    internal::{Space, schedule},
};

use crate::{
    FiringSolution, FiringSolution3d, Gun, Gun3d, GunnerySystems, Trajectory, aiming::Aiming,
};

/// Has every gun hold its fire while the straight line from its muzzle to its aim point is blocked, as your
/// [`LineOfFire`] says. A lob is taken to go over everything.
///
/// [`TargetingPlugin`](crate::TargetingPlugin) asks only about where a target is now, so a game with walls
/// wants both: `(TargetingPlugin::blocked_by::<Walls>(), HoldFirePlugin::<Walls>::default())`.
#[derive(Debug)]
pub struct HoldFirePlugin<L>(PhantomData<fn() -> L>);

impl<L> Default for HoldFirePlugin<L> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<L: ReadOnlySystemParam + 'static> Plugin for HoldFirePlugin<L>
where
    for<'w, 's> SystemParamItem<'w, 's, L>: LineOfFire,
{
    fn build(&self, app: &mut App) {
        let schedule = schedule(app);
        app.add_systems(
            schedule,
            hold_fire::<L>.in_set(GunnerySystems).after(Aiming),
        );
    }
}

fn hold_fire<L: ReadOnlySystemParam>(
    space: Space,
    walls: StaticSystemParam<L>,
    mut flat: Query<(&Gun, &mut FiringSolution)>,
    mut upright: Query<(&Gun3d, &mut FiringSolution3d)>,
) where
    for<'w, 's> SystemParamItem<'w, 's, L>: LineOfFire,
{
    for (gun, mut shot) in &mut flat {
        let [from, to] = [shot.muzzle, shot.aim_point].map(|point| space.plane().to_world(point));
        if shot.should_fire()
            && gun.weapon.trajectory == Trajectory::Low
            && walls.is_blocked(from, to)
        {
            (shot.expects_hit, shot.decision) = (false, Some(false));
        }
    }
    for (gun, mut shot) in &mut upright {
        if shot.should_fire()
            && gun.weapon.trajectory == Trajectory::Low
            && walls.is_blocked(shot.muzzle, shot.aim_point)
        {
            (shot.expects_hit, shot.decision) = (false, Some(false));
        }
    }
}
