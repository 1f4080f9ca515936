// Binds kernel handles to their OpenCL C source: by following the program's
// text, else by the configuration, else by the kernel's name.

#ifndef OPENCL_TIDY_CHECKS_BINDING_KERNELBINDER_H
#define OPENCL_TIDY_CHECKS_BINDING_KERNELBINDER_H

#include "checks/binding/Catalogue.h"
#include "checks/binding/ProgramBuilder.h"
#include <deque>
#include <set>

namespace ocltidy::binding {

class KernelBinder {
public:
  /// Without \p Project, the catalogue is that of the first file that asks.
  KernelBinder(const Settings &Config, ir::KernelCompiler &Compiler,
               llvm::vfs::FileSystem &Disk, const Catalogue *Project = nullptr)
      : Config(Config), Disk(Disk), Project(Project), Files(Config, Disk),
        Builder(Compiler, Files) {}

  struct Request {
    /// Each is null where it is not known.
    const eval::Text *Source = nullptr, *Options = nullptr, *Name = nullptr;
    /// Asks for the program's only kernel, whatever its name.
    bool OnlyKernel = false;
    /// The program is not made from source.
    bool IsBinary = false;
    /// On another path it is, and that path speaks for the call.
    bool StandsInForSource = false;
    /// The host has changed some kernel's text, which may be this one's.
    bool EditsSource = false;
    /// The calls that create the program, if known, and the kernel.
    const eval::Site *ProgramCall = nullptr, *KernelCall = nullptr;
  };
  const KernelInfo &bind(const Request &Wanted);
  /// The program of \p Wanted, if all of its text is known; else null.
  const CompiledProgram *compileExactly(const Request &Wanted);
  /// What holds for both of two builds of one kernel; null for two kernels.
  const KernelInfo *common(const KernelInfo &A, const KernelInfo &B);

  const Settings &settings() const { return Config; }

  /// The left sides of the ProgramFiles that match a call, and of those that
  /// also match a file.
  std::set<std::string> EntriesWithCalls, EntriesWithFiles;

private:
  const ir::Module &hostOf(const Request &Wanted);
  KernelInfo follow(const Request &Wanted, llvm::StringRef Name, bool &IsFinal);
  void noteMatches(const Request &Wanted);
  KernelInfo findByConfiguration(const Request &Wanted, KernelInfo Unbound);
  KernelInfo findByName(const Request &Wanted, KernelInfo Unbound);
  const Catalogue &catalogue(const ir::Module &Host);
  /// The files and literals that seem to define \p Name, each text once.
  std::vector<eval::Piece> definitionsOf(llvm::StringRef Name,
                                         const ir::Module &Host);

  const Settings &Config;
  llvm::vfs::FileSystem &Disk;
  const Catalogue *Project;
  std::optional<Catalogue> Searched;
  KernelFiles Files;
  ProgramBuilder Builder;
  bool EditsSource = false;
  /// By its index in the catalogue: the literal that a text comes from.
  std::map<size_t, std::pair<ir::File, ir::Node>> Literals;
  llvm::StringMap<std::vector<eval::Piece>> Definitions;
  std::map<std::tuple<const CompiledProgram *, std::string, std::string, bool>,
           KernelInfo>
      Kernels;
  std::map<std::pair<const KernelInfo *, const KernelInfo *>, KernelInfo>
      Commons;
  std::deque<ir::Type> CommonTypes;
};

} // namespace ocltidy::binding

#endif
