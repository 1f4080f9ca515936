#include "checks/witness/Step.h"

namespace json = llvm::json;

namespace ocltidy::witness {

json::Value text(llvm::StringRef Raw) {
  return json::isUTF8(Raw) ? Raw.str() : json::fixUTF8(Raw);
}

Step &Step::setValue(const char *Key, json::Value Any) {
  Keys[Key] = std::move(Any);
  return *this;
}

Step &Step::set(const char *Key, llvm::StringRef Text) {
  return setValue(Key, text(Text));
}

Step &Step::set(const char *Key, int64_t Number) {
  return setValue(Key, Number);
}

Step &Step::setList(const char *Key, llvm::ArrayRef<int64_t> Numbers) {
  return setValue(Key, json::Array(Numbers));
}

} // namespace ocltidy::witness
