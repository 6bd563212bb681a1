//! Each mod and each combination does what its card says. Its trigger is brought about in play, and then
//! the result of its action is looked for.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use deflection_game::{
    Button, Controls, Credit, Event, Kind, Mode, RuleSheet, Source,
    mods::{MadeBy, Mods},
    rules::{Action, Mod, ModEffect, Rules, Trigger},
    sensors::Signature,
    ships::MainGun,
    weapons::Reload,
    world::{Blueprint, Class, Damage, Expires, Exposed, Owner, Piercing, Spawner, Team, Turned},
};
use deflection_physics::{DT, Velocity};

use super::{
    arena::{ALL_SEEN, HOME, arena, enemy, moored},
    play::Play,
};

fn rules() -> Rules {
    RuleSheet::of(Mode::Campaign).rules().clone()
}

/// A saucer that fires, twelve spotters that do not, a drone that creeps up, and an enemy shot that stands still.
fn range(mods: &[&str]) -> Play {
    let mut enemies = vec![
        enemy("saucer", [350.0, 0.0], ""),
        enemy("drone", [-60.0, -330.0], ""),
    ];
    enemies.extend((0..12_u8).map(|index| {
        let (column, row) = (f32::from(index % 4), f32::from(index / 4));
        enemy("spotter", [-90.0 - 70.0 * column, 190.0 + 70.0 * row], "")
    }));
    let keys = format!(
        "{ALL_SEEN}\n{}run.ship = [{{ mods = {mods:?} }}]
        rules.campaign.saucer.hull = [1000]\nrules.campaign.spotter.hull = [1000]\nrules.campaign.drone = {{ hull = [1000], speed = 3 }}
        rules.deflect = {{ charges = 20, start = 8, dodge = 0, graze = 0 }}\nrules.saucer.gun.life = 50
        missile = [{{ position = {}, owner = 'saucer' }}]",
        moored(&["saucer", "spotter"]),
        HOME + vec2(-100.0, -230.0),
    );
    arena(&enemies, &keys)
}

impl Play {
    fn any<C: Component>(&mut self, holds: impl Fn(&C) -> bool) -> bool {
        let world = self.game.world_mut();
        world.query::<&C>().iter(world).any(holds)
    }

    /// Hits a spotter with something of the player's, in the next tick.
    fn hit_spotter(&mut self, class: Class, credit: Credit, damage: u32) {
        let target = self.all("spotter")[0].position;
        let spawn = move |mut spawner: Spawner| {
            let parts = (Owner(0), Damage(damage), Expires(spawner.after(0.05)));
            let turned = Turned::for_good(credit, Some(Owner(0)), damage);
            let body = Blueprint::new(Kind::MISSILE, Team::Players, class, 1.0);
            let body = if class == Class::Rock {
                Blueprint::new(Kind::ASTEROID, Team::Neutral, class, 1.0)
            } else {
                body
            };
            (spawner.spawn(body, target, Vec2::ZERO).insert(parts))
                .insert_if(turned, || credit != Credit::Weapon);
        };
        self.game.world_mut().run_system_once(spawn).unwrap();
        self.wait(0.0);
    }

    /// Moves everything, so that the ship is just short of the arena's right edge.
    fn go_to_edge(&mut self) {
        let by = Vec3::X * (7990.0 - self.ship().position.x);
        let world = self.game.world_mut();
        for mut at in world.query::<&mut Transform>().iter_mut(world) {
            at.translation.x = (at.translation + by).x.rem_euclid(8000.0);
        }
        self.wait(0.0);
    }

    fn fire(&mut self) -> &mut Self {
        self.wait(0.3).press(Button::Fire)
    }

