//! Playing together: the choice of company and of a game.

mod join;
mod keys;
mod versus;

use deflection_canvas::font::capitalised;
use deflection_catalogue::HELP;
use deflection_input::Party;
use deflection_platform::IS_BROWSER;
use deflection_play::Together;

use crate::{games::DifficultyTabs, online::LastGame, prelude::*};

pub(super) fn plugin(app: &mut App) {
    let break_up = |mut party: ResMut<Party>| *party = default();
    app.init_resource::<TogetherChoices>()
        .add_plugins((join::plugin, keys::plugin, versus::plugin))
        .add_systems(OnEnter(Screen::Title), break_up)
        .add_systems(OnEnter(Screen::Together), break_up)
        .add_screen(Screen::Together, Backdrop::PAGE, company)
        .add_screen(Screen::TogetherGames, Backdrop::PAGE, games);
}

/// What has been chosen so far. It lasts until the window closes.
#[derive(Resource)]
pub(super) struct TogetherChoices {
    pub company: Participants,
    pub game: Together,
}

/// Who is to play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Participants {
    /// The players who have joined at this machine.
    Party,
    Computer,
    /// This player, as the host, and guests.
    Guests,
}

impl Default for TogetherChoices {
    fn default() -> Self {
        Self {
            company: Participants::Party,
            game: Together {
                mode: Mode::Versus,
                difficulty: Difficulty::Normal,
                people: 2,
                computers: Vec::new(),
                wins: None,
                arena: None,
            },
        }
    }
}

impl TogetherChoices {
    fn choose_company(&mut self, company: Participants) {
        if company != self.company {
            self.game.computers.clear();
        }
        self.company = company;
    }

    /// Starts the game, or goes on to open it to guests.
    fn go_on(&self, navigator: &mut Navigator) {
        match self.company {
            Participants::Guests => navigator.open(Screen::Host),
            _ => navigator.start(GameKind::Together(self.game.clone())),
        }
    }
}

fn company(
    mut ui: Ui,
    mut navigator: Navigator,
    mut plan: ResMut<TogetherChoices>,
    mut online: NonSendMut<Online>,
    mut store: ResMut<Store>,
    last_game: Res<LastGame>,
) {
    ui.title(TextStyle::HEADING, "Together");
    last_game.offer(&mut ui, &mut navigator, &mut online, &mut store);
    let note = "Two to four, on halves of the keyboard and on pads.";
    if ui.button("At this machine", note) {
        plan.choose_company(Participants::Party);
        navigator.open(Screen::Join);
    }
    let note = "Versus, with up to three computer pilots.";
    if ui.button("Against the computer", note) {
        plan.choose_company(Participants::Computer);
        (plan.game.mode, plan.game.people) = (Mode::Versus, 1);
        navigator.open(Screen::Versus);
    }
    let note = "Choose a game or a saved run, and give friends its code.";
    if ui.button("Host online", note) {
        plan.choose_company(Participants::Guests);
        plan.game.people = plan.game.people.max(2);
        navigator.open(Screen::TogetherGames);
    }
    if !IS_BROWSER
        && ui.button(
            "Join online",
            "On this network. You need the host's address and code.",
        )
    {
        navigator.open(Screen::Address);
    }
    if ui.button("Join over the internet", "You need only the host's code.") {
        navigator.open(Screen::InternetCode);
    }
    let note = "Two players at the same controls, a ship each.";
    navigator.offer(&mut ui, Screen::TwoPlayers, "Take turns", note);
    navigator.offer_back(&mut ui);
}

fn games(
    mut ui: Ui,
    mut navigator: Navigator,
    mut plan: ResMut<TogetherChoices>,
    mut tabs: DifficultyTabs,
) {
    ui.title(TextStyle::HEADING, "Choose a game");
    let difficulty = tabs.choose(&mut ui);
    ui.title(
        TextStyle::QUIET,
        "The difficulty is for co-op, where you cannot hit each other.",
    );
    let duel = "A duel in short rounds. The last ship flying wins.";
    let notes = &HELP.notes;
    for (mode, note) in [
        (Mode::Versus, duel),
        (Mode::Campaign, "Fifteen sectors, and a ship each to build."),
        (Mode::Classic, &notes.classic),
        (Mode::Hunter, &notes.hunter),
        (Mode::Orbit, &notes.orbit),
    ] {
        let label = match mode {
            Mode::Versus => capitalised(mode.name()),
            _ => format!("Co-op {mode}"),
        };
        if ui.button(&label, note) {
            (plan.game.mode, plan.game.difficulty) = (mode, difficulty);
            match (mode, plan.company) {
                (Mode::Versus, _) => navigator.open(Screen::Versus),
                (Mode::Campaign, Participants::Party) => navigator.open(Screen::Campaign),
                _ => plan.go_on(&mut navigator),
            }
        }
    }
    navigator.offer_back(&mut ui);
}
