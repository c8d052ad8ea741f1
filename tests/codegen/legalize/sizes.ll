; Short inputs that stand for more code than a module can hold are refused before that code is written.
; RUN: split-file %s %t
; RUN: not spirv-llc -mtriple=spirv64 %t/product.ll -o - 2>&1 | FileCheck %s --check-prefix=PRODUCT
; RUN: not spirv-llc -mtriple=spirv64 %t/store.ll -o - 2>&1 | FileCheck %s --check-prefix=STORE
; RUN: not spirv-llc -mtriple=spirv64 %t/array.ll -o - 2>&1 | FileCheck %s --check-prefix=ARRAY
; PRODUCT: `<4096 x i4096>` is past the limit of
; STORE: `<4096 x i16383>` is past the limit of
; ARRAY: `[60000 x i4096]` takes more than
;
; Only bitcode can state a constant whose members are shared. This one has two million leaves.
; RUN: bash %t/tree.sh | opt -passes=instsimplify -o %t/tree.bc
; RUN: not spirv-llc -mtriple=spirv64 %t/tree.bc -o - 2>&1 | FileCheck %s --check-prefix=TREE
; TREE: `%t20` takes more than

;--- product.ll
define <4096 x i4096> @squares(<4096 x i4096> %x) {
  %product = mul <4096 x i4096> %x, %x
  ret <4096 x i4096> %product
}

;--- store.ll
define void @clear(ptr addrspace(1) %out) {
  store <4096 x i16383> zeroinitializer, ptr addrspace(1) %out
  ret void
}

;--- array.ll
define [60000 x i4096] @read(ptr addrspace(1) %in) {
  %all = load [60000 x i4096], ptr addrspace(1) %in
  ret [60000 x i4096] %all
}

;--- tree.sh
echo '%t0 = type { i24, i24 }'
for i in {1..20}; do echo "%t$i = type { %t$((i - 1)), %t$((i - 1)) }"; done
echo 'define void @plant(ptr addrspace(1) %out) {'
echo '%v0 = insertvalue %t0 undef, i24 1, 0'
for i in {1..20}; do
  echo "%left$i = insertvalue %t$i undef, %t$((i - 1)) %v$((i - 1)), 0"
  echo "%v$i = insertvalue %t$i %left$i, %t$((i - 1)) %v$((i - 1)), 1"
done
echo 'store %t20 %v20, ptr addrspace(1) %out, align 4'
echo 'ret void }'
