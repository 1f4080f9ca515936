// The calls between all functions of a database. It tells which functions are
// worth evaluating, and in which order. The copies of an inline function are
// one node.

#ifndef OPENCL_TIDY_CHECKS_PROGRAM_CALLGRAPH_H
#define OPENCL_TIDY_CHECKS_PROGRAM_CALLGRAPH_H

#include "checks/program/SymbolTable.h"
#include "llvm/ADT/DenseSet.h"

namespace ocltidy::program {

class CallGraph {
public:
  explicit CallGraph(const SymbolTable &Symbols);

  struct Edge {
    /// Copies, not their originals.
    DefinitionId Caller, Callee;
    const Reference *Use;
    bool isCall() const { return Use->Is != Reference::Kind::Mention; }
  };
  llvm::ArrayRef<Edge> users(DefinitionId Id) const { return node(Id).Users; }

  /// Whether \p Use, made in \p Unit, is taken for an OpenCL call.
  bool isOpenCLCall(const Reference &Use, UnitId Unit) const;
  /// Whether it calls OpenCL, itself or through a wrapper.
  bool usesOpenCL(DefinitionId Id) const { return node(Id).UsesOpenCL; }
  /// Whether \p Caller has a part in what \p Callee does with OpenCL. Code that
  /// merely sits above a self-contained use of OpenCL has none.
  bool isWrapperFor(DefinitionId Callee, DefinitionId Caller) const;
  /// Whether \p Id and all that it calls have at most \p Nodes, which must be
  /// no more than LightLimit.
  bool isLighterThan(DefinitionId Id, unsigned Nodes) const;
  /// A function is in a later wave than its callers in other files, and in no
  /// earlier one than those in its own.
  unsigned wave(DefinitionId Id) const { return node(Id).Wave; }

  /// A small application's whole back end fits in this many nodes.
  static constexpr unsigned LightLimit = 20000;

  const SymbolTable &Symbols;
  /// The function pointers that any unit fills with OpenCL functions.
  std::vector<LoadedSymbol> Loaded;

private:
  struct Node {
    std::vector<Edge> Users;
    std::vector<DefinitionId> Callees;
    /// One bit for each parameter that it passes on to OpenCL.
    uint64_t Forwarded = 0;
    bool UsesOpenCL = false;
    unsigned Wave = 0;
    /// With all that it calls, up to just over LightLimit; 0 until asked for.
    mutable unsigned Weight = 0;
  };

  const Node &node(DefinitionId Id) const {
    return Nodes[Symbols.original(Id)];
  }
  Node &node(DefinitionId Id) { return Nodes[Symbols.original(Id)]; }
  void addEdges(DefinitionId Caller);
  void propagate();
  void assignWaves();

  std::vector<Node> Nodes;
  llvm::DenseSet<llvm::StringRef> LoadedPointers;
};

} // namespace ocltidy::program

#endif
