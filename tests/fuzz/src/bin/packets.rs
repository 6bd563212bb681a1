#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    deflection_net::fuzz::packets(bytes);
});
