// The registers and instructions of SPIR-V: all that `spirv-mc` is generated from.
//
// Opcodes, operand kinds, capabilities and extensions come from the Khronos grammar. These files add what it lacks.

#ifndef SPIRV_MACHINE_TD
#define SPIRV_MACHINE_TD

include "Registers.td"
include "InstrFormats.td"
include "Enumerants.td"
include "Versions.td"
include "instructions/Core.td"
include "instructions/Images.td"
include "instructions/Parallel.td"
include "instructions/Extensions.td"
include "instructions/OpenCL.td"
include "instructions/GLSL.td"
include "instructions/DebugInfo.td"

#endif
