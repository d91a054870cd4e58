//! C++ text that remembers which piece each line came from.

use super::Piece;

pub(crate) struct Listing<'a> {
    pub text: String,
    /// Each piece after the number of its first line.
    starts: Vec<(usize, &'a Piece)>,
}

impl<'a> Listing<'a> {
    /// `head` is whole lines that belong to no piece.
    pub fn new(head: &str, pieces: impl IntoIterator<Item = &'a Piece>) -> Self {
        let mut listing = Self { text: head.to_owned(), starts: Vec::new() };
        let mut line = head.matches('\n').count();
        for piece in pieces {
            listing.starts.push((line, piece));
            let text = format!("\n{}\n", piece.code.trim_matches('\n'));
            line += text.matches('\n').count();
            listing.text += &text;
        }
        listing
    }

    /// The piece that a line is in, counting from 0.
    pub fn piece_at(&self, line: usize) -> Option<&'a Piece> {
        let after = self.starts.partition_point(|&(start, _)| start <= line);
        Some(self.starts[after.checked_sub(1)?].1)
    }
}
