#include "checks/ir/Module.h"
#include "llvm/ADT/STLExtras.h"

namespace ocltidy::ir {

bool Type::holdsAddresses() const {
  switch (Kind) {
  case TypeKind::Void:
  case TypeKind::Integer:
  case TypeKind::Real:
  case TypeKind::Vector:
    return false;
  case TypeKind::Array:
    return Element->holdsAddresses();
  case TypeKind::Record:
    // A module that never looks inside a record does not list its fields.
    return Fields.empty() || llvm::any_of(Fields, [](const Field *Member) {
             return Member->Ty->holdsAddresses();
           });
  default:
    return true;
  }
}

bool Type::contains(llvm::StringRef Key) const {
  if (is(TypeKind::Array))
    return Element->contains(Key);
  return llvm::any_of(Fields, [&](const Field *Member) {
    return Member->Key == Key || Member->Ty->contains(Key);
  });
}

} // namespace ocltidy::ir
