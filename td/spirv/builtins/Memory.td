// Vector loads and stores, copies, address spaces and printf.

class EachWidth<string stem, string suffix = ""> {
  list<string> Names = !foreach(width, VectorWidths, stem # width # suffix);
}

def : OpenClC<EachWidth<"vload">.Names, (fn (vec N, T), size_t:$offset, (ptr T):$p), (OpenCL_vloadn $offset, $p, N)>;
def : OpenClC<EachWidth<"vstore">.Names, (fn void, (vec N, T):$data, size_t:$offset, (ptr mutable, T):$p),
              (OpenCL_vstoren $data, $offset, $p)>;

defvar StoreHalf = (fn void, F:$data, size_t:$offset, (ptr mutable, f16):$p);
defvar StoreHalves = (fn void, (vec N, F):$data, size_t:$offset, (ptr mutable, f16):$p);

def : OpenClC<["vload_half", "vloada_half"], (fn F, size_t:$offset, (ptr f16):$p), (OpenCL_vload_half $offset, $p)>;
def : OpenClC<["vstore_half", "vstorea_half"], StoreHalf, (OpenCL_vstore_half $data, $offset, $p)>;
foreach rounding = StatedRoundings in
  def : OpenClC<["vstore_half" # rounding.Suffix, "vstorea_half" # rounding.Suffix], StoreHalf,
                (OpenCL_vstore_half_r $data, $offset, $p, rounding.Mode)>;

foreach aligned = ["", "a"] in {
  defvar load = "vload" # aligned # "_half";
  defvar store = "vstore" # aligned # "_half";
  def : OpenClC<EachWidth<load>.Names, (fn (vec N, F), size_t:$offset, (ptr f16):$p),
                (!cast<Instruction>("OpenCL_" # load # "n") $offset, $p, N)>;
  def : OpenClC<EachWidth<store>.Names, StoreHalves, (!cast<Instruction>("OpenCL_" # store # "n") $data, $offset, $p)>;
  foreach rounding = StatedRoundings in
    def : OpenClC<EachWidth<store, rounding.Suffix>.Names, StoreHalves,
                  (!cast<Instruction>("OpenCL_" # store # "n_r") $data, $offset, $p, rounding.Mode)>;
}

//===-- Asynchronous copies -------------------------------------------------------------------------------------===//

def : OpenClC<["async_work_group_copy"], (fn event_t, (ptr A):$to, (ptr A):$from, size_t:$count, event_t:$event),
              (OpGroupAsyncCopy InWorkgroup, $to, $from, $count, (like $count, 1), $event)>;
def : OpenClC<["async_work_group_strided_copy"],
              (fn event_t, (ptr A):$to, (ptr A):$from, size_t:$count, size_t:$stride, event_t:$event),
              (OpGroupAsyncCopy InWorkgroup, $to, $from, $count, $stride, $event)>;
def : OpenClC<["wait_group_events"], (fn void, i32:$count, (ptr event_t):$events),
              (OpGroupWaitEvents InWorkgroup, $count, $events)>;

let When = ForVulkan in
  def : OpenClC<["prefetch", "__spirv_ocl_prefetch"], (fn void, rest), (undefined)>;
def : OpenClC<["prefetch"], (fn void, (ptr global, A):$p, size_t:$count), (OpenCL_prefetch $p, $count)>;

//===-- Address spaces ------------------------------------------------------------------------------------------===//

foreach names = [["global", "CrossWorkgroup"], ["local", "Workgroup"],
                 ["private", "Function"]] in {
  defvar space = !cast<SpaceSet>(names[0]);
  def : Overload<["__to_" # names[0], "llvm.spv.generic.cast.to.ptr.explicit",
                  "__spirv_GenericCastToPtrExplicit"],
                 (fn (ptr space), (ptr generic, i8):$p, rest),
                 (typed (ptr space, i8), (OpGenericCastToPtrExplicit $p, Spv<"StorageClass", names[1]>))>;
}

// The bits of the two kinds of memory lie a byte above the flags of OpenCL C.
def : OpenClC<["get_fence"], (fn i32, (ptr generic, i8):$p),
              (G_And (G_LShr (typed i32, (OpGenericPtrMemSemantics $p)), 8), 3)>;

def print : Handler<"memory", -1>;
def : Overload<["printf", "__spirv_ocl_printf"], (fn i32, (ptr):$format, rest:$values), (print $format, $values)>;
