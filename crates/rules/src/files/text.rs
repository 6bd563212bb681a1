//! Bytes to text.

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, and makes every line end `\n`.
///
/// Keys and values are ASCII, so a byte in some other encoding can only be in a comment or a
/// title. It becomes U+FFFD rather than an error.
pub(super) fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    // Some DOS editors end a file with Ctrl-Z, and text copied from a web page has no-break spaces.
    (text
        .trim_start_matches('\u{FEFF}')
        .trim_end_matches('\u{1A}'))
    .replace("\r\n", "\n")
    .replace('\r', "\n")
    .replace('\u{A0}', " ")
}

/// Each line, up to any comment. A `#` within quotes is not taken for one.
pub(crate) fn uncommented(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(|line| match line.find(['#', '"', '\'']) {
        Some(start) if line[start..].starts_with('#') => &line[..start],
        _ => line,
    })
}
