; The lanes of a constant vector are packed bit by bit, however wide they are.
;
; LAUNCH: look_up global=2
; BUFFER: u64 0*4
; EXPECT: 5 1 0xffffffffffffffff 0

target triple = "spirv64-unknown-unknown"

@table = internal addrspace(2) constant [2 x <2 x i65>] [
  <2 x i65> <i65 1, i65 u0x10000000000000005>, <2 x i65> <i65 -1, i65 u0x0ffffffffffffffff>]

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @look_up(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %entry = getelementptr <2 x i65>, ptr addrspace(2) @table, i64 %id
  %pair = load <2 x i65>, ptr addrspace(2) %entry
  %second = extractelement <2 x i65> %pair, i32 1
  %wide = zext i65 %second to i128
  %own = getelementptr i128, ptr addrspace(1) %out, i64 %id
  store i128 %wide, ptr addrspace(1) %own
  ret void
}
