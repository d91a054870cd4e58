//! A translation unit whose `#include`s are parsed once, while the text after them changes.

use std::ffi::{CString, c_int};
use std::ptr;

use clang_sys::*;

use super::cursor::Cursor;
use super::library::Libclang;
use super::text::text;
use crate::error::{Error, Result};

/// Its text comes from memory, but libclang precompiles the includes only of a file that exists.
const MAIN: &std::ffi::CStr = c"/dev/null";

#[derive(Clone, Copy, PartialEq)]
pub(in crate::parse) enum Bodies {
    Skipped,
    Parsed,
    /// The same, for a unit whose text never changes.
    ParsedOnce,
}

pub(in crate::parse) struct Unit {
    index: CXIndex,
    raw: CXTranslationUnit,
    includes: String,
}

/// An error, with the notes that lead back to its cause.
#[derive(PartialEq)]
pub(in crate::parse) struct Diagnostic {
    pub message: String,
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// Where it and its notes are in the text after the includes, counting from 0.
    pub body_lines: Vec<usize>,
}

impl Unit {
    /// `includes` is precompiled up to its first line that is not for the preprocessor.
    pub fn parse(includes: &str, flags: &[String], bodies: Bodies) -> Result<Self> {
        Self::with_body(includes, "", flags, bodies)
    }

    /// The same, with some text after the includes.
    pub fn with_body(includes: &str, body: &str, flags: &[String], bodies: Bodies) -> Result<Self> {
        Libclang::load()?;
        let fixed = ["-xc++", "-w", "-ferror-limit=0", "-ftemplate-backtrace-limit=0", "-fno-spell-checking"];
        let flags =
            fixed.into_iter().chain(flags.iter().map(String::as_str)).map(CString::new).collect::<Result<Vec<_>, _>>();
        let flags = flags.map_err(|_| {
            Error::new("a compiler flag holds a NUL").remedy("check `defines` and `include` in the preset")
        })?;
        let pointers: Vec<_> = flags.iter().map(|flag| flag.as_ptr()).collect();
        let mut options = CXTranslationUnit_KeepGoing;
        if bodies != Bodies::ParsedOnce {
            options |= CXTranslationUnit_PrecompiledPreamble | CXTranslationUnit_CreatePreambleOnFirstParse;
        }
        if bodies == Bodies::Skipped {
            options |= CXTranslationUnit_SkipFunctionBodies | CXTranslationUnit_DetailedPreprocessingRecord;
        }
        // SAFETY: every pointer outlives the call, and `Drop` frees what is made, even a null unit.
        unsafe {
            let mut unit = Self { index: clang_createIndex(0, 0), raw: ptr::null_mut(), includes: includes.to_owned() };
            super::stack::use_the_spare_stack();
            let source = unit.source(body);
            let (file, count) = (&mut unsaved(&source), pointers.len() as c_int);
            let code = clang_parseTranslationUnit2(
                unit.index,
                MAIN.as_ptr(),
                pointers.as_ptr(),
                count,
                file,
                1,
                options,
                &mut unit.raw,
            );
            check(code).map(|()| unit)
        }
    }

    /// Replaces the text after the includes.
    pub fn set_body(&mut self, body: &str) -> Result<()> {
        let source = self.source(body);
        // SAFETY: `&mut self` shows that no cursor is alive.
        check(unsafe { clang_reparseTranslationUnit(self.raw, 1, &mut unsaved(&source), 0) })
    }

    /// The declaration ends the precompiled part at the same place whatever the body starts with.
    fn source(&self, body: &str) -> String {
        format!("{}static_assert(true);\n{body}", self.includes)
    }

    pub fn root(&self) -> Cursor<'_> {
        // SAFETY: the unit is valid.
        Cursor::new(unsafe { clang_getTranslationUnitCursor(self.raw) })
    }

    /// The declaration on a line of the body, counting from 0, that covers `column`.
    pub fn at(&self, line: usize, column: u32) -> Cursor<'_> {
        // SAFETY: the unit is valid, and libclang checks the position.
        unsafe {
            let location = clang_getLocation(
                self.raw,
                clang_getFile(self.raw, MAIN.as_ptr()),
                (self.first_body_line() + line) as u32,
                column,
            );
            Cursor::new(clang_getCursor(self.raw, location))
        }
    }

    fn first_body_line(&self) -> usize {
        self.includes.lines().count() + 2
    }

    pub fn is_main(file: &str) -> bool {
        file.as_bytes() == MAIN.to_bytes()
    }

    pub fn errors(&self) -> Vec<Diagnostic> {
        // SAFETY: each index is in range, and the unit owns its diagnostics.
        unsafe {
            let place = |diagnostic| {
                let (mut file, mut line, mut column) = (ptr::null_mut(), 0, 0);
                clang_getExpansionLocation(
                    clang_getDiagnosticLocation(diagnostic),
                    &mut file,
                    &mut line,
                    &mut column,
                    ptr::null_mut(),
                );
                (text(clang_getFileName(file)), line, column)
            };
            let set = clang_getDiagnosticSetFromTU(self.raw);
            let all = (0..clang_getNumDiagnosticsInSet(set)).map(|index| clang_getDiagnosticInSet(set, index));
            all.filter(|&diagnostic| clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
                .map(|diagnostic| {
                    let notes = clang_getChildDiagnostics(diagnostic);
                    let notes =
                        (0..clang_getNumDiagnosticsInSet(notes)).map(|index| clang_getDiagnosticInSet(notes, index));
                    let places =
                        [diagnostic].into_iter().chain(notes).map(place).filter(|(file, ..)| Self::is_main(file));
                    let body_lines =
                        places.filter_map(|(_, line, _)| (line as usize).checked_sub(self.first_body_line())).collect();
                    let (file, line, column) = place(diagnostic);
                    Diagnostic {
                        message: text(clang_getDiagnosticSpelling(diagnostic)),
                        file,
                        line,
                        column,
                        body_lines,
                    }
                })
                .collect()
        }
    }
}

fn unsaved(source: &str) -> CXUnsavedFile {
    CXUnsavedFile { Filename: MAIN.as_ptr(), Contents: source.as_ptr().cast(), Length: source.len() as _ }
}

fn check(code: c_int) -> Result<()> {
    match code {
        CXError_Success => Ok(()),
        CXError_Crashed => Err(Error::new("libclang crashed on these headers, or they nest too deeply for its stack")
            .remedy("list fewer headers to find the one that causes it")),
        _ => Err(Error::new(format!("libclang could not read the headers (its error {code})"))
            .remedy("check `standard` and `defines` in the preset")),
    }
}

impl Drop for Unit {
    fn drop(&mut self) {
        // SAFETY: both were made by `parse`, and no cursor outlives `self`.
        unsafe {
            clang_disposeTranslationUnit(self.raw);
            clang_disposeIndex(self.index);
        }
    }
}
