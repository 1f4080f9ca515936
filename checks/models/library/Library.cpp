#include "checks/models/library/Library.h"
#include "checks/ir/Spelling.h"

using namespace ocltidy::eval;
using llvm::StringRef;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

// clang-format off
/// A function goes by its qualified name. A method, and a function that is not
/// listed, goes by the class of its first argument.
static constexpr std::pair<ModelFactory *, llvm::StringLiteral> Table[] = {
    {makeBindingsModel, "EnqueueArgs ImageFormat NDRange cl::Local cl::__local"},
    {makeCallableModel, "_Bind function future once_flag thread jthread pthread_create pthread_join "
                        "std::async std::bind std::cref std::invoke std::ref "
                        "std::all_of std::any_of std::copy_if std::count_if std::find_if std::for_each "
                        "std::generate std::none_of std::remove_if std::transform"},
    {makeMapModel, "map multimap unordered_map _Node_const_iterator _Node_iterator "
                   "_Rb_tree_const_iterator _Rb_tree_iterator"},
    {makeOptionalModel, "optional std::make_optional"},
    {makeSequenceModel, "deque initializer_list valarray vector"},
    {makeSpanModel, "span"},
    {makeStringModel, "std::operator+ std::operator== std::operator!= std::filesystem::operator/ "
                      "std::regex_replace std::to_string"},
    {makeTupleModel, "pair tuple variant std::make_pair std::make_tuple std::visit"},
    {makeUtilityModel, "std::exchange std::max std::min std::swap std::vector::swap"},
};
// clang-format on

static ModelFactory *findModel(StringRef Name) {
  static const llvm::StringMap<ModelFactory *> ByName = [] {
    llvm::StringMap<ModelFactory *> Made;
    for (auto [Make, Names] : Table)
      for (StringRef One : llvm::split(Names, ' '))
        Made[One] = Make;
    return Made;
  }();
  return ByName.lookup(Name);
}

static ModelFactory *findModel(const ir::Type &Ty) {
  return Ty.is(TypeKind::Text) ? makeStringModel : findModel(Ty.Class);
}

Model &Library::model(ModelFactory *Make) {
  std::unique_ptr<Model> &Made = Models[Make];
  if (!Made)
    Made = Make(Eval, Strings);
  return *Made;
}

Model::Result Library::call(Invocation &Call) {
  const ir::Callee &Callee = *Call.Callee;
  StringRef Name = ir::unqualified(Callee.Name);
  ModelFactory *Make = nullptr;
  if (Callee.Library && Callee.Name.contains("::")) {
    Make = findModel(Callee.Name);
    if (!Make && (Name == "new" || !Call.Args.empty()))
      Make = findModel(Name == "new" ? *Call.Call->Ty : Call.type(0));
  } else if (Callee.Library && Name.starts_with("pthread_")) {
    Make = findModel(Name);
  }
  if (Model::Result Modelled =
          Make ? model(Make).call(Call, Name) : std::nullopt)
    return Modelled;
  return model(makeCLibraryModel).call(Call, Name);
}

bool Library::destroy(const Value &Pointer, const ir::Type &Ty,
                      const ir::Node &At) {
  ModelFactory *Make = findModel(Ty);
  return Make && model(Make).destroy(Pointer, Ty, At);
}

} // namespace ocltidy::models
