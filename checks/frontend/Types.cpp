#include "checks/frontend/Types.h"
#include "checks/frontend/Libraries.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/LambdaCapture.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace clang;
using ocltidy::ir::HandleKind;
using ocltidy::ir::TypeKind;

namespace ocltidy::frontend {

static HandleKind handleNamed(StringRef Name) {
  return llvm::StringSwitch<HandleKind>(Name)
      .Case("cl_mem", HandleKind::Memory)
      .Case("cl_kernel", HandleKind::Kernel)
      .Case("cl_program", HandleKind::Program)
      .Case("cl_event", HandleKind::Event)
      .Case("cl_command_queue", HandleKind::Queue)
      .Case("cl_sampler", HandleKind::Sampler)
      .Case("cl_context", HandleKind::Other)
      .Case("cl_device_id", HandleKind::Other)
      .Case("cl_platform_id", HandleKind::Other)
      .Default(HandleKind::None);
}

static QualType hostScalarNamed(StringRef Name, const ASTContext &Context) {
  return llvm::StringSwitch<QualType>(Name)
      .Case("cl_char", Context.SignedCharTy)
      .Case("cl_uchar", Context.UnsignedCharTy)
      .Case("cl_short", Context.ShortTy)
      .Case("cl_ushort", Context.UnsignedShortTy)
      .Case("cl_half", Context.UnsignedShortTy)
      .Case("cl_int", Context.IntTy)
      .Case("cl_uint", Context.UnsignedIntTy)
      .Case("cl_long", Context.LongLongTy)
      .Case("cl_ulong", Context.UnsignedLongLongTy)
      .Case("cl_float", Context.FloatTy)
      .Case("cl_double", Context.DoubleTy)
      .Default(QualType());
}

static ir::AddressSpace spaceOf(QualType T) {
  switch (T.getAddressSpace()) {
  case LangAS::opencl_global:
    return ir::AddressSpace::Global;
  case LangAS::opencl_constant:
    return ir::AddressSpace::Constant;
  case LangAS::opencl_local:
    return ir::AddressSpace::Local;
  default:
    return ir::AddressSpace::Private;
  }
}

static bool hasLayout(const RecordDecl &Record) {
  return Record.isCompleteDefinition() && !Record.isInvalidDecl() &&
         !Record.isDependentType();
}

static const TemplateArgument *templateArgument(const CXXRecordDecl &Class,
                                                unsigned Index) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  return Instance && Index < Instance->getTemplateArgs().size()
             ? &Instance->getTemplateArgs()[Index]
             : nullptr;
}

static QualType typeArgument(const CXXRecordDecl &Class, unsigned Index) {
  const TemplateArgument *Arg = templateArgument(Class, Index);
  return Arg && Arg->getKind() == TemplateArgument::Type ? Arg->getAsType()
                                                         : QualType();
}

static uint64_t lengthArgument(const CXXRecordDecl &Class, unsigned Index) {
  const TemplateArgument *Arg = templateArgument(Class, Index);
  return Arg && Arg->getKind() == TemplateArgument::Integral
             ? Arg->getAsIntegral().getZExtValue()
             : 0;
}

/// The handle type of the cl::detail::Wrapper that \p Class is or derives from.
static QualType wrappedHandle(const CXXRecordDecl &Class) {
  if (Class.getName() == "Wrapper")
    return typeArgument(Class, 0);
  if (!Class.hasDefinition() || Class.getNumBases() != 1)
    return {};
  const CXXRecordDecl *Base =
      Class.bases_begin()->getType()->getAsCXXRecordDecl();
  return Base ? wrappedHandle(*Base) : QualType();
}

static uint64_t countEnumerators(const EnumDecl &Enum) {
  uint64_t Count = 0;
  for (const EnumConstantDecl *Enumerator : Enum.enumerators())
    if (Enumerator->getInitVal().getLimitedValue() != Count++)
      return 0;
  return Count > 1 ? Count : 0;
}

