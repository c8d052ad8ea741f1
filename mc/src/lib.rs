//! SPIR-V at the level of words: descriptors, register classes, the encoder and the printer.
