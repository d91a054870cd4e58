fn main() {
    for preset in ["presets/re2", "presets/leveldb", "presets/tinyxml2"] {
        tenon_generator::Bindings::new(preset).build();
    }
}
