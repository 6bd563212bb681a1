//! What is said over an online game: the ping, who has left, and why it stands still.

use std::time::Duration;

use deflection_game::MAX_PLAYERS;

use super::names;
use crate::prelude::*;

/// A wait that is shorter than this is not worth a word.
const NOTICED: Duration = Duration::from_millis(600);
/// The seconds for which a leaver is announced.
const ANNOUNCED: f32 = 4.0;
/// From this round trip on, in milliseconds, the ping is shown as a warning.
const SLOW: u16 = 200;

pub(super) fn plugin(app: &mut App) {
    let overlay = overlay.run_if(in_state(Screen::Playing));
    app.add_systems(Update, overlay.after(Phase::Layout).before(Phase::Show));
}

fn overlay(
    mut canvas: ResMut<Canvas>,
    online: NonSend<Online>,
    game: NonSend<CurrentGame>,
    time: Res<Time<Real>>,
    mut left_at: Local<[Option<f32>; MAX_PLAYERS]>,
) {
    let peer = online.peer.as_ref().filter(|_| game.is_online());
    let Some((peer, frame)) = peer.zip(game.frame()) else {
        return;
    };
    let now = time.elapsed_secs();
    let pen = if peer.ping() < SLOW {
        palette::QUIET
    } else {
        palette::EXHAUST.thin()
    };
    let foot = 14.0 - canvas.half.y;
    canvas.paragraph_near(foot, 9.0, pen, &format!("Ping {} ms", peer.ping()));

    // This is low enough to be clear of where the ships of Versus start.
    let y = -0.86 * canvas.half.y;
    for (number, at) in left_at.iter_mut().enumerate() {
        let player = frame.players.get(number);
        let has_left = player.is_some_and(|player| player.has_left);
        *at = has_left.then(|| at.unwrap_or(now));
        if at.is_some_and(|at| now < at + ANNOUNCED) {
            let words = format!("Player {} has left", number + 1);
            canvas.paragraph_near(y, 16.0, palette::player(number), &words);
        }
    }

    let members = peer.players();
    let is_pausing = |player: &usize| members[*player].is_some_and(|member| member.is_pausing);
    let pausing: Vec<_> = (0..members.len()).filter(is_pausing).collect();
    let choosing: Vec<_> = frame.offers.iter().map(|offer| offer.player).collect();
    let words = if peer.is_paused() && pausing.iter().any(|player| *player != game.own_player()) {
        format!("Paused by {}", names(&pausing))
    } else if peer.is_paused() {
        "Get ready".to_owned()
    } else if frame.tick == 0 {
        "Connecting".to_owned()
    } else if peer.waited() > NOTICED {
        "Waiting for the others".to_owned()
    } else if !choosing.is_empty() {
        format!("Waiting for {} to choose", names(&choosing))
    } else {
        return;
    };

    canvas.paragraph_near(y, 18.0, palette::HIGHLIGHT, &words);
}
