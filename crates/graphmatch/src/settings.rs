//! A settings struct as names and values in text. A field of a nested struct is `outer.inner`.

use gm_core::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// How alike two names must be for one to be suggested. Lower suggests more, and more wildly.
const LEAST_SIMILARITY: f64 = 0.7;

/// One setting of a method.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// What `--set` calls it.
    pub name: String,
    /// Its value unless it is set, written as `--set` takes it.
    pub default: String,
}

fn default_tree<S: Default + Serialize>() -> Value {
    // By way of text, which keeps the short spelling of a single-precision number.
    let text = serde_json::to_string(&S::default());
    text.and_then(|text| serde_json::from_str(&text)).expect("settings are plain data")
}

pub(crate) fn defaults<S: Default + Serialize>() -> Vec<Setting> {
    fn leaves(name: &str, value: &Value) -> Vec<Setting> {
        match value {
            Value::Object(fields) => {
                let inner =
                    |field: &str| [name, field].join(if name.is_empty() { "" } else { "." });
                fields.iter().flat_map(|(field, value)| leaves(&inner(field), value)).collect()
            }
            _ if name.is_empty() => Vec::new(),
            Value::String(text) => vec![Setting { name: name.into(), default: text.clone() }],
            _ => vec![Setting { name: name.into(), default: value.to_string() }],
        }
    }
    leaves("", &default_tree::<S>())
}

pub(crate) fn changed<S>(changes: &[(&str, &str)]) -> Result<S>
where
    S: Default + Serialize + DeserializeOwned,
{
    let (mut settings, mut tree) = (S::default(), default_tree::<S>());
    for &(name, text) in changes {
        let Some(field) =
            tree.pointer_mut(&format!("/{}", name.replace('.', "/").replace('-', "_")))
        else {
            return Err(unknown("setting", name, defaults::<S>().iter().map(|known| &*known.name)));
        };
        // JSON has no `.5` or `+1`, which people write.
        let number = || text.parse().ok().and_then(serde_json::Number::from_f64).map(Value::Number);
        *field = serde_json::from_str(text).ok().or_else(number).unwrap_or_else(|| text.into());
        settings = S::deserialize(&tree)
            .map_err(|cause| Error::Invalid(format!("`{name}` cannot be `{text}`: {cause}")))?;
    }
    Ok(settings)
}

/// Unit costs of edits, but for `changes`: pairs of a cost's name and its value.
pub fn edit_costs(changes: &[(&str, &str)]) -> Result<gm_qap::EditCosts> {
    changed(changes)
}

/// Says that no `kind` of thing is called `name`, and what may have been meant.
pub(crate) fn unknown<'n>(kind: &str, name: &str, known: impl Iterator<Item = &'n str>) -> Error {
    let known: Vec<_> = known.collect();
    let scored =
        known.iter().map(|other| (strsim::jaro_winkler(&name.to_lowercase(), other), other));
    let hint = match scored.max_by(|x, y| x.0.total_cmp(&y.0)) {
        Some((similarity, nearest)) if similarity >= LEAST_SIMILARITY => {
            format!("did you mean `{nearest}`?")
        }
        Some(_) => format!("choose from {}", known.join(", ")),
        None => "this method has none".into(),
    };
    Error::Invalid(format!("there is no {kind} `{name}`; {hint}"))
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Outer {
        most_rounds: Option<usize>,
        inner: Inner,
    }

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Inner {
        rate: f32,
        kernel: String,
    }

    #[test]
    fn settings_are_listed_and_changed_by_name() {
        let names: Vec<_> = defaults::<Outer>().into_iter().map(|setting| setting.name).collect();
        assert_eq!(names, ["inner.kernel", "inner.rate", "most_rounds"]);
        let changes = [("most-rounds", "3"), ("inner.rate", ".5"), ("inner.kernel", "heat")];
        let inner = Inner { rate: 0.5, kernel: "heat".into() };
        assert_eq!(changed(&changes), Ok(Outer { most_rounds: Some(3), inner }));
    }

    #[test]
    fn a_wrong_name_or_value_is_explained() {
        let message = |name, value| changed::<Outer>(&[(name, value)]).unwrap_err().to_string();
        assert!(message("most_ronds", "3").contains("did you mean `most_rounds`"));
        assert!(message("zzz", "3").contains("choose from inner.kernel"));
        assert!(message("most_rounds", "-3").contains("`most_rounds` cannot be `-3`"));
    }
}
