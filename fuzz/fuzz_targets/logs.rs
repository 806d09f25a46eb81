#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| paper_referee_fuzz::logs(input));

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    paper_referee_fuzz::mutate(data, size, most, seed)
});
