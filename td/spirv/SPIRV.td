// The whole description of the SPIR-V target.

include "Machine.td"
include "Patterns.td"
include "Builtins.td"
include "Equivalents.td"
