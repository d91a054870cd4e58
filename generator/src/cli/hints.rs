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
        NoInstances => rule("instances = [\"…\"]  # the template arguments of each instance, as in \"float, 3\""),
        KeepsTemporary => rule("copies = true  # only if it keeps none: Tenon cannot check that"),
        CannotBorrow => rule("borrows = true  # only if it points into the object or an argument"),
        NotOwnable => rule("deleter = \"…\"  # C++ that frees {}, with `owning` on the function that makes one"),
        FunctionLikeMacro => rule("signature = \"…\"  # its result and parameters, as in \"int(int, int)\""),
        NeedsShim => "remove `link = \"symbols\"` from [native], so that the crate has shims".into(),
        Abstract => format!("see why `tenon explain` gives no subclass of `{}`", culprit.rsplit_once("::")?.0),
        Incomplete => format!("add the header that defines `{culprit}` to `headers`, if there is one"),
        Private | MisappliedRule | DoesNotCompile | RustType | Unnameable | UnsupportedType => return None,
        UnsupportedDeclaration | ThreadLocal | Ambiguous | HiddenByMacro | NamesNothing | NameTaken => return None,
        DependsOnCompiler | NotConstant => return None,
    })
}
