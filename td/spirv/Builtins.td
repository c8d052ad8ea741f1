// The builtin overloads: every function that a module may call without defining it. See docs/builtins.md.

include "Machine.td"
include "Generic.td"
include "Patterns.td"

include "builtins/Language.td"
include "builtins/Values.td"

include "builtins/Math.td"
include "builtins/Integers.td"
include "builtins/Conversions.td"
include "builtins/Memory.td"
include "builtins/Atomics.td"
include "builtins/WorkItems.td"
include "builtins/Groups.td"
include "builtins/Images.td"
include "builtins/Enqueue.td"
include "builtins/Intrinsics.td"
include "builtins/FloatIntrinsics.td"
include "builtins/VectorIntrinsics.td"
include "builtins/SpirvFriendly.td"
include "builtins/SpirvTypes.td"
include "builtins/Shaders.td"
