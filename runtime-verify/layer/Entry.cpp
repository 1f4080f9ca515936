// The two ways into the layer: a dispatch table for loaders that know
// OPENCL_LAYERS, and OpenCL's own symbols for LD_PRELOAD.

#include "runtime-verify/layer/Tracer.h"

#include <CL/cl_layer.h>
#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <tuple>
#include <utility>

using namespace ocltidy::verify;

namespace {

template <Api Id, auto Slot, typename Signature> struct Hook;

template <Api Id, auto Slot, typename R, typename... Ts>
struct Hook<Id, Slot, R(Ts...)> {
  using Result = R;
  template <size_t I>
  using Argument = std::tuple_element_t<I, std::tuple<Ts...>>;

  static R enter(const cl_icd_dispatch &Driver, Ts... Arguments) {
    Tracer *const Active = Tracer::active();
    if (!Active || !Active->wants(Id))
      return (Driver.*Slot)(Arguments...);
    Call Made{functions()[static_cast<size_t>(Id)],
              Driver,
              forward,
              {toWord(Arguments)...}};
    Active->trace(Made);
    if constexpr (!std::is_void_v<R>)
      return fromWord<R>(Made.Result);
  }

  static Word forward(const Call &Made) {
    return [&]<size_t... I>(std::index_sequence<I...>) {
      const auto Make = [&] {
        return (Made.Driver.*Slot)(fromWord<Ts>(Made.Arguments[I])...);
      };
      if constexpr (std::is_void_v<R>)
        return Make(), Word{};
      else
        return toWord(Make());
    }(std::index_sequence_for<Ts...>());
  }
};

#define HOOK(Name) Hook<Api::Name, &cl_icd_dispatch::Name, decltype(Name)>

cl_icd_dispatch NextLayer;

template <typename H, typename R, typename... Ts>
void install(R (*&Entry)(Ts...)) {
  if (Entry)
    Entry = [](Ts... Arguments) { return H::enter(NextLayer, Arguments...); };
}

/// The loader's functions, which the preloaded ones hide.
const cl_icd_dispatch &loader() {
  static const cl_icd_dispatch Table = [] {
    // RTLD_NEXT misses a loader that came with a plugin of the program.
    void *Library = dlsym(RTLD_NEXT, "clGetPlatformIDs")
                        ? RTLD_NEXT
                        : dlopen("libOpenCL.so.1", RTLD_LAZY);
    cl_icd_dispatch Found{};
#define FUNCTION(Name, Arity, Operation, Parameters)                           \
  Found.Name = reinterpret_cast<decltype(Found.Name)>(                         \
      dlsym(Library ? Library : RTLD_NEXT, #Name));
#include "spec/Functions.def"
    return Found;
  }();
  return Table;
}

} // namespace

#define EXPORT extern "C" [[gnu::visibility("default")]]

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
EXPORT cl_int clGetLayerInfo(cl_layer_info Name, size_t Size, void *Value,
                             size_t *SizeOut) {
  const cl_layer_api_version Version = CL_LAYER_API_VERSION_100;
  if (Name != CL_LAYER_API_VERSION || (Value && Size < sizeof(Version)))
    return CL_INVALID_VALUE;
  if (Value)
    std::memcpy(Value, &Version, sizeof(Version));
  if (SizeOut)
    *SizeOut = sizeof(Version);
  return CL_SUCCESS;
}

EXPORT cl_int clInitLayer(cl_uint Entries, const cl_icd_dispatch *Target,
                          cl_uint *EntriesOut,
                          const cl_icd_dispatch **TableOut) {
  static cl_icd_dispatch Table;
  if (!Target || !EntriesOut || !TableOut)
    return CL_INVALID_VALUE;
  *EntriesOut = std::min<cl_uint>(Entries, sizeof(Table) / sizeof(void *));
  std::memcpy(&NextLayer, Target, *EntriesOut * sizeof(void *));
  Table = NextLayer;
#define FUNCTION(Name, Arity, Operation, Parameters)                           \
  install<HOOK(Name)>(Table.Name);
#include "spec/Functions.def"
  *TableOut = &Table;
  return CL_SUCCESS;
}

// An exported function must spell its parameters out.
#define EACH_1(Item, Name) Item(Name, 0)
#define EACH_2(Item, Name) EACH_1(Item, Name), Item(Name, 1)
#define EACH_3(Item, Name) EACH_2(Item, Name), Item(Name, 2)
#define EACH_4(Item, Name) EACH_3(Item, Name), Item(Name, 3)
#define EACH_5(Item, Name) EACH_4(Item, Name), Item(Name, 4)
#define EACH_6(Item, Name) EACH_5(Item, Name), Item(Name, 5)
#define EACH_7(Item, Name) EACH_6(Item, Name), Item(Name, 6)
#define EACH_8(Item, Name) EACH_7(Item, Name), Item(Name, 7)
#define EACH_9(Item, Name) EACH_8(Item, Name), Item(Name, 8)
#define EACH_10(Item, Name) EACH_9(Item, Name), Item(Name, 9)
#define EACH_11(Item, Name) EACH_10(Item, Name), Item(Name, 10)
#define EACH_12(Item, Name) EACH_11(Item, Name), Item(Name, 11)
#define EACH_13(Item, Name) EACH_12(Item, Name), Item(Name, 12)
#define EACH_14(Item, Name) EACH_13(Item, Name), Item(Name, 13)
#define DECLARE(Name, I) HOOK(Name)::Argument<I> Argument##I
#define PASS(Name, I) Argument##I

#define FUNCTION(Name, Arity, Operation, Parameters)                           \
  EXPORT HOOK(Name)::Result Name(EACH_##Arity(DECLARE, Name)) {                \
    return HOOK(Name)::enter(loader(), EACH_##Arity(PASS, Name));              \
  }
#include "spec/Functions.def"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
