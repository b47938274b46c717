#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    kulisse_fuzz::sound(input);
});
