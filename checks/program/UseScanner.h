// Reads off a definition's text which functions, fields and globals it uses,
// and how.

#ifndef OPENCL_TIDY_CHECKS_PROGRAM_USESCANNER_H
#define OPENCL_TIDY_CHECKS_PROGRAM_USESCANNER_H

#include "checks/api/Functions.h"
#include "llvm/ADT/SetVector.h"

namespace ocltidy::program {

/// Whether a call of the standard library's \p Name leaves its object as it is.
bool onlyInspects(llvm::StringRef Name);

/// The keys of the bodies that run when \p Callable, an argument, is called.
llvm::ArrayRef<llvm::StringRef> bodiesOf(const ir::Node &Callable);

/// The user's code that may run when an object is destroyed.
template <typename Function> struct BasicTeardown {
  /// The destructors of the object and of all that it holds.
  llvm::SmallSetVector<Function, 2> Destructors;
  /// So may a deleter, or the destructor of an object whose type is erased.
  bool Dispatches = false;
  /// So may a destructor that is not in view.
  bool IsOpen = false;

  bool isEmpty() const { return Destructors.empty() && !Dispatches && !IsOpen; }
};
/// With the destructors by their keys.
BasicTeardown<llvm::StringRef> teardownOf(const ir::Type &Ty);

class UseScanner {
public:
  virtual ~UseScanner() = default;

  void scan(const ir::Function &Definition);
  void scan(const ir::Global &Definition);

protected:
  /// Returns the OpenCL function that \p Call makes, if any.
  virtual const api::Function *called(const ir::Node &Call) = 0;
  /// A library's algorithm is given \p Callable.
  virtual void calledBack(const ir::Node &Callable) = 0;
  virtual void addressTaken(const ir::Node &Function) = 0;
  virtual void destroyed(const ir::Type &Ty) = 0;

  /// \p Place is a global or a member.
  virtual void mentioned(const ir::Node &Place, bool MayWrite) = 0;
  /// \p Store puts something other than zero in the field or global \p Key.
  virtual void stored(llvm::StringRef Key, const ir::Node &Store) = 0;
  /// Its address goes where it could be written.
  virtual void exposed(llvm::StringRef Key) = 0;
  /// \p Call, which is no OpenCL call, is given its address for writing.
  virtual void lent(llvm::StringRef Key, const ir::Node &Call,
                    unsigned Operand) = 0;

private:
  /// What happens to the memory that a node designates or points to.
  enum class Use : uint8_t { Read, Written, Exposed };

  void scan(const ir::Node &Code, Use How, const ir::Node *Store = nullptr);
  void scanPlace(const ir::Node &Place, Use How, const ir::Node *Store);
  void scanCall(const ir::Node &Call);
  void scanElementStore(const ir::Node &Store);
  void scanLoan(const ir::Node &Call, unsigned Operand);

  llvm::ArrayRef<ir::Variable> Locals;
};

/// The key of \p Place, which is a global or a member.
inline llvm::StringRef keyOf(const ir::Node &Place) {
  return Place.is(ir::Op::Member) ? Place.Member->Key : Place.Text;
}

} // namespace ocltidy::program

#endif
