// The program form that the analysis evaluates: typed trees that keep sizeof,
// source positions and the structure of statements, and nothing of Clang.

#ifndef OPENCL_TIDY_CHECKS_IR_MODULE_H
#define OPENCL_TIDY_CHECKS_IR_MODULE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/StringSaver.h"
#include <cstdint>
#include <string>
#include <vector>

namespace ocltidy::ir {

struct File {
  /// Absolute, without dot components.
  llvm::StringRef Path;
  /// A system header, in which nothing is reported.
  bool Library = false;
};

/// A place in a file. Code from a macro's body is placed at the macro's use.
struct Location {
  const File *In = nullptr;
  uint32_t Offset = 0;
  uint32_t Line = 0;
  uint32_t Column = 0;
  /// The bytes that spell the node; 0 where they must not be edited.
  uint32_t Length = 0;
};

enum class TypeKind : uint8_t {
  Other,
  Void,
  Integer,
  Real,
  Pointer,
  Reference,
  Array,
  /// An OpenCL vector, in a kernel or as the host's cl_float4 and its kin.
  Vector,
  Record,
  /// cl_mem and its kin; in a kernel, an image, pipe or sampler.
  Handle,
  /// A class of the C++ bindings that owns one handle.
  Wrapper,
  /// std::vector and std::deque.
  Sequence,
  /// std::string, its view, a path and the streams.
  Text,
  /// Any other standard container, and the bindings' launch ranges.
  Container,
  /// Smart pointers, and the iterators of the containers that are modelled.
  PointerLike,
};

enum class HandleKind : uint8_t {
  None,
  Memory,
  Kernel,
  Program,
  Event,
  Queue,
  Sampler,
  Other,
};

enum class AddressSpace : uint8_t { Private, Global, Constant, Local };

/// What a smart pointer does with its target.
enum class Ownership : uint8_t { None, Unique, Shared };

struct Type;

struct Field {
  /// Empty for a base class.
  llvm::StringRef Name;
  /// The same in every module that sees the record.
  llvm::StringRef Key;
  const Type *Ty = nullptr;
  uint64_t Offset = 0;
  /// The bytes from here that can be moved as one: to the end of a union, or of
  /// the adjacent members that have the same scalar type.
  uint64_t Run = 0;
  Location Loc;
  /// Only code in this module can assign it.
  bool Closed = false;
  /// A member of a union, which shares its bytes with the others.
  bool Overlaid = false;
};

struct Type {
  TypeKind Kind = TypeKind::Other;
  HandleKind Handle = HandleKind::None;
  /// Of a pointer's target.
  AddressSpace Space = AddressSpace::Private;
  Ownership Owns = Ownership::None;
  bool Signed = false;
  /// A pointer or reference to const.
  bool ConstTarget = false;
  /// A union, or a record with bit-fields: its fields do not tell its layout.
  bool Irregular = false;
  /// A macro of unknown value could make this another type.
  bool Uncertain = false;
  /// A class of the bindings or of a system header.
  bool Library = false;
  /// A class with virtual methods.
  bool Polymorphic = false;
  /// A library that is given one can act beyond it: by running its methods or
  /// a stored callable, through a kept reference, or by letting a thread run.
  bool Dispatches = false;
  /// Any code that follows its declaration can write Name for it.
  bool Nameable = false;
  /// A library's class whose destructor does nothing.
  bool EndsTrivially = false;
  /// As the user spells it.
  llvm::StringRef Name;
  /// Of a library's class: its bare name, such as "vector". Of a kernel's
  /// image: its access and its kind, as in "__read_only image2d_t".
  llvm::StringRef Class;
  /// In bytes; 0 when unknown.
  uint64_t Size = 0;
  /// The length of an array, vector or span, or the number of enumerators where
  /// they count up from zero; 0 when unknown.
  uint64_t Count = 0;
  /// What a pointer points to, or an array, vector or container holds.
  const Type *Element = nullptr;
  /// Bases, then members. Empty where the module never looks inside.
  llvm::ArrayRef<const Field *> Fields;
  /// Of a library's class: the types that it was instantiated with, other than
  /// the standard allocator and deleter.
  llvm::ArrayRef<const Type *> Arguments;
  /// The keys of its call operators. An empty one stands for a template.
  llvm::ArrayRef<llvm::StringRef> CallOperators;
  /// The key of a destructor that the user wrote, or of a cleanup function.
  llvm::StringRef Destructor;
  Location Loc;

