//! The Rust side of a crate: a folder for each module, and in it a file for each class or header.

mod arguments;
mod c_api;
mod choice;
mod class;
mod defaults;
mod docs;
mod enums;
mod function;
mod generic;
mod impls;
mod literal;
mod module;
mod operator;
mod places;
mod subclass;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use tenon_build::Progress;

use super::Shims;
use crate::api::Api;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::preset::{Gate, Link, Preset};
use crate::rust::{Root, ident};
use places::Places;

pub(crate) struct Setting<'a> {
    /// The path of the generated root.
    pub root: Root,
    pub runtime: RuntimeSource,
    /// Those that this Rust calls, and their fingerprint.
    pub shims: &'a Shims,
    pub fingerprint: &'a str,
    /// The preset has hand-written Rust.
    pub ext: bool,
}

/// Where the module `runtime` comes from.
pub(crate) enum RuntimeSource {
    Dependency,
    Copy,
    Parent(Ident),
}

struct Writer<'a> {
    preset: &'a Preset,
    root: &'a Root,
    runtime: &'a RuntimeSource,
    places: Places,
    progress: Progress,
}

/// Words that generated code uses for Rust's own things, which no definition beside it may hide.
const VOCABULARY: [&str; 51] = [
    "bool",
    "str",
    "i8",
    "i16",
    "i32",
    "i64",
    "i128",
    "isize",
    "u8",
    "u16",
    "u32",
    "u64",
    "u128",
    "usize",
    "f32",
    "f64",
    "abi",
    "Error",
    "Raw",
    "Option",
    "Some",
    "None",
    "Result",
    "Ok",
    "Err",
    "Vec",
    "Box",
    "Into",
    "From",
    "AsRef",
    "AsMut",
    "Fn",
    "Send",
    "Sync",
    "Sized",
    "Clone",
    "Copy",
    "Drop",
    "Default",
    "ToOwned",
    "Iterator",
    "PartialEq",
    "PartialOrd",
    "Eq",
    "Ord",
    "T",
    "R",
    "Values",
    "formatter",
    "other",
    "name",
];

/// What a type is called where it is defined. Its module re-exports it under its own name.
fn defined(name: &str) -> Ident {
    let is_closure_result = name.strip_prefix('R').is_some_and(|number| number.parse::<u32>().is_ok());
    ident(&if VOCABULARY.contains(&name) || is_closure_result { format!("{name}__") } else { name.to_owned() })
}

fn format(path: &str, tokens: TokenStream) -> Result<Vec<u8>> {
    let file = syn::parse2(tokens).map_err(|error| {
        Error::new(format!("the Rust for {path} does not parse: {error}"))
            .remedy("this is a fault in Tenon: please report it")
    })?;
    Ok(prettyplease::unparse(&file).into_bytes())
}

/// The files under `src/`.
pub(crate) fn sources(preset: &Preset, api: &Api, setting: &Setting) -> Result<Files> {
    let progress = Progress::counting(format!("Writing the Rust of {}", preset.name), "files");
    let writer =
        Writer { preset, root: &setting.root, runtime: &setting.runtime, places: Places::new(setting.shims), progress };
    let mut files = Files::new();
    let root = writer.module(api, &[], "", &mut files)?;
    let (preamble, ext) = (
        writer.preamble(setting.fingerprint),
        setting.ext.then(|| {
            quote!(
                #[path = "../ext/mod.rs"]
                mod ext;
                pub use self::ext::*;
            )
        }),
    );
    files.insert("lib.rs".into(), format("lib.rs", quote!(#preamble #ext #root))?);
    Ok(files)
}

impl Writer<'_> {
    /// One item, which is there only with these features.
    fn gated(&self, gate: Gate, item: TokenStream) -> TokenStream {
        let names = self.preset.features.names(gate);
        quote!(#(#[cfg(feature = #names)])* #item)
    }

    /// What each file of items starts with.
    fn imports(&self) -> TokenStream {
        match self.runtime {
            RuntimeSource::Dependency => quote!(
                use ::tenon_runtime::abi::{self, Error, Raw};
            ),
            RuntimeSource::Copy | RuntimeSource::Parent(_) => quote!(
                use crate::runtime::abi::{self, Error, Raw};
            ),
        }
    }

    /// Has the loader run the runtime's `start` before `main`.
    fn start(&self) -> TokenStream {
        let (name, stem) = (&self.preset.name, self.preset.identifier());
        let [inputs, libraries] = ["inputs", "libraries"].map(|extension| format!("/{stem}.{extension}"));
        quote! {
            #[used]
            #[unsafe(link_section = ".init_array")]
            static __START: extern "C" fn() = {
                extern "C" fn start() {
                    runtime::abi::start(
                        #name,
                        concat!(env!("OUT_DIR"), #inputs),
                        include_str!(concat!(env!("OUT_DIR"), #libraries)),
                    );
                }
                start
            };
        }
    }

    fn preamble(&self, fingerprint: &str) -> TokenStream {
        let headers: Vec<_> = self.preset.all_headers().map(|header| super::comment::code_span(header)).collect();
        let summary = format!(" Bindings for {}.", headers.join(", "));
        let (shims, load) = match self.preset.native.link {
            Link::Static => (None, quote!(::core::result::Result::Ok(()))),
            Link::Symbols => {
                let (statics, load) = self.libraries();
                (Some(statics), load)
            }
            Link::Dynamic => {
                let count = Literal::usize_unsuffixed(self.places.count);
                let items = quote! {
                    static __LIBRARY: runtime::abi::Library =
                        runtime::abi::Library::new(runtime::abi::need!(env!("TENON_SHIMS"), ""), #fingerprint);
                    static __PLACES: [runtime::abi::Shim<runtime::abi::Raw>; #count] =
                        [const { runtime::abi::Shim::new() }; #count];
                    pub(crate) const SHIMS: runtime::abi::Shims = runtime::abi::Shims::new(&__LIBRARY, &__PLACES);
                };
                (Some(items), quote!(__LIBRARY.load()))
            }
        };
        let runtime = match self.runtime {
            RuntimeSource::Dependency => quote!(
                pub use ::tenon_runtime as runtime;
            ),
            RuntimeSource::Copy => quote!(
                #[path = "../vendor/runtime/lib.rs"]
                pub mod runtime;
            ),
            RuntimeSource::Parent(parent) => quote!(pub use ::#parent::runtime;),
        };
        let start = self.start();
        // Only a crate's root may allow these.
        let spelling = (*self.root == Root::Crate)
            .then(|| quote!(#![allow(uncommon_codepoints, confusable_idents, mixed_script_confusables)]));
        quote! {
            #![doc = #summary]
            #![allow(non_camel_case_types, non_snake_case, non_upper_case_globals)]
            #spelling
            #![allow(deprecated, dead_code, unused_imports, unused_mut, unused_parens, unused_unsafe, unused_variables, ambiguous_glob_reexports, hidden_glob_reexports)]
            #![allow(improper_ctypes, improper_ctypes_definitions, clashing_extern_declarations, mismatched_lifetime_syntaxes)]
            #![allow(clippy::style, clippy::complexity, clippy::approx_constant, clippy::redundant_locals, clippy::suspicious_arithmetic_impl, clippy::duplicate_mod)]

            // An arena lends what it makes, and a C struct's setter stores a pointer that it never follows.
            #![allow(clippy::mut_from_ref, clippy::not_unsafe_ptr_arg_deref)]

            #runtime

            #start

            #shims

            /// Loads the C++ library now, where the first call would otherwise do so.
            pub fn load() -> ::core::result::Result<(), runtime::Error> {
                #load
            }
        }
    }
}
