//! A TableGen reader, the SPIR-V target description, and the generators that turn it into Rust.
//!
//! Reading has two steps. `syntax` turns a file and its includes into statements, and `evaluate` runs those
//! statements to make [`Records`]. A [generator](generate) then writes source code from the records.
//!
//! ```
//! let records = spirv_td::Records::parse("colours.td", r#"
//!     class Colour<int red> { int Red = red; bit IsWarm = !gt(Red, 127); }
//!     def Orange : Colour<255>;
//!     def Teal : Colour<0>;
//! "#)?;
//! let orange = records.of_class("Colour").next().unwrap();
//! assert_eq!((orange.name(), orange.int("Red")?, orange.bit("IsWarm")?), ("Orange", 255, true));
//! # Ok::<(), spirv_td::Error>(())
//! ```

#![forbid(unsafe_code)]

pub mod build;
mod error;
mod evaluate;
pub mod generate;
pub mod limits;
mod record;
mod syntax;
mod term;
mod value;

pub use error::{Error, Location, Result};
pub use record::{Field, Record, Records};
pub use term::Term;
pub use value::{Bit, Dag, DagArgument, List, Value};
