//! libpq's password file: lines of `host:port:database:user:password`, where `*` matches anything.

use std::path::Path;

use super::ConnectError;

/// The password of the first line that matches. The file is read each time, so a password can change under us.
pub(super) fn look_up(path: &Path, key: &[String; 4]) -> Result<Option<String>, ConnectError> {
    let text = std::fs::read_to_string(path).map_err(|error| ConnectError::file("passfile", path, error))?;
    let matches = |fields: &Vec<String>| fields.iter().zip(key).all(|(field, wanted)| field == "*" || field == wanted);
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    Ok(lines.map(fields).filter(matches).find_map(|fields| fields.into_iter().nth(key.len())))
}

fn fields(line: &str) -> Vec<String> {
    let (mut fields, mut field) = (Vec::new(), String::new());
    let mut chars = line.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => field.extend(chars.next()),
            ':' => fields.push(std::mem::take(&mut field)),
            _ => field.push(c),
        }
    }
    fields.push(field);
    fields
}
