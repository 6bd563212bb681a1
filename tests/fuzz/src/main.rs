//! libFuzzer, on the reader that `READER` names. It adds that reader's seeds to the folder `CORPUS`.

#![no_main]

use std::{env, fs, path::Path, sync::LazyLock};

use deflection_fuzz::{READERS, Reader};

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    let name = env::var("READER").unwrap_or_default();
    let reader = READERS.iter().find(|reader| reader.name == name);
    reader.expect("READER names a reader")
});

libfuzzer_sys::fuzz_target!(
    init: {
        let corpus = env::var_os("CORPUS").expect("CORPUS names a folder");
        fs::create_dir_all(&corpus).unwrap();
        for (number, input) in READER.inputs().iter().enumerate() {
            fs::write(Path::new(&corpus).join(format!("seed-{number}")), input).unwrap();
        }
    },
    |bytes: &[u8]| {
        (READER.check)(bytes);
    }
);
