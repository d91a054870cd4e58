use tenon_cases::everyday::conversions::*;

use super::Outcome;

#[test]
fn an_input_takes_each_type_that_converts() -> Outcome {
    let mut image = Image::new_with(5)?;
    assert_eq!(size_of(&image)?, 5);
    assert_eq!(size_of(&mut image)?, 5);
    assert_eq!(size_of(image)?, 5);
    assert_eq!(size_of(&Photo::new()?)?, 12);
    assert_eq!(size_of(2.5)?, 2);
    assert_eq!(size_of(b"four")?, 4);
    assert_eq!(size_of(&[Point { x: 1, y: 2 }; 3][..])?, 3);
    Ok(())
}

#[test]
fn an_output_is_written_to() -> Outcome {
    let (mut image, mut photo) = (Image::new()?, Photo::new()?);
    filter(4.0, &mut image)?;
    filter(&image, &mut photo)?;
    assert_eq!((image.size()?, photo.size()?), (4, 4));

    let mut points = vec![Point { x: 8, y: 9 }];
    filter(&image, &mut points)?;
    assert_eq!((points.len(), points[0].y, points[3].y), (4, 9, 0));

    let mut lists = Vec::<Vec<f32>>::new();
    filter(&points, &mut lists)?;
    assert_eq!(lists, [[0.0; 2]; 4]);
    Ok(())
}

#[test]
fn an_output_comes_back_from_a_call_that_throws() {
    let mut bytes = Vec::<u8>::new();
    assert_eq!(fail_late(&mut bytes).unwrap_err().message(), "too late");
    assert_eq!(bytes, [0; 3]);
}

#[test]
fn a_value_is_made_from_text_or_a_number() -> Outcome {
    let name = Name::new("Ada")?;
    assert_eq!(greet(&name)?, "hello Ada");
    assert_eq!(greet("Grace")?, "hello Grace");
    assert_eq!(greet(7)?, "hello 7");
    assert_eq!(text_of(&name)?, "Ada");
    Ok(())
}

#[test]
fn a_conversion_that_fails_is_the_calls_error() {
    assert_eq!(greet(-1).unwrap_err().message(), "a name has no sign");
    assert_eq!(greet("a\0b").unwrap_err().message(), "a C string cannot hold a NUL");
}
