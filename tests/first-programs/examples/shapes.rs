//! Draws two shapes, outlines what OpenCV finds of them, and writes the picture to the path that it is given.
#![forbid(unsafe_code)]

use tenon_opencv::runtime::Error;
use tenon_opencv::{self as cv, Mat, Point, Rect, Scalar};

fn main() -> Result<(), Error> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "shapes.png".into());
    let (yellow, green) = (Scalar::of_with(50.0, 200.0, 250.0, 0.0)?, Scalar::of_with(0.0, 255.0, 0.0, 0.0)?);

    let mut picture = Mat::filled(120, 200, cv::CV_8UC3, 0.0)?;
    cv::circle_with(&mut picture, Point { x: 50, y: 60 }, 30, &yellow, cv::FILLED, cv::LINE_8, 0)?;
    cv::rectangle_with(
        &mut picture,
        Rect { x: 110, y: 30, width: 60, height: 50 },
        &yellow,
        cv::FILLED,
        cv::LINE_8,
        0,
    )?;

    let (mut gray, mut outlines) = (Mat::new(), Vec::<Vec<Point>>::new());
    cv::cvt_color(&picture, &mut gray, cv::COLOR_BGR2GRAY)?;
    cv::find_contours(&gray, &mut outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE)?;
    for outline in &outlines {
        cv::rectangle(&mut picture, cv::bounding_rect(outline)?, &green)?;
    }

    if !cv::imwrite(&path, &picture)? {
        return Err(Error::new(format!("cannot write {path}")));
    }
    println!("Wrote {path}, with {} shapes", outlines.len());
    Ok(())
}
