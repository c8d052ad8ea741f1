// Handlers and fragments that all families of builtins use. Each handler is documented in Rust.

foreach name = ["zero", "undefined"] in
  def "" # name : Handler<"values", 0>;
foreach name = ["literal", "zero_extend", "sign_extend", "reinterpret", "truth", "splat"] in
  def "" # name : Handler<"values", 1>;
foreach name = ["like", "splat_like", "lane"] in
  def "" # name : Handler<"values", 2>;

def read : Handler<"memory", 1>;
def write : Handler<"memory", 2>;
def advance : Handler<"memory", 2>;

def is_nonzero : Fragment<(with $x), (G_ICmpNe $x, (like $x, 0))>;
def is_negative : Fragment<(with $x), (G_ICmpSlt $x, (like $x, 0))>;
def complement : Fragment<(with $x), (G_Xor $x, (like $x, -1))>;
def to_i32 : Fragment<(with $x), (typed i32, (zero_extend $x))>;
def to_size : Fragment<(with $x), (typed size_t, (zero_extend $x))>;

// The vector of an `i32`'s four bytes, each extended to an `i32`.
def bytes_on_top : Fragment<(with $x),
  (G_Shl (typed (vec 4, i32), (splat $x)), (typed (vec 4, i32), (G_Construct 24, 16, 8, 0)))>;
def signed_bytes : Fragment<(with $x), (G_AShr (bytes_on_top $x), (like (bytes_on_top $x), 24))>;
def unsigned_bytes : Fragment<(with $x), (G_LShr (bytes_on_top $x), (like (bytes_on_top $x), 24))>;

def integer_dot : Fragment<(with $x, $y), (G_ReduceAdd (G_Mul $x, $y))>;

defvar InWorkgroup = Spv<"Scope", "Workgroup">;
defvar InSubgroup = Spv<"Scope", "Subgroup">;

// The widths that OpenCL C appends to the names of types and functions.
defvar VectorWidths = ["2", "3", "4", "8", "16"];
