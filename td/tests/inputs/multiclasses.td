// Multiclasses, loops, conditions, sets and the preprocessor.

class Entry<int value> { int Value = value; string Tag = "none"; }
class Extra { bit IsExtra = true; }

multiclass Pair<int base, int step = 1> {
  def _low : Entry<base>;
  let Tag = "high" in def _high : Entry<!add(base, step)>;
  def Before # NAME : Entry<!cast<Entry>(NAME # "_low").Value>;
}
multiclass Pairs<list<int> bases> : Pair<100> {
  foreach base = bases in
    defm _ # base : Pair<base, step = 2>;
  defvar whole = NAME # "Whole";
  def whole : Entry<!size(bases)>;
  if !empty(bases) then
    def _empty : Entry<0>;
  else if !eq(!size(bases), 1) then {
    def _single : Entry<1>;
  } else
    def "" : Entry<2>;
}

defm One : Pair<1>;
let Tag = "outer" in defm Two : Pair<2>, Extra;
defset list<Entry> Chosen = {
  defm Many : Pairs<[10, 20]>;
  defm None : Pairs<[]>;
}
defm Single : Pairs<[5]>;
def Summary { list<Entry> Members = Chosen; }

foreach row = 0-1 in
  foreach column = {3...2, 7} in {
    defvar product = !mul(row, column);
    def Cell#row#_#column : Entry<product>;
  }

class Square<int side> { int Area = !mul(side, side); }
multiclass Unnamed<int value> { def : Entry<value>; }
foreach side = [2, 3] in {
  def : Entry<Square<side>.Area>;
  defm : Unnamed<side>;
  if !eq(side, 0) then def : Entry<0>;
}
def : Entry<-1>;

#define CHOSEN
#ifdef CHOSEN
def Taken;
  #ifndef CHOSEN
  this is "not TableGen
  #else
def AlsoTaken; /* a /* nested */ comment */
  #endif
#else
#define SKIPPED
#endif
#ifdef SKIPPED
def NotTaken;
#endif
