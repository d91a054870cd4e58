//! All that the generator knows of protobuf. The stages call these hooks, each a function of the plain model.
//!
//! | stage | hooks |
//! |---|---|
//! | `preset` | [`RULES`], [`class_roles`], [`function_roles`], [`template_roles`] |
//! | `parse` | [`is_wanted_if_mentioned`], [`adapt_method`], [`adapt_template`], [`added_functions`], [`is_container`] |
//! | `parse/bodies` | [`is_described`], [`is_described_source`] |
//! | `bind` | [`index_bound`], [`frees_nothing_it_lent`], [`is_container`], [`string_shortcut`], [`support`] |

mod bounds;
mod classes;
mod roles;
mod signatures;
mod strings;

pub(crate) use bounds::index_bound;
pub(crate) use classes::{
    frees_nothing_it_lent, is_container, is_described, is_described_source, is_wanted_if_mentioned,
};
pub(crate) use roles::{RULES, class_roles, function_roles, template_roles};
pub(crate) use signatures::{adapt_method, adapt_template, added_functions, support};
pub(crate) use strings::{StringShortcut, string_shortcut};
