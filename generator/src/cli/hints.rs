//! What `explain` advises for a declaration that is skipped.

use crate::api::SkipCode;
use crate::api::report::Entry;

/// The lines of a preset that may help, or where to look next.
pub(super) fn for_skip(entry: &Entry) -> Option<String> {
    use SkipCode::*;
    let culprit = entry.needs.as_ref().unwrap_or(&entry.cpp);
    let rule = |key: &str| format!("[[rule]]\nmatch = {culprit:?}\n{key}");
    Some(match entry.code? {
        ByPreset => "remove or narrow the rule that skips it".into(),
        NotExported => "if another library defines it, add that one:\n[native]\nlibraries = [\"…\"]".into(),
        NoInstances => rule("instances = [\"int\"]"),
        KeepsTemporary => rule("copies = true  # if it keeps none"),
        CannotBorrow => rule("borrows = true  # if it points into the object or an argument"),
        NotOwnable => rule("deleter = \"{}.close()\"  # with `owning` on what makes one"),
        Abstract => format!("see why `tenon explain` gives no subclass of `{}`", culprit.rsplit_once("::")?.0),
        Incomplete => format!("add the header that defines `{culprit}` to `headers`, if there is one"),
        Private | MisappliedRule | DoesNotCompile | NeedsShim | RustType | Unnameable | UnsupportedType => return None,
        UnsupportedDeclaration | ThreadLocal | Ambiguous | HiddenByMacro | NamesNothing | NameTaken => return None,
        DependsOnCompiler | FunctionLikeMacro | NotConstant => return None,
    })
}