    /// Brings a trigger about once, and stops as it comes.
    fn provoke(&mut self, trigger: Trigger, time: u32) {
        let side = if time.is_multiple_of(2) { -1.0 } else { 1.0 };
        match trigger {
            Trigger::Start => _ = self.wait(0.0),
            Trigger::Second | Trigger::Coast => self
                .wait(0.0)
                .until(1.0, |it| it.frame.tick.is_multiple_of(60)),
            Trigger::Flight => _ = self.shift([0.0; 2], [0.0, 200.0 * side]).wait(0.5),
            Trigger::Edge => {
                self.go_to_edge();
                self.shift([0.0; 2], [400.0, 0.0]).wait(2.0 * DT);
            }
            Trigger::Jump => _ = self.press(Button::Hyperspace).next("spawned"),
            Trigger::Hurt => self.wait(0.5).hurt(0, 1),
            Trigger::Signal => _ = self.next("signalled"),
            Trigger::Dodge | Trigger::Gold => {
                _ = self
                    .next("fired")
                    .shift([0.0, 120.0 * side], [0.0; 2])
                    .next("outwitted")
            }
            Trigger::Graze => {
                _ = self
                    .next("fired")
                    .shift([0.0, 22.0 * side], [0.0; 2])
                    .next("outwitted")
                    .wait(0.0)
            }
            Trigger::Return => _ = self.parry().next("returned"),
            Trigger::Fire | Trigger::Shot => _ = self.fire(),
            Trigger::Ambush => {
                let world = self.wait(0.3).game.world_mut();
                world
                    .query::<&mut Signature>()
                    .single_mut(world)
                    .unwrap()
                    .is_primed = true;
                self.press(Button::Fire);
            }
            Trigger::ShotEdge => {
                self.go_to_edge();
                self.shift([-40.0, 0.0], [0.0; 2]).fire().wait(5.0 * DT);
            }
            Trigger::Miss => {
                _ = self
                    .shift([0.0, if time == 0 { -60.0 } else { 0.0 }], [0.0; 2])
                    .fire()
                    .wait(1.0 - 2.0 * DT)
            }
            Trigger::BaitHit => self.hit_spotter(Class::Shot, Credit::Bait, 1),
            Trigger::ReturnHit => self.hit_spotter(Class::Shot, Credit::Deflect, 1),
            Trigger::RockHit => self.hit_spotter(Class::Rock, Credit::Rock, 1),
            Trigger::TorpedoHit => self.hit_spotter(Class::Torpedo, Credit::Weapon, 1),
            Trigger::ExposedHit => {
                let spotter = self.all("spotter")[0].id;
                self.entity(spotter).insert(Exposed(u64::MAX));
                self.hit_spotter(Class::Shot, Credit::Weapon, 1);
            }
            Trigger::Kill | Trigger::ThinkerKill => {
                self.wait(0.2)
                    .hit_spotter(Class::Shot, Credit::Weapon, 1000)
            }
            Trigger::WitKill => self.hit_spotter(Class::Shot, Credit::Bait, 1000),
        }
    }

    /// The kind and the damage of each body that this mod has in the arena.
    fn made_by(&mut self, key: &str) -> Vec<(Kind, u32)> {
        let world = self.game.world_mut();
        let mods = world.query::<&Mods>().single(world).unwrap().clone();
        let mut bodies = world.query::<(&MadeBy, &Kind, &Damage, Option<&Turned>)>();
        let own = bodies
            .iter(world)
            .filter(|(made, ..)| mods.maker(**made) == Some(key));
        own.map(|(_, kind, damage, turned)| {
            (*kind, turned.map_or(damage.0, |turned| turned.damage))
        })
        .collect()
    }

    /// The damage and the velocity of each shot that a gun fired, a dodge turned or Deflect sent back.
    fn own_shots(&mut self) -> Vec<(u32, Vec2, bool)> {
        let world = self.game.world_mut();
        let mut shots = world
            .query_filtered::<(&Team, &Class, &Damage, &Velocity, Has<Piercing>), Without<MadeBy>>(
            );
        let own = shots
            .iter(world)
            .filter(|(team, class, ..)| (**team, **class) == (Team::Players, Class::Shot));
        own.map(|(.., damage, velocity, pierces)| (damage.0, velocity.linear, pierces))
            .collect()
    }

