// The open WebSockets. They belong to the thread of their loop, which need not be the HTTP thread.
#pragma once

#include <functional>
#include <string>
#include <unordered_map>

#include "server/http/http_server.hpp"
#include "server/io/event_loop.hpp"

namespace chicane {

/// One WebSocket. Ids start at 1, and are never used again.
using StreamId = std::uint64_t;

enum class StreamEnd : std::uint8_t {
  /// The server closed it, or the client did with code 1000.
  clean,
  /// The link was lost, or the client passed a limit.
  broken,
};

/// They run in the loop, and so must not block. Each `opened` is followed by one `closed`.
struct StreamEvents {
  /// The origin is the page's, and has been checked. It is empty if the client is no browser.
  std::function<void(StreamId, const Address& real, const std::string& origin)> opened;
  std::function<void(StreamId, ByteView message)> received;
  std::function<void(StreamId, StreamEnd)> closed;
};

class Streams {
 public:
  /// The references outlive it. It is destroyed once the loop runs no more.
  Streams(EventLoop& loop, const HttpLimits& limits, Metrics& metrics, StreamEvents events)
      : loop_(&loop), limits_(limits), metrics_(&metrics), events_(std::move(events)) {}

  /// From any thread.
  void adopt(Upgrade upgrade);

  // These two ignore a stream that has ended.
  void send(StreamId id, SharedBytes message);
  /// After what was sent before.
  void close(StreamId id);

  /// Closes them all, and runs the loop for a moment to let them. The rest count as broken.
  void stop();

 private:
  class Stream;

  void forget(StreamId id, StreamEnd end);

  EventLoop* loop_;
  HttpLimits limits_;
  Metrics* metrics_;
  StreamEvents events_;
  StreamId last_id_ = 0;
  std::unordered_map<StreamId, Stream*> open_;  // Their handlers own them.
};

}  // namespace chicane
