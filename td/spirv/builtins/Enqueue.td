// Pipes and device-side enqueue. The names that start with `__` are what clang turns the keywords of OpenCL C into.

defvar Packet = (ptr generic, i8);

foreach Direction = ["Read", "Write"] in {
  defvar direction = !tolower(Direction);
  defvar Pipe = !cast<HandleType>(direction # "_pipe_t");
  defvar layout = (fn i32:$size, i32:$align);
  defvar reserve = !con((fn reserve_id_t, Pipe:$pipe, i32:$count), layout);
  defvar commit = !con((fn void, Pipe:$pipe, reserve_id_t:$id), layout);

  def : Overload<["__" # direction # "_pipe_2"], !con((fn i32, Pipe:$pipe, Packet:$packet), layout),
                 (!cast<Instruction>("Op" # Direction # "Pipe") $pipe, $packet, $size, $align)>;
  def : Overload<["__" # direction # "_pipe_4"],
                 !con((fn i32, Pipe:$pipe, reserve_id_t:$id, i32:$index, Packet:$packet), layout),
                 (!cast<Instruction>("OpReserved" # Direction # "Pipe") $pipe, $id, $index, $packet, $size, $align)>;
  def : Overload<["__reserve_" # direction # "_pipe"], reserve,
                 (!cast<Instruction>("OpReserve" # Direction # "PipePackets") $pipe, $count, $size, $align)>;
  def : Overload<["__commit_" # direction # "_pipe"], commit,
                 (!cast<Instruction>("OpCommit" # Direction # "Pipe") $pipe, $id, $size, $align)>;

  foreach names = [["work_group", "Workgroup"], ["sub_group", "Subgroup"]] in {
    defvar group = Spv<"Scope", names[1]>;
    def : Overload<["__" # names[0] # "_reserve_" # direction # "_pipe"], reserve,
      (!cast<Instruction>("OpGroupReserve" # Direction # "PipePackets") group, $pipe, $count, $size, $align)>;
    def : Overload<["__" # names[0] # "_commit_" # direction # "_pipe"], commit,
      (!cast<Instruction>("OpGroupCommit" # Direction # "Pipe") group, $pipe, $id, $size, $align)>;
  }

  foreach Query = ["Num", "Max"] in
    def : Overload<["__get_pipe_" # !tolower(Query) # "_packets_" # !if(!eq(Direction, "Read"), "ro", "wo")],
                   !con((fn i32, Pipe:$pipe), layout),
                   (!cast<Instruction>("OpGet" # Query # "PipePackets") $pipe, $size, $align)>;
}
def : OpenClC<["is_valid_reserve_id"], (fn bool, reserve_id_t:$id), (OpIsValidReserveId $id)>;

//===-- Events and queues ---------------------------------------------------------------------------------------===//

defvar Events = (ptr clk_event_t);

def : OpenClC<["get_default_queue"], (fn queue_t), (OpGetDefaultQueue)>;
def : OpenClC<["create_user_event"], (fn clk_event_t), (OpCreateUserEvent)>;
def : OpenClC<["retain_event"], (fn void, clk_event_t:$event), (OpRetainEvent $event)>;
def : OpenClC<["release_event"], (fn void, clk_event_t:$event), (OpReleaseEvent $event)>;
def : OpenClC<["is_valid_event"], (fn bool, clk_event_t:$event), (OpIsValidEvent $event)>;
def : OpenClC<["set_user_event_status"], (fn void, clk_event_t:$event, i32:$status),
              (OpSetUserEventStatus $event, $status)>;
def : OpenClC<["enqueue_marker"], (fn i32, queue_t:$queue, i32:$count, Events:$awaited, Events:$done),
              (OpEnqueueMarker $queue, $count, $awaited, $done)>;
def : OpenClC<["capture_event_profiling_info"], (fn void, clk_event_t:$event, i32:$what, (ptr global, i8):$value),
              (OpCaptureEventProfilingInfo $event, $what, $value)>;

//===-- Ranges --------------------------------------------------------------------------------------------------===//

// Reads (read_sizes $pointer, DIMENSIONS) as an array.
def read_sizes : Handler<"enqueue", 2>;

multiclass Range<string name, dag Sizes, dag global, dag local, dag offset> {
  def : OpenClC<[name], (fn A, Sizes:$global), (OpBuildNDRange global, (like global, 0), (like global, 0))>;
  def : OpenClC<[name], (fn A, Sizes:$global, Sizes:$local), (OpBuildNDRange global, local, (like global, 0))>;
  def : OpenClC<[name], (fn A, Sizes:$offset, Sizes:$global, Sizes:$local), (OpBuildNDRange global, local, offset)>;
}
defm : Range<"ndrange_1D", (vec 0, W), (seq $global), (seq $local), (seq $offset)>;
foreach dimensions = [2, 3] in
  defm : Range<"ndrange_" # dimensions # "D", (ptr), (read_sizes $global, dimensions), (read_sizes $local, dimensions),
               (read_sizes $offset, dimensions)>;

//===-- Blocks --------------------------------------------------------------------------------------------------===//

// The range and the sizes of local memory go by pointer, as drivers expect, where the specification has values.
def block_kernel : Handler<"enqueue", 1>;

// (enqueue OPERANDS..., $count, $sizes) adds a pointer to each size of local memory.
def enqueue : Handler<"enqueue", -1>;

// A block's literal starts with its own size and alignment.
defvar Block = (with (block_kernel $kernel), (typed (ptr generic, i8), (reinterpret $literal)),
                     (typed i32, (read $literal)), (typed i32, (read (advance $literal, 4))));
defvar BlockParameters = (fn (ptr):$kernel, (ptr generic):$literal);

multiclass EnqueueKernel<string name, string with_sizes, dag parameters, dag events> {
  defvar signature = !con((fn i32, queue_t:$queue, i32:$flags, (ptr):$range), parameters, BlockParameters);
  defvar operands = !con((with $queue, $flags, $range), events, Block);
  def : Overload<[name], signature, !setdagop(operands, OpEnqueueKernel)>;
  def : Overload<[with_sizes], !con(signature, (fn i32:$locals, (ptr):$sizes)),
                 !setdagop(!con(operands, (with $locals, $sizes)), enqueue)>;
}
defvar NoEvents = (typed (ptr generic, clk_event_t), (zero));
def as_events : Fragment<(with $p), (typed (ptr generic, clk_event_t), (reinterpret $p))>;
defm : EnqueueKernel<"__enqueue_kernel_basic", "__enqueue_kernel_varargs", (fn), (with 0, NoEvents, NoEvents)>;
defm : EnqueueKernel<"__enqueue_kernel_basic_events", "__enqueue_kernel_events_varargs",
                     (fn i32:$count, (ptr generic):$awaited, (ptr generic):$done),
                     (with $count, (as_events $awaited), (as_events $done))>;

foreach names = [["work_group_size", "WorkGroupSize"],
                 ["preferred_work_group_size_multiple", "PreferredWorkGroupSizeMultiple"]] in
  def : Overload<["__get_kernel_" # names[0] # "_impl"], !con((fn i32), BlockParameters),
                 !setdagop(Block, !cast<Instruction>("OpGetKernel" # names[1]))>;
foreach names = [["sub_group_count", "SubGroupCount"], ["max_sub_group_size", "MaxSubGroupSize"]] in
  def : Overload<["__get_kernel_" # names[0] # "_for_ndrange_impl"], !con((fn i32, (ptr):$range), BlockParameters),
                 !setdagop(!con((with $range), Block), !cast<Instruction>("OpGetKernelNDrange" # names[1]))>;
