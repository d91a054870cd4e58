fn main() {
    tenon_generator::Bindings::new("programs/getters.toml").build();
}
