#include "driver/editors/Channel.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include <climits>
#include <unistd.h>

using namespace llvm;

namespace ocltidy::editors {

bool readSome(int Descriptor, std::string &Buffer) {
  std::array<char, 65536> Bytes;
  const ssize_t Count =
      sys::RetryAfterSignal(-1, ::read, Descriptor, Bytes.data(), Bytes.size());
  Buffer.append(Bytes.data(), std::max<ssize_t>(Count, 0));
  return Count > 0 || (Count < 0 && errno == EAGAIN);
}

/// Takes the first message off \p Bytes, if all of it is there.
static std::optional<StringRef> takeMessage(StringRef &Bytes) {
  size_t Length = 0;
  for (StringRef Rest = Bytes; Rest.contains('\n');) {
    auto [Header, After] = Rest.split('\n');
    Rest = After;
    if (Header.consume_front_insensitive("Content-Length:")) {
      Header.trim().getAsInteger(10, Length);
    } else if (Header.trim().empty()) {
      if (Rest.size() < Length)
        break;
      Bytes = Rest.drop_front(Length);
      return Rest.take_front(Length);
    }
  }
  return std::nullopt;
}

void Channel::read(function_ref<void(StringRef)> Receive) {
  if (!readSome(In, Unread))
    In = -1;
  StringRef Rest = Unread;
  while (const std::optional<StringRef> Body = takeMessage(Rest))
    if (!Body->empty())
      Receive(*Body);
  Unread.erase(0, Unread.size() - Rest.size());
}

void Channel::write() {
  // A pipe that is ready takes this much without blocking.
  const StringRef Part = StringRef(Unsent).substr(Sent, PIPE_BUF);
  const ssize_t Count = ::write(Out, Part.data(), Part.size());
  if (Count < 0 && (errno == EINTR || errno == EAGAIN))
    return;
  if (Count < 0 || (Sent += Count) == Unsent.size()) {
    Unsent.clear();
    Sent = 0;
  }
}

void Channel::send(StringRef Body) {
  Unsent += "Content-Length: " + utostr(Body.size()) + "\r\n\r\n";
  Unsent += Body;
}

void Channel::send(json::Object Message) {
  Message["jsonrpc"] = "2.0";
  std::string Body;
  raw_string_ostream(Body) << json::Value(std::move(Message));
  send(Body);
}

void Channel::closeWhenSent() {
  if (Unsent.empty() && Out >= 0)
    close(std::exchange(Out, -1));
}

} // namespace ocltidy::editors
