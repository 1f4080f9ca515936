// The two ways into the layer: a dispatch table for loaders that know
// OPENCL_LAYERS, and OpenCL's own symbols for LD_PRELOAD. Where both are open,
// the symbols step aside once the loader has taken the table.

#include "runtime-verify/layer/Tracer.h"

#include <CL/cl_gl.h>
#include <CL/cl_layer.h>
#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <tuple>
#include <utility>

using namespace ocltidy::verify;

namespace {

std::atomic<bool> IsLayer = false;
/// This thread is in the preloaded call during which the loader takes the
/// table.
thread_local bool IsInPreloadedCall = false;

template <Api Id, auto Slot, typename Signature> struct Hook;

template <Api Id, auto Slot, typename R, typename... Ts>
struct Hook<Id, Slot, R(Ts...)> {
  using Result = R;
  template <size_t I>
  using Argument = std::tuple_element_t<I, std::tuple<Ts...>>;

  static R enter(const cl_icd_dispatch &Driver, Ts... Arguments) {
    Tracer *const Active = Tracer::active();
    if (!Active)
      return (Driver.*Slot)(Arguments...);
    Call Made{functions()[static_cast<size_t>(Id)],
              Driver,
              forward,
              {toWord(Arguments)...}};
    Active->trace(Made);
    if constexpr (!std::is_void_v<R>)
      return fromWord<R>(Made.Result);
  }

  static R enterPreloaded(const cl_icd_dispatch &Loader, Ts... Arguments) {
    if (IsLayer)
      return (Loader.*Slot)(Arguments...);
    struct Mark {
      bool Outer = std::exchange(IsInPreloadedCall, true);
      ~Mark() { IsInPreloadedCall = Outer; }
    } const Inside;
    return enter(Loader, Arguments...);
  }

  static R enterLayer(const cl_icd_dispatch &Next, Ts... Arguments) {
    return IsInPreloadedCall ? (Next.*Slot)(Arguments...)
                             : enter(Next, Arguments...);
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
    Entry = [](Ts... Arguments) {
      return H::enterLayer(NextLayer, Arguments...);
    };
}

void noteExtension() {
  if (Tracer *const Active = Tracer::active())
    Active->noteExtension();
}

/// For a function that is not checked, but makes objects or commands.
template <auto Slot, typename R, typename... Ts>
void installNotice(R (*&Entry)(Ts...)) {
  if (Entry)
    Entry = [](Ts... Arguments) {
      return noteExtension(), (NextLayer.*Slot)(Arguments...);
    };
}

/// A function of the loader, which a preloaded one hides.
template <typename Function> Function *hidden(const char *Name) {
  // RTLD_NEXT misses a loader that came with a plugin of the program.
  static void *const Library = dlsym(RTLD_NEXT, "clGetPlatformIDs")
                                   ? RTLD_NEXT
                                   : dlopen("libOpenCL.so.1", RTLD_LAZY);
  return reinterpret_cast<Function *>(
      dlsym(Library ? Library : RTLD_NEXT, Name));
}

const cl_icd_dispatch &loader() {
  static const cl_icd_dispatch Table = [] {
    cl_icd_dispatch Found{};
#define FUNCTION(Name, Arity, Operation, Parameters)                           \
  Found.Name = hidden<decltype(Name)>(#Name);
#include "spec/Functions.def"
    return Found;
  }();
  return Table;
}

} // namespace

#define UNCHECKED_MAKERS                                                       \
  NOTICE(clGetExtensionFunctionAddress, 1)                                     \
  NOTICE(clGetExtensionFunctionAddressForPlatform, 2)                          \
  NOTICE(clCreateFromGLBuffer, 4)                                              \
  NOTICE(clCreateFromGLTexture, 6)                                             \
  NOTICE(clEnqueueAcquireGLObjects, 6)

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
#define NOTICE(Name, Arity) installNotice<&cl_icd_dispatch::Name>(Table.Name);
  UNCHECKED_MAKERS
#undef NOTICE
  *TableOut = &Table;
  IsLayer = true;
  if (Tracer *const Active = Tracer::active())
    Active->noteLayer();
  return CL_SUCCESS;
}

/// From version 1.0.1 of cl_loader_layers, which defines no property.
EXPORT cl_int clInitLayerWithProperties(cl_uint Entries,
                                        const cl_icd_dispatch *Target,
                                        cl_uint *EntriesOut,
                                        const cl_icd_dispatch **TableOut,
                                        const cl_properties *) {
  return clInitLayer(Entries, Target, EntriesOut, TableOut);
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
    return HOOK(Name)::enterPreloaded(loader(), EACH_##Arity(PASS, Name));     \
  }
#include "spec/Functions.def"

#define DECLARE_PLAIN(Name, I)                                                 \
  Hook<Api::Count, nullptr, decltype(Name)>::Argument<I> Argument##I
#define NOTICE(Name, Arity)                                                    \
  EXPORT Hook<Api::Count, nullptr, decltype(Name)>::Result Name(               \
      EACH_##Arity(DECLARE_PLAIN, Name)) {                                     \
    noteExtension();                                                           \
    return hidden<decltype(Name)>(#Name)(EACH_##Arity(PASS, Name));            \
  }
UNCHECKED_MAKERS
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
