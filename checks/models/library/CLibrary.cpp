// Models allocation, memory, string and file functions of the C library.

#include "checks/models/library/Model.h"

using namespace ocltidy::eval;
using llvm::StringRef;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

namespace {

class CLibraryModel : public Model {
public:
  using Model::Model;

  Result call(Invocation &Call, StringRef Name) override;

private:
  Result allocation(Invocation &Call, StringRef Name);
  Result bytes(Invocation &Call, StringRef Name);
  Result cString(Invocation &Call, StringRef Name);
  Result cFile(Invocation &Call, StringRef Name);
  Result unseenReader(Invocation &Call);
};

} // namespace

Model::Result CLibraryModel::call(Invocation &Call, StringRef Name) {
  if (!Call.Callee->Library)
    return unseenReader(Call);
  if (Call.Callee->Method || Call.Args.empty())
    return std::nullopt;
  Name.consume_front("__builtin_");
  if (Name == "strstr" || Name.contains("replace"))
    Strings.edits(Strings.of(Call, 0));
  for (auto Family : {&CLibraryModel::allocation, &CLibraryModel::bytes,
                      &CLibraryModel::cString, &CLibraryModel::cFile})
    if (Result Modelled = (this->*Family)(Call, Name))
      return Modelled;
  return unseenReader(Call);
}

Model::Result CLibraryModel::allocation(Invocation &Call, StringRef Name) {
  llvm::ArrayRef<Value> Args = Call.Args;
  auto Size = [&](size_t I) {
    return Eval.Operators.integer(Args[I], Call.Nodes[I]);
  };
  auto Allocate = [&](Quantity Bytes, Filler::FillerKind Holds) {
    return Eval.World.pointerTo(
        Eval.Access.allocate(Object::Heap, nullptr, Bytes, Holds, *Call.Call),
        nullptr);
  };
  if (isOneOf(Name, {"malloc", "alloca", "valloc", "g_malloc", "g_malloc0",
                     "_aligned_malloc", "_mm_malloc"}))
    return Allocate(Size(0),
                    Name.ends_with("0") ? Filler::Zero : Filler::Uninitialized);
  if (isOneOf(Name, {"free", "g_free", "_aligned_free", "_mm_free"})) {
    Eval.Access.release(Args[0], *Call.Call);
    return Value();
  }
  if (Args.size() == 2 && Name == "calloc")
    return Allocate(Size(0) * Size(1), Filler::Zero);
  if (Args.size() == 2 && isOneOf(Name, {"aligned_alloc", "memalign"}))
    return Allocate(Size(1), Filler::Uninitialized);
  if (Args.size() == 2 && Name == "realloc") {
    Value Grown = Allocate(Size(1), Filler::Forgotten);
    Eval.Mem.escape(Args[0], eval::Audience::Anyone, /*Writable=*/false);
    if (Value Text = Strings.at(Args[0]); !Text.isNull())
      Strings.put(Grown, Text);
    return Grown;
  }
  if (Args.size() == 3 && Name == "posix_memalign") {
    Eval.Access.store(Args[0], Eval.Stack.pointerType(),
                      Allocate(Size(2), Filler::Uninitialized), *Call.Call);
    return Eval.World.number(0);
  }
  return std::nullopt;
}

static bool holdsText(const Value &Text) {
  return Text.is(Value::Either) ||
         (Text.is(Value::String) &&
          llvm::any_of(Text.Characters->Pieces, [](const eval::Piece &P) {
            return P.Kind != eval::Piece::Unknown;
          }));
}

