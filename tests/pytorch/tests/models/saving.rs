//! What a save does to the folder, when it works and when it fails.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tenon_pytorch::StateDict;
use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10::{Device, ScalarType};
use tenon_pytorch::checkpoint::{self, Value};
use tenon_pytorch::runtime::Error;

type Save = fn(StateDict, &Path) -> Result<(), Error>;

const SAVES: [Save; 2] =
    [|state, path| checkpoint::save(state, path), |state, path| checkpoint::save_safetensors(state, path)];

fn holding(tensor: Tensor) -> Result<StateDict, Error> {
    Ok(StateDict::from_iter([("a", at::ones(&[2])?), ("b", tensor)]))
}

#[test]
fn a_failed_save_leaves_the_earlier_file_and_nothing_else() -> Result<(), Error> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("weights");
    let meta = at::ones(&[2])?.to_device(Device::new_device_string("meta")?, ScalarType::Float)?;
    let cases = [(meta, "meta tensor"), (Tensor::new(), "undefined"), (at::eye(2)?.to_sparse()?, "not dense")];
    for save in SAVES {
        save(holding(at::eye(2)?)?, &path)?;
        let before = fs::read(&path)?;
        for (tensor, wanted) in &cases {
            let error = save(holding(tensor.clone())?, &path).unwrap_err().to_string();
            assert!(error.starts_with(&format!("cannot save {}: `b`: ", path.display())), "{error}");
            assert!(error.contains(wanted), "{error}");
        }
        // No memory holds this, which shows only once the file is partly written.
        assert!(save(holding(at::ones(&[1])?.expand(&[1 << 50])?)?, &path).is_err());
        assert_eq!((fs::read(&path)?, fs::read_dir(&folder)?.count()), (before, 1));
    }
    Ok(())
}

#[test]
fn a_new_file_has_the_usual_permissions_and_a_replaced_one_keeps_its_own() -> Result<(), Error> {
    let mode = |path: &Path| fs::metadata(path).map(|metadata| metadata.permissions().mode() & 0o777);
    for save in SAVES {
        let folder = tempfile::tempdir()?;
        let (path, usual) = (folder.path().join("weights"), folder.path().join("usual"));
        fs::write(&usual, "")?;
        save(StateDict::new(), &path)?;
        assert_eq!(mode(&path)?, mode(&usual)?);
        fs::set_permissions(&path, Permissions::from_mode(0o640))?;
        save(StateDict::new(), &path)?;
        assert_eq!(mode(&path)?, 0o640);
        assert!(save(StateDict::new(), folder.path()).unwrap_err().to_string().ends_with("not a regular file"));
    }
    Ok(())
}

#[test]
fn a_view_is_saved_without_the_rest_of_its_storage() -> Result<(), Error> {
    let file = tempfile::NamedTempFile::new()?;
    checkpoint::save(at::eye(1000)?.select(1, 1)?.narrow(0, 0, 3)?, &file)?;
    assert!(fs::metadata(&file)?.len() < 2000);
    assert_eq!(checkpoint::load(&file)?.to_tensor()?.to_vec::<f32>()?, [0.0, 1.0, 0.0]);
    Ok(())
}

#[test]
fn what_could_not_be_loaded_is_not_saved() -> Result<(), Error> {
    let file = tempfile::NamedTempFile::new()?;
    let nested = |depth| at::eye(2).map(|eye| (0..depth).fold(Value::from(eye), |inner, _| vec![inner].into()));
    checkpoint::save(nested(100)?, &file)?;
    assert!(matches!(checkpoint::load(&file)?, Value::List(_)));

    let wide = holding(at::eye(2)?.to_dtype(ScalarType::ComplexDouble)?)?;
    for (outcome, wanted) in [
        (checkpoint::save(nested(101)?, &file), "nest more than 100 deep"),
        (checkpoint::save(Value::dict([(Value::List(Vec::new()), Value::None)]), &file), "as a dict's key"),
        (checkpoint::save_safetensors(wide, &file), "`b`: safetensors has no dtype for complex128"),
        (checkpoint::save_safetensors(StateDict::from_iter([("__metadata__", at::eye(2)?)]), &file), "reserves"),
        (checkpoint::save_safetensors(Value::dict([("epoch", 3.into())]), &file), "`epoch`: expected a tensor"),
    ] {
        let error = outcome.unwrap_err();
        assert!(error.to_string().contains(wanted), "{error}");
    }
    Ok(())
}
