fn main() {
    println!("cargo:rerun-if-changed=../programs/getters.h");
    #[cfg(feature = "cxx")]
    cxx_build::bridge("src/bin/cxx-getters.rs").include("../programs").opt_level(2).compile("getters");
}
