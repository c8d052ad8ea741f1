; A pointer without `inbounds` may be moved by more than 32 bits hold, whatever the size of its elements.

target triple = "spirv64-unknown-unknown"

; LAUNCH: far
; VALUE: u64 0x100000000
; BUFFER: u64 0*4
; EXPECT: 0x800000000 0 0x400000000 7
define spir_kernel void @far(i64 %count, ptr addrspace(1) %out) {
  %start = ptrtoint ptr addrspace(1) %out to i64
  %away = getelementptr i64, ptr addrspace(1) %out, i64 %count
  %address = ptrtoint ptr addrspace(1) %away to i64
  %distance = sub i64 %address, %start
  store i64 %distance, ptr addrspace(1) %out

  %other = getelementptr i32, ptr addrspace(1) %out, i64 %count
  %is_same = icmp eq ptr addrspace(1) %other, %out
  %flag = zext i1 %is_same to i64
  %second = getelementptr inbounds i64, ptr addrspace(1) %out, i64 1
  store i64 %flag, ptr addrspace(1) %second

  %shifted = lshr i64 %count, 2
  %narrow = trunc i64 %shifted to i32
  %scaled = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %narrow
  %scaled_address = ptrtoint ptr addrspace(1) %scaled to i64
  %scaled_distance = sub i64 %scaled_address, %start
  %third = getelementptr inbounds i64, ptr addrspace(1) %out, i64 2
  store i64 %scaled_distance, ptr addrspace(1) %third

  %steps = sub i64 3, %count
  %back = getelementptr i64, ptr addrspace(1) %away, i64 %steps
  store i64 7, ptr addrspace(1) %back
  ret void
}
