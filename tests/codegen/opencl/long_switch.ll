; More cases than an OpSwitch may have, and more predecessors than an OpPhi can list.
; RUN: { echo 'define i32 @identity(i32 %%key) { entry: switch i32 %%key, label %%join ['; \
; RUN:   seq 33000 | sed 's/.*/i32 &, label %%case&/'; echo ']'; \
; RUN:   seq 33000 | sed 's/.*/case&: br label %%join/'; \
; RUN:   echo 'join: %%value = phi i32 [0, %%entry]'; seq 33000 | sed 's/.*/, [&, %%case&]/'; \
; RUN:   echo 'ret i32 %%value }'; } > %t.ll
; RUN: spirv-llc -mtriple=spirv64 %t.ll -o %t.s
; RUN: test $(grep -c OpSwitch %t.s) = 3 && test $(grep -c OpPhi %t.s) = 3
; The validator takes minutes over this many blocks.
; VALIDATOR: none
