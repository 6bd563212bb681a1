//! The workbench: a frozen scene of the range, in which everything can be dragged.

mod handles;
mod pages;
mod picture;
mod scene;
mod trial;

use deflection_draw::RANGE_KEYS;
use deflection_game::{Command, Named, Setup, Source, frame::RangeView};
use deflection_input::Device;
use deflection_play::{ShownFrame, show_current_frame};
use deflection_ui::{Cell, Cells, PictureArea};

use self::{
    handles::{Grip, MOVE},
    scene::{FIRST_SCENE, Scene},
    trial::Trial,
};
use crate::{prelude::*, range::command_of, sharing, stage};

const PLAY: Shortcut = Shortcut::Either(KeyCode::KeyP, GamepadButton::West);
const COPY: Shortcut = Shortcut::Either(KeyCode::KeyC, GamepadButton::LeftTrigger);
const SAVE: Shortcut = Shortcut::Either(KeyCode::KeyV, GamepadButton::RightTrigger);

pub(super) fn plugin(app: &mut App) {
    let is_open = || in_state(Screen::Workbench).and_then(resource_exists::<Bench>);
    app.init_resource::<LastScene>()
        .add_systems(OnEnter(Screen::Workbench), open)
        .add_systems(OnExit(Screen::Workbench), show_current_frame)
        .add_screen(
            Screen::Workbench,
            Backdrop::DEBRIEF,
            workbench.run_if(is_open()),
        )
        .add_systems(
            Update,
            reopen
                .after(Phase::Play)
                .before(Phase::Layout)
                .run_if(is_open()),
        )
        .add_systems(
            Update,
            picture::draw.in_set(stage::OnStage).run_if(is_open()),
        );
}

/// The scene that was last worked on, as a scenario. The menu opens it again.
#[derive(Resource)]
pub(super) struct LastScene(String);

impl Default for LastScene {
    fn default() -> Self {
        Self(FIRST_SCENE.to_owned())
    }
}

impl LastScene {
    /// The workbench, with this scene on it.
    pub fn game(&self) -> GameKind {
        game_of(&self.0)
            .or_else(|_| game_of(FIRST_SCENE))
            .expect("the first scene is valid")
    }
}

fn game_of(text: &str) -> Result<GameKind, String> {
    let setup = Setup::load(Source::new("the scene", text.as_bytes()), None);
    Ok(GameKind::Scenario(
        setup.map_err(|error| error.to_string())?.into(),
    ))
}

/// What the page is about.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Tab {
    Passes,
    Time,
    Aim,
    Scene,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Passes, "Passes"),
    (Tab::Time, "Time"),
    (Tab::Aim, "Your aim"),
    (Tab::Scene, "Scene"),
];

#[derive(Resource)]
struct Bench {
    scene: Scene,
    tab: Tab,
    /// Where the arena is on the canvas.
    stage: Rect,
    grip: Option<Grip>,
    has_moved: bool,
    last_course: Vec2,
    /// How far time has been scrubbed or the player's own shot has flown, and whether the scrubbing runs by itself.
    seconds: f32,
    is_running: bool,
    /// The player's own aim point, and whether the results are on show.
    aim: Option<Vec2>,
    has_fired: bool,
    /// Whether it was opened from flight, and so leads back there.
    is_from_flight: bool,
}

impl Bench {
    fn of(game: &CurrentGame) -> Option<Self> {
        let (frame, setup) = (game.frame()?, &game.active()?.setup);
        let heading = frame.ships().next().and_then(|ship| ship.heading);
        Some(Self {
            scene: Scene::of(frame, setup)?,
            tab: Tab::Passes,
            stage: Rect::default(),
            grip: None,
            has_moved: false,
            last_course: Vec2::from_angle(heading.unwrap_or(0.0)),
            seconds: 0.0,
            is_running: false,
            aim: None,
            has_fired: false,
            is_from_flight: frame.tick > 0,
        })
    }

    /// The seconds from the scene's start at which it is shown.
    fn shown_at(&self) -> f32 {
        if self.tab == Tab::Time || self.tab == Tab::Aim && self.has_fired {
            self.seconds
        } else {
            0.0
        }
    }

    /// The commands that give the range's gun the settings that it has here.
    fn changes(&self, board: &RangeView) -> Vec<Command> {
        let (scene, step) = (&self.scene, self.scene.setup.rules().range.speed_step);
        let steps = (ops::ln(scene.speed / board.speed) / ops::ln(step)).round() as i8;
        let passes = scene.passes as i8 - board.passes as i8;
        vec![
            Command::Aimer(Named(scene.aimer)),
            Command::Passes(passes),
            Command::MissileSpeed(steps),
        ]
    }
}

