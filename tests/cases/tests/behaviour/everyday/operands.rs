use tenon_cases::everyday::operands::*;

use super::Outcome;

#[test]
fn owners_are_operands_by_reference_and_by_value() -> Outcome {
    let (a, b) = (Text::new("a")?, Text::new("b")?);
    assert_eq!((&a + &b).text()?, "ab");
    assert_eq!((&*a + &b + &*a).text()?, "aba");
    assert_eq!((2 * -(&a + &b)).text()?, "baba");

    let mut sum = a + b;
    sum += Text::new("c")?;
    assert_eq!(sum.text()?, "abc");
    Ok(())
}

#[test]
fn values_that_borrow_are_operands() -> Outcome {
    let (empty, word) = (Text::new("")?, Text::new("word")?);
    let (x, y) = (Span::new(&empty)?, Span::new(&word)?);
    assert_eq!((&y + &y).text()?, "wordword");
    assert_eq!((&x | &y).text()?, "word");
    Ok(())
}
