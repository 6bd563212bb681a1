//! Compresses what is long enough to need it: a host's terms, and the inputs of past ticks.

use std::io::{self, Read, Write};

use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};

/// Unpacks at most this many bytes.
pub(crate) fn inflate(packed: &[u8], most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (DeflateDecoder::new(packed).take(most as u64)).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Packs bytes for [`inflate`] to unpack.
pub(crate) fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
    (packer.write_all(bytes))
        .and_then(|()| packer.finish())
        .expect("it writes to memory")
}
