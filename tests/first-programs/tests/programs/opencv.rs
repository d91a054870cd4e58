use tenon_opencv::runtime::{Error, Owned};
use tenon_opencv::{self as cv, Mat, Point, Size};

/// Two yellow rectangles on black, in blue, green and red.
fn image() -> Result<Owned<Mat>, Error> {
    let is_inside =
        |x, y| (8..24).contains(&x) && (10..30).contains(&y) || (36..56).contains(&x) && (20..40).contains(&y);
    let pixels = (0..48 * 64).flat_map(|at| if is_inside(at % 64, at / 64) { [50u8, 200, 250] } else { [0; 3] });
    Mat::from_slice(48, 64, cv::CV_8UC3, &Vec::from_iter(pixels))
}

/// The values are those of the same program in C++.
#[test]
fn edges_are_found_and_outlined() -> Result<(), Error> {
    let (mut gray, mut blurred, mut edges) = (Mat::new(), Mat::new(), Mat::new());
    cv::cvt_color(&image()?, &mut gray, cv::COLOR_BGR2GRAY)?;
    cv::gaussian_blur(&gray, &mut blurred, Size { width: 5, height: 5 }, 1.2)?;
    cv::canny(&blurred, &mut edges, 50.0, 150.0)?;
    assert_eq!((gray.get::<u8>(15, 15)?, blurred.get::<u8>(10, 8)?), (198, 89));
    assert_eq!(cv::count_non_zero(&edges)?, 144);

    let mut contours: Vec<Vec<Point>> = Vec::new();
    cv::find_contours(&edges, &mut contours, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE)?;
    assert_eq!((contours.len(), contours[0].len()), (2, 12));
    let bounds = cv::bounding_rect(&contours[0])?;
    assert_eq!((bounds.x, bounds.y, bounds.width, bounds.height), (35, 19, 21, 21));

    let error = cv::cvt_color(&gray, &mut blurred, cv::COLOR_BGR2GRAY).unwrap_err();
    assert!(error.to_string().contains("channels"));
    Ok(())
}

#[test]
fn a_decoded_picture_outlives_its_bytes() -> Result<(), Error> {
    let mut png = Vec::new();
    assert!(cv::imencode(".png", &image()?, &mut png)?);
    let decoded = cv::imdecode(&png, cv::IMREAD_COLOR)?;
    drop(png);
    assert_eq!(decoded.get::<[u8; 3]>(15, 15)?, [50, 200, 250]);
    Ok(())
}

#[test]
fn pixels_are_checked() -> Result<(), Error> {
    let mut matrix = Mat::from_slice(2, 2, cv::CV_32FC1, &[1f32, 2.0, 3.0, 4.0])?;
    matrix.set(1, 0, 9f32)?;
    assert_eq!(matrix.to_vec::<f32>()?, [1.0, 2.0, 9.0, 4.0]);
    assert_eq!(matrix.col(0)?.to_vec::<f32>()?, [1.0, 9.0]);
    assert!(matrix.get::<f32>(2, 0).is_err() && matrix.get::<f32>(0, -1).is_err());
    assert!(matrix.get::<u8>(0, 0).is_err() && matrix.get::<[f32; 2]>(0, 0).is_err());
    assert!(
        Mat::from_slice(2, 2, cv::CV_32FC1, &[1f32]).is_err() && Mat::from_slice(1, 1, cv::CV_32FC1, &[1u8]).is_err()
    );
    Ok(())
}

#[test]
fn nineteen_in_twenty_plain_functions_are_safe() {
    let report = include_str!("../../../../presets/opencv/crate/report.jsonl");
    let is_plain = |entry: &serde_json::Value| {
        let name = entry["cpp"].as_str().and_then(|cpp| cpp.strip_prefix("cv::"));
        entry["kind"] == "function" && name.is_some_and(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
    };
    let plain: Vec<_> = report.lines().map(|line| serde_json::from_str(line).unwrap()).filter(is_plain).collect();
    let safe = plain.iter().filter(|entry| entry["safety"] == "safe" || entry["safety"] == "trusted").count();
    assert!(plain.len() > 350 && 20 * safe >= 19 * plain.len(), "{safe} of {}", plain.len());
}
