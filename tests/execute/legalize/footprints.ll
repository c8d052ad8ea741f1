; A store writes the bytes of its type and no others. Aggregates with odd and empty members pass through calls,
; selects and memory.
; LAUNCH: test
; BUFFER: u32 0x44332211 0x88776655
; BUFFER: u32 0*4
; EXPECT: 0xff332211 0x332211ff 0xffff5544 0xccddef

target triple = "spirv64-unknown-unknown"

%record = type { i1, [0 x i32], i24, {}, <3 x i8>, i72 }

define internal spir_func %record @toggle(%record %record) noinline {
  %flag = extractvalue %record %record, 0
  %toggled = xor i1 %flag, true
  %result = insertvalue %record %record, i1 %toggled, 0
  ret %record %result
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  call void @llvm.memset(ptr addrspace(1) align 4 %out, i8 -1, i64 12, i1 false)
  %narrow = load i24, ptr addrspace(1) %in, align 4
  store i24 %narrow, ptr addrspace(1) %out, align 4
  %five.at = getelementptr i8, ptr addrspace(1) %out, i64 5
  %five = load i40, ptr addrspace(1) %in, align 4
  store i40 %five, ptr addrspace(1) %five.at, align 1

  %first = insertvalue %record zeroinitializer, i24 %narrow, 2
  %second = call spir_func %record @toggle(%record %first)
  %is_odd = trunc i24 %narrow to i1
  %chosen = select i1 %is_odd, %record %second, %record %first
  %variable = alloca %record
  store %record %chosen, ptr %variable
  %reloaded = load volatile %record, ptr %variable
  %flag = extractvalue %record %reloaded, 0
  %field = extractvalue %record %reloaded, 2
  %negated = sub i24 0, %field
  %result = select i1 %flag, i24 %negated, i24 0
  %result.at = getelementptr i8, ptr addrspace(1) %out, i64 12
  store i24 %result, ptr addrspace(1) %result.at, align 4
  ret void
}
