//! naga's messages, without the numbers and the type names of its own data.

use std::error::Error;

const SCALARS: [(&str, &str); 4] =
    [("Float, width: 4", "f32"), ("Sint, width: 4", "i32"), ("Uint, width: 4", "u32"), ("Bool, width: 1", "bool")];
const SIZES: [(&str, u8); 3] = [("Bi", 2), ("Tri", 3), ("Quad", 4)];

/// An error with its causes, less those that only say in which function or expression it is.
pub(super) fn explain(error: &dyn Error) -> String {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    let telling = causes.filter(|it| it.source().is_none() || !it.to_string().ends_with(" is invalid"));
    tidy(&telling.map(ToString::to_string).collect::<Vec<_>>().join(": "))
}

pub(super) fn tidy(message: &str) -> String {
    if message.starts_with("The `return` expression None") {
        return "the function can end without returning a value".to_owned();
    }
    let mut text = message.replace("stored in [", "stored in the variable [");
    for (fields, scalar) in SCALARS {
        text =
            text.replace(&format!("Scalar {{ kind: {fields} }}"), scalar).replace(&format!("Scalar({scalar})"), scalar);
        for (size, columns) in SIZES {
            text = text
                .replace(&format!("Vector {{ size: {size}, scalar: {scalar} }}"), &format!("vec{columns}<{scalar}>"));
            for (rows, count) in SIZES {
                let matrix = format!("Matrix {{ columns: {size}, rows: {rows}, scalar: {scalar} }}");
                text = text.replace(&matrix, &format!("mat{columns}x{count}<{scalar}>"));
            }
        }
    }
    let mut pieces = text.split(" [");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |before, piece| match piece.split_once(']').filter(|it| it.0.parse::<u32>().is_ok()) {
        None => before + " [" + piece,
        Some((_, after)) if [" of", " with", " and", " by"].iter().any(|word| before.ends_with(word)) => {
            before + " a value" + after
        }
        Some((_, after)) => before + after,
    })
}
