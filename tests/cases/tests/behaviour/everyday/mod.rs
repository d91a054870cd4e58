//! What a library's first program needs. Each module is named for its header in `everyday/`.

mod c_habits;
mod calls;
mod contexts;
mod conversions;
mod documents;
mod in_place;
mod members;
mod operands;
mod standard_types;
mod templates;

type Outcome = Result<(), tenon_runtime::Error>;
