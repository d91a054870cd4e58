//! The crate's `build.rs`, which says what `preset::Native::build` does, in the same order.

use proc_macro2::TokenStream;
use quote::quote;

use super::{cpp, ext};
use crate::preset::{Link, Location, Preset};

pub(super) fn tokens(preset: &Preset, shards: usize) -> TokenStream {
    let native = ext::native(preset, &preset.output);
    let paths = |locations: &[Location]| {
        locations.iter().map(|location| location.seen_from(&preset.output)).collect::<Vec<_>>()
    };
    let (name, standard, defines, libraries) = (&preset.name, &native.standard, &native.defines, &native.libraries);
    let (includes, library_dirs) = (paths(&native.include), paths(&native.library_dirs));
    let sources = paths(&native.sources).into_iter().chain((0..shards).map(cpp::shard_name));
    let link = match native.link {
        Link::Static => quote!(Static),
        Link::Dynamic => quote!(Dynamic),
    };
    let sdk = native.sdk.as_ref().map(|sdk| {
        let (name, version, marker, root) = (&sdk.name, &sdk.version, &sdk.marker, sdk.root.iter());
        let (includes, library_dirs) = (&sdk.include, &sdk.library_dirs);
        let wheels = sdk.wheel.iter().map(|wheel| {
            let (url, sha256, unpack) = (&wheel.url, &wheel.sha256, &wheel.unpack);
            quote!(.wheel(#url, #sha256, &[#(#unpack),*]))
        });
        quote! {
            .sdk(tenon_build::Sdk::new(#name, #version).marker(#marker) #(.root(#root))* #(#wheels)*)
            #(.sdk_include(#includes))*
            #(.sdk_library_dir(#library_dirs))*
        }
    });
    quote! {
        fn main() {
            tenon_build::Native::new(#name)
                .standard(#standard)
                .link(tenon_build::Link::#link)
                #(.define(#defines))*
                #(.include(#includes))*
                #(.library(#libraries))*
                #(.library_dir(#library_dirs))*
                #(.source(#sources))*
                #sdk
                .build();
        }
    }
}
