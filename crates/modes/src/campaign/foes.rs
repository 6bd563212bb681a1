//! Which enemies suit a sector, who comes with whom, and the campaign's numbers for them.

use deflection_enemies::{Cruiser, Enemies, Loot, Orders};
use deflection_gunnery::Aimer;
use deflection_rules::run::{SECTORS, SectorKind, act_of};
use deflection_weapons::ROCKETS;
use deflection_world::prelude::*;

use super::{
    progress::Progress,
    sector::{Sector, toughness},
};

/// The share of an open sector's thinkers that are saucers or carriers, once there are other kinds.
const USUAL: f32 = 0.4;
/// A kind is this many times as likely as the rest in the act in which it first comes.
const NOVELTY: usize = 3;
/// The distance between two drones as they come in, and between two thinkers.
const DRONE_SPACING: f32 = 27.0;
const THINKER_SPACING: f32 = 110.0;

pub(super) fn plugin(app: &mut App) {
    app.register_component_state::<Elite>()
        .add_to_phase(Phase::Start, place)
        .add_to_phase(Phase::Describe, describe);
}

/// An enemy that is to come, and what it is armed with.
#[derive(Debug, Clone, Copy, Save)]
pub(super) struct Foe {
    pub kind: Kind,
    aimer: Aimer,
    torpedoes: Option<(Steered, f32)>,
    is_elite: bool,
}

/// Marks a sector's toughest enemy.
#[derive(Component, Debug, Clone, Save)]
struct Elite;

/// One of a list whose later entries come later in the run.
fn for_sector<T: Copy>(list: &[T], sector: &Sector, chance: &mut Chance) -> T {
    let along = (sector.number + sector.threat) as f32 / SECTORS as f32;
    let newest = ((along * list.len() as f32 + 0.8) as usize).min(list.len() - 1);
    list[newest.saturating_sub(chance.up_to(2) as usize)]
}

impl Foe {
    pub fn of(kind: Kind) -> Self {
        Self {
            kind,
            aimer: Aimer::Deadeye,
            torpedoes: None,
            is_elite: false,
        }
    }

    /// A thinker that suits this sector.
    pub fn draw(
        sector: &Sector,
        rules: &Rules,
        enemies: &Enemies,
        has_gravity: bool,
        chance: &mut Chance,
    ) -> Self {
        let (mut foe, keys) = (Self::hunter(sector, rules, has_gravity), rules.campaign());
        if !has_gravity {
            let met = (keys.foes().into_iter())
                .filter(|(_, own)| (1..=sector.number + sector.cunning.early).contains(&own.from));
            let weighed = met.flat_map(|(kind, own)| {
                std::iter::repeat_n(
                    kind,
                    if act_of(own.from) == sector.act() {
                        NOVELTY
                    } else {
                        1
                    },
                )
            });
            let other = chance
                .take(&mut weighed.collect())
                .filter(|_| !chance.happens(USUAL));
            let carriers = sector.cunning.carriers
                + match sector.kind {
                    SectorKind::Picket => 0.5,
                    _ => 0.05 * (sector.act() - 1) as f32,
                };
            foe.aimer = for_sector(&keys.aimers, sector, chance).0;
            for (aimer, share) in [
                (Aimer::Deadeye, sector.cunning.deadeyes),
                (Aimer::Learner, sector.cunning.learners),
            ] {
                if chance.happens(share) {
                    foe.aimer = aimer;
                }
            }
            foe.kind = other.unwrap_or(Kind::SAUCER);
            if chance.happens(carriers) {
                let law = Steered::Law(for_sector(&keys.laws, sector, chance).0);
                (foe.kind, foe.torpedoes) = (Kind::CARRIER, Some((law, rules.torpedo.turn_rate)));
            }
        }
        foe.kind = (enemies.draw(sector.number, has_gravity, chance)).unwrap_or(foe.kind);
        foe
    }

    /// What comes in overtime. After the first act, what flies in orbit has rockets. A boss in open space
    /// sends for carriers, whose torpedoes find a ship that no gun can foresee.
    pub fn hunter(sector: &Sector, rules: &Rules, has_gravity: bool) -> Self {
        if sector.kind.is_boss() && !has_gravity {
            let law = for_wave(&rules.campaign().laws, u32::MAX).0;
            return Self {
                torpedoes: Some((Steered::Law(law), 2.0 * rules.torpedo.turn_rate)),
                ..Self::of(Kind::CARRIER)
            };
        }
        Self {
            torpedoes: (has_gravity && sector.act() > 1).then_some(ROCKETS),
            ..Self::of(if has_gravity {
                Kind::RAIDER
            } else {
                Kind::SAUCER
            })
        }
    }

    /// The sector's elite: the rival, where that is due, or else this one with a thicker hull.
    pub fn promoted(self, sector: &Sector, rules: &Rules) -> Self {
        if rules.campaign().rival_sectors.contains(&sector.number) {
            return Self::of(Kind::RIVAL);
        }
        self.toughened()
    }

    /// This one as an elite.
    pub fn toughened(self) -> Self {
        Self {
            is_elite: true,
            aimer: if self.aimer == Aimer::Learner {
                self.aimer
            } else {
                Aimer::Deadeye
            },
            ..self
        }
    }

    /// This thinker, its screen of drones, and its partner if it has one and may bring it.
    pub fn with_company(
        self,
        may_bring: bool,
        sector: &Sector,
        rules: &Rules,
        enemies: &Enemies,
    ) -> Vec<Self> {
        let has_drones = sector.keys(rules).drones.iter().any(|count| *count > 0);
        let screen =
            for_wave(&rules.campaign().screen, sector.act()) + 2 * u32::from(self.is_elite);
        let screen = std::iter::repeat_n(
            Self::of(Kind::DRONE),
            screen as usize * usize::from(has_drones),
        );
        let company = match enemies.get(self.kind).partner {
            Some(kind) if may_bring => vec![self, Self { kind, ..self }],
            Some(_) => vec![Self {
                kind: Kind::SAUCER,
                ..self
            }],
            None => vec![self],
        };
        company.into_iter().chain(screen).collect()
    }

