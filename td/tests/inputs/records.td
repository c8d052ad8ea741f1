// Classes, late binding, let, and anonymous records.

class Shape<int sides, string label = "shape" # sides, bit regular = true> {
  int Sides = sides;
  string Label = label;
  bit Regular = regular;
  int Angles = !mul(!sub(Sides, 2), 180);
  string Self = NAME;
  field int Marked = 1;
  list<int> Missing;
}
class Coloured<string colour> { string Colour = colour; }
class Square<string colour> : Shape<4, regular = false>, Coloured<colour> {
  defvar twice = !add(Sides, Sides);
  int Twice = twice;
}

def Triangle : Shape<3>;
def Named : Shape<label = "by name", sides = 5>;
def Stretched : Square<"red"> { let Sides = 6; code Body = [{ two "lines"
of code }]; }
def FromField : Shape<7>, Coloured<Label> { let Label = "late"; }
def : Shape<9>;
def 3rd : Coloured<"a" "b\n\t\"\\">;

let Regular = false, Label = "outer" in {
  def Outer : Shape<8>;
  let Label = "inner" in
    def Inner : Shape<8> { let Regular = true; }
  class Lopsided : Shape<11>;
}
def UsesLet : Lopsided;

class Node;
class Node { Node Next = ?; }
def Last : Node;
def First : Node { let Next = Last; }
def Loop : Node { let Next = Loop; }

class Twice<int number> { int Result = !shl(number, 1); }
def Instances {
  int Eight = Twice<4>.Result;
  Twice Same = Twice<4>;
  int Nested = Twice<Twice<3>.Result>.Result;
}

deftype Numbers = list<int>;
defvar primes = [2, 3, 5, 7,];
def Aliased { Numbers Primes = primes; assert !eq(!size(Primes), 4), "four primes"; }

class Encoded<bits<4> opcode> {
  bits<12> Word;
  bits<3> Register;
  let Word{11-8} = opcode;
  let Word{2...0} = Register;
  let Word{4, 6} = 0b10;
}
def Open : Encoded<0xA>;
def Closed : Encoded<{1, 0, 0b01}> { let Register = -2; int Low = Register{1-0}; bits<2> Swapped = Word{8...9}; }
