//! The values of `--set KEY=VALUE`.

pub fn changes(set: &[(String, String)]) -> Vec<(&str, &str)> {
    set.iter().map(|(key, value)| (&**key, &**value)).collect()
}

pub fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().into(), value.trim().into()))
}
