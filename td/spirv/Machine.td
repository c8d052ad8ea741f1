// The registers and instructions of SPIR-V: all that `spirv-mc` is generated from.
