//! The widget layer: layout, focus and scrolling, for keys, gamepads, the mouse and touch.
//!
//! It is immediate. In each frame:
//!
//! 1. input is matched to the rows that were drawn in the last frame (`interact`, `pointer`);
//! 2. the screen declares its rows through [`Ui`], and is told what was done to each;
//! 3. those rows are placed (`layout`) and drawn (`paint`).

#![allow(missing_docs, reason = "a plain field needs no comment")]

mod arrange;
mod card;
mod focus;
mod footer;
mod hit;
mod interact;
mod layout;
mod leftovers;
mod line_entry;
mod measure;
mod notices;
mod page;
mod paint;
mod parts;
mod pointer;
mod prelude;
mod reading;
mod shortcuts;
mod text_entry;
mod widgets;

use bevy::prelude::*;
use deflection_platform::Phase;

pub use self::{
    arrange::PictureArea,
    card::{Card, Drawing},
    focus::Focus,
    interact::{MenuUsed, UiInput},
    line_entry::LineEntry,
    page::{Cell, Cells, Icon, KeyMode, Scale, Shortcut, TextStyle, Timeline},
    reading::ReadingTime,
    text_entry::TextEntry,
    widgets::{Ui, cycle},
};
use self::{layout::Layout, leftovers::Leftovers, page::Page, pointer::Pointer, reading::Reading};

/// Runs the widgets that screens declare.
pub fn plugin(app: &mut App) {
    let show = (notices::show, arrange::lay_out, paint::paint);
    app.init_resource::<Page>()
        .init_resource::<Layout>()
        .init_resource::<PictureArea>()
        .init_resource::<Focus>()
        .init_resource::<Pointer>()
        .init_resource::<Leftovers>()
        .init_resource::<Reading>()
        .init_resource::<ReadingTime>()
        .init_resource::<UiInput>()
        .init_resource::<notices::Notices>()
        .add_message::<MenuUsed>()
        .add_systems(Update, interact::take_input.in_set(Phase::Interact))
        .add_systems(Update, show.chain().in_set(Phase::Layout));
}

/// Forgets the rows on screen, because another page is coming. Nothing is chosen until that has been read.
pub fn forget_page(world: &mut World) {
    *world.resource_mut::<Layout>() = default();
    world.resource_mut::<Pointer>().let_go();
    *world.resource_mut::<Reading>() = default();
    world.resource_mut::<UiInput>().is_ready = false;
}