/// Whether the name that Types::spell gives \p T means it in every scope.
static bool isNameable(QualType T) {
  const auto *Typedef = T->getAs<TypedefType>();
  if (Typedef && Typedef->getDecl()->getDeclContext()->isRecord())
    return isNameable(Typedef->desugar());
  const NamedDecl *Named =
      Typedef ? Typedef->getDecl()
              : static_cast<const NamedDecl *>(T->getAsTagDecl());
  if (!Named)
    return T->isBuiltinType();
  const DeclContext *In = Named->getDeclContext()->getRedeclContext();
  // A tag is spelled with its namespaces, and a typedef without.
  return (Typedef ? In->isTranslationUnit() : In->isFileContext()) &&
         !isa<ClassTemplateSpecializationDecl>(Named) &&
         (Named->getIdentifier() ||
          cast<TagDecl>(Named)->getTypedefNameForAnonDecl());
}

Types::Types(ir::Module &Out, ASTContext &Context, Locations &Places,
             const Uncertainty *Unknowns, FunctionUse Use)
    : Out(Out), Context(Context), Places(Places), Unknowns(Unknowns),
      Use(std::move(Use)), Policy(Context.getPrintingPolicy()) {
  Policy.AnonymousTagLocations = false;
  Policy.SuppressUnwrittenScope = true;
}

void Types::noteTypeMacros(const Preprocessor &PP) {
  for (const auto &Entry : PP.macros(/*IncludeExternalMacros=*/false)) {
    const MacroInfo *Macro = PP.getMacroInfo(Entry.first);
    if (!Macro || Macro->getNumTokens() != 1 || Macro->isFunctionLike())
      continue;
    const Token &Only = Macro->tokens().front();
    const SourceManager &SM = PP.getSourceManager();
    if (Only.isOneOf(tok::kw_float, tok::kw_double, tok::kw_int, tok::kw_long,
                     tok::kw_short) &&
        !SM.isInSystemHeader(Only.getLocation()) &&
        !SM.isWrittenInBuiltinFile(Only.getLocation()))
      BehindMacros.insert(Only.getIdentifierInfo()->getName());
  }
}

const ir::Type *Types::lower(QualType T) {
  const ir::Type *Result = outline(T);
  for (const ir::Type *Part = Result; Part; Part = Part->Element)
    addFields(*Part);
  return Result;
}

ir::Type *Types::outline(QualType T) {
  const clang::Type *Plain = T.getTypePtrOrNull();
  if (ir::Type *Known = Lowered.lookup(Plain))
    return Known;
  ir::Type *Result = Lowered[Plain] = Out.make(ir::Type());
  if (!Plain || Plain->isDependentType() || Plain->containsErrors() ||
      Plain->isUndeducedType() || Plain->isPlaceholderType())
    return Result;
  T = QualType(Plain, 0);
  if (!T->isFunctionType())
    Result->Name = Out.intern(spell(T));
  const RecordDecl *Record = T->getBaseElementTypeUnsafe()->getAsRecordDecl();
  if (!T->isIncompleteType() && !T->isFunctionType() && !T->isSizelessType() &&
      T->isConstantSizeType() && (!Record || hasLayout(*Record)))
    Result->Size = Context.getTypeSizeInChars(T).getQuantity();
  Result->Nameable = isNameable(T) && !BehindMacros.contains(Result->Name);
  Result->Dispatches = T->isFunctionType() || T->isMemberFunctionPointerType();
  Result->Uncertain = Unknowns && isUncertain(T);
  if (!classifyByTypedef(T, *Result))
    classify(T, *Result);
  return Result;
}

/// Skips the sugar that means nothing where a message is read, such as `auto`
/// and a container's `value_type`.
std::string Types::spell(QualType T) const {
  for (;;) {
    const auto *Typedef = T->getAs<TypedefType>();
    const Decl *Named = Typedef ? Typedef->getDecl() : nullptr;
    if (Named && !Named->getDeclContext()->isRecord())
      return Typedef->getDecl()->getNameAsString();
    if (!Named)
      break;
    T = Typedef->desugar();
  }
  // From LLVM 22 on, only a tag's canonical type is spelled with its scopes.
  QualType Bare =
      T->getAsTagDecl() ? T.getCanonicalType() : T.getDesugaredType(Context);
  if (Bare->isPointerType() && !Bare->isFunctionPointerType())
    return spell(Bare->getPointeeType()) + " *";
  return Context.removeAddrSpaceQualType(Bare).getUnqualifiedType().getAsString(
      Policy);
}

