// Writes and reads modules. The layout is: magic, version, strings, the sizes
// of the tables, the module's own members, the tables. Each function and global
// is a counted record, which a reader may skip: its nodes (operands first),
// then its members.

#include "checks/ir/Serialize.h"
#include "checks/ir/ByteStream.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include <limits>
#include <tuple>

using namespace llvm;

namespace ocltidy::ir {
namespace {

constexpr StringLiteral Magic = "OCLIR";
constexpr uint64_t FormatVersion = 5;

//===-- The members of each record, for both directions -------------------===//

// Structured bindings stop compiling when a record gains a member.
void members(auto &Stream, Record<File> auto &R) {
  auto &[Path, Library] = R;
  Stream(Path, Library);
}
void members(auto &Stream, Record<Field> auto &R) {
  auto &[Name, Key, Ty, Offset, Run, Loc, Closed, Overlaid] = R;
  Stream(Name, Key, Ty, Offset, Run, Loc, Closed, Overlaid);
  Stream.require(Ty, "a field has no type");
}
void members(auto &Stream, Record<Type> auto &R) {
  auto &[Kind, Handle, Space, Owns, Signed, ConstTarget, Irregular, Uncertain,
         Library, Polymorphic, Dispatches, Nameable, EndsTrivially, Name, Class,
         Size, Count, Element, Fields, Arguments, CallOperators, Destructor,
         Loc] = R;
  Stream(Kind, Handle, Space, Owns, Signed, ConstTarget, Irregular, Uncertain,
         Library, Polymorphic, Dispatches, Nameable, EndsTrivially, Name, Class,
         Size, Count, Element, Fields, Arguments, CallOperators, Destructor,
         Loc);
  Stream.require(Element || !(R.isPointer() || R.is(TypeKind::Array) ||
                              R.is(TypeKind::Vector)),
                 "a pointer, array or vector has no element type");
}
void members(auto &Stream, Record<Variable> auto &R) {
  auto &[Name, Ty, Loc] = R;
  Stream(Name, Ty, Loc);
  Stream.require(Ty, "a variable has no type");
}
void members(auto &Stream, Record<Callee> auto &R) {
  auto &[Name, Key, Params, Result, Method, Constructor, Virtual, NoReturn,
         Library, Binding, Standard, Pure] = R;
  Stream(Name, Key, Params, Result, Method, Constructor, Virtual, NoReturn,
         Library, Binding, Standard, Pure);
  Stream.require(Result, "a callee has no result type");
}
void members(auto &Stream, Record<Node> auto &R) {
  auto &[Kind, Flags, Ty, Loc, Value, Text, Operands, Subject, Member, Target] =
      R;
  Stream(Kind, Flags, Ty, Loc, Value, Text, Operands, Subject, Member, Target);
  Stream.require(Ty, "a node has no type");
}
void members(auto &Stream, Record<Function> auto &R) {
  auto &[Name, Key, Locals, ParamCount, Result, Body, Overrides, TypeParameters,
         Loc, Internal, Inline, Instantiated, Weak, Implicit, Coroutine, Kernel,
         UncertainBody, UncertainSignature, RequiredGroup, LocalBytes] = R;
  Stream(Name, Key, Locals, ParamCount, Result, Body, Overrides, TypeParameters,
         Loc, Internal, Inline, Instantiated, Weak, Implicit, Coroutine, Kernel,
         UncertainBody, UncertainSignature, RequiredGroup, LocalBytes);
  Stream.require(Result && Body, "a function has no result type or no body");
  Stream.require(ParamCount <= Locals.size(), "a parameter is not a local");
}
void members(auto &Stream, Record<Global> auto &R) {
  auto &[Key, Declared, Init, Internal, Constant] = R;
  Stream(Key, Declared, Init, Internal, Constant);
}
void members(auto &Stream, Record<Module> auto &R) {
  Stream(R.MainFile, R.Directory, R.PointerSize, R.BindingsThrow,
         R.BindingsBuildCL2, R.TargetsBefore21, R.Functions, R.Globals);
  Stream.require(R.MainFile, "the module has no main file");
}

/// The greatest value that each scalar may have.
template <typename T> constexpr T Greatest = std::numeric_limits<T>::max();
template <> constexpr auto Greatest<TypeKind> = TypeKind::PointerLike;
template <> constexpr auto Greatest<HandleKind> = HandleKind::Other;
template <> constexpr auto Greatest<AddressSpace> = AddressSpace::Local;
template <> constexpr auto Greatest<Ownership> = Ownership::Shared;
template <> constexpr auto Greatest<Op> = Op::Try;

template <typename T>
concept Scalar = std::is_enum_v<T> || std::is_unsigned_v<T>;

/// The records that are shared, and may refer to each other in cycles.
template <template <typename> class Table>
using Tables =
    std::tuple<Table<File>, Table<Type>, Table<Field>, Table<Callee>>;

template <typename... Ts>
void forEachTable(std::tuple<Ts...> &All, auto Action) {
  (Action(std::get<Ts>(All)), ...);
}

//===-- Writing -----------------------------------------------------------===//

/// Numbers values from 1 in the order in which they are met.
template <typename T> struct Numbering {
  uint32_t numberOf(T Value) {
    const auto [It, IsNew] = Numbers.try_emplace(Value, Values.size() + 1);
    if (IsNew)
      Values.push_back(Value);
    return It->second;
  }

  DenseMap<T, uint32_t> Numbers;
  std::vector<T> Values;
};

class Writer {
public:
  std::string run(const Module &M) {
    members(*this, M);
    writeTables();

    ByteWriter All;
    All.raw(Magic);
    All.number(FormatVersion);
    All.number(Strings.Values.size());
    for (const StringRef Text : Strings.Values)
      All.text(Text);
    forEachTable(Shared, [&](auto &T) { All.number(T.Values.size()); });
    All.raw(Out.bytes());
    return All.take();
  }

