//! The list of feats, and what each opens.

use deflection_game::rules::{RuleSheet, Rules};
use deflection_store::SavedCampaign;
use deflection_ui::Card;

use super::stages::usual_rules;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Feats, Backdrop::PAGE, list);
}

/// The names of the mods and the doctrines that a feat opens.
pub(super) fn opened_by(feat: &str, rules: &Rules) -> String {
    let mods = rules.mods.values().filter(|own| own.opened_by == feat);
    let doctrines = rules.doctrines.values().filter(|own| own.opened_by == feat);
    let names = (mods.map(|own| format!("the mod {}", own.name)))
        .chain(doctrines.map(|own| format!("the doctrine {}", own.name)));
    names.collect::<Vec<_>>().join(" and ")
}

fn list(
    mut ui: Ui,
    mut navigator: Navigator,
    campaign: Res<SavedCampaign>,
    mut sheet: Local<Option<RuleSheet>>,
) {
    let rules = sheet
        .get_or_insert_with(|| usual_rules(Difficulty::Normal))
        .rules();
    let closed = campaign.closed(rules);
    ui.heading("Feats");
    let (all, level) = (rules.feats.len(), campaign.level);
    let levels = match level {
        0 => "win a run to open level 1".to_owned(),
        level => format!("levels up to {level} are open"),
    };
    let standing = format!("{} of {all} done · {levels}", all - closed.len());
    ui.title(TextStyle::RESULT.sized(12.0), &standing);
    let mut feats: Vec<_> = rules.feats.iter().collect();
    feats.sort_by_key(|(key, feat)| {
        (
            !closed.contains(key),
            feat.won_at,
            feat.sphere,
            feat.sector,
            feat.returns + feat.baits,
        )
    });
    for (key, feat) in feats {
        let opens = format!("Opens {}.", opened_by(key, rules));
        let card = Card::new(&feat.name)
            .text(&feat.about, palette::TEXT)
            .text(opens, palette::PATH);
        let mods = rules.mods.values().filter(|own| own.opened_by == *key);
        let card = mods.fold(card, |card, own| {
            card.text(format!("{}: {}", own.name, own.about), palette::QUIET)
        });
        ui.card(if closed.contains(key) {
            card
        } else {
            card.tag("Done", palette::GOAL)
        });
    }
    navigator.offer_back(&mut ui);
}
