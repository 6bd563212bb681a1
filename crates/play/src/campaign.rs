//! The campaign in the current game: saving its run, and the choices that it waits for.

use deflection_game::{
    Command,
    rules::Rules,
    run::{Offer, Pick, Run, RunShip},
    scenario::Pilot,
};

use crate::{
    CurrentGame, GameKind, Playback, prelude::*, resume::unhurt, saving::Standing,
    unsaved::UnsavedGame,
};

/// Saves the run as it goes, with the feats that it does. At each change of screen, it checks that no other copy has taken it further.
pub(super) fn keep_run(
    mut game: NonSendMut<CurrentGame>,
    mut store: ResMut<Store>,
    mut campaign: ResMut<SavedCampaign>,
    playback: Res<Playback>,
    unsaved: Res<UnsavedGame>,
) {
    let game = &mut *game;
    let must_check = playback.is_changed() || campaign.is_changed();
    let player = game.games.first().filter(|_| !game.is_catching_up);
    let (Some(kept), Some(player)) = (&mut game.run, player) else {
        return;
    };
    let Some(run) = run_as_it_stands(player.frame()) else {
        return;
    };
    // A save that was ahead of its journal could not go on with the same replay.
    if run != kept.latest.run && unhurt(&run) != unhurt(&kept.latest.run) {
        unsaved.flush();
    }
    if kept.follow(
        &run,
        game.unranked,
        Standing::of(player),
        must_check,
        &mut store,
    ) {
        *campaign = store.another().load();
        let (rules, is_won) = (player.setup.rules(), player.frame().is_won());
        let is_new = |key: &String| !campaign.feats.contains(key);
        let done = (rules.feats.iter())
            .filter(|(key, feat)| is_new(key) && feat.is_done_by(&run, is_won, rules));
        let done: Vec<_> = done.map(|(key, _)| key.clone()).collect();
        let level = u32::from(is_won) * (run.level + 1).min(rules.levels.len() as u32);
        if game.unranked != Some(Unranked::Cheats) && (level > campaign.level || !done.is_empty()) {
            kept.opened_level = (level > campaign.level).then_some(level);
            store.update(|saved: &mut SavedCampaign| {
                saved.feats.extend(done);
                saved.level = saved.level.max(level);
            });
            *campaign = store.another().load();
        }
    }
}

/// The run to save. In a sector's job it has the hull that each ship has now, in case that sector must start again.
fn run_as_it_stands(frame: &Frame) -> Option<Run> {
    let mut run = frame.run_to_save()?.clone();
    let gear = frame
        .players
        .iter()
        .filter_map(|player| player.gear.as_ref());
    if frame.sector.is_some() && frame.settled_run.is_none() {
        for (ship, gear) in run.ships.iter_mut().zip(gear) {
            ship.damage = gear.full_hull.saturating_sub(gear.hull.max(1));
        }
    }
    Some(run)
}

/// An offer, and what it takes to explain it.
#[derive(Clone, Copy)]
pub struct Waiting<'a> {
    pub offer: &'a Offer,
    pub run: &'a Run,
    /// The ship of the player whose offer it is.
    pub ship: &'a RunShip,
    pub rules: &'a Rules,
    pub seed: u64,
}

impl CurrentGame {
    /// The offer that waits for someone at the controls. The autopilot answers its own. Of several
    /// it is the first player's, so that each finishes a refit before the next begins.
    pub fn offer(&self) -> Option<&Offer> {
        let game = self
            .active()
            .filter(|game| game.ticks_since_decided().is_none())?;
        let players = &game.setup.scenario.players;
        let is_here = |offer: &&Offer| match &self.kind {
            GameKind::Online(game) => !self.is_catching_up && game.players.contains(&offer.player),
            _ => (players.get(offer.player)).is_some_and(|seat| seat.pilot != Pilot::Auto),
        };
        let offers = game.frame().offers.iter();
        offers.filter(is_here).min_by_key(|offer| offer.player)
    }

    /// The offer that waits, with the run and the ship that it is for.
    pub fn waiting(&self) -> Option<Waiting<'_>> {
        let (game, offer) = (self.active()?, self.offer()?);
        let run = game.frame().run.as_deref()?;
        Some(Waiting {
            offer,
            run,
            ship: run.ships.get(offer.player)?,
            rules: game.setup.rules(),
            seed: game.setup.scenario.seed,
        })
    }

    /// Chooses `pick` in a tick of its own, if it is an option of the offer that waits.
    pub fn choose(&mut self, pick: &Pick) {
        let command = self.offer().and_then(|offer| {
            let option = offer.options.iter().position(|option| option == pick)?;
            Some(Command::Choose {
                player: offer.player.try_into().ok()?,
                option: option.try_into().ok()?,
            })
        });
        if let Some(command) = command.filter(|_| !self.is_choosing) {
            self.is_choosing = self.is_online();
            self.commands.push(command);
            self.time.steps += 1;
        }
    }
}
