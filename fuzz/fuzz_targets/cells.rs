#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| paper_referee_fuzz::cells(input));
