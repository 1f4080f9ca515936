#include "checks/models/Texts.h"
#include "checks/program/KernelTexts.h"
#include "llvm/Support/xxhash.h"

using llvm::StringRef;
using ocltidy::eval::Memory;
using ocltidy::eval::Piece;
using ocltidy::eval::Place;
using ocltidy::eval::Value;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

/// Each concatenation copies the pieces. A kernel that is put together line by
/// line fits.
static constexpr size_t MaxPieces = 512;

Value Texts::make(llvm::ArrayRef<Piece> Pieces) {
  if (Pieces.size() > MaxPieces)
    return unknown();
  eval::Text Made{Pieces.empty() ? Pieces.take_front(0)
                                 : Pieces.copy(Eval.World.Arena)};
  return Value::of(Value::String, Eval.World.make(Made));
}

Value Texts::literal(StringRef Characters) {
  if (Characters.empty())
    return make({});
  return make(Piece{Piece::Literal, Eval.World.Strings.save(Characters)});
}

Value Texts::unknown() { return make(Piece()); }

Value Texts::prefix(Piece Whole, size_t Length) {
  if (Whole.Kind == Piece::Literal)
    Whole.Text = Whole.Text.take_front(Length);
  return make(Whole);
}

Value Texts::slice(const Value &Whole, size_t Begin, size_t End) {
  llvm::SmallVector<Piece> Kept;
  size_t At = 0;
  for (Piece Part : Whole.Characters->Pieces) {
    assert(Part.Kind == Piece::Literal && "only a literal has positions");
    size_t Start = std::exchange(At, At + Part.Text.size());
    Part.Text = Part.Text.slice(Begin - std::min(Begin, Start),
                                End - std::min(End, Start));
    if (!Part.Text.empty())
      Kept.push_back(Part);
  }
  return make(Kept);
}

void Texts::edits(const Value &Text) {
  eval::forEachLeaf(Text, [&](const Value &One) {
    if (One.is(Value::String))
      for (const Piece &Part : One.Characters->Pieces)
        EditsSource |= Part.Kind == Piece::File
                           ? Part.Text.empty() || Part.Text.ends_with(".cl")
                           : program::looksLikeKernel(Part.Text);
  });
}

void Texts::doubt(const Value &Text) {
  eval::forEachLeaf(Text, [&](const Value &One) {
    if (One.is(Value::String))
      for (const Piece &Part : One.Characters->Pieces)
        if (!Part.Text.empty())
          Doubted.insert(Part.Text);
  });
}

Value Texts::counted(const Value &Text, const Value &Count) {
  if (std::optional<std::string> Whole = literalText(Text);
      Whole &&
      Count.quantity().constant() < static_cast<int64_t>(Whole->size()))
    doubt(Text);
  return Text;
}

bool Texts::isExact(const eval::Text *Text) const {
  return !Text || llvm::none_of(Text->Pieces, [&](const Piece &Part) {
    return Doubted.contains(Part.Text) || Part.Text.contains('\0');
  });
}

/// Whether a single character has been stored since \p In got its text. A
/// file's terminator does not count.
static bool isPatched(const Memory &Mem, const eval::Object &In,
                      const Value &Text) {
  for (const eval::Cell &Stored : llvm::reverse(Mem.cells(In))) {
    if (Stored.Holds.is(Value::String))
      return false;
    if (Stored.Ty && Stored.Ty->Size == 1 &&
        (!Stored.Holds.isNull() || literalText(Text)))
      return true;
  }
  return false;
}

Value Texts::found(const Value &Pointer) {
  eval::forEachLeaf(Pointer,
                    [&](const Value &One) { Searched.insert(One.object()); });
  return Eval.World.choose(
      Eval.Math.unknownCondition(),
      Eval.World.advance(Pointer,
                         Eval.Math.fresh(symbolic::Symbol::Forgotten, 0)),
      Eval.World.number(0));
}