  void operator()(const auto &...Values) { (write(Values), ...); }
  void require(bool, const char *) {}

private:
  template <typename T> struct Table : Numbering<const T *> {
    size_t Written = 0;
  };

  void writeTree(const Node *N) {
    if (!N || Nodes.contains(N))
      return;
    for (const Node *Operand : N->Operands)
      writeTree(Operand);
    Out.number(true);
    members(*this, *N);
    Nodes.try_emplace(N, Nodes.size());
  }

  void writeDefinition(const auto &Definition, const Node *Tree) {
    ByteWriter Outer = std::exchange(Out, {});
    Last = {};
    Nodes.clear();
    writeTree(Tree);
    Out.number(false);
    members(*this, Definition);
    Outer.text(Out.bytes());
    Out = std::move(Outer);
    Last = {};
  }

  /// Writing a record can bring up new ones, so the tables go in rounds.
  void writeTables() {
    for (bool More = true; More;) {
      More = false;
      forEachTable(Shared, [&](auto &T) {
        const size_t End = T.Values.size();
        Out.number(End - T.Written);
        More |= T.Written != End;
        while (T.Written != End)
          members(*this, *T.Values[T.Written++]);
      });
    }
  }

  void write(Scalar auto Value) { Out.number(static_cast<uint64_t>(Value)); }
  void write(int64_t Value) { Out.signedNumber(Value); }
  void write(StringRef Text) {
    Out.number(Text.empty() ? 0 : Strings.numberOf(Text));
  }
  void write(const Location &Loc) {
    const auto &[In, Offset, Line, Column, Length] = Loc;
    (*this)(In, int64_t{Offset} - Last.Offset, int64_t{Line} - Last.Line,
            Column, Length);
    Last = Loc;
  }
  void write(const Variable &V) { members(*this, V); }
  void write(const Function *F) { writeDefinition(*F, F->Body); }
  void write(const Global *G) { writeDefinition(*G, G->Init); }
  /// As the distance back to it, which is mostly small.
  void write(const Node *N) {
    Out.number(N ? Nodes.size() - Nodes.lookup(N) : 0);
  }
  template <typename T> void write(const T *Item) {
    Out.number(Item ? std::get<Table<T>>(Shared).numberOf(Item) : 0);
  }
  template <typename T> void write(ArrayRef<T> Items) {
    Out.number(Items.size());
    for (const T &Item : Items)
      write(Item);
  }
  template <typename T> void write(const std::vector<T> &Items) {
    write(ArrayRef(Items));
  }

