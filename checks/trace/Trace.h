// What one evaluation saw the program do with OpenCL. The checks read this.

#ifndef OPENCL_TIDY_CHECKS_TRACE_TRACE_H
#define OPENCL_TIDY_CHECKS_TRACE_TRACE_H

#include "checks/api/Constants.h"
#include "checks/binding/KernelModel.h"
#include "checks/eval/Value.h"
#include "checks/symbolic/Path.h"
#include "llvm/ADT/MapVector.h"
#include <array>
#include <map>

namespace ocltidy::trace {

using api::Operation;
using api::Role;
using binding::Access;
using binding::KernelInfo;
using binding::KernelRun;
using eval::Frame;
using eval::Object;
using eval::Site;
using eval::Value;
using symbolic::Path;
using symbolic::Quantity;

struct Event;

/// What a call was given for one role.
struct Operand {
  Value V;
  /// Null where the call has no such parameter.
  const Site *At = nullptr;
  /// Of the parameter.
  llvm::StringRef Name;
  /// The call that created the handle in V, if it is known.
  const Event *Made = nullptr;
  /// For an element or member of an argument, that argument.
  const Site *Within = nullptr;
  /// For a pointer to a list: how many entries it has room for; 0 if unknown.
  int64_t Entries = 0;

  explicit operator bool() const { return At != nullptr; }
  Quantity quantity() const { return V.quantity(); }
  std::optional<int64_t> constant() const { return quantity().constant(); }
  /// Made, if this evaluation saw it make this very handle and not one like it.
  const Event *creation() const;
};

/// The host memory behind a pointer.
struct HostData {
  /// Null where the pointer is null or unknown.
  const Object *In = nullptr;
  Quantity Offset;
  /// Never an array; null for `void`.
  const ir::Type *Element = nullptr;
  /// From the pointer to the end of its array or allocation; null if unknown.
  Quantity Bytes;
  /// The size of the one variable or member that it points to, else 0.
  uint64_t VariableBytes = 0;
  /// From the pointer to the end of the members that go with its own; else 0.
  int64_t RunBytes = 0;
  /// The array of Element that the pointer steps by, if it does.
  const ir::Type *Row = nullptr;
  /// All of its memory is known to hold zeros.
  bool IsZeros = false;
  std::string Name;
  ir::Location Declared;

  /// Bytes in elements; null if that is no whole number.
  Quantity count() const;
  /// Whether \p Size bytes stay within members that may be moved together.
  bool staysInRun(Quantity Size) const {
    return Size.constant() && *Size.constant() <= RunBytes;
  }
};

/// An origin, a region or a launch's range.
struct Extent {
  /// The whole argument; its value is null where no array is given.
  Operand Whole;
  std::array<Operand, 3> Items;
  const ir::Type *Element = nullptr;
  /// Of the array; 0 if unknown.
  unsigned Length = 0;

  bool isGiven() const { return Whole && !Whole.V.isNull(); }
};

/// One of the strings that a program is made from.
struct SourceString {
  Operand Pointer, Length;
  /// The characters of its text, if all are known.
  std::optional<int64_t> Characters;
  /// From the pointer to the end of its memory; 0 if unknown.
  int64_t Bytes = 0;
};

/// One OpenCL call, on one path. Handles and pointers are definite here;
/// quantities may still hold choices.
struct Event {
  Operation Does = Operation::Other;
  const api::Function *Api = nullptr;
  const Site *Call = nullptr;
  Path Reached;
  /// Later calls have higher numbers.
  unsigned Number = 0;
  /// Of pointers, handles and size_t on the host.
  int64_t PointerSize = 8;
  /// It lies in the pass that stands for all of a loop's, so calls that follow
  /// it in the trace may have come before it.
  bool InGeneralPass = false;

