//! The command line.

use std::{net::IpAddr, path::PathBuf};

use clap::{
    ArgAction, Args, Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use deflection_catalogue::HELP;
use deflection_game::{Difficulty, Mode};
use deflection_lab::{aim, campaign, fair, orbit, torpedo, versus};
use deflection_net::{Code, DEFAULT_PORT, LONGEST_WAIT, Relay};
use deflection_store::Effects;

use crate::link::find_challenge;

const EXAMPLES: &str = "\
Examples:
  deflection                              the title screen
  deflection --mode campaign              go on with your run, or begin one
  deflection --mode range --gizmos        watch the eight aimers think
  deflection host --mode versus           wait for a friend, and duel online
  deflection rules > mine.toml            every rule, to edit and pass to --rules
  deflection sim duel.toml --trace 60     a scenario's events, with the state each second
  deflection replay game.replay --verify  check a recording
  deflection lab aim --out results        measure the aimers

Exit status: 0 done; 1 a check, a write or a connection failed; 2 bad usage or bad input.";

/// The Asteroids whose enemies really aim, and you can watch them think.
///
/// With no command, it opens the window.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Run a scenario with no window, and print its events as lines of JSON
    #[command(
        after_help = "Example:\n  deflection sim duel.toml --seed 7 --trace 60 --record duel.replay"
    )]
    Sim(SimArgs),
    /// Print the rules in force, as TOML that --rules accepts
    #[command(after_help = "Example:\n  deflection rules --mode orbit > orbit.toml")]
    Rules(RulesArgs),
    /// Show a replay, check it, or save a part of it as a GIF
    #[command(
        after_help = "Examples:\n  deflection replay duel.replay --verify\n  deflection replay duel.replay --clip 12 18 --out duel.gif --gizmos"
    )]
    Replay(ReplayArgs),
    /// Print what to put after the game's address in a browser, to play a small scenario there
    #[command(after_help = "Example:\n  deflection link duel.toml")]
    Link {
        /// The scenario
        file: PathBuf,
    },
    /// Host a game online, for two to four players
    #[command(after_help = "Example:\n  deflection host --mode hunter --players 3")]
    Host(HostArgs),
    /// Join a game online
    #[command(after_help = "Example:\n  deflection join 192.168.1.20:7777 --code K7WP3M")]
    Join(JoinArgs),
    /// Run a study: print a table, and write CSV and plots
    #[command(
        subcommand,
        after_help = "Example:\n  deflection lab torpedo --out results --repeats 10"
    )]
    Lab(Study),
}

#[derive(Debug, Subcommand)]
pub enum Study {
    /// How often each aimer hits, by the ship's motion and speed
    Aim(aim::Options),
    /// How often each guidance law hits a submarine, by its limit on turning
    Torpedo(torpedo::Options),
    /// How good predicted paths are, and how well each planner chases
    Orbit(orbit::Options),
    #[command(about = &HELP.notes.fairness_study, long_about = None)]
    Fair(fair::Options),
    /// How often the campaign is won, where runs end, and what each component is worth
    Campaign {
        #[command(flatten)]
        options: campaign::Options,
        /// Lay this file's rule keys over the campaign's own
        #[arg(long, value_name = "FILE")]
        rules: Option<PathBuf>,
    },
    /// Whether Versus is even, how its computer pilots rank, and whether stalling pays
    Versus {
        #[command(flatten)]
        options: versus::Options,
        /// Lay this file's rule keys over those of Versus
        #[arg(long, value_name = "FILE")]
        rules: Option<PathBuf>,
    },
}

#[derive(Debug, Args)]
pub struct HostArgs {
    /// The game: versus, or any other in co-op
    #[arg(long, value_parser = online_mode(), ignore_case = true, default_value = "versus")]
    pub mode: Mode,
    /// How many play, the host included. The game starts when they are all there
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=4))]
    pub players: u8,
    /// The UDP port to listen on; 0 takes any that is free
    #[arg(long, default_value_t = DEFAULT_PORT)]
    pub port: u16,
    /// The address to listen on; 127.0.0.1 keeps the game to this machine
    #[arg(long, value_name = "IP", default_value = "0.0.0.0")]
    pub bind: IpAddr,
    /// What guests must know: letters and digits [default: one is made up, and shown]
    #[arg(long)]
    pub code: Option<Code>,
    /// How many seconds the game waits for a player who is silent
    #[arg(long, value_name = "N", default_value_t = LONGEST_WAIT.as_secs(), value_parser = clap::value_parser!(u64).range(2..=LONGEST_WAIT.as_secs()))]
    pub wait: u64,
    /// Go on with the online run of the campaign that was played last
    #[arg(long, conflicts_with_all = ["mode", "players", "seed", "difficulty", "rules"])]
    pub resume: bool,
    #[command(flatten)]
    pub tuning: Tuning,
    #[command(flatten)]
    pub peer: PeerArgs,
}

#[derive(Debug, Args)]
pub struct JoinArgs {
    /// The host's name or IP address, with :PORT unless that is 7777. With --internet or --relay, the code. Or a link
    #[arg(value_name = "ADDRESS, CODE or LINK")]
    pub address: Option<String>,
    /// The code that the host was shown
    #[arg(long)]
    pub code: Option<Code>,
    #[command(flatten)]
    pub peer: PeerArgs,
}