  ByteWriter Out;
  Numbering<StringRef> Strings;
  Tables<Table> Shared;
  DenseMap<const Node *, uint32_t> Nodes;
  Location Last;
};

//===-- Reading -----------------------------------------------------------===//

bool isArithmetic(int64_t Kind) {
  return Kind >= static_cast<int64_t>(Op::Add) &&
         Kind <= static_cast<int64_t>(Op::BitXor);
}

/// Whether \p N has the operands and references that its kind calls for.
bool isWellFormed(const Node &N) {
  const size_t Count = N.Operands.size();
  switch (N.Kind) {
  case Op::Unknown:
  case Op::InitList:
  case Op::Block:
    return true;
  case Op::Integer:
  case Op::Real:
  case Op::String:
  case Op::SizeOf:
  case Op::Global:
  case Op::Nothing:
  case Op::Label:
  case Op::Goto:
  case Op::Break:
  case Op::Continue:
    return Count == 0;
  case Op::Local:
    return Count == 0 && N.Value >= 0;
  case Op::Function:
    return Count == 0 && N.Target;
  case Op::Member:
    return Count == 1 && N.Member;
  case Op::Load:
  case Op::Decay:
  case Op::AddressOf:
  case Op::Deref:
  case Op::Cast:
  case Op::Not:
  case Op::Temporary:
  case Op::Delete:
  case Op::VaArg:
  case Op::Return:
    return Count == 1;
  case Op::Update:
    return Count == 2 && isArithmetic(N.Value);
  case Op::Conditional:
  case Op::If:
  case Op::Loop:
    return Count == 3;
  case Op::Call:
    return N.Target;
  case Op::IndirectCall:
    return Count >= 1 && N.Target;
  case Op::Own:
    return Count == 1 || Count == 2;
  case Op::Throw:
    return Count <= 1;
  case Op::Declare:
    return (Count == 1 || Count == 2) && N.Value >= 0;
  case Op::Case:
    return Count == 0 || Count == 2;
  case Op::Try:
    return Count >= 1;
  case Op::Index:
  case Op::Add:
  case Op::Subtract:
  case Op::Multiply:
  case Op::Divide:
  case Op::Remainder:
  case Op::ShiftLeft:
  case Op::ShiftRight:
  case Op::BitAnd:
  case Op::BitOr:
  case Op::BitXor:
  case Op::Less:
  case Op::LessEqual:
  case Op::Greater:
  case Op::GreaterEqual:
  case Op::Equal:
  case Op::NotEqual:
  case Op::And:
  case Op::Or:
  case Op::Comma:
  case Op::Assign:
  case Op::New:
  case Op::Initialize:
  case Op::Switch:
    return Count == 2;
  }
  return false;
}

/// Whether \p T is made of itself. A cycle must pass through a record's
/// address.
bool isEndless(const Type &T, DenseMap<const Type *, bool> &Endless) {
  if (const auto [It, IsNew] = Endless.try_emplace(&T, true); !IsNew)
    return It->second;
  const bool HoldsElement =
      T.Element && (T.is(TypeKind::Array) || T.is(TypeKind::Vector) ||
                    (T.isPointer() && T.Element->isPointer()));
  const bool Result =
      (HoldsElement && isEndless(*T.Element, Endless)) ||
      any_of(T.Fields, [&](auto *F) { return isEndless(*F->Ty, Endless); });
  return Endless[&T] = Result;
}

class Reader {
public:
  Reader(ByteReader &In, Module &M, Selection IsWanted)
      : In(In), M(M), IsWanted(IsWanted) {}

  void run() {
    Strings.resize(In.count());
    for (StringRef &Text : Strings)
      Text = M.intern(In.text());
    forEachTable(Shared, [&](auto &T) { T.allocate(M, In.count()); });
    members(*this, M);
    readTables();
    require(In.rest().empty(), "there are bytes after the end");
    if (In.fault())
      return;

    DenseMap<const Type *, bool> Endless;
    for (const Type *T : std::get<Table<Type>>(Shared).Values)
      require(!isEndless(*T, Endless), "a type contains itself");
  }

  void operator()(auto &...Values) { (read(Values), ...); }
  void require(bool Holds, const char *Otherwise) {
    if (!Holds)
      In.fail(Otherwise);
  }

private:
  template <typename T> struct Table {
    void allocate(Module &Owner, size_t Count) {
      while (Values.size() != Count)
        Values.push_back(Owner.make(T()));
    }

    std::vector<T *> Values;
    size_t Filled = 0;
  };

