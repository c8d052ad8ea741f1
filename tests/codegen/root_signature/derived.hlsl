// Without a stated signature, one is derived. Each class of registers is numbered by itself, so `Pair` skips only t1.
// RUN: %hlsl -T cs_6_5 %s | spirv-llc -filetype=null --root-signature=%t.rts
// RUN: obj2yaml %t.rts | FileCheck %s --implicit-check-not=RangeType

// CHECK:      NumRootParameters: 1
// CHECK:      RangeType: SRV
// CHECK-NEXT: NumDescriptors: 1
// CHECK-NEXT: BaseShaderRegister: 1
// CHECK:      RangeType: SRV
// CHECK-NEXT: NumDescriptors: 2
// CHECK-NEXT: BaseShaderRegister: 2
// CHECK:      RangeType: UAV
// CHECK-NEXT: NumDescriptors: 1
// CHECK-NEXT: BaseShaderRegister: 0
// CHECK:      RangeType: CBuffer
// CHECK-NEXT: NumDescriptors: 1
// CHECK-NEXT: BaseShaderRegister: 0

StructuredBuffer<float> Placed : register(t1);
StructuredBuffer<float> Pair[2];
RWStructuredBuffer<float> Out;
float scale;

[numthreads(1, 1, 1)]
void main() { Out[Out.IncrementCounter()] = Placed[0] + Pair[1][0] * scale; }
