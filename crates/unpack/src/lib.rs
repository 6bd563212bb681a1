//! A small module that unpacks the others. A browser can unpack gzip by itself, but lzip's files are a third smaller.

#![cfg(target_family = "wasm")]

use std::io::Read;

use lzma_rust2::LzipReader;
use wasm_bindgen::prelude::*;

/// What a file of lzip holds. It fails if the file is cut short or garbled.
#[wasm_bindgen]
pub fn unpack(file: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut bytes = Vec::new();
    LzipReader::new(file).read_to_end(&mut bytes)?;
    Ok(bytes)
}
