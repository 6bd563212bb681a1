//! The end of a match of Versus.

use bevy::prelude::*;
use deflection_canvas::{Align, palette};
use deflection_draw::{draw_wins, player_shape, seat_name};
use deflection_game::frame::RoundPhase;
use deflection_input::Nav;
use deflection_play::{CurrentGame, GameKind, Online, Results};
use deflection_ui::{Drawing, Shortcut, TextStyle, Ui};

use crate::{
    game_over,
    navigation::{AddScreen, Backdrop, Navigator, Screen},
    viewer::WatchReplay,
};

/// A player's line of the standings.
const LINE: Vec2 = Vec2::new(470.0, 34.0);

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::MatchOver, Backdrop::PAGE, (standings, menu).chain());
}

fn standings(mut ui: Ui, game: NonSend<CurrentGame>) {
    let Some((frame, versus)) =
        (game.active()).and_then(|it| Some((it.frame(), it.frame().versus?)))
    else {
        return;
    };
    let is_alone = game.people() == 1;
    let (heading, pen) = match versus.phase {
        RoundPhase::MatchOver(Some(winner)) if is_alone && winner == game.own_player() => {
            ("You win".to_owned(), palette::player(winner))
        }
        RoundPhase::MatchOver(Some(winner)) => (
            format!("Player {} wins", winner + 1),
            palette::player(winner),
        ),
        _ => ("Match stopped".to_owned(), palette::TEXT),
    };
    ui.title(
        TextStyle::new(if ui.is_short() { 26.0 } else { 44.0 }, pen.wide(3.0)),
        &heading,
    );

    let mut order: Vec<_> = frame.players.iter().enumerate().collect();
    order.sort_by_key(|(_, player)| (player.has_left, std::cmp::Reverse(player.status.score)));
    let height = if ui.is_short() { 0.7 * LINE.y } else { LINE.y };
    let size = Vec2::new(LINE.x, height * order.len() as f32 + 8.0);
    ui.drawing(Drawing::new(size, |canvas| {
        for (place, (number, player)) in order.into_iter().enumerate() {
            let left = Vec2::new(
                -size.x / 2.0,
                size.y / 2.0 - 4.0 - height * (place as f32 + 0.5),
            );
            let pen = palette::player(number);
            canvas.icon(
                player_shape(number),
                left + Vec2::X * 12.0,
                Vec2::Y * 9.0,
                pen,
            );
            let name = seat_name(number, player, &game, is_alone.then(|| game.own_player()));
            canvas.text(left + Vec2::X * 36.0, Align::Left, 13.0, pen, &name);
            draw_wins(
                canvas,
                left + Vec2::X * 300.0,
                150.0,
                player.status.score,
                versus.wins,
                pen,
            );
            let score = player.status.score.to_string();
            canvas.text(left + Vec2::X * LINE.x, Align::Right, 16.0, pen, &score);
        }
    }));
}

fn menu(
    mut ui: Ui,
    mut navigator: Navigator,
    game: NonSend<CurrentGame>,
    mut online: NonSendMut<Online>,
    results: Res<Results>,
    mut watch: MessageWriter<WatchReplay>,
) {
    game_over::offer_again(&mut ui, &mut navigator, &game, &mut online, "Rematch");
    if matches!(game.kind, GameKind::Together(_)) && ui.button("Change the match", "") {
        navigator.return_to(Screen::Versus);
    }
    game_over::offer_records(&mut ui, &mut navigator, &game, &results, &mut watch);
    let goes_back = ui.shortcut(Shortcut::Nav(Nav::Back), "Main menu");
    if ui.button("Main menu", "") || goes_back {
        navigator.leave_game();
    }
}
