// When anonymous records are made, which their numbers show, and the places that they remember.

class Box<int size, int padded = !add(size, 1)> { int Size = size; int Padded = padded; }
class Holder<Box box> { Box Held = box; }
def op;

// Nothing uses these, but a value with no variables is made where it is written.
class Unused<int size> { Box Early = Box<1>; Box Never = Box<size>; }
multiclass UnusedToo<int size> { def : Holder<Box<2>>; def _late : Holder<Box<size>>; }
if false then def Skipped : Holder<Box<3>>;
defvar bothArms = !if(true, Box<4>, Box<5>);
defvar noElements = !foreach(size, []<int>, [Box<6>, Box<size>]);

class Moments<int size, Box spare = Box<!mul(size, 100)>> {
  int Own = size;
  Box FromField = Box<!add(Own, 10)>;
  Box FromArgument = Box<size>;
  Box Overridden = Box<!add(size, 20)>;
  Box Spare = spare;
  Box OneArm = !if(!gt(size, 7), Box<!add(size, 30)>, Box<!add(size, 40)>);
  Box EveryArm = !cond(!gt(size, 7) : Box<!add(size, 50)>, true : Box<!add(size, 60)>);
  dag InDag = (Box<!add(size, 70)> Box<!add(size, 80)>:$first, Holder<Box<!add(size, 90)>>);
  list<Box> Mapped = !foreach(step, !range(2), Box<!add(size, step, 200)>);
}
class Fixed : Moments<7>;
def : Fixed { let Own = 300; }
def Direct : Moments<8, Box<1>> { let Overridden = Box<1>; }
def SameOrNot { list<Box> Boxes = [Box<1>, Box<size = 1>, Box<1, 2>, Box<0b1>]; }

class Named { string Name = NAME; }
multiclass Inner<int size> {
  def : Holder<Box<!add(size, 400)>>, Named;
  def _box : Box<size>;
  foreach fixed = [1, 2] in def _fixed # fixed : Holder<Box<!add(fixed, 500)>>;
  foreach varying = !range(size) in def _varying # varying : Holder<Box<!add(varying, 600)>>;
  if !eq(size, 1) then def _one; else def : Named;
}
multiclass Outer<int size> : Inner<size> {
  defm _known : Inner<2>;
  defm _unknown : Inner<!add(size, 1)>;
}
multiclass Nameless { defm : Inner<1>; }
defm Top : Outer<1>;
defm : Inner<1>;
defm Within : Nameless;
let Held = Box<700> in
  foreach size = [1, 2] in def : Holder<Box<!add(size, 800)>>;
foreach size = [1, 3] in {
  defm Looped # size : Inner<size>;
  def : Named { Box Late = Box<!add(size, 900)>; }
}

class Sum<int count> { int Total = !if(count, !add(count, Sum<!sub(count, 1)>.Total), 0); }
def Recursive { int Total = Sum<40>.Total; }

// Terms that are written alike share a place.
defvar first = !foreach(size, [1000], Box<!add(size, 1)>);
defvar second = !foreach(size, [2000], Box<!add(size, 1)>);

// Equal lists are different arguments if their element types differ.
class Crate : Box<0>;
def crate : Crate;
class Stack<list<Box> boxes> { list<Box> Boxes = boxes; }
class Single<Box box> { Stack Alone = Stack<[box]>; }
def Stacks : Single<crate> {
  list<Stack> All = [Stack<[crate]>, Stack<[crate]<Box>>, Stack<[]>, Stack<[]<Box>>, Stack<!tail([crate])>];
}