    /// Whether what an effect of this mod's should do has just been done. It may play on to find out.
    fn shows(&mut self, key: &str, effect: &ModEffect) -> bool {
        let (now, made) = (self.frame.tick, self.made_by(key));
        let has = |kind, damage, count| {
            made.iter()
                .filter(|own| (own.0.name(), own.1) == (kind, damage))
                .count()
                >= count as usize
        };
        let (damage, count, until) = (
            effect.damage,
            effect.count,
            now + (effect.seconds * 60.0) as u64 - 5.min((effect.seconds * 60.0) as u64),
        );
        let blasts = |play: &Self, wanted: f32| {
            let is_wanted =
                |event: &Event| matches!(event, Event::Blast { radius, .. } if *radius == wanted);
            !play.story.ticks_of(is_wanted).is_empty()
        };
        match effect.action {
            Action::Shots => has("missile", damage, count),
            Action::Mislead | Action::Gild => has("missile", damage, 1),
            Action::Torpedoes | Action::Mine => {
                // One that begins among enemies may hit at once.
                let is_launch = |event: &Event| {
                    matches!(
                        event,
                        Event::Spawned {
                            kind: Kind::TORPEDO,
                            ..
                        }
                    )
                };
                has("torpedo", damage, 1) && self.story.ticks_of(is_launch).len() >= count as usize
            }
            Action::Rocks => has("asteroid", damage, count),
            Action::Wingmen => has("wingman", 1, count),
            Action::Moons => has("moonlet", damage, count),
            Action::Blast => blasts(self, effect.radius),
            Action::Arc => self.count("arc") >= count as usize,
            Action::Well => {
                has("well", damage, 1) && blasts(self.wait(effect.seconds), effect.radius / 2.0)
            }
            Action::Slow => {
                let before = self.all("drone")[0].clone();
                let after = self.wait(0.5).all("drone")[0].position;
                after.distance(before.position) < 0.5 * 0.5 * before.velocity.length()
            }
            Action::Expose => self.any(|exposed: &Exposed| exposed.0 >= until),
            Action::Stall => self.any(|reload: &Reload| reload.due >= until),
            Action::Curve => {
                let shots = self.own_shots();
                let ship = self.ship().position;
                // An enemy is put to one side of the shot's way.
                shots.first().is_some_and(|(_, before, _)| {
                    let saucer = self.all("saucer")[0].id;
                    self.place(
                        saucer,
                        ship + before.normalize() * 200.0 + before.normalize().perp() * 120.0,
                        Vec2::ZERO,
                    );
                    (self.wait(0.15).own_shots().iter())
                        .any(|(_, after, _)| after.angle_to(*before).abs() > 0.1)
                })
            }
            Action::Pierce => self.own_shots().iter().any(|(.., pierces)| *pierces),
            Action::Double => self.own_shots().iter().any(|(damage, ..)| *damage == 2),
            Action::Charge => {
                self.deflect().charge == (8 + count - self.count("returned") as u32) as f32
            }
            Action::Hurry => self.any(|gun: &MainGun| gun.hurried_until >= until),
            Action::Ambush => self.any(|signature: &Signature| signature.is_primed),
            Action::Shield => self.ship().shielded,
        }
    }
}

/// Whether a ship with these mods shows an effect, after its trigger has come so many times.
fn acts(mods: &[&str], key: &str, effect: &ModEffect, times: u32) -> bool {
    let mut play = range(mods);
    (0..times).for_each(|time| play.provoke(effect.on, time));
    let is_named = |play: &Play| {
        !(play
            .story
            .ticks_of(|event| matches!(event, Event::Triggered { key: own, .. } if own == key)))
        .is_empty()
    };
    (0..12).any(|_| play.shows(key, effect) || (play.wait(0.0), false).1) && is_named(&play)
}

