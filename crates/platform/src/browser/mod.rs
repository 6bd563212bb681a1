//! A page in a browser. The JavaScript that these modules call is in `assets/web/`.

mod folder;
mod journal;
mod page;

pub use self::{
    folder::{Folder, all_is_stored},
    journal::{ClaimedFile, Journal},
    page::*,
};
