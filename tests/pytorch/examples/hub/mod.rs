//! Files from the Hugging Face Hub.

use std::path::PathBuf;

use tenon_pytorch::runtime::Error;

/// The download is a plain request, because mirrors of the hub leave out headers that hf-hub's own needs.
pub fn download(model: &str, file: &str) -> Result<PathBuf, Error> {
    let folder = hf_hub::Cache::from_env().path().clone();
    let path = folder.join(format!("{model}/{file}").replace('/', "--"));
    if !path.exists() {
        let hub = hf_hub::api::sync::ApiBuilder::from_env().build().map_err(Error::new)?;
        let url = hub.model(model.into()).url(file);
        println!("Downloading {url}");
        std::fs::create_dir_all(&folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(&folder)?;
        std::io::copy(&mut ureq::get(&url).call().map_err(Error::new)?.into_reader(), &mut draft)?;
        draft.persist(&path).map_err(Error::new)?;
    }
    Ok(path)
}
