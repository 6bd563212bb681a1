//! Choosing the name of a new file in a folder.

use crate::Folder;

impl Folder {
    /// The first of `name(1)`, `name(2)` and so on that the folder does not have.
    pub fn unused_name(&self, name: impl Fn(u32) -> String) -> String {
        let free = (1..u32::MAX).map(&name).find(|name| !self.has(name));
        free.unwrap_or_else(|| name(0))
    }

    /// The first of those names that is free or whose file has these bytes, and whether it has them.
    pub fn name_for(&self, bytes: &[u8], name: impl Fn(u32) -> String) -> (String, bool) {
        let has_them = |name: &str| self.read(name).is_ok_and(|file| file.bytes == bytes);
        let found = (1..u32::MAX)
            .map(&name)
            .find(|name| !self.has(name) || has_them(name));
        let found = found.unwrap_or_else(|| name(0));
        let is_there = self.has(&found);
        (found, is_there)
    }
}
