//! Prints figures beside their targets.

pub fn head(columns: &[&str]) {
    println!("\n| {} | target | |\n|---|{}---|---|", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

pub fn row(name: &str, figures: &[String], target: &str, is_met: bool) {
    println!("| {name} | {} | {target} | {} |", figures.join(" | "), if is_met { "met" } else { "**missed**" });
}

/// A row of Tenon's figure, another's, and the ratio of the two.
pub fn ratio(name: &str, [own, other]: [f64; 2], show: fn(f64) -> String, most: f64) {
    row(name, &[show(own), show(other), format!("{:.2}×", own / other)], &format!("{most}×"), own / other <= most);
}

pub fn whole(number: f64) -> String {
    format!("{number:.0}")
}

pub fn seconds(number: f64) -> String {
    format!("{number:.1} s")
}

pub fn gibibytes(number: f64) -> String {
    format!("{number:.2} GiB")
}
