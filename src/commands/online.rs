//! `deflection host` and `deflection join`.

use std::{net::SocketAddr, path::PathBuf, thread::sleep, time::Duration};

use deflection_net::{Code, Hosting, News, Terms, resolve};
use deflection_physics::ticks;
use deflection_play::{Online, Overrides};

use super::{headless, outputs::Protected};
use crate::{
    cli::{HostArgs, JoinArgs, PeerArgs},
    failure::Failure,
    window::Opening,
};

pub fn host(args: HostArgs) -> Result<(), Failure> {
    let overrides = super::overrides(&args.tuning)?;
    let terms = Terms {
        mode: args.mode,
        sheet: overrides.sheet(args.mode)?,
        computers: Vec::new(),
        last_tick: args.peer.seconds.map(ticks),
    };
    check_outputs(&args.peer, args.tuning.rules.as_ref())?;
    let code = args.code.unwrap_or_else(Code::made_up);
    let hosting = Hosting {
        people: args.players.into(),
        seed: overrides.seed(),
        ..Hosting::new(SocketAddr::new(args.bind, args.port), code, terms)
    };
    play(Online::host(&hosting)?, args.peer, overrides)
}

pub fn join(args: JoinArgs) -> Result<(), Failure> {
    let host = resolve(&args.address)?;
    check_outputs(&args.peer, None)?;
    let mut online = Online::join(host, &args.code)?;
    // A refusal needs no window. No game starts until a later update has said that it is ready.
    while let Some(peer) = online.peer.as_mut().filter(|peer| peer.terms().is_none()) {
        if let Some(News::Ended(why)) = peer.update().pop() {
            return Err(why.into());
        }
        sleep(Duration::from_millis(10));
    }
    play(online, args.peer, Overrides::default())
}

fn check_outputs(args: &PeerArgs, rules: Option<&PathBuf>) -> Result<(), Failure> {
    let protected = || Protected::new(&[("the rules", rules)], args.window.config_dir.clone());
    if let Some(path) = &args.record {
        protected().check_record(path)?;
    }
    if let Some(path) = &args.events {
        protected().check("--events", path)?;
    }
    Ok(())
}

fn play(online: Online, args: PeerArgs, overrides: Overrides) -> Result<(), Failure> {
    if let Some(seconds) = args.seconds {
        let mut peer = online.peer.into_iter();
        return peer.try_for_each(|peer| headless::run(peer, ticks(seconds), &args));
    }

    let lobby = Opening::Lobby(online.into());
    super::open_window(args.window, lobby, overrides, args.events.as_deref())
}