    /// Spawns it. A kind that has no keys of its own keeps its hull, and takes the saucer's speed and salvage.
    fn spawn<'a>(
        self,
        spawner: &'a mut Spawner,
        enemies: &Enemies,
        mut orders: Orders,
    ) -> EntityCommands<'a> {
        let (enemy, campaign) = (enemies.get(self.kind), spawner.rules.campaign());
        let (own, times) = (
            campaign.foe(self.kind),
            if self.is_elite { campaign.elite } else { 1.0 },
        );
        let scaled = |number: u32| (number as f32 * times).ceil() as u32;
        let grown = |hull: u32| {
            if self.kind == Kind::DRONE {
                hull
            } else {
                (hull as f32 * toughness(orders.wave)) as u32
            }
        };
        let hull = own.map(|keys| Hull(scaled(grown(*for_wave(&keys.hull, act_of(orders.wave))))));
        let keys = own.unwrap_or(&campaign.saucer);
        let loot = Loot(scaled(keys.salvage));
        let cruiser = enemy.cruise.map(|cruise| {
            orders.course.1 = orders.course.1.normalize_or(Vec2::X) * keys.speed;
            Cruiser::new(cruise, orders.course.1, orders.chance.fork())
        });
        (orders.aimer, orders.torpedoes) = (self.aimer, self.torpedoes);
        let mut foe = (enemy.spawn)(spawner, orders);
        foe.insert(loot).insert_if(Elite, || self.is_elite);
        if let Some(hull) = hull {
            foe.insert(hull);
        }
        if let Some(cruiser) = cruiser {
            foe.insert(cruiser);
        }
        foe
    }
}

/// Enemies that come together, and the position and velocity of each. The first leads the rest, unless it
/// is a drone.
#[derive(Debug, Clone, Save)]
pub(super) struct Squad(Vec<(Foe, (Vec2, Vec2))>);

impl Squad {
    /// Thinkers come abreast of the first, and drones in a line behind it.
    pub fn new(foes: Vec<Foe>, (position, velocity): (Vec2, Vec2), torus: &Torus) -> Self {
        let ahead = velocity.normalize_or(Vec2::X);
        let members = foes.into_iter().enumerate().map(|(rank, foe)| {
            let step = if foe.kind == Kind::DRONE {
                -ahead * DRONE_SPACING
            } else {
                ahead.perp() * THINKER_SPACING
            };
            (foe, (torus.wrap(position + step * rank as f32), velocity))
        });
        Self(members.collect())
    }

    pub fn into_foes(self) -> Vec<Foe> {
        self.0.into_iter().map(|(foe, _)| foe).collect()
    }

    /// Each member's kind and position.
    pub fn places(&self) -> impl Iterator<Item = (Kind, Vec2)> {
        self.0.iter().map(|(foe, course)| (foe.kind, course.0))
    }

    /// The kind and position of each member that is not a drone.
    pub fn thinkers(&self) -> impl Iterator<Item = (Kind, Vec2)> {
        self.places().filter(|(kind, _)| *kind != Kind::DRONE)
    }

    /// What the players are warned of: each thinker, or the head of a file.
    pub fn warnings(&self) -> impl Iterator<Item = (Kind, Vec2)> {
        self.places().take(self.thinkers().count().max(1))
    }

    pub fn is_within(&self, distance: f32, of: Vec2, torus: &Torus) -> bool {
        self.places()
            .any(|(_, at)| torus.distance(at, of) < distance)
    }

    /// Spawns them as one crew, in the sector of this number.
    pub fn spawn(
        self,
        spawner: &mut Spawner,
        enemies: &Enemies,
        number: u32,
        chance: &mut Chance,
    ) -> Vec<(Kind, Entity)> {
        // Crew 0 is a boss's.
        let (crew, mut spawned) = (Crew(1 + chance.up_to(u32::MAX - 1)), Vec::new());
        for (foe, course) in self.0 {
            let leader = spawned.first().filter(|(kind, _)| *kind != Kind::DRONE);
            let orders = Orders {
                leader: leader.map(|(_, leader)| *leader),
                ..Orders::new(course, number, chance.fork())
            };
            spawned.push((
                foe.kind,
                foe.spawn(spawner, enemies, orders).insert(crew).id(),
            ));
        }
        spawned
    }
}

/// A scenario's enemies. One that `follows` is in the squad of the one before it.
fn place(
    mut spawner: Spawner,
    scenario: Res<Scenario>,
    progress: Res<Progress>,
    enemies: Res<Enemies>,
    mut dice: ResMut<Dice>,
) {
    for squad in scenario
        .enemies
        .chunk_by(|_, next| next.follows == Some(true))
    {
        let members = squad.iter().map(|given| {
            let foe = Foe {
                aimer: given.aimer.map_or(Aimer::Iterative, |aimer| aimer.0),
                ..Foe::of(given.kind.unwrap_or(Kind::SAUCER))
            };
            (foe, (spawner.rules.place(given.position), given.velocity))
        });
        Squad(members.collect()).spawn(&mut spawner, &enemies, progress.sector, &mut dice.enemies);
    }
}

fn describe(elites: Populated<&Body, With<Elite>>, mut frame: ResMut<Frame>) {
    for body in &elites {
        if let Some(view) = frame.body_mut(body.id.0) {
            view.condition.is_elite = true;
        }
    }
}