  void readNode() {
    Node *N = M.make(Node());
    members(*this, *N);
    require(isWellFormed(*N), "a node lacks what its kind calls for");
    Nodes.push_back(N);

    if (N->is(Op::Local) || N->is(Op::Declare))
      LocalsNeeded =
          std::max(LocalsNeeded, static_cast<uint64_t>(N->Value) + 1);
  }

  static size_t localsOf(const Function &F) { return F.Locals.size(); }
  static size_t localsOf(const Global &) { return 0; }

  template <typename T> const T *readDefinition(StringRef Bytes) {
    const ByteReader Outer = std::exchange(In, ByteReader(Bytes));
    Last = {};
    Nodes.clear();
    LocalsNeeded = 0;
    while (In.numberUpTo(1))
      readNode();
    T *Item = M.make(T());
    members(*this, *Item);
    require(LocalsNeeded <= localsOf(*Item),
            "code uses a local that it does not have");
    require(In.rest().empty(), "there are bytes after a definition");
    if (!In.fault())
      In = Outer;
    Last = {};
    return Item;
  }

  void readTables() {
    for (bool More = true; More;) {
      More = false;
      forEachTable(Shared, [&](auto &T) {
        size_t Left = In.numberUpTo(T.Values.size() - T.Filled);
        for (More |= Left != 0; Left != 0; --Left)
          members(*this, *T.Values[T.Filled++]);
      });
    }
    forEachTable(Shared, [&](auto &T) {
      require(T.Filled == T.Values.size(), "a table is incomplete");
    });
  }

  template <Scalar T> void read(T &Value) {
    Value = static_cast<T>(In.numberUpTo(static_cast<uint64_t>(Greatest<T>)));
  }
  void read(int64_t &Value) { Value = In.signedNumber(); }
  void read(StringRef &Text) {
    if (const size_t Number = In.numberUpTo(Strings.size()))
      Text = Strings[Number - 1];
  }
  void read(Location &Loc) {
    read(Loc.In);
    Loc.Offset = Last.Offset + static_cast<uint32_t>(In.signedNumber());
    Loc.Line = Last.Line + static_cast<uint32_t>(In.signedNumber());
    (*this)(Loc.Column, Loc.Length);
    Last = Loc;
  }
  void read(Variable &V) { members(*this, V); }
  void read(const Node *&N) {
    if (const size_t Distance = In.numberUpTo(Nodes.size()))
      N = Nodes[Nodes.size() - Distance];
  }
  template <typename T> void read(const T *&Item) {
    const auto &Values = std::get<Table<T>>(Shared).Values;
    if (const size_t Number = In.numberUpTo(Values.size()))
      Item = Values[Number - 1];
  }
  template <typename T> void read(ArrayRef<T> &Items) {
    SmallVector<T, 8> List;
    for (size_t Left = In.count(); Left != 0 && !In.fault(); --Left) {
      read(List.emplace_back());
      if constexpr (std::is_pointer_v<T>)
        require(List.back(), "a list has a hole");
    }
    Items = M.copy(ArrayRef(List));
  }
  template <typename T> void read(std::vector<const T *> &Definitions) {
    for (size_t Left = In.count(); Left != 0 && !In.fault(); --Left)
      if (const StringRef Bytes = In.text(); !IsWanted || IsWanted(Position++))
        Definitions.push_back(readDefinition<T>(Bytes));
  }

  ByteReader &In;
  Module &M;
  Selection IsWanted;
  size_t Position = 0;
  std::vector<StringRef> Strings;
  Tables<Table> Shared;
  /// Of the definition at hand: its nodes, and one more than its highest local.
  std::vector<const Node *> Nodes;
  uint64_t LocalsNeeded = 0;
  Location Last;
};

} // namespace

std::string serialize(const Module &M) { return Writer().run(M); }

Expected<std::unique_ptr<Module>> deserialize(StringRef Bytes,
                                              Selection IsWanted) {
  ByteReader In(Bytes);
  if (In.raw(Magic.size()) != Magic)
    return createStringError("the data is not a module");
  if (const uint64_t Version = In.number(); Version != FormatVersion)
    return createStringError("the module has format " + Twine(Version) +
                             ", not " + Twine(FormatVersion));
  auto M = std::make_unique<Module>();
  Reader(In, *M, IsWanted).run();
  if (In.fault())
    return createStringError(Twine("malformed module: ") + In.fault());
  return M;
}

} // namespace ocltidy::ir
