; Variables that are only known to be generic, an atomic read of constant memory, and a stack that is restored
; though nothing on it has a computed size.
; ENV: opencl
; LAUNCH: spaces
; BUFFER: u32 30 0
; EXPECT: 42 1

@five = internal addrspace(4) global i32 5
@link = internal addrspace(1) global ptr addrspace(4) @five
@seven = internal addrspace(2) constant i32 7

declare i32 @__spirv_FUnordLessThan(float, float)

define spir_kernel void @spaces(ptr addrspace(1) %data) {
  %stack = call ptr @llvm.stacksave()
  %slot = alloca i32, addrspace(4)
  %given = load i32, ptr addrspace(1) %data
  store volatile i32 %given, ptr addrspace(4) %slot
  %a = load volatile i32, ptr addrspace(4) %slot
  call void @llvm.stackrestore(ptr %stack)
  %five = load ptr addrspace(4), ptr addrspace(1) @link
  %b = load i32, ptr addrspace(4) %five
  %c = load atomic i32, ptr addrspace(2) @seven monotonic, align 4
  %ab = add i32 %a, %b
  %sum = add i32 %ab, %c
  store i32 %sum, ptr addrspace(1) %data
  %number = uitofp i32 %sum to float
  %less = call i32 @__spirv_FUnordLessThan(float %number, float 0x7FF8000000000000)
  %second = getelementptr i32, ptr addrspace(1) %data, i32 1
  store i32 %less, ptr addrspace(1) %second
  ret void
}