Model::Result CLibraryModel::bytes(Invocation &Call, StringRef Name) {
  llvm::ArrayRef<Value> Args = Call.Args;
  if (Name == "va_start" || Name == "c23_va_start" || Name == "va_copy") {
    Eval.Access.store(Args[0], Eval.Stack.pointerType(),
                      Name == "va_copy"
                          ? Eval.Access.peek(Args[1], Eval.Stack.pointerType())
                          : Eval.Expressions.varArgs(),
                      *Call.Call);
    return Value();
  }
  if (Name == "va_end")
    return Value();
  if (Args.size() != 3 || !isOneOf(Name, {"memset", "memcpy", "memmove"}))
    return std::nullopt;
  bool Copies = Name != "memset";
  Eval.Access.touch(Args[0], Memory::Character, /*Writes=*/true, *Call.Call);
  if (Copies)
    Eval.Access.touch(Args[1], Memory::Character, /*Writes=*/false, *Call.Call);
  const Value &To = Args[0], &From = Args[1];
  std::optional<int64_t> Size = Args[2].quantity().constant();
  bool IsExact = To.is(Value::Pointer) && Size > 0;
  if (Value Text = Copies ? Strings.at(From) : Value(); holdsText(Text))
    Strings.put(To, Strings.counted(Text, Args[2]));
  else if (IsExact && Copies && From.is(Value::Pointer))
    Eval.Mem.copy(To, From, *Size);
  else if (IsExact)
    Eval.Mem.fill(*To.Target, Place::of(To, *Size),
                  !Copies && From.isNull() ? Filler::Zero : Filler::Forgotten);
  else
    Eval.Unfollowed.summariseCall(Call, nullptr);
  // Bytes that go through an opaque pointer may land in any escaped memory.
  if (To.object() && Eval.Mem.Escaped.isOpaque(*To.Target) && To.Element &&
      summary::storeOf(*To.Element) == summary::Writes)
    Eval.Mem.clobber(eval::Audience::Anyone);
  return To;
}

Model::Result CLibraryModel::cString(Invocation &Call, StringRef Name) {
  llvm::ArrayRef<Value> Args = Call.Args;
  if (Name == "strlen") {
    std::optional<std::string> Known = literalText(Strings.of(Call, 0));
    return Known ? Eval.World.number(static_cast<int64_t>(Known->size()))
                 : Eval.World.unknown(Memory::Word, false, Call.Call);
  }
  if (Name == "strdup" || Name == "g_strdup")
    return Strings.storage(Strings.of(Call, 0), *Call.Call);
  if (Name == "g_strdup_printf")
    return Strings.storage(Strings.format(Call, 0), *Call.Call);
  if (Args.size() < 2)
    return std::nullopt;
  // What these return may be written through.
  if (isOneOf(Name, {"strchr", "strrchr", "strpbrk", "strtok", "memchr"}))
    Strings.doubt(Strings.of(Call, 0));
  if (Name == "strncpy" || Name == "strncat")
    Strings.counted(Strings.of(Call, 1), Args.back());
  if (Name == "strstr" && Args[0].is(Value::Pointer) &&
      Args[0].Target->Kind != Object::Foreign &&
      Args[0].Target->Kind != Object::Literal)
    return Strings.found(Args[0]);
  if (Name == "strcmp")
    return Value::integer(Eval.Math.truth(!Strings.equal(Call, 0, 1)));
  if (isOneOf(Name, {"strcpy", "strncpy", "strlcpy", "g_strlcpy"})) {
    Strings.put(Args[0], Strings.of(Call, 1));
    return Name.contains('l') ? input(Call) : Args[0];
  }
  if (isOneOf(Name, {"strcat", "strncat", "strlcat", "g_strlcat"})) {
    Strings.put(Args[0],
                Strings.concat(Strings.of(Call, 0), Strings.of(Call, 1)));
    return Name.contains('l') ? input(Call) : Args[0];
  }
  size_t Format = Name.ends_with("snprintf") ? 2 : 1;
  if (!isOneOf(Name, {"sprintf", "snprintf", "g_snprintf", "asprintf"}) ||
      Format >= Args.size())
    return std::nullopt;
  Value Text = Strings.format(Call, Format);
  if (Name == "asprintf")
    Eval.Access.store(Args[0], Eval.Stack.pointerType(),
                      Strings.storage(Text, *Call.Call), *Call.Call);
  else
    Strings.put(Args[0], Text);
  std::optional<std::string> Known = literalText(Text);
  return Known
             ? Eval.World.number(static_cast<int64_t>(Known->size()))
             : Value::integer(Eval.Math.fresh(symbolic::Symbol::Forgotten, 1));
}

