// Every bang operator, slices and pastes.

class Thing { int Weight = 3; }
def apple : Thing;
def pear : Thing;
foreach number = [10, 2] in def plum#number : Thing;
def other;
defvar letters = ["a", "b", "c", "d"];
defvar tree = (apple:$root 1:$one, (pear "two"), $bare);

def Numbers {
  list<int> Arithmetic = [!add(1, 2, 3), !sub(1, 5), !mul(2, 3, -4), !div(-7, 2), !logtwo(1000), 0xFFFFFFFFFFFFFFFF];
  list<int> Logic = [!and(12, 10), !or(12, 10, 1), !xor(12, 10), !not(0), !not(7)];
  list<int> Shifts = [!shl(1, 62), !sra(-16, 2), !srl(-16, 60)];
  list<bit> Comparisons = [!eq(1, 0b1), !ne("a", "b"), !lt("a", "b"), !le(2, 2), !gt(-1, 0), !ge(3, 4),
                           !eq(apple, pear)];
  int Chosen = !if(!gt(2, 1), 10, 20);
  string Arm = !cond(false : "no", !eq(1, 1) : "yes", true : "late");
}

def Strings {
  list<string> Made = [!strconcat("a", "b", "c"), !toupper("aB"), !tolower("aB"), !subst("a", "xy", "banana")];
  list<string> Parts = [!substr("banana", 2), !substr("banana", 1, 3), !substr("banana", 4, 99)];
  list<int> Found = [!find("banana", "an"), !find("banana", "an", 2), !find("banana", "x"), !size("banana")];
  list<string> Joined = [!interleave(letters, ", "), !interleave([1, 2], ""), !cast<string>(12), !cast<string>(pear)];
  string Pasted = apple # unknown # 3 # "!";
  list<bit> Tests = [!match("banana", "^b(an)+a$"), !match("banana", "x"), !empty(""), !initialized(?)];
  string Shown = !repr([1, 2]);
}

def Lists {
  list<string> Slice = letters[3, 0...1];
  list<string> OneElement = letters[2,];
  string Element = letters[!add(1, 1)];
  list<string> Pasted = letters # ["e"];
  list<list<int>> Ranges = [!range(3), !range(2, 5), !range(9, 0, -4), !range(letters), !range(3, 1)];
  list<int> Made = !listconcat([1], !listsplat(7, 2), !listflatten([[8], []<int>, [9]]), !listremove([1, 2, 1], [1]));
  list<string> Rest = !tail(letters);
  string First = !head(letters);
  list<int> Squares = !foreach(x, !filter(y, !range(6), !and(y, 1)), !mul(x, x));
  string Reversed = !foldl("", letters, done, letter, letter # done);
}

def Things {
  Thing ByName = !cast<Thing>("pe" # "ar");
  list<bit> Tests = [!isa<Thing>(apple), !isa<Thing>(other), !isa<int>(1), !exists<Thing>("pear"),
                     !exists<Thing>("other")];
  list<Thing> All = !instances<Thing>();
  list<Thing> Some = !instances<Thing>("^p");
  Thing Replaced = !subst(apple, pear, apple);
  int Weight = pear.Weight;
}

def Dags {
  dag Tree = tree;
  dag Built = !dag(other, [1, 2], ["x", ?]);
  dag Joined = !con((apple 1), (apple 2:$b), (apple));
  dag Mapped = !foreach(leaf, (apple pear, (pear apple)), !subst(apple, other, leaf));
  list<dag> Edited = [!setdagop((apple 1), pear), !setdagarg(tree, "one", 5), !setdagname(tree, 1, "inner"),
                      !setdagopname(tree, "top")];
  Thing Operator = !getdagop<Thing>(tree);
  list<int> Read = [!getdagarg<int>(tree, 0), !getdagarg<int>(tree, "one"), !size(tree)];
  list<string> Names = [!getdagname(tree, 2), !getdagopname(tree)];
}
