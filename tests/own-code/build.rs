fn main() {
    tenon_generator::Bindings::new("preset.toml").build();
}