Value Texts::file(const Value &Name) {
  return Eval.World.map(Name, [&](const Value &One) {
    // After an unknown folder, the rest still names a file to look for.
    std::string Known;
    bool Cut = false;
    for (const Piece &Part : One.is(Value::String) ? One.Characters->Pieces
                                                   : llvm::ArrayRef<Piece>()) {
      Cut |= Part.Kind != Piece::Literal;
      Known = Part.Kind == Piece::Literal ? Known + Part.Text.str() : "";
    }
    StringRef Path = Known;
    if (Cut && !Path.consume_front("/") && !Path.consume_front("\\") &&
        (Path.starts_with(".") || Path.starts_with("_")))
      Path = "";
    return make(Piece{Piece::File, Eval.World.Strings.save(Path)});
  });
}

Value Texts::digits(const Value &Number) {
  if (std::optional<int64_t> Known = Number.quantity().constant())
    return literal(std::to_string(*Known));
  return make(Piece{Piece::Number});
}

Value Texts::concat(const Value &A, const Value &B) {
  return Eval.World.map(A, [&](const Value &First) {
    return Eval.World.map(B, [&](const Value &Second) {
      static const Piece Gap;
      auto PiecesOf = [](const Value &V) {
        return V.is(Value::String) ? V.Characters->Pieces : llvm::ArrayRef(Gap);
      };
      llvm::SmallVector<Piece> Joined(PiecesOf(First));
      llvm::ArrayRef<Piece> Added = PiecesOf(Second);
      // Each line or chunk that is read stands for its whole file, once.
      auto Solid = [](const Piece &P) {
        return P.Kind != Piece::Literal || !P.Text.trim().empty();
      };
      auto Last = llvm::find_if(llvm::reverse(Joined), Solid);
      bool EndsWithFile = Last != Joined.rend() && Last->Kind == Piece::File;
      bool Repeats = EndsWithFile && !Added.empty() &&
                     (Added.front() == *Last ||
                      (Last != Joined.rbegin() && !Solid(Added.front()))) &&
                     llvm::none_of(Added.drop_front(), Solid);
      if (Repeats || (Added.size() == 1 && !Joined.empty() &&
                      Added.front() == Gap && Joined.back() == Gap))
        return make(Joined);
      llvm::append_range(Joined, Added);
      return make(Joined);
    });
  });
}

Value Texts::format(const eval::Invocation &Call, size_t Format) {
  Value Pattern = of(Call, Format);
  if (!Pattern.is(Value::String) || !literalText(Pattern))
    return unknown();
  Value Result = literal("");
  size_t Next = Format + 1;
  for (const Piece &Part : Pattern.Characters->Pieces)
    for (StringRef Rest = Part.Text; !Rest.empty();) {
      StringRef Plain = Rest.take_until([](char C) { return C == '%'; });
      Rest = Rest.drop_front(std::min(Plain.size() + 1, Rest.size()));
      Result = concat(Result, make(Piece{Piece::Literal, Plain, Part.Origin}));
      if (Rest.empty())
        break;
      size_t Length = Rest.find_first_not_of("-+ #0123456789.*hlzjtL");
      StringRef Flags = Rest.take_front(Length).rtrim("hlzjtL");
      char Conversion = Length < Rest.size() ? Rest[Length] : '\0';
      Rest = Rest.substr(Length).substr(1);
      if (Conversion == '%') {
        Result = concat(Result, literal("%"));
        continue;
      }
      if (Next >= Call.Args.size() || Flags.contains('*'))
        return concat(Result, unknown());
      bool IsDecimal = StringRef("diu").contains(Conversion) && Flags.empty();
      Result =
          concat(Result, Conversion == 's' ? of(Call, Next)
                         : Conversion == 'c'
                             ? unknown()
                             : digits(IsDecimal ? Call.Args[Next] : Value()));
      ++Next;
    }
  return Result;
}

Value Texts::at(const Value &Pointer) {
  Value Found = Eval.World.map(Pointer, [&](const Value &One) {
    if (!One.is(Value::Pointer))
      return One.isNull() ? One : unknown();
    return Eval.World.map(
        Eval.Access.peek(One, Memory::Character), [&](const Value &Held) {
          if (Held.is(Value::String) && isPatched(Eval.Mem, *One.Target, Held))
            doubt(Held);
          return Held.is(Value::String) && !Patched.contains(Held.Characters)
                     ? Held
                 : Held.isNull() ? literal("")
                                 : unknown();
        });
  });
  return Found.is(Value::Unknown) ? unknown() : Found;
}