  /// With room for the nine of a transfer or a launch.
  llvm::MapVector<Role, Operand, llvm::SmallDenseMap<Role, unsigned, 16>,
                  llvm::SmallVector<std::pair<Role, Operand>, 9>>
      Operands;
  /// The parameters that have no role, and the members of an image's format and
  /// descriptor.
  llvm::SmallVector<Operand, 0> Others;
  /// The names and values of its property list, up to where that ends or is not
  /// known.
  llvm::SmallVector<Operand, 0> Properties;
  std::map<Role, Extent> Extents;
  HostData Host, Host2;
  /// Map, SvmAlloc: the memory that it returns, as the program goes on to see
  /// it.
  HostData Yielded;
  /// The handle or memory that it creates, and the event that it yields.
  Object *Result = nullptr, *Completion = nullptr;

  /// SetArg, Query, Fill: what the host pointer or the pattern holds.
  Operand Pointee;
  /// SetArg: the integers in a record or vector, by their offsets.
  llvm::SmallVector<binding::Launch::Member, 0> Members;
  /// SetArgSvm: the call that allocated the memory, if it is known.
  const Event *Allocation = nullptr;
  /// Query: what it says the size of the answer is.
  Quantity AnswerSize;
  /// Query: the number that it yields for an event's status.
  Quantity Answer;
  /// Query: it asks for an event's times, maybe to find out whether that has
  /// ended.
  bool MayPoll = false;
  /// CreateImage: Width, Height and Depth bound the three coordinates, where
  /// the type has them; the layers of an array take the next one.
  api::ImageType ImageType = api::ImageType::Unknown;
  int64_t MipLevels = 0;
  /// CreateImage: the format's numbers, and the bytes of a pixel or 0.
  int64_t ChannelOrder = 0, ChannelType = 0;
  unsigned PixelSize = 0;
  /// CreateSubBuffer: the record that stands for a cl_buffer_region.
  const ir::Type *RegionType = nullptr;
  /// The entries of the wait list that the count covers, and how many the
  /// list has, where these are known.
  llvm::SmallVector<Operand, 0> Waits;
  std::optional<int64_t> WaitListLength;

  /// CreateProgram: its text, if known.
  const eval::Text *Source = nullptr;
  llvm::SmallVector<SourceString, 0> Strings;
  /// BuildProgram, or a CreateProgram that builds: the options if known, and
  /// the program if all of its text is.
  const eval::Text *BuildOptions = nullptr;
  const binding::CompiledProgram *Built = nullptr;
  /// CreateKernel, SetArg, Launch: null where the handle is unknown.
  const KernelInfo *Kernel = nullptr;
  /// Launch: for each parameter, the call that set it or null.
  llvm::SmallVector<const Event *, 0> Arguments;
  /// Launch: the parameters that nothing has set.
  llvm::SmallVector<unsigned, 0> Unset;
  /// Launch: null where the kernel's body was not evaluated.
  const KernelRun *Run = nullptr;

  const Operand &operator[](Role Which) const;
  const Extent &extent(Role Which) const;
  /// The one of Others that has this name.
  const Operand &other(llvm::StringRef Name) const;
  /// What a Query asks for; 0 if unknown, and for any other call.
  int64_t queryName() const;
  /// The argument that holds its property list, if it takes one.
  const Operand &propertyList() const;
  /// The kernel's parameter that a SetArg sets; null if unknown or none.
  const ir::Variable *parameter() const;
  /// The call that made the buffer that a SetArg passes, or null.
  const Event *passedBuffer() const;
  bool createsBuffer() const {
    return Does == Operation::CreateBuffer ||
           Does == Operation::CreateSubBuffer;
  }
};

/// Something that went wrong with the order of things.
struct Hazard {
  enum HazardKind : uint8_t {
    /// About is the transfer; At is the host's access, or the memory's end.
    ReadInFlight,
    WrittenInFlight,
    DiedInFlight,
    /// About creates the buffer; At ends its memory; Later uses it, if any.
    BackingDied,
    /// About is the unmap; At is the access.
    UsedAfterUnmap,
    /// About is the map; Later is the launch.
    WrittenWhileMapped,
    ReadWhileMapped,
    /// About is a map for reading; At is a store.
    WrittenThroughReadMap,
    /// Later is given the text in Subject. At ends its memory, or fills it and
    /// leaves it with no terminator.
    TextDied,
    TextUnterminated,
    /// About creates the program; Later asks it for a kernel.
    NeverBuilt,
    /// About creates a kernel; Later builds its program.
    RebuiltWithKernel,
    /// About is the map; At is an access that may lie outside it.
    MappingAccessed,
    /// About is the release; Later is the use or the second release, and is
    /// null
    /// where the host itself uses SVM.
    UsedAfterRelease,
    ReleasedTwice,
    /// About is the release by hand; At is where the wrapper ends.
    ReleasedByWrapperToo,
    /// About creates the object; At, if set, is the call that returns it.
    LeakedEachPass,
    LeakedEachCall,
    /// About creates the object; At overwrites its last reference.
    Overwritten,
  };

