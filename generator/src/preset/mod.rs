//! The first stage: a preset file, checked, with its paths resolved and its parents merged in.

mod audit;
mod build_options;
mod code;
mod crate_name;
pub(crate) mod document;
mod features;
mod format;
mod load;
mod matched;
mod native;
mod parameters;
mod pattern;
mod resolved;
mod rule;
mod rules;
mod subjects;
mod validate;

pub(crate) use audit::{Audit, Sample};
pub(crate) use build_options::{BuildOption, SdkOption};
pub(crate) use code::Code;
pub(crate) use crate_name::{NAME_REMEDY, is_crate_name};
pub(crate) use features::*;
pub(crate) use format::{Case, Errors, FORMAT, Link, Sdk, Wheel};
pub(crate) use matched::Matched;
pub(crate) use native::{Location, Native, is_c_source, with_home};
pub(crate) use parameters::{is_type, is_type_of};
pub(crate) use pattern::squeezed;
pub(crate) use resolved::Preset;
pub(crate) use rule::*;
#[allow(unused_imports, reason = "it is the type of a public field")]
pub(crate) use rules::Rules;
pub(crate) use validate::is_usable_standard;
