//! Reads the messages of compilers and linkers.

use std::collections::BTreeSet;

#[derive(Debug, PartialEq)]
pub(super) struct CompileError<'a> {
    pub message: &'a str,
    /// Where the compiler found it.
    pub place: &'a str,
    /// The line of the source that led to it, counting from 0.
    pub line: Option<usize>,
}

impl CompileError<'_> {
    pub fn reason(&self) -> String {
        super::portable::message(self.message, self.place)
    }
}

/// g++ says what required a template before the error, and clang++ in a note after it.
pub(super) fn errors<'a>(output: &'a str, source: &str) -> Vec<CompileError<'a>> {
    let mut errors = Vec::<CompileError>::new();
    let mut context = None;
    // Indented lines quote the source.
    for text in output.lines().filter(|text| !text.starts_with(' ')) {
        let line =
            text.strip_prefix(source).and_then(|rest| rest.split(':').nth(1)?.parse::<usize>().ok()?.checked_sub(1));
        let markers = [": error: ", ": fatal error: ", ": sorry, unimplemented: ", ": internal compiler error: "];
        if let Some((place, message)) = markers.iter().find_map(|marker| text.split_once(marker)) {
            errors.push(CompileError { message, place, line: line.or(context) });
        } else if text.contains(": note: ") {
            if let Some(error) = errors.last_mut() {
                error.line = error.line.or(line);
            }
        } else if text.contains(": In ") || text.contains(": At ") {
            context = None;
        } else {
            context = line.or(context);
        }
    }
    errors
}

/// The symbols that ld, gold, lld or mold calls undefined.
pub(super) fn undefined(output: &str) -> BTreeSet<&str> {
    const WORDING: [&str; 7] = ["", "reference", "references", "to", "hidden", "protected", "symbol"];
    let complaints = output.lines().filter_map(|line| Some(line.rsplit_once("undefined ")?.1));
    complaints.filter_map(|rest| rest.split([' ', '`', '\'', ':', '@']).find(|word| !WORDING.contains(word))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_in_a_header_is_traced_to_the_source() {
        let output = "\
In file included from /s.cpp:2:
a.h: In instantiation of 'void f() [with T = int]':
/s.cpp:10:3:   required from here
a.h:1:1: error: first
    1 | x: error: quoted
a.h: In copy constructor 'B::B(const B&)':
a.h:2:1: error: second
/s.cpp:20:3: note: synthesized method first required here
a.h: At global scope:
a.h:3:1: error: third
/s.cpp:30:1: error: fourth";
        let found: Vec<_> = errors(output, "/s.cpp").iter().map(|error| (error.message, error.line)).collect();
        assert_eq!(found, [("first", Some(9)), ("second", Some(19)), ("third", None), ("fourth", Some(29))]);
    }

    #[test]
    fn only_the_missing_symbols_are_taken_from_a_linker() {
        let output = "\
ld: a.o: in function `caller':
a.cpp:(.text+0x5): undefined reference to `_Z1fv'
ld: a.o: relocation R_X86_64_PC32 against undefined hidden symbol `g' can not be used
ld.lld: error: undefined symbol: h
collect2: error: ld returned 1 exit status";
        assert_eq!(undefined(output), BTreeSet::from(["_Z1fv", "g", "h"]));
    }
}
