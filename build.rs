//! Lists the migrations for `restore`, which runs them on the driver's own connection, as diesel's has no COPY.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // diesel's macro cannot see a new folder by itself either.
    println!("cargo:rerun-if-changed=migrations");
    let mut folders: Vec<PathBuf> = fs::read_dir("migrations")?.flatten().map(|entry| entry.path()).collect();
    folders.retain(|folder| folder.join("up.sql").is_file());
    folders.sort();
    let mut list = String::new();
    for folder in folders {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let version = name.split('_').next().unwrap_or_default().replace('-', "");
        let (up, down) = (fs::read_to_string(folder.join("up.sql"))?, fs::read_to_string(folder.join("down.sql"))?);
        list += &format!("Migration {{ version: {version:?}, up: {up:?}, down: {down:?} }},\n");
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("migrations.rs"), format!("&[{list}]"))?)
}