  bool is(TypeKind K) const { return Kind == K; }
  bool isBoolean() const { return Name == "bool" || Name == "_Bool"; }
  bool isPointer() const {
    return is(TypeKind::Pointer) || is(TypeKind::Reference) ||
           is(TypeKind::PointerLike);
  }
  /// Whether values of the type are passed around by their address.
  bool isAggregate() const {
    return Kind >= TypeKind::Array && Kind <= TypeKind::Record;
  }
  /// Whether a value of the type is a pointer to storage that it owns.
  bool ownsStorage() const {
    return Kind >= TypeKind::Sequence && Kind <= TypeKind::Container;
  }
  /// The iterator of a map or set, whose elements do not lie in a row.
  bool isNodeIterator() const {
    return Class.starts_with("_Rb_tree_") || Class.starts_with("_Node_");
  }
  /// Of a unique_ptr: whether its deleter is not the standard one.
  bool hasDeleter() const { return Arguments.size() > 1; }
  /// Whether a value of the type can lead to an object or a function.
  bool holdsAddresses() const;
  /// Whether the member \p Key lies in a value of the type, at any depth.
  bool contains(llvm::StringRef Key) const;
};

/// The component of a vector; any other type itself.
inline const Type &scalarOf(const Type &Ty) {
  return Ty.is(TypeKind::Vector) ? *Ty.Element : Ty;
}

struct Variable {
  llvm::StringRef Name;
  const Type *Ty = nullptr;
  Location Loc;
};

/// What a call site knows of its target.
struct Callee {
  /// Qualified, without template arguments; a constructor ends in "::new".
  /// For a call through a pointer, the name of the variable or member.
  llvm::StringRef Name;
  /// Links the call to a Function; for a call through a pointer, the name of
  /// the pointer's typedef.
  llvm::StringRef Key;
  /// The object of a method or constructor comes first.
  llvm::ArrayRef<Variable> Params;
  const Type *Result = nullptr;
  bool Method = false;
  bool Constructor = false;
  bool Virtual = false;
  bool NoReturn = false;
  /// Declared in a system header or by the C++ bindings.
  bool Library = false;
  /// Declared by the C++ bindings.
  bool Binding = false;
  /// Of the C or C++ standard library, whose behaviour is specified.
  bool Standard = false;
  /// Declared to have no effect, and a result that only its inputs decide.
  bool Pure = false;
};

/// The comments give the operands. An lvalue evaluates to its address.
enum class Op : uint8_t {
  Unknown,  ///< Anything not modelled: its subexpressions; Member, if it points
            ///< to one.
  Integer,  ///< Value; Text names the macro or enumerator, if any.
  Real,     ///< Value holds the bits of a double.
  String,   ///< Text.
  SizeOf,   ///< Value bytes of Subject (null for offsetof); Text spells it.
  Local,    ///< Value indexes Function::Locals; Text is the name.
  Global,   ///< Text is the key.
  Function, ///< Target.
  Load,     ///< lvalue.
  Member,   ///< address of the record; Member.
  Index,    ///< pointer, index.
  Decay,    ///< array lvalue.
  AddressOf, ///< lvalue.
  Deref,     ///< pointer.
  Cast,      ///< value.
  Not,       ///< value.
  Add,       ///< From here to NotEqual: left, right.
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft, ///< Text names the macro that it makes up, if any.
  ShiftRight,
  BitAnd,
  BitOr,
  BitXor,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Equal,
  NotEqual,
  And,         ///< left, right.
  Or,          ///< left, right.
  Conditional, ///< condition, then, else.
  Comma,       ///< left, right.
  Assign,      ///< lvalue, value.
  Update,      ///< lvalue, value; Value is the Op to apply.
  Call, ///< arguments (a constructor's lack the object); Target; Value is a
        ///< binding's template argument, or one more than std::get's.
  IndirectCall, ///< arguments, then the pointer; Target.
  InitList,     ///< the leading elements or fields; the rest is zero.
  Temporary,    ///< initialiser.
  New,          ///< count, initialiser or Nothing.
  Own,    ///< pointer, deleter if any; or an owner and the pointer that aliases
          ///< it.
  Delete, ///< pointer.
  VaArg,  ///< address of the list.
  Throw,  ///< the thrown value, if any.
  Nothing,    ///< Stands for an operand or statement that is absent.
  Block,      ///< statements; as an expression, the value of the last.
  Declare,    ///< initialiser or Nothing, a run-time length if any; Value.
  Initialize, ///< lvalue, initialiser.
  If,         ///< condition, then, else.
  Loop,       ///< condition or Nothing, body, step.
  Switch,     ///< value, body.
  Case,       ///< lowest and highest value; none for the default.
  Label,      ///< Value identifies it.
  Goto,       ///< Value is the label's.
  Break,
  Continue,
  Return, ///< value or Nothing.
  Try,    ///< body, handlers.
};

enum NodeFlag : uint32_t {
  LValue = 1 << 0,
  /// Update: yields the old value.
  Postfix = 1 << 1,
  /// Loop: the body runs before the first test.
  TestsLast = 1 << 2,
  /// A label, or a statement that holds a label or a case of an outer switch.
  HasLabel = 1 << 3,
  /// A goto that leads back, and its label.
  LoopHead = 1 << 4,
  /// Declare: the variable lives in the caller's result.
  IsResult = 1 << 5,
  /// SizeOf: of a variable or member, not of a type or an element.
  OfVariable = 1 << 6,
  /// SizeOf: of a parameter that is written as an array.
  OfArrayParameter = 1 << 7,
  /// The compiler supplied it: a default argument, an implicit conversion.
  Implicit = 1 << 8,
  /// Block: groups statements without ending the life of their variables.
  Unscoped = 1 << 9,
  /// Written in the body of a macro.
  InMacro = 1 << 10,
  /// Load: takes over what the source owns. An argument: its callee may.
  Moves = 1 << 11,
  /// SizeOf: of a computed number, such as `n * 4` or `v.size()`.
  OfNumber = 1 << 12,
  /// Load: a smart pointer is copied, not just looked at.
  Shares = 1 << 13,
  /// Unknown: it holds code that is not among its operands.
  Truncated = 1 << 14,
  /// Temporary: it is destroyed at the end of its full expression.
  EndsWithStatement = 1 << 15,
  /// Temporary: a reference keeps it to the end of the scope.
  EndsWithScope = 1 << 16,
  /// Delete: of an array.
  OfArray = 1 << 17,
  /// Call: of a template, whose arguments are all deduced.
  Deduced = 1 << 18,
};

struct Node {
  Op Kind = Op::Unknown;
  uint32_t Flags = 0;
  /// Never null.
  const Type *Ty = nullptr;
  Location Loc;
  int64_t Value = 0;
  llvm::StringRef Text;
  llvm::ArrayRef<const Node *> Operands;
  const Type *Subject = nullptr;
  const Field *Member = nullptr;
  const Callee *Target = nullptr;

