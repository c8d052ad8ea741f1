// A stated signature is written as it is, in each version, at any level of optimization.
// RUN: %hlsl -T cs_6_5 %s | spirv-llc -filetype=null --root-signature=%t.rts
// RUN: obj2yaml %t.rts | FileCheck %s --check-prefixes=CHECK,FLAGS -DVERSION=2
// RUN: %hlsl -T cs_6_5 -Od %s | spirv-llc -filetype=null --root-signature=%t.unoptimized
// RUN: cmp %t.rts %t.unoptimized
// RUN: %hlsl -T cs_6_5 -force-rootsig-ver rootsig_1_0 %s | spirv-llc -filetype=null --root-signature=%t.old
// RUN: obj2yaml %t.old | FileCheck %s -DVERSION=1 --implicit-check-not=DATA_
// RUN: %hlsl -T cs_6_5 -force-rootsig-ver rootsig_1_2 %s | spirv-llc -filetype=null --root-signature=%t.new
// RUN: test $(wc -c < %t.new) = $(($(wc -c < %t.rts) + 4))

// CHECK:      Name: RTS0
// CHECK:      Version: [[VERSION]]
// CHECK:      ParameterType: UAV
// CHECK:      RegisterSpace: 2
// CHECK-NEXT: ShaderRegister: 1
// FLAGS-NEXT: DATA_VOLATILE: true
// CHECK:      Num32BitValues: 4
// CHECK-NEXT: RegisterSpace: 0
// CHECK-NEXT: ShaderRegister: 3
// CHECK:      RangeType: SRV
// CHECK-NEXT: NumDescriptors: -1
// CHECK-NEXT: BaseShaderRegister: 4
// CHECK:      RangeType: UAV
// CHECK:      OffsetInDescriptorsFromTableStart: 100
// CHECK:      AddressV: Clamp
// CHECK:      MipLODBias: 1.5
// CHECK:      ShaderRegister: 6
// CHECK:      DenyPixelShaderRootAccess: true

RWStructuredBuffer<float> Out : register(u1, space2);
StructuredBuffer<float> In[3] : register(t4);
RWBuffer<float> Typed : register(u0);
RWBuffer<float> Unused : register(u9);
cbuffer Settings : register(b3) { float scale; }

[RootSignature("RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), UAV(u1, space=2), RootConstants(num32BitConstants=4, b3),"
               "DescriptorTable(SRV(t4, numDescriptors=unbounded), UAV(u0, offset=100)),"
               "StaticSampler(s6, addressV=TEXTURE_ADDRESS_CLAMP, mipLODBias=1.5)")]
[numthreads(1, 1, 1)]
void main() { Out[0] = In[2][0] * scale + Typed[0]; }
