//! What is said over an online game: the ping, who has left, and why it stands still.

use deflection_game::MAX_PLAYERS;
use deflection_net::Peer;

use super::names;
use crate::prelude::*;

/// The seconds for which a leaver is announced.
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
fn paused_by(peer: &Peer, own: usize) -> Option<String> {
    let members = peer.players();
    let is_pausing = |player: &usize| members[*player].is_some_and(|member| member.is_pausing);
    let pausing: Vec<_> = (0..members.len()).filter(is_pausing).collect();
    let is_anothers = peer.is_paused() && pausing.iter().any(|player| *player != own);
    is_anothers.then(|| format!("Paused by {}", names(&pausing)))
}

/// Says whom the game waits for, and for how much longer.
fn waiting_for(peer: &Peer) -> Option<String> {
    let wait = peer.wait()?;
    let (whom, seconds) = (names(&wait.players), wait.left.as_secs());
    Some(match wait.players[..] {
        [0] => format!("Waiting for the host, player 1: {seconds} s"),
        _ if peer.is_host() => {
            format!("Waiting for {whom}: {seconds} s. Pause to drop them")
        }
        _ => format!("Waiting for {whom}: {seconds} s"),
    })
}

fn remark_on_pause(mut ui: Ui, online: NonSend<Online>, game: NonSend<CurrentGame>) {
    if let Some(words) = (online.peer.as_ref())
        .and_then(|peer| paused_by(peer, game.own_player()).or_else(|| waiting_for(peer)))
    {
        ui.remark(TextStyle::PROMPT, &words);
    }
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

    let choosing: Vec<_> = frame.offers.iter().map(|offer| offer.player).collect();
    let words = if let Some(words) = paused_by(peer, game.own_player()) {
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