fn open(mut commands: Commands, game: NonSend<CurrentGame>, mut navigator: Navigator) {
    match Bench::of(&game) {
        Some(bench) => commands.insert_resource(bench),
        None => navigator.go_to(Screen::Playing),
    }
}

/// A file that is dropped on the workbench may bring another scene.
fn reopen(
    mut reports: MessageReader<deflection_play::GameReport>,
    mut bench: ResMut<Bench>,
    game: NonSend<CurrentGame>,
) {
    if reports.read().count() > 0
        && let Some(new) = Bench::of(&game)
    {
        *bench = new;
    }
}

fn workbench(
    mut ui: Ui,
    mut navigator: Navigator,
    mut bench: ResMut<Bench>,
    mut game: NonSendMut<CurrentGame>,
    mut shown: ResMut<ShownFrame>,
    mut store: ResMut<Store>,
    mut last: ResMut<LastScene>,
    room: Res<PictureArea>,
    time: Res<Time>,
) {
    let bench = &mut *bench;
    let Some(live) = game.active().map(|player| player.frame().clone()) else {
        return;
    };
    ui.make_room_for_picture();
    ui.align_top();
    if !ui.is_short() {
        ui.title(TextStyle::HEADING.sized(22.0), "Workbench");
    }
    bench.stage = stage::fitted(live.arena, room.0.unwrap_or_default());
    ui.drags().into_iter().for_each(|event| bench.drag(event));
    let key = ui.press().and_then(|press| press.key());
    if let Some(command) = key.and_then(|key| command_of(key, bench.scene.law)) {
        bench.scene.obey(command);
    }

    let tabs = TABS.map(|(tab, name)| Cell::selectable(name, tab == bench.tab));
    if let Some(index) = ui.buttons(Cells::new(tabs, 92.0, 12.0)) {
        (bench.tab, bench.seconds, bench.is_running, bench.has_fired) =
            (TABS[index].0, 0.0, false, false);
    }
    bench.seconds += time.delta_secs() * f32::from(bench.is_running || bench.has_fired);
    pages::show(&mut ui, bench);
    if bench.tab == Tab::Scene && ui.button_that_asks("Start afresh", Some("Lose this scene?"), "")
    {
        navigator.start(LastScene::default().game());
    }
    if !bench.is_from_flight || bench.has_moved {
        last.0 = bench.scene.to_scenario();
    }
    let (trial, seconds) = (Trial::new(&bench.scene), bench.shown_at());
    let torpedo = trial.chase().and_then(|chase| {
        let tick = deflection_physics::ticks(seconds) as usize;
        chase.course.get(tick).or(chase.course.last()).copied()
    });
    let (ship, velocity) = trial.ship.at(seconds.min(trial.ship.seconds()));
    shown.cut_to(
        bench
            .scene
            .frame(
                (ship, velocity.try_normalize().unwrap_or(bench.course())),
                torpedo,
                &live,
            )
            .into(),
    );
    if bench.nudge(&mut ui) {
        return;
    }

    if *ui.prompts.device != Device::Touch && ui.shortcut(MOVE, "Move things") {
        bench.grip = Some(Grip::Keys(bench.handles()[0].0));
    }
    if ui.shortcut(PLAY, "Play it") {
        match game_of(&bench.scene.to_scenario()) {
            Ok(kind) => navigator.start_behind(Screen::Playing, kind),
            Err(why) => store.warnings.push(why),
        }
    }
    if ui.shortcut(COPY, "Copy link") {
        sharing::copy(
            &sharing::link_to_scenario(&bench.scene.to_scenario()),
            &mut store,
        );
    }
    if ui.shortcut(SAVE, "Save") {
        store.export(
            "deflection-scene",
            "toml",
            Ok(bench.scene.to_scenario().into_bytes()),
        );
    }
    let steps = key == Some(RANGE_KEYS.step);
    let leaves = ui.back();
    if bench.is_from_flight && (leaves || steps || key == Some(RANGE_KEYS.freeze)) {
        game.commands
            .extend(live.range.iter().flat_map(|board| bench.changes(board)));
        game.time.is_frozen |= steps;
        game.time.steps += u32::from(steps);
        navigator.go_to(Screen::Playing);
    } else if leaves {
        navigator.leave_for(Screen::Learn);
    }
}
