//! When the visitors of Classic and Hunter come, and which.

use deflection_enemies::{
    Enemies, Orders, Saucer, Visitor, Wander, lurking, spawn_saucer, visiting,
};
use deflection_rules::Cheat;
use deflection_sensors::Unseen;
use deflection_world::prelude::*;

/// The distance between the saucers of a squad as they come in, and the seconds between their first shots.
const SQUAD_SPACING: f32 = 90.0;
const SQUAD_STAGGER: f32 = 0.7;

/// The bodies that enemies know of.
type KnownToEnemies = Or<(Without<Owner>, Without<Unseen>)>;

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Rules>().saucer.visits {
        app.init_resource::<Visits>()
            .register_resource_state::<Visits>()
            .add_to_phase(Phase::Arrive, visit)
            .add_to_phase(Phase::Describe, describe);
    }
}

#[derive(Resource, Debug, Default, Clone, Save)]
struct Visits {
    /// Ticks since the last saucer went, not counting those in which a ship was awaited.
    quiet: u32,
    /// How many have come.
    count: u32,
    /// The tick, the kind and the place of an arrival that has been announced.
    announced: Option<(u64, Kind, Vec2)>,
}

fn visit(
    mut spawner: Spawner,
    mut visits: ResMut<Visits>,
    mut dice: ResMut<Dice>,
    wave: Res<Wave>,
    inputs: Res<TickInputs>,
    roster: Roster,
    bodies: Query<(&Kind, Flying), KnownToEnemies>,
    present: Query<(), With<Visitor>>,
    enemies: Res<Enemies>,
) {
    if inputs
        .commands
        .contains(&Command::Cheat(Cheat::CallVisitor))
    {
        visits.quiet = u32::MAX;
    }
    if !present.is_empty() {
        (visits.quiet, visits.announced) = (0, None);
        return;
    }
    if roster.is_waiting() {
        visits.announced = None;
        return;
    }
    visits.quiet = visits.quiet.saturating_add(1);
    let (now, rules, chance) = (spawner.now(), &spawner.rules, &mut dice.enemies);
    let lurking = lurking(&wave, rules, now);
    let soonest = rules.saucer.lurk.interval.min(rules.saucer.interval);
    let interval =
        rules.saucer.interval.lerp(soonest, lurking) / rules.pressure.at(wave.number, now);
    // They come from the left and the right in turn.
    let (x, speed) = match visits.count % 2 {
        0 => (0.0, rules.saucer.speed),
        _ => (rules.arena.size.x.next_down(), -rules.saucer.speed),
    };

    match visits.announced {
        None if visits.quiet >= ticks(interval - rules.saucer.announce) => {
            let position = entrance(x, rules, &bodies, chance);
            let kind = enemies
                .draw(wave.number, false, chance)
                .unwrap_or(Kind::SAUCER);
            visits.announced = Some((spawner.after(rules.saucer.announce), kind, position));
            spawner.log(Event::Incoming { kind, position });
        }
        Some((arrives, kind, position)) if arrives <= now => {
            let due = (spawner.after(rules.saucer.gun.reload)).max(roster.truce_ends(None));
            let leader = choose(rules, wave.number, lurking, chance);
            for place in 0..*for_wave(&rules.saucer.squad, wave.number) {
                let escorts = &spawner.rules.saucer.escorts;
                let model = match place {
                    0 => leader,
                    _ => Saucer::Plain(
                        Size::Small,
                        escorts[chance.up_to(escorts.len() as u32 - 1) as usize].0,
                    ),
                };
                let mut chance = chance.fork();
                let visitor = (visiting(&spawner.rules), Wander::new(&spawner, &mut chance));
                // They fan out above the leader and below it.
                let side = if place % 2 == 0 { -1.0 } else { 1.0 };
                let aside = Vec2::Y * (side * SQUAD_SPACING * place.div_ceil(2) as f32);
                let course = (position + aside, Vec2::X * speed);
                if place == 0 && kind != Kind::SAUCER {
                    let orders = Orders::new(course, wave.number, chance);
                    (enemies.get(kind).spawn)(&mut spawner, orders).insert(visitor);
                } else {
                    let due = due + u64::from(ticks(SQUAD_STAGGER) * place);
                    spawn_saucer(&mut spawner, model, course, due, chance).insert(visitor);
                }
            }
            *visits = Visits {
                count: visits.count.wrapping_add(1),
                ..default()
            };
        }
        _ => {}
    }
}

/// Of a few spots on an edge, the one that will be clearest when the saucer comes.
fn entrance(
    x: f32,
    rules: &Rules,
    bodies: &Query<(&Kind, Flying), KnownToEnemies>,
    chance: &mut Chance,
) -> Vec2 {
    let (torus, height) = (rules.torus(), rules.arena.size.y);
    // Given this much room any spot will do, which keeps the entrance unpredictable.
    let enough = |kind: Kind| {
        if kind == Kind::SHIP {
            height / 3.0
        } else {
            height / 6.0
        }
    };
    let room = |spot: Vec2| {
        let shares = bodies.iter().map(|(kind, body)| {
            let then = body.position() + body.velocity() * rules.saucer.announce;
            torus.distance(spot, then) / enough(*kind)
        });
        (shares.fold(1.0, f32::min), spot)
    };
    let spots = [(); 6].map(|()| room(Vec2::new(x, height * chance.between([0.1, 0.9]))));
    spots
        .into_iter()
        .fold(
            spots[0],
            |best, next| if next.0 > best.0 { next } else { best },
        )
        .1
}

fn choose(rules: &Rules, wave: u32, lurking: f32, chance: &mut Chance) -> Saucer {
    let (small, ace) = (&rules.saucer.small, &rules.saucer.ace);
    let learner = &rules.saucer.learner;
    if (1..=wave).contains(&learner.first_wave) && chance.happens(learner.chance) {
        return Saucer::Learner;
    }
    let Some(since) = wave.checked_sub(small.first_wave) else {
        return Saucer::Large;
    };
    if !chance.happens((small.chance + small.chance_per_wave * since as f32).max(lurking)) {
        Saucer::Large
    } else if wave >= ace.first_wave && chance.happens(ace.chance) {
        Saucer::Ace
    } else {
        Saucer::Small
    }
}

fn describe(visits: Res<Visits>, mut frame: ResMut<Frame>) {
    frame
        .incoming
        .extend(visits.announced.map(|(_, kind, position)| (kind, position)));
}
