// A map from small integers whose copies share all that they have in common,
// so that forking is free and comparing costs only what differs.

#ifndef OPENCL_TIDY_CHECKS_EVAL_SHAREDMAP_H
#define OPENCL_TIDY_CHECKS_EVAL_SHAREDMAP_H

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include <array>

namespace ocltidy::eval {

template <typename T> class SharedMap {
public:
  const T *find(unsigned Key) const {
    const Node *At = Root.get();
    for (unsigned Level = Levels; At && Level-- > 0;)
      At = children(*At)[digit(Key, Level)].get();
    return At ? &static_cast<const Leaf *>(At)->Value : nullptr;
  }

  /// The entry for \p Key, owned by this map alone; made if it is absent.
  T &edit(unsigned Key) { return own<Leaf>(slot(Key)).Value; }

  void erase(unsigned Key) {
    if (find(Key))
      erase(Root, Key, Levels);
  }

  /// Calls \p Visit with the two entries, either of which may be null, for each
  /// key whose entries are not shared. Keys come in order.
  template <typename Visitor>
  static void compare(const SharedMap &A, const SharedMap &B, Visitor &&Visit) {
    compare(A.Root.get(), B.Root.get(), Levels, Visit);
  }

private:
  static constexpr unsigned Bits = 3, Levels = 9;

  struct Node {
    Node() = default;
    Node(const Node &) {}
    Node &operator=(const Node &) = delete;
    virtual ~Node() = default;
    // NOLINTBEGIN(readability-identifier-naming): IntrusiveRefCntPtr's names.
    void Retain() { ++Holders; }
    void Release() {
      if (--Holders == 0)
        delete this;
    }
    // NOLINTEND(readability-identifier-naming)
    unsigned Holders = 0;
  };
  using Link = llvm::IntrusiveRefCntPtr<Node>;
  using Children = std::array<Link, 1 << Bits>;
  struct Branch : Node {
    Children Below;
  };
  struct Leaf : Node {
    T Value;
  };

  static unsigned digit(unsigned Key, unsigned Level) {
    return (Key >> (Level * Bits)) & ((1 << Bits) - 1);
  }
  static const Children &children(const Node &At) {
    return static_cast<const Branch &>(At).Below;
  }
  template <typename Kind> static Kind &own(Link &At) {
    if (!At)
      At = new Kind();
    else if (At->Holders > 1)
      At = new Kind(static_cast<const Kind &>(*At));
    return static_cast<Kind &>(*At);
  }
  Link &slot(unsigned Key) {
    Link *At = &Root;
    for (unsigned Level = Levels; Level-- > 0;)
      At = &own<Branch>(*At).Below[digit(Key, Level)];
    return *At;
  }
  static void erase(Link &At, unsigned Key, unsigned Level) {
    if (Level > 0) {
      Children &Below = own<Branch>(At).Below;
      erase(Below[digit(Key, Level - 1)], Key, Level - 1);
      for (const Link &Child : Below)
        if (Child)
          return;
    }
    At = nullptr;
  }
  template <typename Visitor>
  static void compare(const Node *A, const Node *B, unsigned Level,
                      Visitor &Visit) {
    if (A == B)
      return;
    if (Level == 0) {
      Visit(A ? &static_cast<const Leaf *>(A)->Value : nullptr,
            B ? &static_cast<const Leaf *>(B)->Value : nullptr);
      return;
    }
    for (unsigned I = 0; I < 1 << Bits; ++I)
      compare(A ? children(*A)[I].get() : nullptr,
              B ? children(*B)[I].get() : nullptr, Level - 1, Visit);
  }

  Link Root;
};

} // namespace ocltidy::eval

#endif
