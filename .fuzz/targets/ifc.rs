#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fewdoors_fuzz::map(bytes, fewdoors::Format::Ifc));
