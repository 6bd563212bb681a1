//! Points and extra ships.

use deflection_rules::prelude::*;

use crate::{
    body::Owner,
    messages::{PickedUp, Wreck},
    phases::{AddToPhase, Needs, Phase},
    players::Player,
    spawner::Spawner,
    wave::Wave,
};

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Bounty>()
        .register_component_state::<Quota>()
        .register_component_state::<LureBounty>()
        .add_to_phase_if(Needs::Endings, Phase::React, score);
}

/// What a player earns by destroying or collecting this body.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Bounty(pub u32);

/// How many of this body's kind pay in one wave. Something that keeps coming needs a quota, so that
/// lurking does not pay; anything without one counts as progress in the wave.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Quota(pub u32);

/// What the player whom a torpedo is chasing earns by leading it into something. A torpedo that
/// reaches a ship pays nothing.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct LureBounty {
    /// Who is paid.
    pub player: Option<Owner>,
    /// The points for a rock or a planet.
    pub neutral: u32,
    /// The points for one of its own side.
    pub enemy: u32,
}

/// What a player's points are multiplied by.
#[derive(Component, Debug, Clone, Copy, Save)]
pub struct Multiplier(pub u32);

fn score(
    mut spawner: Spawner,
    mut wrecks: MessageReader<Wreck>,
    mut pickups: MessageReader<PickedUp>,
    mut wave: ResMut<Wave>,
    bounties: Query<(&Bounty, Option<&Quota>, Option<&LureBounty>)>,
    mut players: Query<(&mut Player, Option<&Multiplier>)>,
) {
    let mut pay = |earner: Owner, points: u32, spawner: &mut Spawner| {
        if let Some((mut player, times)) = players
            .iter_mut()
            .find(|(player, _)| player.number == earner.0)
        {
            let points = points.saturating_mul(times.map_or(1, |times| times.0));
            award(&mut player, points, spawner);
        }
    };
    for wreck in wrecks.read() {
        let Ok((bounty, quota, lure)) = bounties.get(wreck.entity) else {
            continue;
        };
        if let Some((earner, points)) = earnings(wreck, bounty, lure)
            && wave.count_kill(wreck.kind, quota.map(|quota| quota.0), spawner.now())
        {
            pay(earner, points, &mut spawner);
        }
    }
    for pickup in pickups.read() {
        if let Ok((bounty, ..)) = bounties.get(pickup.item) {
            pay(pickup.owner, bounty.0, &mut spawner);
        }
    }
}

/// Who earns what for this wreck.
fn earnings(wreck: &Wreck, bounty: &Bounty, lure: Option<&LureBounty>) -> Option<(Owner, u32)> {
    let by = wreck.by?;
    match (lure, by.team) {
        (Some(lure), Team::Neutral) => Some((lure.player?, lure.neutral)),
        (Some(lure), Team::Enemies) => Some((lure.player?, lure.enemy)),
        (Some(_), Team::Players) if by.class == Class::Craft => None,
        _ => Some((by.owner?, bounty.0)),
    }
}

fn award(player: &mut Player, points: u32, spawner: &mut Spawner) {
    if points == 0 {
        return;
    }
    let every = u64::from(spawner.rules.ship.extra_every);
    let earned = |score: u64| score.checked_div(every).unwrap_or(0);
    let before = earned(player.score);
    player.score = player.score.saturating_add(points.into());
    spawner.log(Event::Scored {
        points,
        score: player.score,
        player: player.number,
    });

    // A shot that lands after the last ship is lost still scores, but the player stays out.
    let extra = (earned(player.score) - before) as u32;
    if extra > 0 && !player.is_out() {
        player.reserve = player.reserve.saturating_add(extra);
        spawner.log(Event::ExtraShip {
            reserve: player.reserve,
            player: player.number,
        });
    }
}
