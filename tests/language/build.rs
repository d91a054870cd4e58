fn main() {
    tenon_generator::Bindings::new("preset.toml").build();
    tenon_generator::Bindings::new("calculator.toml").build();
}
