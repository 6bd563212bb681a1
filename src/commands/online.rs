//! `deflection host` and `deflection join`.

use std::{net::SocketAddr, path::PathBuf, thread::sleep, time::Duration};

use deflection_game::Mode;
use deflection_net::{Code, Hosting, News, Peer, Relay, Role, Terms, resolve};
use deflection_physics::ticks;
use deflection_platform::print_error;
use deflection_play::{Online, Overrides, saved_hosting, seat_key};
use deflection_store::{SavedCampaign, Settings, Store};

use super::{headless, outputs::Protected};
use crate::{
    cli::{HostArgs, JoinArgs, PeerArgs},
    failure::Failure,
    link::Link,
    window::Opening,
};

pub fn host(args: HostArgs) -> Result<(), Failure> {
    let overrides = super::overrides(&args.tuning)?;
    let sheet = overrides.sheet(args.mode)?;
    let campaign: SavedCampaign = if args.resume || args.mode == Mode::Campaign {
        store(&args.peer).load()
    } else {
        SavedCampaign::default()
    };
    let terms = Terms {
        last_tick: args.peer.seconds.map(ticks),
        // A run with a seed of its own is the same for everyone.
        closed: overrides
            .seed
            .map_or_else(|| campaign.closed(sheet.rules()), |_| Vec::new()),
        ..Terms::new(args.mode, sheet)
    };
    check_outputs(&args.peer, args.tuning.rules.as_ref())?;
    let code = args.code.unwrap_or_else(Code::made_up);
    let mut hosting = Hosting {
        people: args.players.into(),
        seed: overrides.seed(),
        relay: relay(&args.peer)?,
        wait: Duration::from_secs(args.wait),
        ..Hosting::new(SocketAddr::new(args.bind, args.port), code, terms)
    };
    if args.resume {
        let none = || Failure::Refused("no online run is saved here".to_owned());
        hosting = saved_hosting(campaign.online.last().ok_or_else(none)?, hosting);
    }
    play(Peer::host(&hosting)?, args.peer, overrides)
}

pub fn join(args: JoinArgs) -> Result<(), Failure> {
    let refuse = |words: &str| Err(Failure::Refused(words.to_owned()));
    if let Some((_, fragment)) = args.address.as_ref().and_then(|link| link.split_once('#')) {
        let link = Link::read(fragment)
            .map_err(|why| Failure::Refused(format!("that link does not work: {why}")))?;
        let Some(invited) = link.invited.filter(|_| !args.peer.headless) else {
            return refuse(
                "a link must have join=, and needs a window, which asks before it connects",
            );
        };
        check_outputs(&args.peer, None)?;
        let (peer, opening) = (args.peer, Opening::asking(invited));
        return super::open_window(
            peer.window,
            opening,
            Overrides::default(),
            peer.events.as_deref(),
        );
    }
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
    let mut store = store(&args.peer);
    let key = seat_key(&mut store);
    store.warnings.iter().for_each(print_error);
    play(
        Peer::join(role, &code, key)?,
        args.peer,
        Overrides::default(),
    )
}

fn store(args: &PeerArgs) -> Store {
    Store::new(args.window.config_dir.clone())
}

/// The relay that the flags ask for. The public ones are named before they are called.
fn relay(args: &PeerArgs) -> Result<Option<Relay>, Failure> {
    if args.relay.is_some() || !args.internet {
        return Ok(args.relay.clone());
    }
    let settings: Settings = store(args).load();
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