fn failures(all: impl Iterator<Item = (String, Mod)>, is_combination: bool) -> Vec<String> {
    let mut failures = Vec::new();
    for (key, own) in all {
        let mut mods: Vec<_> = own
            .needs
            .iter()
            .map(String::as_str)
            .filter(|_| is_combination)
            .collect();
        mods.extend((!is_combination).then_some(key.as_str()));
        for effect in &own.effects {
            // What acts at each wingman needs one.
            let mods = [
                &mods[..],
                if own.about.contains("each wingman") {
                    &["wingman"]
                } else {
                    &[]
                },
            ]
            .concat();
            if !acts(&mods, &key, effect, effect.every) {
                failures.push(format!("{key} does not {:?}", effect.action));
            }
            if effect.every > 1
                && own.effects.len() == 1
                && acts(&mods, &key, effect, effect.every - 1)
            {
                failures.push(format!("{key} acts too soon"));
            }
        }
    }
    failures
}

#[test]
fn each_mod_acts_when_its_trigger_has_come_often_enough() {
    assert_eq!(failures(rules().mods.into_iter(), false), [""; 0]);
}

#[test]
fn so_does_each_combination_of_a_ship_that_has_its_mods() {
    let rules = rules();
    assert_eq!(
        failures(rules.combinations.clone().into_iter(), true),
        [""; 0]
    );
    for own in rules.combinations.values() {
        assert_eq!(rules.combinations_of(&own.needs[..1]).count(), 0);
    }
    let family = |key: &String| rules.mods[key].family.as_str();
    let (within, across): (Vec<_>, Vec<_>) = (rules.combinations.values())
        .partition(|own| family(&own.needs[0]) == family(&own.needs[1]));
    assert!(across.len() >= 12);
    // Each family has one of its own, which a new player can make.
    let mut families = Vec::from_iter(within.iter().map(|own| family(&own.needs[0])));
    families.sort_unstable();
    assert_eq!(families, rules.families());
    let mut needed = within.iter().flat_map(|own| &own.needs);
    assert!(needed.all(|key| rules.mods[key].opened_by.is_empty()));
}

#[test]
fn each_card_gives_the_numbers_of_its_effects() {
    let rules = rules();
    for (key, own) in rules.mods.iter().chain(&rules.combinations) {
        let of_effects = (own.effects.iter()).flat_map(|it| {
            [
                it.every as f32,
                it.count as f32,
                it.damage as f32,
                it.seconds,
            ]
        });
        let ship = &own.ship;
        let of_ship = [ship.rate, ship.range, ship.ring, ship.graze, ship.jump];
        for number in of_effects.chain(of_ship).filter(|number| *number > 1.0) {
            assert!(
                own.about.contains(&number.to_string()),
                "{key} does not say {number}"
            );
        }
    }
}

#[test]
fn a_mods_numbers_are_the_ships() {
    let measure = |mods: &[&str]| {
        let mut play = range(mods);
        let saucer = play.all("saucer")[0].id;
        play.place(saucer, HOME + vec2(0.0, -2000.0), Vec2::ZERO);
        play.hold(Controls::default().with(Button::Fire, true), 3.0);
        let shots = play
            .story
            .ticks_of(|it| {
                matches!(
                    it,
                    Event::Spawned {
                        owner: Some(Kind::SHIP),
                        ..
                    }
                )
            })
            .len();
        let (damage, deflect) = (play.own_shots()[0].0, play.deflect());
        let reach = play
            .all("missile")
            .iter()
            .map(|shot| shot.position.x - HOME.x)
            .fold(0.0, f32::max);
        let jump = play.press(Button::Hyperspace).wait(3.0).frame.players[0].hyperspace;
        [
            shots as f32,
            damage as f32,
            reach,
            deflect.radius,
            deflect.most as f32,
            jump,
        ]
    };
    let usual = measure(&[]);
    for (key, index, times) in [
        ("hair-trigger", 0, 1.5),
        ("needle", 0, 1.2),
        ("heavy-rounds", 1, 2.0),
        ("long-way-round", 2, 1.5),
        ("wide-ring", 3, 1.3),
        ("wide-ring", 4, 21.0 / 20.0),
        ("vanishing-act", 5, 3.0),
    ] {
        let found = measure(&[key])[index] / usual[index];
        assert!(
            found > 1.0 && (found / times - 1.0).abs() < 0.15,
            "{key}: {found}"
        );
    }
    for (mods, grazes) in [
        (&[][..], false),
        (&["quick-hands"], false),
        (&["static"], true),
    ] {
        let mut play = range(mods);
        play.next("fired").shift([0.0, -50.0], [0.0; 2]).wait(2.0);
        assert_eq!(play.count("outwitted") == 2, grazes, "{mods:?}");
    }
}