Value Texts::of(const eval::Invocation &Call, size_t Index) {
  const ir::Type &Ty = Call.type(Index);
  Value Given = Eval.Access.argument(Call, Index);
  if (Ty.is(TypeKind::Integer) && !Given.is(Value::String)) {
    std::optional<int64_t> Code = Given.quantity().constant();
    if (Ty.Size > 1)
      return digits(Given);
    return Code ? literal(std::string(1, static_cast<char>(*Code))) : unknown();
  }
  if (Ty.is(TypeKind::Real))
    return digits({});
  // The stream's buffer, from rdbuf().
  if (Ty.isPointer() && Ty.Element && Ty.Element->is(TypeKind::Text))
    Given = Eval.Access.peek(Given, *Ty.Element);
  return Given.is(Value::String) ? Given : at(Given);
}

void Texts::put(const Value &Pointer, const Value &Text) {
  Eval.Branches.forEach(Pointer, [&](const Value &One) {
    if (!One.is(Value::Pointer) || One.Target->Kind == eval::Object::Literal)
      return Value();
    Value Start = One;
    Start.Q = One.Member ? One.MemberOffset : Eval.Math.number(0);
    Value Whole = Start.Q.sameValue(One.Q) ? Text : concat(at(Start), Text);
    if (!Start.Q.sameValue(One.Q) && Searched.contains(One.Target)) {
      eval::forEachLeaf(at(Start),
                        [&](const Value &Old) { Patched.insert(Old.Payload); });
      Whole = unknown();
    }
    Start.Target->Watched = true;
    Storage.written(*Start.Target);
    Eval.Access.overwrite(Start, eval::Filler::Forgotten);
    Eval.Mem.write(*Start.Target, Place::of(Start, 1), Memory::Character,
                   Whole);
    return Value();
  });
}

void Texts::putRaw(const Value &Pointer, const Value &Text,
                   eval::Quantity Bytes, const ir::Node &At) {
  bool HasEnd = Storage.mayEndAfter(Pointer, Bytes);
  put(Pointer, Text);
  if (!HasEnd)
    Storage.leftUnterminated(*Pointer.Target, At);
}

Value Texts::storage(const Value &Text, const ir::Node &At) {
  eval::Object &Made = Eval.Access.allocate(eval::Object::Storage, nullptr, {},
                                            eval::Filler::Forgotten, At);
  Made.Watched = true;
  Eval.Mem.write(Made, Place::span(0, 1), Memory::Character, Text);
  return Eval.World.pointerTo(Made, nullptr);
}

int64_t Texts::numberOf(StringRef Characters) {
  return static_cast<uint32_t>(llvm::xxh3_64bits(Characters));
}

eval::Quantity Texts::identity(const Value &Pointer) {
  // An unknown string is an unknown number, so that it cannot equal two
  // different literals on one path.
  return Eval.Operators.integer(
      Eval.World.map(at(Pointer), [&](const Value &Text) {
        if (std::optional<std::string> Known = literalText(Text))
          return Eval.World.number(numberOf(*Known));
        if (Pointer.is(Value::Pointer) &&
            Pointer.Target->Kind == eval::Object::Foreign &&
            !Eval.Access.peek(Pointer, Memory::Character).is(Value::String))
          return Eval.Access.peek(Pointer, Memory::Word);
        if (!Text.is(Value::String))
          return Value();
        Value &Number = Identities[Text.Characters];
        return Number.Q ? Number
                        : Number = Eval.World.unknown(
                              Memory::Word, /*IsInput=*/false, nullptr);
      }));
}

eval::Condition Texts::equal(const eval::Invocation &Call, size_t A, size_t B) {
  eval::Quantity First = identity(Eval.Access.argument(Call, A));
  return Eval.Math.compare(ir::Op::Equal, First,
                           identity(Eval.Access.argument(Call, B)));
}

} // namespace ocltidy::models
