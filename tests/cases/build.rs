use tenon_generator::Bindings;

fn main() {
    Bindings::new("preset.toml").build();
    Bindings::new("owned_leases.toml").build();
    Bindings::new("hazards.toml").build();
    Bindings::new("everyday.toml").build();
    Bindings::new("read.toml").build();
    Bindings::new("trusted.toml").build();
}