Model::Result CLibraryModel::cFile(Invocation &Call, StringRef Name) {
  llvm::ArrayRef<Value> Args = Call.Args;
  if (isOneOf(Name, {"fopen", "fopen64", "g_fopen", "open"})) {
    // It may be null: a missing cache file is no error.
    Value File = Eval.World.unknown({.Kind = TypeKind::Pointer}, true, nullptr);
    eval::Cell First{.Id = Eval.World.nextId(),
                     .Where = Place::span(0, 1),
                     .Ty = &Memory::Character,
                     .Holds = Strings.file(Strings.of(Call, 0))};
    File.Target->Initial = Eval.World.keep({File.Target, {First}});
    return File;
  }
  // A stream that unknown code has opened may write to the program's memory.
  if (isOneOf(Name, {"fclose", "fflush"}) && Args[0].object() &&
      Args[0].Target->Default.From != eval::Provenance::Caller &&
      Eval.Mem.Escaped.contains(*Args[0].Target))
    return std::nullopt;
  if (isOneOf(Name, {"fclose", "fseek", "fseeko", "ftell", "ftello", "rewind",
                     "feof", "ferror", "fflush", "close", "lseek"}))
    return input(Call);
  if (Name == "fileno")
    return Args[0];
  if (Name == "fgetc" || Name == "getc")
    return Strings.at(Args[0]);
  if (Name == "fstat" && Args.size() == 2) {
    Eval.Access.overwrite(Args[1]);
    return input(Call);
  }
  if (Name == "mmap" && Args.size() == 6)
    return Strings.storage(Strings.at(Args[4]), *Call.Call);
  if (Args.size() < 3 || !isOneOf(Name, {"fread", "fgets", "read"}))
    return std::nullopt;
  const Value &Into = Args[Name == "read" ? 1 : 0];
  Eval.Access.touch(Into, Memory::Character, /*Writes=*/true, *Call.Call);
  if (Into.Element && Into.Element->Size > 1)
    Eval.Access.overwrite(Into);
  else if (Name == "fgets")
    Strings.put(Into, Strings.at(Args.back()));
  else
    Strings.putRaw(Into, Strings.at(Name == "read" ? Args[0] : Args.back()),
                   Eval.Operators.integer(Args[2]) *
                       (Name == "read" ? Eval.Math.number(1)
                                       : Eval.Operators.integer(Args[1])),
                   *Call.Call);
  return input(Call);
}

static bool isCharPointer(const ir::Type *Ty) {
  return Ty && Ty->is(TypeKind::Pointer) && Ty->Element &&
         Ty->Element->is(TypeKind::Integer) && Ty->Element->Size == 1;
}

/// A function that is given the name of a .cl file, and no other text, and
/// that yields text, is taken to read that file.
Model::Result CLibraryModel::unseenReader(Invocation &Call) {
  const ir::Type &Returned = *Call.Call->Ty;
  bool ReturnsText = Returned.is(TypeKind::Text) || isCharPointer(&Returned);
  std::optional<size_t> Named, Out;
  for (size_t I = Call.Callee->Method; I < Call.Args.size(); ++I) {
    const ir::Type &Ty = Call.type(I);
    bool IsWritable = I < Call.Callee->Params.size() &&
                      Call.Callee->Params[I].Ty->isPointer() &&
                      !Call.Callee->Params[I].Ty->ConstTarget;
    if (!ReturnsText && IsWritable &&
        (Ty.is(TypeKind::Text) || isCharPointer(Ty.Element))) {
      Out = I;
    } else if (Ty.is(TypeKind::Text) || isCharPointer(&Ty)) {
      if (Value Text = Strings.of(Call, I);
          Text.isNull() || literalText(Text) == "")
        continue;
      if (std::exchange(Named, I))
        return std::nullopt;
    }
  }
  if (!Named || (!ReturnsText && !Out))
    return std::nullopt;
  Value Contents = Strings.file(Strings.of(Call, *Named));
  if (!Contents.is(Value::String) ||
      !Contents.Characters->Pieces.front().Text.ends_with(".cl") ||
      StringRef(Call.Callee->Name.lower()).contains("path"))
    return std::nullopt;
  Value Other =
      Eval.Unfollowed.summariseCall(Call, Eval.Code.target(*Call.Callee).Body);
  Value Read = Strings.storage(Contents, *Call.Call);
  if (ReturnsText)
    return Read;
  Eval.Access.store(Call.Args[*Out], Eval.Stack.pointerType(), Read,
                    *Call.Call);
  return Other;
}

std::unique_ptr<Model> makeCLibraryModel(eval::Evaluator &Eval,
                                         Texts &Strings) {
  return std::make_unique<CLibraryModel>(Eval, Strings);
}

} // namespace ocltidy::models
