; Lanes that are not whole bytes lie side by side, even where they make up more bits than any integer may have.
; LAUNCH: test
; BUFFER: u32 0x11111111*160
; BUFFER: u32 0xffffffff*160
; EXPECT: 0x11111111*154 0x45111111 0x44444444 0x44444444 0x44444444 0xff444444 0xffffffff

target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lanes = load <40 x i127>, ptr addrspace(1) %in, align 4
  %second = extractelement <40 x i127> %lanes, i32 1
  %changed = insertelement <40 x i127> %lanes, i127 %second, i32 39
  %regrouped = bitcast <40 x i127> %changed to <127 x i40>
  store <127 x i40> %regrouped, ptr addrspace(1) %out, align 4
  ret void
}
