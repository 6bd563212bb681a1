//! Which components are always worth taking, and which never are.

use deflection_game::{rules::Slot, run::SectorKind};

use crate::statistics::Mean;

/// How many seconds cost as much as a point of hull, and how many points a failed job costs.
pub(super) const SECONDS_A_POINT: f64 = 30.0;
pub(super) const FAILURE: f64 = 3.0;

/// One sector, played by one ship.
#[derive(Debug, Clone, Copy)]
pub(super) struct Trial {
    pub kind: SectorKind,
    /// The hull lost, as a share of the ship's own, and counted in the base ship's points.
    pub hull: f64,
    pub seconds: f64,
    pub has_failed: bool,
}

impl Trial {
    pub fn cost(&self) -> f64 {
        self.hull + self.seconds / SECONDS_A_POINT + FAILURE * f64::from(self.has_failed)
    }
}

/// One way to fill a slot, and its trials. Every choice is tried in the same sectors, in the same order.
pub(super) struct Choice<'a> {
    pub name: &'a str,
    pub trials: Vec<Trial>,
}

impl Choice<'_> {
    /// By how much its trials of one kind, or of all, exceed another choice's.
    pub fn change(
        &self,
        from: &Self,
        kind: Option<SectorKind>,
        measure: fn(&Trial) -> f64,
    ) -> Mean {
        let pairs = self.trials.iter().zip(&from.trials);
        let pairs = pairs.filter(|(own, _)| kind.is_none_or(|kind| own.kind == kind));
        Mean::of(pairs.map(|(own, other)| measure(own) - measure(other)))
    }

    /// How much more it costs than another choice in this kind of sector.
    pub fn extra_cost(&self, over: &Self, kind: SectorKind) -> Mean {
        self.change(over, Some(kind), Trial::cost)
    }

    /// How much more it costs than another choice, in each kind of sector.
    pub fn extra_costs(&self, over: &Self) -> impl Iterator<Item = Mean> {
        (SectorKind::ALL.iter()).map(|kind| self.extra_cost(over, *kind))
    }
}

/// The ways to fill one slot.
pub(super) struct Rivals<'a> {
    pub slot: Slot,
    /// What the base ship has there, if anything.
    pub own: Option<&'a str>,
    pub base: &'a Choice<'a>,
    pub others: Vec<Choice<'a>>,
}

impl<'a> Rivals<'a> {
    /// Every choice for the slot but this one.
    fn rivals_of(&self, choice: &Choice) -> impl Iterator<Item = &Choice<'a>> {
        (self.others.iter().chain([self.base])).filter(|other| other.name != choice.name)
    }

    pub fn is_best(&self, choice: &Choice, kind: SectorKind) -> bool {
        (self.rivals_of(choice)).all(|rival| choice.extra_cost(rival, kind).value < 0.0)
    }

    /// Each component by name, the base ship's own among them.
    fn components(&self) -> impl Iterator<Item = (&'a str, &Choice<'a>)> {
        let own = self.own.map(|name| (name, self.base));
        (own.into_iter()).chain(self.others.iter().map(|other| (other.name, other)))
    }

    fn always(&self) -> Vec<String> {
        let is_always_best =
            |choice| (SectorKind::ALL.iter()).all(|kind| self.is_best(choice, *kind));
        let found = (self.components()).filter(|(_, choice)| is_always_best(choice));
        found.map(|(name, _)| name.to_owned()).collect()
    }

    fn never(&self) -> Vec<String> {
        let found = self.components().filter_map(|(name, choice)| {
            let never_beats =
                |rival: &&Choice| choice.extra_costs(rival).all(|cost| cost.value >= 0.0);
            let rival = self.rivals_of(choice).find(never_beats)?;
            Some(format!("{name} (never beats {})", rival.name))
        });
        found.collect()
    }

    fn unproven(&self) -> Vec<String> {
        let is_proven =
            |choice: &Choice| choice.extra_costs(self.base).any(Mean::is_clearly_negative);
        let found = self.others.iter().filter(|choice| !is_proven(choice));
        found.map(|choice| choice.name.to_owned()).collect()
    }

    /// Each criterion, and the components that meet it.
    pub fn verdicts(slots: &[Self]) -> String {
        let list = |find: fn(&Self) -> Vec<String>| {
            let found: Vec<_> = slots.iter().flat_map(find).collect();
            if found.is_empty() {
                "none".to_owned()
            } else {
                found.join(", ")
            }
        };
        format!(
            "Always worth taking, with a lower mean cost than every other choice for its slot in every kind: {}.\n\
             Never worth taking, with a lower mean cost than the base ship, or than some one other choice, in no kind: {}.\n\
             Chance can hide either. Not clearly better than the base ship in any kind, with this many trials: {}.\n",
            list(Self::always),
            list(Self::never),
            list(Self::unproven),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three trials in each kind, which lose `hull`, or `in_belt` in a belt.
    fn choice(name: &str, hull: f64, in_belt: f64) -> Choice<'_> {
        let trials = SectorKind::ALL.repeat(3).into_iter().map(|kind| Trial {
            kind,
            hull: if kind == SectorKind::Belt {
                in_belt
            } else {
                hull
            },
            seconds: 60.0,
            has_failed: false,
        });
        let trials = trials.collect();
        Choice { name, trials }
    }

    #[test]
    fn one_kind_of_sector_is_enough_to_escape_either_verdict() {
        let base = choice("base", 5.0, 5.0);
        let rivals = |others| Rivals {
            slot: Slot::Turret,
            own: None,
            base: &base,
            others,
        };
        let unfair = rivals(vec![choice("good", 3.0, 3.0), choice("fair", 4.0, 4.0)]);
        assert_eq!(unfair.always(), ["good"]);
        assert_eq!(unfair.never(), ["fair (never beats good)"]);

        let fair = rivals(vec![choice("good", 3.0, 3.0), choice("niche", 9.0, 2.0)]);
        assert!(fair.always().is_empty() && fair.never().is_empty() && fair.unproven().is_empty());

        let useless = rivals(vec![choice("ballast", 6.0, 5.0)]);
        assert_eq!(useless.never(), ["ballast (never beats base)"]);
        assert_eq!(useless.unproven(), ["ballast"]);
    }
}
