// SPIR-V has no physical registers. Each of these stands for all the ids of one sort, so that classes can be sets of
// registers, as they are on any other LLVM target.

class Register<string summary> {
  string Summary = summary;
}

class RegisterClass<list<Register> members, int size, string summary> {
  list<Register> Members = members;
  int Size = size; // In bits.
  string Summary = summary;
}

def TYPE0 : Register<"Stands for types.">;
def ID0   : Register<"Stands for integers and Booleans.">;
def fID0  : Register<"Stands for floats.">;
def pID0  : Register<"Stands for pointers.">;
def viID0 : Register<"Stands for vectors of integers or Booleans.">;
def vfID0 : Register<"Stands for vectors of floats.">;
def vpID0 : Register<"Stands for vectors of pointers.">;

def TYPE : RegisterClass<[TYPE0], 64, "A type.">;
def iID  : RegisterClass<[ID0], 64, "An integer or a Boolean.">;
def fID  : RegisterClass<[fID0], 64, "A float.">;
def pID  : RegisterClass<[pID0], 64, "A pointer.">;
def viID : RegisterClass<[viID0], 128, "A vector of integers or Booleans.">;
def vfID : RegisterClass<[vfID0], 128, "A vector of floats.">;
def vpID : RegisterClass<[vpID0], 64, "A vector of pointers.">;

def ID  : RegisterClass<[ID0, fID0, pID0, viID0, vfID0, vpID0], 64,
                        "Any value. Aggregates, matrices and opaque objects have no narrower class.">;
def ANY : RegisterClass<[TYPE0] # ID.Members, 64, "Any id.">;
