// The open WebSockets. They belong to the HTTP thread.
#pragma once

#include <map>
#include <string>

#include "server/http/request_filter.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}  // namespace boost::asio

namespace chicane {

/// An open socket on its way to a new owner.
struct NativeSocket {
  int handle = -1;
  bool is_ipv6 = false;
};

/// A connection whose request for a WebSocket has been allowed, and not yet answered.
struct Upgrade {
  NativeSocket socket;
  std::string key;
  std::string version;
  std::string origin;
  Address real;
  Admission admission;
};

class Streams {
 public:
  Streams(const HttpLimits& limits, Metrics& metrics) : limits_(limits), metrics_(&metrics) {}

  void set_events(StreamEvents events) { events_ = std::move(events); }

  void open(boost::asio::io_context& context, Upgrade upgrade);
  void send(StreamId id, SharedBytes message);
  void close(StreamId id);

  void close_all();
  /// Reports the rest as broken, when the thread is about to end.
  void abandon_all();
  bool is_empty() const { return open_.empty(); }

 private:
  class Stream;

  void forget(StreamId id, StreamEnd end);

  HttpLimits limits_;
  Metrics* metrics_;
  StreamEvents events_;
  StreamId last_id_ = 0;
  std::map<StreamId, Stream*> open_;  // Their coroutines own them.
};

}  // namespace chicane
