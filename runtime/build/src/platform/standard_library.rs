//! The two C++ standard libraries, whose classes have different layouts and symbols.

use std::fmt;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StandardLibrary {
    /// libstdc++, with the layout of `std::string` and `std::list` that it has had since GCC 5.
    Gnu,
    /// The same with the one before.
    OldGnu,
    /// libc++.
    Llvm,
}

impl StandardLibrary {
    /// Chooses between the two layouts of libstdc++.
    const ABI_MACRO: &str = "_GLIBCXX_USE_CXX11_ABI";

    /// That of a compiler which searches these folders, with no macro of ours defined.
    pub(crate) fn of_search_path(dirs: &[PathBuf]) -> Self {
        if dirs.iter().any(|dir| dir.ends_with("c++/v1")) { Self::Llvm } else { Self::Gnu }
    }

    /// By the `#define`s that one of its headers leaves.
    pub(crate) fn of_macros(macros: &str) -> Self {
        match (macros.contains("#define _LIBCPP_VERSION"), macros.contains(&format!("{} 0", Self::ABI_MACRO))) {
            (true, _) => Self::Llvm,
            (false, true) => Self::OldGnu,
            (false, false) => Self::Gnu,
        }
    }

    /// The one that a library was built for, if the symbols that it needs show that it is not this one.
    pub(crate) fn other_in(self, symbols: &str) -> Option<Self> {
        /// What libstdc++'s containers and streams call, with either layout of its strings.
        const OF_GNU: [&str; 7] = [
            "__throw_length_error",
            "__throw_out_of_range_fmt",
            "_Rb_tree",
            "St8__detail",
            " _ZNSo",
            " _ZNSi",
            " _ZSt16__ostream",
        ];
        let signs = [
            (Self::Gnu, symbols.contains("St7__cxx11")),
            (Self::OldGnu, symbols.contains(" _ZNSs") || symbols.contains(" _ZNKSs")),
            (Self::Llvm, symbols.contains("St3__1")),
        ];
        let shown = Vec::from_iter(signs.into_iter().filter_map(|(library, is_shown)| is_shown.then_some(library)));
        match shown[..] {
            [] if self == Self::Llvm && OF_GNU.iter().any(|sign| symbols.contains(sign)) => Some(Self::Gnu),
            _ if shown.contains(&self) => None,
            _ => shown.first().copied(),
        }
    }

    /// For `-l`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Gnu | Self::OldGnu => "stdc++",
            Self::Llvm => "c++",
        }
    }

    /// A machine with no C++ compiler has these files, and not the link that [`name`](Self::name) gives.
    #[cfg(feature = "download")]
    pub(crate) fn files(self) -> &'static [&'static str] {
        match self {
            Self::Gnu | Self::OldGnu => &["libstdc++.so.6"],
            Self::Llvm => &["libc++.so.1", "libc++abi.so.1"],
        }
    }

    /// How to compile with this one, in place of `other`.
    pub(crate) fn advice(self, other: Self) -> String {
        let name = Self::ABI_MACRO;
        let define = |value: u8| {
            format!(
                "take {name} out of CXXFLAGS if it is there; otherwise put \"{name}={value}\" in the preset's `defines`, \
                 and run `tenon generate` on it"
            )
        };
        match (self, other) {
            (Self::Llvm, _) => "set CXX to clang++ and CXXFLAGS to -stdlib=libc++, and run `tenon generate`".to_owned(),
            (Self::Gnu | Self::OldGnu, Self::Llvm) => {
                "take -stdlib=libc++ out of CXXFLAGS, or set CXX to g++".to_owned()
            }
            (Self::Gnu, _) => define(1),
            (Self::OldGnu, _) => define(0),
        }
    }
}

impl fmt::Display for StandardLibrary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "lib{}{}", self.name(), if *self == Self::OldGnu { " with its old strings" } else { "" })
    }
}
