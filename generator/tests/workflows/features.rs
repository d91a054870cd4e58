//! Builds a crate with each choice of its Cargo features.

use crate::sandbox::Sandbox;

const PRESET: &str = r#"
name = "parts"
headers = ["core.h"]

[[feature]]
name = "sound"
headers = ["sound.h"]

[[feature]]
name = "video"
requires = ["sound"]
headers = ["video.h"]
"#;

const PROGRAM: &str = r#"
fn main() -> Result<(), parts::runtime::Error> {
    let player = parts::Player::new()?;
    print!("{}", player.volume()?);
    #[cfg(feature = "sound")]
    print!(" {}", player.play(&parts::Clip { seconds: 4 })?);
    #[cfg(feature = "video")]
    print!(" {}", parts::frames(parts::Clip { seconds: 2 })?);
    Ok(())
}
"#;

#[test]
fn an_item_needs_the_features_of_its_header_and_of_the_types_that_it_mentions() {
    let sandbox = Sandbox::empty();
    sandbox.write("parts/preset.toml", PRESET);
    sandbox.write(
        "parts/core.h",
        "#pragma once\nstruct Clip;\nstruct Player { int volume() const { return 7; } int play(const Clip&) const; };",
    );
    sandbox.write(
        "parts/sound.h",
        "#pragma once\n#include \"core.h\"\nstruct Clip { int seconds; };\n\
         inline int Player::play(const Clip& clip) const { return clip.seconds; }",
    );
    sandbox.write("parts/video.h", "#include \"sound.h\"\ninline int frames(Clip clip) { return 25 * clip.seconds; }");
    sandbox.write(
        "Cargo.toml",
        "package = { name = \"player\", edition = \"2024\" }\ndependencies.parts.path = \"parts/crate\"\n\
         features = { sound = [\"parts/sound\"], video = [\"sound\", \"parts/video\"] }\n",
    );
    sandbox.write("src/main.rs", PROGRAM);
    sandbox.run("tenon generate parts");

    assert!(!sandbox.read("parts/crate/cpp/shims_0.cpp").contains("sound.h"));
    assert_eq!(sandbox.run("cargo run").stdout, "7");
    assert_eq!(sandbox.run("cargo run --features sound").stdout, "7 4");
    assert_eq!(sandbox.run("cargo run --features video").stdout, "7 4 50");
}

#[test]
fn an_heir_turns_on_only_the_features_whose_types_it_mentions() {
    let sandbox = Sandbox::empty();
    sandbox.write("parts/preset.toml", PRESET);
    sandbox.write("parts/core.h", "struct Player { int volume; };");
    sandbox.write("parts/sound.h", "#pragma once\nstruct Clip { int seconds; };");
    sandbox.write("parts/video.h", "struct Film { int frames; };");
    sandbox.write("mixer/preset.toml", "name = 'mixer'\nheaders = ['mixer.h']\ninherit = ['../parts']\n");
    sandbox.write("mixer/mixer.h", "#include \"sound.h\"\ninline int length(Clip clip) { return clip.seconds; }");
    sandbox.run("tenon generate parts mixer");
    let manifest = sandbox.read("mixer/crate/Cargo.toml");
    assert!(manifest.contains("parts = { features = [\"sound\"], "), "{manifest}");
}

const RULES: &str = r#"
name = "ruled"
headers = ["core.h"]
feature = [{ name = "rare" }]
rule = [
    { match = ["Wiring", "Player::tune(double)", "spare_*", "LIMIT"], feature = "rare" },
    { match = "spare_fuse", feature = "" },
]
"#;

const WIRED: &str = "
struct Wiring { int volts = 5; };
struct Loom : Wiring {};
struct Player {
    int tune(int) const { return 1; }
    int tune(double) const { return 2; }
    Wiring wiring() const { return {}; }
};
inline int spare_valve() { return 3; }
inline int spare_fuse() { return 4; }
constexpr int LIMIT = 6;
";

const RULED_PROGRAM: &str = r#"
use ruled::*;
fn main() -> Result<(), runtime::Error> {
    let player = Player::new()?;
    print!("{} {}", player.tune(0)?, spare_fuse()?);
    #[cfg(feature = "rare")]
    print!(" {} {} {} {LIMIT}", player.tune_f64(0.5)?, spare_valve()?, player.wiring()?.volts);
    Ok(())
}
"#;

#[test]
fn a_rule_puts_a_declaration_and_all_that_mentions_it_behind_a_feature() {
    let sandbox = Sandbox::empty();
    sandbox.write("ruled/preset.toml", RULES);
    sandbox.write("ruled/core.h", WIRED);
    sandbox.write(
        "Cargo.toml",
        "package = { name = \"wired\", edition = \"2024\" }\ndependencies.ruled.path = \"ruled/crate\"\n\
         features.rare = [\"ruled/rare\"]\n",
    );
    sandbox.write("src/main.rs", RULED_PROGRAM);
    sandbox.run("tenon generate ruled");

    let shims = sandbox.read("ruled/crate/cpp/shims_0.cpp");
    assert!(["Wiring", "Loom", "wiring", "spare_valve", "double"].iter().all(|name| !shims.contains(name)), "{shims}");
    assert_eq!(sandbox.run("cargo run").stdout, "1 4");
    assert_eq!(sandbox.run("cargo run --features rare").stdout, "1 4 2 3 5 6");
    for (name, is_rare) in [("Player::wiring", true), ("Loom", true), ("LIMIT", true), ("spare_fuse", false)] {
        let answer = sandbox.run(&format!("tenon explain ruled {name}")).stdout;
        assert_eq!(answer.contains("needs the feature `rare`"), is_rare, "{answer}");
    }
}
