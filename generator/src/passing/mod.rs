//! The ways in which a value crosses between Rust and C++, one file each.
//!
//! A passing gives its three sides together: the Rust type and conversions, the `extern "C"` wire,
//! and the C++ codec (see the runtime's `tenon.h`). It works in two directions. A value is *sent*
//! from Rust, as an argument or a callback's result, or *received* by Rust, as a result or a
//! callback's argument. `bind` chooses passings, and `emit` only joins what they give.

mod c_api;
mod c_string;
mod closure;
mod defaulted;
mod edit;
mod failure;
mod implicit;
mod in_out;
mod kept;
mod list;
mod map;
mod needs;
mod optional;
mod owner;
mod plain;
mod pointer_and_length;
mod range;
mod reference;
mod relaxed;
mod shortcut;
mod stream;
mod text;
mod time;
mod tuple;
mod user_function;
mod value;
mod variadic;
mod variant;
mod way;
mod within;

pub(crate) use c_api::{Progress, StandIn, StaticText};
pub(crate) use c_string::{CStrRef, CStringCopy, WideString};
pub(crate) use closure::{Callback, Closure, Overrides};
pub(crate) use defaulted::{Defaulted, Setting};
pub(crate) use edit::{Edit, Snapshot};
pub(crate) use failure::OnFailure;
pub(crate) use implicit::Implicit;
pub(crate) use in_out::InOut;
pub(crate) use kept::{Kept, PassedAs};
pub(crate) use list::{FlatItem, Gives, List};
pub(crate) use map::Map;
pub(crate) use needs::Needs;
pub(crate) use optional::{Absence, Optional};
pub(crate) use owner::{Counted, CountedPointer, Owner, Sole, SolePointer};
pub(crate) use plain::{Nothing, Plain};
pub(crate) use pointer_and_length::{CopiesAndLength, PointerAndLength};
pub(crate) use range::Range;
pub(crate) use reference::{Argument, Reference};
pub(crate) use relaxed::{Relaxed, Takes};
use shortcut::Shortcut;
pub(crate) use stream::Stream;
pub(crate) use text::{Bytes, FilePath, Text};
pub(crate) use time::{Time, TimeKind};
pub(crate) use tuple::Tuple;
pub(crate) use user_function::{Keeper, UserFunction};
pub(crate) use value::{Accepts, Storage, Value};
pub(crate) use variadic::Variadic;
pub(crate) use variant::Variant;
use way::Arrival;
pub(crate) use way::{Passing, Way};
pub(crate) use within::Within;
