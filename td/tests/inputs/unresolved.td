// What is left of an expression that cannot be evaluated, and how values print.

def op;
class Box<int size> { int Size = size; }

def Marked {
  int Number;
  bit Flag;
  bits<2> Pair;
  string Text;
  list<int> Numbers;
  Box Held;
  dag Tree;
  field int Plain = Number;
  field bit Narrowed = Number;
  field bits<2> Spread = Number;
  field int Gathered = Pair;
  field list<int> Sums = [!add(Number, 1, 2), !sub(1, Number), !size(Numbers), Numbers[0], Held.Size, !find(Text, "a")];
  field list<string> Texts = [Text # Number # "!", !substr(Text, 1), !interleave(Numbers, ","), !toupper(Text)];
  field list<int> Choices = [!if(Flag, 1, 2), !cond(Flag : 1, true : Number), !foldl(0, Numbers, a, b, !add(a, b))];
  field list<list<int>> Lists = [!foreach(x, Numbers, !mul(x, 2)), !filter(x, Numbers, !lt(x, 2)), Numbers # [1],
                                 !range(Number), !listsplat(Number, 2), !tail(Numbers)];
  field list<Box> Boxes = [Box<Number>, Box<size = Number>, !cast<Box>(Text)];
  field dag Parts = (op Number:$number, Pair, !con(Tree, (op)), !exists<Box>(Text));
  bits<4> Word = {Flag, Pair, ?};
}

class Pick<list<int> numbers, int index> { int Picked = numbers[index]; string Name = NAME; }
def Picks { Pick Beyond = Pick<[1], 3>; }

class Copied { bits<4> Word = {?, ?, 1, 0}; let Word{3} = Word{1}; }
def Copy : Copied;

class Base { int Shared = 1; }
class Left : Base;
class Right : Base { field code Body = [{ x }]; }
def Diamond : Left, Right;
def Printed {
  dag Literals = (op "a\"b\n", [{code}], [{a}] # "b", 0b101, [1, 2], ?, true, (op:$inner), $bare);
  string Whole = !repr(Diamond);
  list<bits<2>> Unset = [?, 1];
}