#[test]
fn there_are_enough_mods_in_families_whose_later_ones_need_the_earlier() {
    let rules = rules();
    assert!(
        rules.mods.len() >= 48 && rules.families().len() >= 10 && rules.combinations.len() >= 12
    );
    assert!(
        3 * rules
            .mods
            .values()
            .filter(|own| !own.effects.is_empty())
            .count()
            >= 2 * rules.mods.len()
    );
    for family in rules.families() {
        let own: Vec<_> = rules
            .mods
            .values()
            .filter(|own| own.family == family)
            .collect();
        let roots = own
            .iter()
            .filter(|own| own.needs.is_empty() && own.opened_by.is_empty());
        assert_eq!((own.len(), roots.count()), (5, 2), "{family}");
    }
    for feat in rules.feats.keys() {
        assert!(
            rules.mods.values().any(|own| own.opened_by == *feat),
            "{feat} opens nothing"
        );
    }
}

#[test]
fn a_mod_in_a_rules_file_needs_no_code_and_a_bad_one_gets_an_error_that_names_the_key() {
    let card = "name = 'Mine', about = 'It is mine.'";
    let keys = format!(
        "rules.mod.own = {{ {card}, family = 'new', effects = [{{ on = 'Start', do = 'moons', count = 7 }}] }}\nrun.ship = [{{ mods = ['OWN'] }}]"
    );
    assert_eq!(arena(&[], &keys).wait(0.1).all("moonlet").len(), 7);
    for (keys, key) in [
        ("", "mod.own.family"),
        (
            ", family = 'a', needs = ['statik']",
            "mod.own.needs: unknown mod `statik`",
        ),
        (", family = 'a', needs = ['own']", "mod.own.needs"),
        (", family = 'a', opened_by = 'luck'", "mod.own.opened_by"),
        (", family = 'a', ship.rate = 0", "mod.own.ship.rate"),
        (
            ", family = 'a', effects = [{ on = 'doge', do = 'mine' }]",
            "mod.own.effects[0].on",
        ),
        (
            ", family = 'a', effects = [{ on = 'dodge', do = 'shots', count = 900 }]",
            "mod.own.effects[0].count",
        ),
        (
            ", family = 'a', effects = [{ on = 'dodge', do = 'blast' }]",
            "mod.own.effects[0].radius",
        ),
        (
            ", family = 'a', effects = [{ on = 'jump', do = 'curve' }]",
            "mod.own.effects[0].on",
        ),
    ] {
        let text = format!("mod.own = {{ {card}{keys} }}");
        let error =
            RuleSheet::of(Mode::Campaign).with_file(Source::new("mine.toml", text.as_bytes()));
        let error = error.unwrap_err().to_string();
        assert!(error.contains(key), "{error}");
    }
}

#[test]
fn no_mod_gives_a_press_while_deflect_rests_after_a_miss() {
    let gained = |misses: bool| {
        let mut play = range(&["duty-free"]);
        let held = Controls::default().with(Button::Deflect, misses);
        let before = play.wait(0.1).hold(held, 0.0).wait(0.4).deflect().charge;
        play.provoke(Trigger::Edge, 0);
        play.wait(0.1).deflect().charge - before
    };
    assert_eq!([false, true].map(gained), [1.0, 0.0]);
}
