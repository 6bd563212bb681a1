//! What is said over an online game: the ping, who has left or come back, and why it stands still.

use deflection_game::MAX_PLAYERS;
use deflection_net::Peer;

use super::{names, those};
use crate::prelude::*;

/// The seconds for which a player who leaves or comes back is announced.
const ANNOUNCED: f32 = 4.0;
/// From this round trip on, in milliseconds, the ping is shown as a warning.
const SLOW: u16 = 200;

pub(super) fn plugin(app: &mut App) {
    let overlay = overlay.run_if(in_state(Screen::Playing));
    let is_choosing =
        (in_state(Screen::Route).or_else(in_state(Screen::Refit))).or_else(in_state(Screen::Mods));
    app.add_systems(Update, overlay.after(Phase::Layout).before(Phase::Show))
        .add_systems(
            Update,
            remark_on_pause.run_if(is_choosing).in_set(Phase::Screen),
        );
}

/// Says who has paused the game, if another player has.
fn paused_by(peer: &Peer) -> Option<String> {
    let pausing = those(&peer.players(), |seat| {
        seat.member.is_pausing && !peer.is_own(&seat)
    });
    (peer.is_paused() && !pausing.is_empty()).then(|| format!("Paused by {}", names(&pausing)))
}

/// Says whom the game waits for, and for how much longer.
fn waiting_for(peer: &Peer) -> Option<String> {
    let wait = peer.wait()?;
    let (whom, seconds) = (names(&wait.players), wait.left.as_secs());
    Some(if wait.is_for_host {
        format!("Waiting for the host ({seconds} s)")
    } else if peer.is_host() {
        format!("Waiting for {whom} ({seconds} s). Pause for options")
    } else {
        format!("Waiting for {whom} ({seconds} s)")
    })
}

fn remark_on_pause(mut ui: Ui, online: NonSend<Online>) {
    if let Some(words) =
        (online.peer.as_ref()).and_then(|peer| paused_by(peer).or_else(|| waiting_for(peer)))
    {
        ui.remark(TextStyle::PROMPT, &words);
    }
}

fn overlay(
    mut canvas: ResMut<Canvas>,
    online: NonSend<Online>,
    game: NonSend<CurrentGame>,
    time: Res<Time<Real>>,
    mut moves: Local<[(bool, Option<f32>); MAX_PLAYERS]>,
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
    if peer.wait().is_none() {
        canvas.paragraph_near(foot, 9.0, pen, &format!("Ping {} ms", peer.ping()));
    }

    // This is above the meters and the hints, and it moves aside for a ship.
    let y = -0.55 * canvas.half.y;
    let mut line = y;
    for (number, (has_left, moved_at)) in moves.iter_mut().enumerate() {
        let is_away = frame
            .players
            .get(number)
            .is_some_and(|player| player.has_left);
        if std::mem::replace(has_left, is_away) != is_away {
            *moved_at = (frame.tick > 1 && peer.catching_up().is_none()).then_some(now);
        }
        if moved_at.is_some_and(|at| now < at + ANNOUNCED) {
            let words = format!(
                "Player {} {}",
                number + 1,
                if is_away { "has left" } else { "is back" }
            );
            line += 26.0;
            canvas.paragraph_near(line, 16.0, palette::player(number), &words);
        }
    }

    let choosing: Vec<_> = frame.offers.iter().map(|offer| offer.player).collect();
    let words = if let Some(share) = peer.catching_up() {
        format!("Catching up with the game: {:.0}%", 100.0 * share)
    } else if let Some(words) = paused_by(peer) {
        words
    } else if peer.is_paused() {
        "Get ready".to_owned()
    } else if frame.tick == 0 && peer.waited().as_secs() < 3 {
        "Connecting".to_owned()
    } else if let Some(words) = waiting_for(peer) {
        words
    } else if !choosing.is_empty() {
        format!("Waiting for {} to choose", names(&choosing))
    } else {
        return;
    };

    canvas.paragraph_near(y, 18.0, palette::HIGHLIGHT, &words);
}