bool Types::isUncertain(QualType T) const {
  auto IsUncertain = [&](const NamedDecl &D) {
    return Unknowns->touches(D.getSourceRange()) || Unknowns->couldReplace(D);
  };
  for (const auto *Typedef = T->getAs<TypedefType>(); Typedef;
       Typedef = Typedef->desugar()->getAs<TypedefType>())
    if (IsUncertain(*Typedef->getDecl()))
      return true;
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
    return isUncertain(Array->getElementType());
  const RecordDecl *Record = T->getAsRecordDecl();
  return Record && (IsUncertain(*Record) ||
                    llvm::any_of(Record->fields(), [&](const FieldDecl *F) {
                      return isUncertain(F->getType());
                    }));
}

/// Only its name tells cl_float3 from cl_float4, or a home-made cl_mem from
/// any other pointer.
bool Types::classifyByTypedef(QualType T, ir::Type &Result) {
  SmallVector<StringRef, 4> Names;
  for (const auto *Typedef = T->getAs<TypedefType>(); Typedef;
       Typedef = Typedef->desugar()->getAs<TypedefType>())
    Names.push_back(Typedef->getDecl()->getName());
  // A template's argument has lost its typedef, but the union keeps the name.
  if (const RecordDecl *Record = T->getAsRecordDecl();
      Record && Record->getTypedefNameForAnonDecl())
    Names.push_back(Record->getTypedefNameForAnonDecl()->getName());
  for (StringRef Name : Names) {
    if (!Name.starts_with("cl_"))
      continue;
    Result.Handle = handleNamed(Name);
    if (Result.Handle != HandleKind::None) {
      Result.Kind = TypeKind::Handle;
      return true;
    }
    StringRef Stem = Name.rtrim("0123456789");
    QualType Scalar = hostScalarNamed(Stem, Context);
    if (!Scalar.isNull() &&
        !Name.drop_front(Stem.size()).getAsInteger(10, Result.Count)) {
      Result.Kind = TypeKind::Vector;
      Result.Element = outline(Scalar);
      return true;
    }
  }
  return false;
}

void Types::classify(QualType T, ir::Type &Result) {
  if (T->isVoidType()) {
    Result.Kind = TypeKind::Void;
  } else if (T->isIntegralOrEnumerationType()) {
    Result.Kind = TypeKind::Integer;
    Result.Signed = T->isSignedIntegerOrEnumerationType();
    if (const auto *Enum = T->getAs<EnumType>();
        Enum && !isLibrary(*Enum->getDecl()))
      Result.Count = countEnumerators(*Enum->getDecl());
  } else if (T->isRealFloatingType()) {
    Result.Kind = TypeKind::Real;
  } else if (T->isImageType() || T->isPipeType() || T->isSamplerT()) {
    Result.Kind = TypeKind::Handle;
    Result.Handle = T->isSamplerT() ? HandleKind::Sampler : HandleKind::Memory;
    if (T->isImageType())
      Result.Class = Out.intern(
          T->castAs<BuiltinType>()->getName(Context.getPrintingPolicy()));
  } else if (T->isPointerType() || T->isReferenceType()) {
    QualType Target = T->getPointeeType();
    const RecordDecl *Record = Target->getAsRecordDecl();
    if (Record && T->isPointerType() && Record->getName().starts_with("_"))
      Result.Handle = handleNamed(Record->getName().drop_front());
    if (Result.Handle != HandleKind::None) {
      Result.Kind = TypeKind::Handle;
      return;
    }
    Result.Kind = T->isPointerType() ? TypeKind::Pointer : TypeKind::Reference;
    Result.Element = outline(Target);
    Result.ConstTarget = Target.isConstQualified();
    Result.Space = spaceOf(Target);
  } else if (const ArrayType *Array = Context.getAsArrayType(T)) {
    Result.Kind = TypeKind::Array;
    Result.Element = outline(Array->getElementType());
    if (const auto *Fixed = dyn_cast<ConstantArrayType>(Array))
      Result.Count = Fixed->getSize().getZExtValue();
  } else if (const auto *Vector = T->getAs<VectorType>()) {
    Result.Kind = TypeKind::Vector;
    Result.Element = outline(Vector->getElementType());
    Result.Count = Vector->getNumElements();
  } else if (const RecordDecl *Record = T->getAsRecordDecl()) {
    const auto *Class = dyn_cast<CXXRecordDecl>(Record);
    Result.Library = isLibrary(*Record);
    if (Class && Result.Library) {
      Result.Class = Out.intern(Class->getName());
      Result.EndsTrivially =
          Class->hasDefinition() && Class->hasTrivialDestructor();
    }
    if (Class && Result.Library && classifyLibraryClass(T, *Class, Result))
      return addArguments(*Class, Result);
    Result.Kind = TypeKind::Record;
    Result.Loc = Places.point(Record->getLocation());
    if (hasLayout(*Record))
      WithoutFields[&Result] = {&Result, Record};
    if (Class && Result.Library)
      addArguments(*Class, Result);
  }
}