#[derive(Debug, Args)]
pub struct PeerArgs {
    /// Meet by the code alone, at iroh's public relays or else at the one in the setting `relay`
    #[arg(long)]
    pub internet: bool,
    /// Meet by the code alone, at this relay and no other
    #[arg(long, value_name = "URL")]
    pub relay: Option<Relay>,
    /// Open no window: play random keys in real time, and print the confirmed events
    #[arg(long, requires = "seconds", conflicts_with_all = ["events", "gizmos", "effects", "time_frames"])]
    pub headless: bool,
    /// With --headless: play this many seconds of the game, up to a day
    #[arg(long, value_name = "N", requires = "headless", value_parser = seconds)]
    pub seconds: Option<f32>,
    /// With --headless: write the replay here, not among the saved ones
    #[arg(long, value_name = "FILE", requires = "headless")]
    pub record: Option<PathBuf>,
    /// Write the window's event stream to this file
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, Args)]
pub struct PlayArgs {
    /// Start this game at once; campaign goes on with the saved run, if there is one
    #[arg(long, value_parser = mode(), ignore_case = true, conflicts_with = "scenario")]
    pub mode: Option<Mode>,
    /// Play this challenge: its name, as in over-the-edge, or its number
    #[arg(long, value_name = "NAME", value_parser = find_challenge, conflicts_with_all = ["mode", "scenario"])]
    pub challenge: Option<usize>,
    /// Play a scenario file
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<PathBuf>,
    /// With --mode campaign: play a run at this level, from 0 to 10
    #[arg(long, value_name = "N")]
    pub level: Option<u32>,
    /// With --mode campaign: do without the mods and doctrines that these feats open, separated by commas
    #[arg(long, value_name = "FEATS", value_delimiter = ',')]
    pub closed: Option<Vec<String>>,
    #[command(flatten)]
    pub tuning: Tuning,
    /// Write the event stream to this file
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, Default, Args)]
pub struct WindowArgs {
    /// Start with the gizmos on (G toggles them)
    #[arg(long)]
    pub gizmos: bool,
    /// Glow; auto is plain on a software adapter [default: the setting]
    #[arg(long, value_parser = effects(), ignore_case = true)]
    pub effects: Option<Effects>,
    /// Keep the settings, scores, campaign and replays here, not in the platform's folders
    #[arg(long, value_name = "DIR")]
    pub config_dir: Option<PathBuf>,
    /// Time the frames for this many seconds, say how long they took, and quit
    #[arg(long, value_name = "N", value_parser = seconds)]
    pub time_frames: Option<f32>,
}

#[derive(Debug, Args)]
pub struct Tuning {
    /// Seed the random numbers, in place of the scenario's seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Play at this difficulty, in place of the setting or the scenario's
    #[arg(long, value_parser = difficulty(), ignore_case = true)]
    pub difficulty: Option<Difficulty>,
    /// Lay this file's rule keys over the mode's own
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct SimArgs {
    /// The scenario
    pub file: PathBuf,
    #[command(flatten)]
    pub tuning: Tuning,
    /// Add a state event at tick 0 and every N ticks
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub trace: Option<u64>,
    /// Add predicted paths to the state events of --trace or --interactive
    #[arg(long)]
    pub paths: bool,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Let a program play: answer each JSON line of standard input with events and a state
    #[arg(long, conflicts_with = "trace")]
    pub interactive: bool,
}

#[derive(Debug, Args)]
pub struct RulesArgs {
    /// Whose rules
    #[arg(long, value_parser = mode(), ignore_case = true, default_value = "classic")]
    pub mode: Mode,
    /// At which difficulty
    #[arg(long, value_parser = difficulty(), ignore_case = true, default_value = "normal")]
    pub difficulty: Difficulty,
    /// Lay this file's rule keys over the mode's own
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct ReplayArgs {
    /// The replay
    pub file: PathBuf,
    /// Run its inputs again with no window, print the end event, and exit 1 if the game differs
    #[arg(long)]
    pub verify: bool,
    /// Save this part as a GIF, with no window. Give seconds, or minutes:seconds
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], value_parser = moment, action = ArgAction::Set)]
    #[arg(requires = "out", conflicts_with = "verify")]
    pub clip: Option<Vec<f64>>,
    /// With --clip: the GIF to write
    #[arg(long, value_name = "FILE", requires = "clip")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub window: WindowArgs,
}

fn mode() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::ALL.iter().map(|mode| mode.name()))
        .try_map(|name| name.parse::<Mode>())
}

fn online_mode() -> impl TypedValueParser<Value = Mode> {
    let modes = Mode::ALL.iter().filter(|mode| mode.can_be_played_online());
    PossibleValuesParser::new(modes.map(|mode| mode.name())).try_map(|name| name.parse::<Mode>())
}

fn seconds(typed: &str) -> Result<f32, String> {
    let is_allowed = |seconds: &f32| (0.1..=86_400.0).contains(seconds);
    let seconds = typed.parse().ok().filter(is_allowed);
    seconds.ok_or_else(|| "it must be a number from 0.1 to 86400".to_owned())
}

/// Seconds, from `75.5` or `1:15.5`.
fn moment(typed: &str) -> Result<f64, &'static str> {
    let (minutes, seconds) = typed.split_once(':').unwrap_or(("0", typed));
    let parts = minutes.parse::<u32>().ok().zip(seconds.parse::<f64>().ok());
    let parts = parts.filter(|(_, seconds)| seconds.is_finite() && *seconds >= 0.0);
    let (minutes, seconds) = parts.ok_or("it must be a time, such as 75.5 or 1:15.5")?;
    Ok(60.0 * f64::from(minutes) + seconds)
}

fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(Difficulty::ALL.iter().map(|difficulty| difficulty.name()))
        .try_map(|name| name.parse::<Difficulty>())
}

fn effects() -> impl TypedValueParser<Value = Effects> {
    PossibleValuesParser::new(["auto", "full", "plain"])
        .try_map(|name| toml::Value::from(name.to_lowercase()).try_into::<Effects>())
}
