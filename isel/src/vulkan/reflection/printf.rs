//! What the host needs in order to read the buffer that `printf` writes.

use serde::{Deserialize, Serialize};

/// An entry in the table that `printf` records refer to.
///
/// The buffer is an array of 32-bit words, which the host clears before a dispatch. Word 0 counts the words that the
/// records take, even those for which there was no room. A record is the index of its entry, then its arguments.
/// Each lane of an argument takes one word, or two if it has 8 bytes. A `%s` argument is the index of another entry.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PrintfFormat {
    /// The format, or the text of a `%s` argument.
    pub format: String,
    /// What follows the index in a record.
    pub arguments: Vec<PrintfArgument>,
}

/// The shape of one argument of `printf`. The format tells whether it is an integer or a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PrintfArgument {
    /// The size of a lane.
    pub bytes: u32,
    /// 1 for a scalar.
    pub lanes: u32,
}
