//! `deflection host` and `deflection join`.

use std::{net::SocketAddr, path::PathBuf, thread::sleep, time::Duration};

use deflection_net::{Code, Hosting, News, Peer, Relay, Role, Terms, resolve};
use deflection_physics::ticks;
use deflection_platform::print_error;
use deflection_play::{Online, Overrides};
use deflection_store::{Settings, Store};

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
        relay: relay(&args.peer)?,
        wait: Duration::from_secs(args.wait),
        ..Hosting::new(SocketAddr::new(args.bind, args.port), code, terms)
    };
    play(Peer::host(&hosting)?, args.peer, overrides)
}

pub fn join(args: JoinArgs) -> Result<(), Failure> {
    let refuse = |words: &str| Err(Failure::Refused(words.to_owned()));
    let (role, code) = match (relay(&args.peer)?, args.address, args.code) {
        (None, Some(address), Some(code)) => (Role::GuestAt(resolve(&address)?), code),
        (Some(relay), None, Some(code)) => (Role::GuestThrough(relay), code),
        (Some(relay), Some(code), None) => (
            Role::GuestThrough(relay),
            code.parse().map_err(Failure::Refused)?,
        ),
        (Some(_), ..) => {
            return refuse("with --internet or --relay, give the code once, and no address");
        }
        (None, ..) => {
            return refuse("give the host's address and --code, or else --internet and the code");
        }
    };
    check_outputs(&args.peer, None)?;
    play(Peer::join(role, &code)?, args.peer, Overrides::default())
}

/// The relay that the flags ask for. The public ones are named before they are called.
fn relay(args: &PeerArgs) -> Result<Option<Relay>, Failure> {
    if args.relay.is_some() || !args.internet {
        return Ok(args.relay.clone());
    }
    let settings: Settings = Store::new(args.window.config_dir.clone()).load();
    let relay = Relay::of_setting(&settings.relay).map_err(Failure::Refused)?;
    print_error(relay.notice());
    Ok(Some(relay))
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

fn play(peer: Peer, args: PeerArgs, overrides: Overrides) -> Result<(), Failure> {
    let mut online = Online::of(peer);
    // A refusal needs no window. No game starts until a later update has said that it is ready.
    loop {
        match online.update().pop() {
            Some(News::Ended(why)) => return Err(why.into()),
            Some(_) => break,
            None => sleep(Duration::from_millis(10)),
        }
    }
    if let Some(seconds) = args.seconds {
        let mut peer = online.peer.into_iter();
        return peer.try_for_each(|peer| headless::run(peer, ticks(seconds), &args));
    }

    let lobby = Opening::Lobby(online.into());
    super::open_window(args.window, lobby, overrides, args.events.as_deref())
}