  bool is(Op K) const { return Kind == K; }
  bool has(NodeFlag Flag) const { return (Flags & Flag) != 0; }
  bool isCall() const { return is(Op::Call) || is(Op::IndirectCall); }
  bool isComparison() const { return Kind >= Op::Less && Kind <= Op::NotEqual; }
  const Node &operator[](size_t I) const { return *Operands[I]; }
  /// Of a call.
  llvm::ArrayRef<const Node *> arguments() const {
    return Operands.drop_back(is(Op::IndirectCall) ? 1 : 0);
  }
};

struct Function {
  llvm::StringRef Name;
  llvm::StringRef Key;
  /// The parameters first, led by the object of a method.
  llvm::ArrayRef<Variable> Locals;
  uint32_t ParamCount = 0;
  const Type *Result = nullptr;
  const Node *Body = nullptr;
  /// The keys of the methods that this one overrides.
  llvm::ArrayRef<llvm::StringRef> Overrides;
  /// Of an instance: the type parameters that its text can name.
  llvm::ArrayRef<Variable> TypeParameters;
  Location Loc;
  /// Other modules cannot name it.
  bool Internal = false;
  /// Several modules may hold the same definition.
  bool Inline = false;
  /// An instance of a template, where an edit changes all instances.
  bool Instantiated = false;
  /// Another module's definition takes its place.
  bool Weak = false;
  /// Code can reach it without naming it: a virtual method, an operator, a
  /// constructor or a destructor.
  bool Implicit = false;
  bool Coroutine = false;
  bool Kernel = false;
  /// A macro of unknown value could change the body.
  bool UncertainBody = false;
  /// A macro of unknown value could add, remove or replace parameters.
  bool UncertainSignature = false;
  /// Of a kernel: the three sizes of its reqd_work_group_size, if it has one.
  llvm::ArrayRef<uint32_t> RequiredGroup;
  /// Of a kernel: the size of the `local` variables that it uses.
  uint64_t LocalBytes = 0;

  llvm::ArrayRef<Variable> params() const {
    return Locals.take_front(ParamCount);
  }
};

/// A variable with static storage that the module defines.
struct Global {
  llvm::StringRef Key;
  Variable Declared;
  /// Null when there is none.
  const Node *Init = nullptr;
  bool Internal = false;
  bool Constant = false;
};

/// What a module holds. A copy shares its storage.
struct ModuleContents {
  const File *MainFile = nullptr;
  /// Where the compiler ran.
  llvm::StringRef Directory;
  /// Of pointers, handles and size_t on the target, in bytes.
  uint8_t PointerSize = 8;
  /// The C++ bindings report failures by throwing.
  bool BindingsThrow = false;
  /// cl::Program's building constructor asks for OpenCL C 2.0.
  bool BindingsBuildCL2 = false;
  /// The code is compiled for a version of OpenCL before 2.1.
  bool TargetsBefore21 = false;
  std::vector<const Function *> Functions;
  std::vector<const Global *> Globals;
};

/// One translation unit of host code, or one OpenCL C program.
class Module : public ModuleContents {
public:
  /// Copies \p Value into storage that lives as long as the module.
  template <typename T> T *make(T Value) {
    return new (Arena.Allocate<T>()) T(Value);
  }
  template <typename T> llvm::ArrayRef<T> copy(llvm::ArrayRef<T> Values) {
    return Values.empty() ? llvm::ArrayRef<T>() : Values.copy(Arena);
  }
  llvm::StringRef intern(llvm::StringRef Text) { return Strings.save(Text); }

private:
  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver Strings{Arena};
};

} // namespace ocltidy::ir

#endif