bool Types::classifyLibraryClass(QualType T, const CXXRecordDecl &Class,
                                 ir::Type &Result) {
  auto Set = [&](TypeKind Kind, QualType Element) {
    Result.Kind = Kind;
    if (!Element.isNull())
      Result.Element = outline(Element);
    return true;
  };
  StringRef Name = Class.getName();
  QualType First = typeArgument(Class, 0);
  // The argument as it is written tells cl_float3 from cl_float4.
  if (const auto *Written = T->getAs<TemplateSpecializationType>())
    for (const TemplateArgument &Arg :
         Written->template_arguments().take_front())
      if (Arg.getKind() == TemplateArgument::Type && !First.isNull() &&
          Context.hasSameType(Arg.getAsType(), First))
        First = Arg.getAsType();
  if (isBinding(Class)) {
    if (Name == "NDRange" || Name == "EnqueueArgs")
      return Set(TypeKind::Container, Context.getSizeType());
    if (Name == "size_t") {
      Result.Count = lengthArgument(Class, 0);
      return Set(TypeKind::Array, Context.getSizeType());
    }
    if (Name == "KernelFunctor" || Name == "make_kernel" ||
        Name == "functionImplementation_")
      Result.Handle = HandleKind::Kernel;
    else if (QualType Handle = wrappedHandle(Class); !Handle.isNull())
      Result.Handle = outline(Handle)->Handle;
    return Result.Handle != HandleKind::None && Set(TypeKind::Wrapper, {});
  }
  if (Name == "__normal_iterator" || Name == "__wrap_iter")
    return !First.isNull() && First->isPointerType() &&
           Set(TypeKind::PointerLike, First->getPointeeType());
  if (!First.isNull() &&
      (Name == "_Deque_iterator" ||
       (Result.isNodeIterator() && Name.contains("iterator"))))
    return Set(TypeKind::PointerLike, First);
  if (Name == "path" && plainName(Class) == "std::filesystem::path")
    return Set(TypeKind::Text, Context.CharTy);
  if (!Class.isInStdNamespace() || First.isNull())
    return false;
  if (Name == "span" && Result.Size == Out.PointerSize)
    Result.Count = lengthArgument(Class, 1);
  if (Name == "array") {
    Result.Count = lengthArgument(Class, 1);
    return Set(TypeKind::Array, First);
  }
  if (Name.ends_with("unique_ptr") || Name.contains("shared_ptr")) {
    const ArrayType *Array = Context.getAsArrayType(First);
    Result.Owns =
        Name.contains("shared") ? ir::Ownership::Shared : ir::Ownership::Unique;
    return Set(TypeKind::PointerLike, Array ? Array->getElementType() : First);
  }
  if (Name == "vector" || Name == "initializer_list" || Name == "valarray" ||
      Name == "deque")
    return Set(First->isBooleanType() ? TypeKind::Container
                                      : TypeKind::Sequence,
               First);
  if (Name.starts_with("basic_") || Name.starts_with("istream"))
    return Set(TypeKind::Text, First);
  if (Name == "map" || Name == "multimap" || Name == "unordered_map")
    return Set(TypeKind::Container, typeArgument(Class, 1));
  if (Name == "list" || Name.ends_with("set"))
    return Set(TypeKind::Container, First);
  return false;
}

