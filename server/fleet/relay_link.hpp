// The relay's connection to another server, and for a WebSocket the client's too.
#pragma once

#include <array>
#include <atomic>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>

#include "server/fleet/relay.hpp"

namespace chicane {

/// Any thread may give bytes back.
using ByteCount = std::shared_ptr<std::atomic<std::size_t>>;

class RelayLink : public std::enable_shared_from_this<RelayLink> {
 public:
  /// The limits outlive it.
  RelayLink(boost::asio::io_context& context, const RelayLimits& limits)
      : limits_(&limits),
        resolver_(context),
        host_(context),
        client_(context),
        watchdog_(context) {}

  /// Any failure becomes a response that names it. The body counts in `held` while it exists.
  boost::asio::awaitable<HttpResponse> exchange(std::string address, std::string request,
                                                ByteCount held);

  /// Takes the client's socket. False if it had to be closed.
  bool adopt(const Upgrade& upgrade);
  /// After a 101, the link keeps itself alive until either side closes.
  boost::asio::awaitable<void> answer_client(HttpResponse response);

 private:
  /// Asio's default executor hides its type, which adds to the cost of every message.
  using TcpSocket = boost::asio::basic_stream_socket<boost::asio::ip::tcp,
                                                     boost::asio::io_context::executor_type>;
  /// For one direction of a WebSocket. Nothing more is read until it has been written.
  using Pipe = std::array<char, 8 << 10>;

  boost::asio::awaitable<void> connect(std::string address);
  void allow(std::chrono::milliseconds time);
  boost::asio::awaitable<HttpResponse> read_response(ByteCount held);
  void copy(TcpSocket& from, TcpSocket& to, Pipe& pipe);
  void watch_for_silence();
  void finish(TcpSocket& other);
  void cut();

  const RelayLimits* limits_;
  boost::asio::ip::tcp::resolver resolver_;
  TcpSocket host_;
  TcpSocket client_;
  boost::asio::steady_timer watchdog_;
  std::shared_ptr<void> permit_;
  boost::beast::flat_buffer unread_;
  std::array<Pipe, 2> pipes_{};
  bool timed_out_ = false;
  bool is_answering_ = false;
  bool has_moved_ = false;
};

}  // namespace chicane
