//! The crate's `build.rs`: the preset's build options as calls, and then what features and shims add.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::checksums::{CHECKSUMS, checks_sdk};
use super::links::Links;
use super::runtime::Runtime;
use super::{CppSide, ext};
use crate::preset::{BuildOption, Gate, Link, Location, Preset, Sdk, SdkOption, Wheel};

pub(super) fn tokens(
    preset: &Preset,
    runtime: &Runtime,
    cpp: &CppSide,
    fingerprint: &str,
    conditions: &[String],
) -> TokenStream {
    let native = ext::native(preset, preset.native.clone(), &preset.output);
    let options = native.options();
    // An SDK is made in statements of its own, so it ends the first chain of calls.
    let sdk_at = options.iter().position(|option| matches!(option, BuildOption::Sdk(_)));
    let (plain, from_sdk) = options.split_at(sdk_at.unwrap_or(options.len()));

    let name = &preset.name;
    let calls = plain.iter().map(|&option| call(preset, option));
    let sdk = native.sdk.as_ref().map(|sdk| sdk_statements(preset, sdk, from_sdk));
    let libraries = feature_libraries(preset);
    let (module, files) = (runtime.build_module(), generated_files(preset, cpp));
    let source = Location { path: preset.path.clone(), relative: true }.seen_from(&preset.output);
    let fingerprint = (native.link != Link::Symbols).then(|| quote!(.fingerprint(#fingerprint)));
    quote! {
        #module

        fn main() {
            #(println!(#conditions);)*
            let native = tenon_build::Native::new(#name).preset(#source) #fingerprint #(#calls)*;
            #sdk
            #libraries
            #files
            native.build();
        }
    }
}

fn call(preset: &Preset, option: BuildOption) -> TokenStream {
    let path = |location: &Location| {
        let outside = location.seen_from(&preset.output);
        match Links::new(preset).copy_of(&location.path).filter(|_| location.relative) {
            Some(copy) => quote!(tenon_build::own_path(#outside, #copy)),
            None => outside.into_token_stream(),
        }
    };
    let (method, argument) = match option {
        BuildOption::Standard(standard) => (quote!(standard), quote!(#standard)),
        BuildOption::OptLevel(level) => (quote!(opt_level), Literal::u8_unsuffixed(level).into_token_stream()),
        BuildOption::Link(Link::Static) => (quote!(link), quote!(tenon_build::Link::Static)),
        BuildOption::Link(Link::Dynamic) => (quote!(link), quote!(tenon_build::Link::Dynamic)),
        BuildOption::Link(Link::Symbols) => (quote!(link), quote!(tenon_build::Link::Symbols)),
        BuildOption::Soname(file) => (quote!(soname), quote!(#file)),
        BuildOption::Define(definition) => (quote!(define), quote!(#definition)),
        BuildOption::Include(dir) => (quote!(include), path(dir)),
        BuildOption::Library(name) => (quote!(library), quote!(#name)),
        BuildOption::LibraryDir(dir) => (quote!(library_dir), path(dir)),
        BuildOption::PkgConfig(package) => (quote!(pkg_config), quote!(#package)),
        BuildOption::Source(file) => (quote!(source), path(file)),
        BuildOption::Sdk(_) => (quote!(sdk), quote!(sdk)),
        BuildOption::SdkInclude(dir) => (quote!(sdk_include), quote!(#dir)),
        BuildOption::SdkLibraryDir(dir) => (quote!(sdk_library_dir), quote!(#dir)),
    };
    quote!(.#method(#argument))
}

/// Makes the variable `sdk`, and then applies `options`, the first of which takes it.
fn sdk_statements(preset: &Preset, sdk: &Sdk, options: &[BuildOption]) -> TokenStream {
    let (mut sdk_calls, mut wheels) = (Vec::new(), Vec::new());
    for option in sdk.options() {
        match option {
            SdkOption::Marker(file) => sdk_calls.push(quote!(.marker(#file))),
            SdkOption::Root(dir) => sdk_calls.push(quote!(.root(#dir))),
            SdkOption::Wheel(Wheel { url, sha256, unpack, feature }) => {
                let gate = feature.as_ref().and_then(|name| preset.features.named(name)).unwrap_or_default();
                wheels.push(step(preset, gate, quote!(sdk), quote!(.wheel(#url, #sha256, &[#(#unpack),*]))));
            }
        }
    }
    let (name, version) = (&sdk.name, &sdk.version);
    let calls = options.iter().map(|&option| call(preset, option));
    let checksums = checks_sdk(preset).then(|| quote!(.sdk_checksums(#CHECKSUMS)));
    quote! {
        let sdk = tenon_build::Sdk::new(#name, #version) #(#sdk_calls)*;
        #(#wheels)*
        let native = native #(#calls)* #checksums;
    }
}

fn feature_libraries(preset: &Preset) -> TokenStream {
    let mut steps = TokenStream::new();
    for (index, feature) in preset.features.iter().enumerate().filter(|(_, feature)| !feature.libraries.is_empty()) {
        let calls = feature.libraries.iter().map(|name| call(preset, BuildOption::Library(name)));
        steps.extend(step(preset, preset.features.gate(index), quote!(native), calls.collect()));
    }
    steps
}

fn generated_files(preset: &Preset, cpp: &CppSide) -> TokenStream {
    let mut steps = TokenStream::new();
    let processor = preset.native.target.processor.name;
    let checks = |path: &String, is_pinned: bool| match is_pinned {
        true => quote!(.checks_from(#processor, #path)),
        false => quote!(.checks(#path)),
    };
    // With no shims, the shards only assert layouts.
    let is_all_pinned = cpp.checks.iter().all(|file| file.is_pinned);
    let compiled =
        |path| if preset.native.link == Link::Symbols { checks(path, is_all_pinned) } else { quote!(.shims(#path)) };
    for shards in cpp.shims.shards.chunk_by(|a, b| a.gate == b.gate) {
        let calls = shards.iter().map(|shard| compiled(&shard.path)).collect();
        steps.extend(step(preset, shards[0].gate, quote!(native), calls));
    }
    for file in &cpp.checks {
        steps.extend(step(preset, file.gate, quote!(native), checks(&file.path, file.is_pinned)));
    }
    steps
}

/// A statement that calls more of a builder's methods, if the features are on.
fn step(preset: &Preset, gate: Gate, builder: TokenStream, calls: TokenStream) -> TokenStream {
    let features = preset.features.names(gate);
    quote!(#(#[cfg(feature = #features)])* let #builder = #builder #calls;)
}