void Types::addFields(const ir::Type &Outlined) {
  auto Pending = WithoutFields.find(&Outlined);
  if (Pending == WithoutFields.end())
    return;
  auto [Result, Record] = Pending->second;
  WithoutFields.erase(Pending);
  Result->Fields = fields(*Record);
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  Result->Irregular = Record->isUnion() ||
                      llvm::any_of(Record->fields(), [](const FieldDecl *F) {
                        return F->isBitField();
                      });
  if (Class && !Result->Library)
    addMethods(*Class, *Result);
}

void Types::addArguments(const CXXRecordDecl &Class, ir::Type &Result) {
  Result.Dispatches = !isBinding(Class) && dispatches(Class);
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  if (!Instance || Result.is(TypeKind::Wrapper) || Result.is(TypeKind::Text))
    return;
  SmallVector<const ir::Type *> Arguments;
  auto Add = [&](const TemplateArgument &Arg) {
    if (Arg.getKind() != TemplateArgument::Type)
      return;
    QualType T = Arg.getAsType();
    const CXXRecordDecl *Given = T->getAsCXXRecordDecl();
    if (Given && Given->isInStdNamespace() &&
        (Given->getName() == "allocator" ||
         Given->getName() == "default_delete"))
      return;
    Result.Dispatches |= T->isReferenceType();
    Arguments.push_back(lower(T));
    // The library constructs, copies and compares what it holds.
    if (Given && Given->hasDefinition() && !isLibrary(*Given))
      for (const CXXMethodDecl *Method : Given->methods())
        if (Method->isUserProvided() &&
            (isa<CXXConstructorDecl>(Method) || Method->isOverloadedOperator()))
          Use(*Method);
  };
  for (const TemplateArgument &Arg : Instance->getTemplateArgs().asArray())
    for (const TemplateArgument &One : Arg.getKind() == TemplateArgument::Pack
                                           ? Arg.pack_elements()
                                           : ArrayRef(Arg))
      Add(One);
  Result.Arguments = Out.copy<const ir::Type *>(Arguments);
}

void Types::addMethods(const CXXRecordDecl &Class, ir::Type &Result) {
  SmallVector<StringRef> CallOperators;
  for (const Decl *Member : Class.decls()) {
    const auto *Method =
        dyn_cast_or_null<CXXMethodDecl>(Member->getAsFunction());
    if (!Method || Method->isDeleted())
      continue;
    const auto *Generic = dyn_cast<FunctionTemplateDecl>(Member);
    if (Method->getOverloadedOperator() == OO_Call) {
      CallOperators.push_back(Generic ? "" : Use(*Method));
      if (Generic && Class.isLambda())
        for (const FunctionDecl *Instance : Generic->specializations())
          if (Instance->hasBody())
            CallOperators.push_back(Use(*Instance));
    } else if (isa<CXXDestructorDecl>(Method) && Method->isUserProvided()) {
      Result.Destructor = Use(*Method);
    } else if (Method->isVirtual() && Method->isUserProvided()) {
      Use(*Method);
    }
    Result.Dispatches |= Method->isUserProvided() &&
                         (isa<CXXConstructorDecl, CXXDestructorDecl>(Method) ||
                          Method->isOverloadedOperator());
  }
  Result.CallOperators = Out.copy<StringRef>(CallOperators);
  Result.Polymorphic = Class.isPolymorphic();
  Result.Dispatches |= Result.Polymorphic || !CallOperators.empty();
}

