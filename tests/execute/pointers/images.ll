; An image and a sampler that are kept in one structure, and an image that is chosen at run time.
; ENV: vulkan

target triple = "spirv64-unknown-unknown"

%image = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)

declare <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(%image, target("spirv.Sampler"), <2 x float>)

; LAUNCH: choose
; VALUE: u32 1
; IMAGE: read r32f 1x1 f32 10
; IMAGE: read r32f 1x1 f32 20
; SAMPLER: normalized nearest edge
; BUFFER: f32 0
; EXPECT: 20
define spir_kernel void @choose(i32 %which, %image %first, %image %second, target("spirv.Sampler") %sampler, ptr addrspace(1) %out) {
  %kept = alloca { [2 x %image], target("spirv.Sampler") }, align 8
  store %image %first, ptr %kept, align 8
  %next = getelementptr inbounds i8, ptr %kept, i64 8
  store %image %second, ptr %next, align 8
  %last = getelementptr inbounds i8, ptr %kept, i64 16
  store target("spirv.Sampler") %sampler, ptr %last, align 8
  %slot = getelementptr inbounds %image, ptr %kept, i32 %which
  %chosen = load %image, ptr %slot, align 8
  %same = load target("spirv.Sampler"), ptr %last, align 8
  %texel = call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(%image %chosen, target("spirv.Sampler") %same, <2 x float> zeroinitializer)
  %red = extractelement <4 x float> %texel, i32 0
  store float %red, ptr addrspace(1) %out, align 4
  ret void
}