  HazardKind Kind;
  /// Null for a release by a wrapper, which is At.
  const Event *About = nullptr;
  const Event *Later = nullptr;
  const Site *At = nullptr;
  const Object *Subject = nullptr;
  Path Reached;
  /// For LeakedEachCall.
  const program::FunctionInfo *Leaker = nullptr;
  /// For MappingAccessed: where the access ends, and its type.
  Quantity End;
  const ir::Type *Accessed = nullptr;
  /// For a use of freed SVM by the host, and for the argument that is a text.
  const Site *Use = nullptr;
};

/// Evidence that a quantity counts elements.
struct ElementUse {
  /// A subscript of Of; or else the bound of a loop whose counter is one.
  bool IsSubscript = false;
  const ir::Type *Element = nullptr;
  const Object *Of = nullptr;
  const Site *At = nullptr;
};

/// A number that the host stores in an array.
struct DataWrite {
  Quantity Offset;
  const ir::Type *Ty = nullptr;
  Value Holds;
  /// Bounds the ranged symbols in Offset, where a loop does the storing.
  Path Reached;
  /// The Number of the next event.
  unsigned Before = 0;
};

/// Code ran that the trace does not show.
struct Gap {
  /// The Number of the next event.
  unsigned Before = 0;
  /// It can use only the handles that are exposed. Otherwise it is the
  /// program's own code, and may enqueue and wait for anything.
  bool IsOutside = false;
  /// It may also know the handles that came from the entry point's callers.
  bool KnowsCallers = false;

  bool operator==(const Gap &) const = default;
};

struct Trace {
  const program::FunctionInfo *Root = nullptr;
  std::vector<const Event *> Events;
  std::vector<Hazard> Hazards;
  /// In order.
  std::vector<Gap> Gaps;
  /// For each handle that unknown code has had within reach, the Number of the
  /// next event when it first did.
  llvm::DenseMap<const Object *, unsigned> Exposed;
  /// The program may have chosen the default context of the bindings.
  bool MaySetDefaults = false;
  /// By the quantity as it is written.
  llvm::DenseMap<const symbolic::Polynomial *, llvm::SmallVector<ElementUse, 1>>
      Uses;
  /// The memory in which the host stores a pointer or a handle.
  llvm::DenseSet<const Object *> HoldsAddresses;
  /// The first stores to each array, from which a witness gets its data.
  llvm::DenseMap<const Object *, std::vector<DataWrite>> Data;
  /// The arrays that got more than Data shows.
  llvm::DenseSet<const Object *> PartlyRecorded;

  /// Whether unknown code may have used \p Handle before the event \p Number.
  bool isExposed(const Object *Handle, unsigned Number) const;
  /// Whether code that the trace does not show may have used \p Handle in a
  /// command, after \p From and before \p To.
  bool mayHideUse(const Object *Handle, const Event &From,
                  const Event &To) const;
};

} // namespace ocltidy::trace

#endif