/// For each member of \p Record, its Run.
static SmallVector<uint64_t> findRuns(const RecordDecl &Record,
                                      const ASTContext &Context) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  SmallVector<const FieldDecl *> Members(Record.fields());
  SmallVector<uint64_t> Runs(Members.size(), Layout.getSize().getQuantity());
  for (size_t I = Members.size(); I-- > 0 && !Record.isUnion();) {
    QualType T = Members[I]->getType(), Scalar = Context.getBaseElementType(T);
    Runs[I] = Members[I]->isBitField() || T->isIncompleteType()
                  ? 0
                  : Context.getTypeSizeInChars(T).getQuantity();
    if (I + 1 < Members.size() &&
        (Scalar->isArithmeticType() || Scalar->isUnionType()) &&
        Context.hasSameUnqualifiedType(
            Scalar, Context.getBaseElementType(Members[I + 1]->getType())) &&
        Layout.getFieldOffset(I + 1) == Layout.getFieldOffset(I) + 8 * Runs[I])
      Runs[I] += Runs[I + 1];
  }
  return Runs;
}

ArrayRef<const ir::Field *> Types::fields(const RecordDecl &Record) {
  if (auto Known = FieldLists.find(&Record); Known != FieldLists.end())
    return Known->second;
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  ir::Location Place = Places.point(Record.getLocation());
  std::string Prefix =
      isa<ClassTemplateSpecializationDecl>(Record)
          ? Context.getTypeDeclType(cast<TypeDecl>(&Record)).getAsString(Policy)
          : Record.getNameAsString();
  if (Place.In)
    Prefix += ("@" + llvm::sys::path::filename(Place.In->Path) + ":" +
               Twine(Place.Line))
                  .str();

  SmallVector<const ir::Field *> List;
  auto Add = [&](const void *Source, QualType T, ir::Field Made) {
    Made.Key = Out.intern(Prefix + "." + std::to_string(List.size()));
    Made.Ty = outline(T);
    for (const ir::Type *Part = Made.Ty; Part && !Part->isPointer();
         Part = Part->Element)
      addFields(*Part);
    List.push_back(Fields[Source] = Out.make(Made));
  };
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (const auto *Parent = Base.getType()->getAsCXXRecordDecl();
          Parent && !Base.isVirtual())
        Add(&Base, Base.getType(),
            {.Offset = static_cast<uint64_t>(
                 Layout.getBaseClassOffset(Parent).getQuantity())});
  bool InMainFile = Place.In == Out.MainFile;
  SmallVector<uint64_t> Runs = findRuns(Record, Context);
  // The members of a closure go by the names of what it captures.
  SmallVector<StringRef> Captured;
  if (const auto *Closure = dyn_cast<CXXRecordDecl>(&Record);
      Closure && Closure->isLambda())
    for (const LambdaCapture &Capture : Closure->captures())
      Captured.push_back(Capture.capturesVariable()
                             ? Capture.getCapturedVar()->getName()
                             : "this");
  for (const FieldDecl *Member : Record.fields())
    Add(Member, Member->getType(),
        {.Name = Out.intern(Member->getFieldIndex() < Captured.size()
                                ? Captured[Member->getFieldIndex()]
                                : Member->getName()),
         .Offset = Layout.getFieldOffset(Member->getFieldIndex()) / 8,
         .Run = Runs[Member->getFieldIndex()],
         .Loc = Places.point(Member->getLocation()),
         .Closed = InMainFile || Member->getType().isConstQualified(),
         .Overlaid = Record.isUnion()});
  return FieldLists[&Record] = Out.copy<const ir::Field *>(List);
}

const ir::Field *Types::field(const FieldDecl &Field) {
  if (!hasLayout(*Field.getParent()) || Field.isBitField())
    return nullptr;
  std::ignore = fields(*Field.getParent());
  return Fields.lookup(&Field);
}

const ir::Field *Types::base(const CXXRecordDecl &Derived,
                             const CXXBaseSpecifier &Base) {
  if (!hasLayout(Derived))
    return nullptr;
  std::ignore = fields(Derived);
  // In a precompiled header, a cast has a copy of the class's own specifier.
  for (const CXXBaseSpecifier &Own : Derived.bases())
    if (Context.hasSameType(Own.getType(), Base.getType()))
      return Fields.lookup(&Own);
  return nullptr;
}

} // namespace ocltidy::frontend
