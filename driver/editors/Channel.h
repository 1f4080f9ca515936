// Messages of the Language Server Protocol over two file descriptors. Nothing
// here blocks, so a peer that is busy never holds up the other.

#ifndef OPENCL_TIDY_DRIVER_EDITORS_CHANNEL_H
#define OPENCL_TIDY_DRIVER_EDITORS_CHANNEL_H

#include "llvm/Support/JSON.h"
#include <poll.h>

namespace ocltidy::editors {

/// Adds what \p Descriptor has ready to \p Buffer; false at its end.
bool readSome(int Descriptor, std::string &Buffer);

class Channel {
public:
  Channel(int In, int Out) : In(In), Out(Out) {}

  /// What to poll for; a descriptor is negative if there is nothing to wait
  /// for.
  pollfd reading() const { return {In, POLLIN, 0}; }
  pollfd writing() const { return {Unsent.empty() ? -1 : Out, POLLOUT, 0}; }
  /// Each is for when poll has said so.
  void read(llvm::function_ref<void(llvm::StringRef Body)> Receive);
  void write();

  void send(llvm::StringRef Body);
  void send(llvm::json::Object Message);
  /// The peer sees the end once it has all that was sent.
  void closeWhenSent();
  bool hasEnded() const { return In < 0; }

private:
  int In, Out;
  std::string Unread, Unsent;
  /// How much of Unsent is out already.
  size_t Sent = 0;
};

} // namespace ocltidy::editors

#endif
