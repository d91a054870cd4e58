//! The crate's `build.rs`, which says what `preset::Native::build` does, in the same order.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::checksums::{CHECKSUMS, checks_sdk};
use super::ext;
use crate::emit::Shard;
use crate::preset::{Gate, Link, Location, Preset, Sdk};

pub(super) fn tokens(preset: &Preset, shards: &[Shard], conditions: &[String]) -> TokenStream {
    let native = ext::native(preset, preset.native.clone(), &preset.output);
    let paths = |locations: &[Location]| {
        locations.iter().map(|location| location.seen_from(&preset.output)).collect::<Vec<_>>()
    };
    let (name, standard, defines, libraries) = (&preset.name, &native.standard, &native.defines, &native.libraries);
    let (includes, library_dirs, sources) =
        (paths(&native.include), paths(&native.library_dirs), paths(&native.sources));
    let link = match native.link {
        Link::Static => quote!(Static),
        Link::Dynamic => quote!(Dynamic),
        Link::Symbols => quote!(Symbols),
    };
    let (opt_level, soname) = (native.opt_level.map(Literal::u8_unsuffixed).into_iter(), native.soname.iter());
    let sdk = native.sdk.as_ref().map(|sdk| self::sdk(preset, sdk));
    let more_libraries = preset.features.iter().filter(|feature| !feature.libraries.is_empty()).map(|feature| {
        let libraries = &feature.libraries;
        step(
            preset,
            preset.features.named(&feature.name).unwrap_or_default(),
            quote!(native),
            quote!(#(.library(#libraries))*),
        )
    });
    // With no shims, the shards hold only the layouts that were checked when the crate was generated.
    let shards = if native.link == Link::Symbols { &[] } else { shards };
    let shards = shards.chunk_by(|a, b| a.gate == b.gate).map(|shards| {
        let paths = shards.iter().map(|shard| &shard.path);
        step(preset, shards[0].gate, quote!(native), quote!(#(.source(#paths))*))
    });
    quote! {
        fn main() {
            #(println!(#conditions);)*
            let native = tenon_build::Native::new(#name)
                .standard(#standard)
                #(.opt_level(#opt_level))*
                .link(tenon_build::Link::#link)
                #(.soname(#soname))*
                #(.define(#defines))*
                #(.include(#includes))*
                #(.library(#libraries))*
                #(.library_dir(#library_dirs))*
                #(.source(#sources))*;
            #sdk
            #(#more_libraries)*
            #(#shards)*
            native.build();
        }
    }
}

/// A statement that calls more of a builder's methods, if the features are on.
fn step(preset: &Preset, gate: Gate, builder: TokenStream, calls: TokenStream) -> TokenStream {
    let features = preset.features.names(gate);
    quote!(#(#[cfg(feature = #features)])* let #builder = #builder #calls;)
}

fn sdk(preset: &Preset, sdk: &Sdk) -> TokenStream {
    let (name, version, marker, root) = (&sdk.name, &sdk.version, &sdk.marker, sdk.root.iter());
    let (includes, library_dirs) = (&sdk.include, &sdk.library_dirs);
    let wheels = sdk.wheel.iter().map(|wheel| {
        let (url, sha256, unpack) = (&wheel.url, &wheel.sha256, &wheel.unpack);
        let gate = wheel.feature.as_ref().and_then(|name| preset.features.named(name)).unwrap_or_default();
        step(preset, gate, quote!(sdk), quote!(.wheel(#url, #sha256, &[#(#unpack),*])))
    });
    let source = Location { path: preset.path.clone(), relative: true }.seen_from(&preset.output);
    let checksums = checks_sdk(preset).then(|| quote!(.sdk_checksums(#CHECKSUMS, #source)));
    quote! {
        let sdk = tenon_build::Sdk::new(#name, #version).marker(#marker) #(.root(#root))*;
        #(#wheels)*
        let native = native.sdk(sdk) #(.sdk_include(#includes))* #(.sdk_library_dir(#library_dirs))* #checksums;
    }
}
