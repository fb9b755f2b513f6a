#include "server/http/streams.hpp"

#include <deque>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/flat_static_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "shared/base/utc.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

namespace net = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;

using boost::system::error_code;
using net::ip::tcp;

/// Asio's default executor hides its type, which adds to the cost of every message.
using TcpSocket = net::basic_stream_socket<tcp, net::io_context::executor_type>;

constexpr std::chrono::seconds stream_stop_limit{2};

/// What a queued message costs besides its bytes, so that tiny ones fill the backlog too.
constexpr std::size_t queued_message_overhead_bytes = 64;

http::request<http::empty_body> handshake_of(const Upgrade& upgrade) {
  http::request<http::empty_body> request(http::verb::get, "/", 11);
  request.set(http::field::host, "checked");
  request.set(http::field::connection, "upgrade");
  request.set(http::field::upgrade, "websocket");
  request.set(http::field::sec_websocket_key, upgrade.key);
  request.set(http::field::sec_websocket_version, upgrade.version);
  return request;
}

}  // namespace

// NOLINTBEGIN(misc-no-recursion): a handler runs after the call that started it has returned.
class Streams::Stream : public std::enable_shared_from_this<Stream> {
 public:
  Stream(Streams& streams, TcpSocket socket, Upgrade upgrade)
      : streams_(&streams),
        upgrade_(std::move(upgrade)),
        socket_(std::move(socket)),
        watchdog_(streams.loop_->context()),
        rate_(streams.limits_.stream_messages) {
    // Beast's own watch for silence would set a timer for every message.
    socket_.set_option(
        websocket::stream_base::timeout{.handshake_timeout = streams.limits_.stream_silence,
                                        .idle_timeout = websocket::stream_base::none(),
                                        .keep_alive_pings = false});
    socket_.set_option(websocket::stream_base::decorator([](websocket::response_type& response) {
      response.set(http::field::server, "chicane");
      response.set(http::field::date, http_date(std::chrono::system_clock::now()));
    }));
    socket_.binary(true);
    socket_.auto_fragment(false);
    socket_.read_message_max(max_client_message_bytes);
    socket_.control_callback([this](websocket::frame_type, boost::beast::string_view) {
      if (!hear()) {
        cut();
      }
    });
  }

  void accept() { socket_.async_accept(handshake_of(upgrade_), then(&Stream::on_accept)); }

  void send(SharedBytes message) {
    if (close_code_) {
      return;
    }
    backlog_bytes_ += message->size() + queued_message_overhead_bytes;
    if (backlog_bytes_ > streams_->limits_.stream_backlog_bytes) {
      cut();
      return;
    }
    queue_.push_back(std::move(message));
    if (queue_.size() == 1) {
      write_next();
    }
  }

  void close(websocket::close_code code) {
    if (close_code_) {
      return;
    }
    close_code_ = code;
    watchdog_.expires_after(streams_->limits_.stream_silence);
    watchdog_.async_wait([self = shared_from_this()](error_code) { self->cut(); });
    if (queue_.empty()) {
      write_next();
    }
  }

 private:
  /// A handler, which keeps the stream alive.
  template <class... Results>
  auto then(void (Stream::*step)(Results...))
      -> decltype(boost::beast::bind_front_handler(step, std::shared_ptr<Stream>())) {
    return boost::beast::bind_front_handler(step, shared_from_this());
  }

  /// False if the client has passed its rate.
  bool hear() {
    heard_at_ = Network::now();
    owes_pong_ = false;
    return rate_.take(heard_at_);
  }

  /// Ends the connection at once, and with it all that waits.
  void cut() {
    close_code_ = websocket::close_code::abnormal;
    error_code ignored;
    std::ignore = socket_.next_layer().close(ignored);
    watchdog_.cancel();
  }

  void on_accept(error_code error) {
    if (error) {
      return;
    }
    id_ = ++streams_->last_id_;
    streams_->open_.emplace(id_, this);
    heard_at_ = Network::now();
    watch_for_silence({});
    streams_->events_.opened(id_, upgrade_.real, upgrade_.origin);
    socket_.async_read(buffer_, then(&Stream::on_read));
  }

  void watch_for_silence(error_code cancelled) {
    if (cancelled || close_code_) {
      return;
    }
    const Instant half = Instant(streams_->limits_.stream_silence) / 2;
    const Instant silence = Network::now() - heard_at_;
    if (silence < half) {
      watchdog_.expires_after(half - silence);
    } else if (!std::exchange(owes_pong_, true)) {
      ping();
      watchdog_.expires_after(half);
    } else {
      cut();
      return;
    }
    watchdog_.async_wait(then(&Stream::watch_for_silence));
  }

  /// Beast allows one at a time, and a ping waits behind a long message.
  void ping() {
    if (!std::exchange(is_pinging_, true)) {
      socket_.async_ping({},
                         [self = shared_from_this()](error_code) { self->is_pinging_ = false; });
    }
  }

  void on_read(error_code error, std::size_t size) {
    if (error) {
      cut();
      // A page that is reloaded closes with another code, and its driver comes back.
      const bool left = error == websocket::error::closed &&
                        socket_.reason().code == websocket::close_code::normal;
      streams_->forget(id_, left || said_close_ ? StreamEnd::clean : StreamEnd::broken);
      return;
    }
    streams_->metrics_->websocket_in.count(size);
    if (socket_.got_text() || !hear()) {
      close(socket_.got_text() ? websocket::close_code::unknown_data
                               : websocket::close_code::policy_error);
      streams_->forget(id_, StreamEnd::broken);
      return;
    }
    if (!close_code_) {
      const auto* bytes = static_cast<const std::uint8_t*>(buffer_.data().data());
      streams_->events_.received(id_, ByteView(bytes, size));
    }
    buffer_.clear();
    socket_.async_read(buffer_, then(&Stream::on_read));
  }

  void write_next() {
    if (!queue_.empty()) {
      socket_.async_write(net::buffer(*queue_.front()), then(&Stream::on_write));
    } else if (close_code_ && socket_.next_layer().is_open() && socket_.is_open()) {
      said_close_ = true;
      socket_.async_close(*close_code_, [self = shared_from_this()](error_code) { self->cut(); });
    } else if (close_code_) {
      cut();
    }
  }

  void on_write(error_code error, std::size_t size) {
    if (error) {
      cut();
      return;
    }
    streams_->metrics_->websocket_out.count(size);
    backlog_bytes_ -= queue_.front()->size() + queued_message_overhead_bytes;
    queue_.pop_front();
    write_next();
  }

  Streams* streams_;
  Upgrade upgrade_;
  StreamId id_ = 0;
  websocket::stream<TcpSocket, /*deflateSupported=*/false> socket_;
  net::steady_timer watchdog_;  // For silence, and then for a close that takes too long.
  RateLimit rate_;
  Instant heard_at_{};
  bool owes_pong_ = false;  // Anything else that it sends will do.
  bool is_pinging_ = false;
  std::deque<SharedBytes> queue_;  // Its front is being written.
  std::size_t backlog_bytes_ = 0;
  std::optional<websocket::close_code> close_code_;
  bool said_close_ = false;
  // One byte more, so that it is the limit above that refuses a long message, with its reason.
  boost::beast::flat_static_buffer<max_client_message_bytes + 1> buffer_;
};
// NOLINTEND(misc-no-recursion)

void Streams::adopt(Upgrade upgrade) {
  loop_->post([this, upgrade = std::move(upgrade)] {
    const auto [handle, is_ipv6] = upgrade.socket;
    TcpSocket socket(loop_->context());
    if (error_code error; socket.assign(is_ipv6 ? tcp::v6() : tcp::v4(), handle, error)) {
      spdlog::error("cannot open a WebSocket: {}", error.message());
      ::close(handle);
      return;
    }
    std::make_shared<Stream>(*this, std::move(socket), upgrade)->accept();
  });
}

void Streams::send(StreamId id, SharedBytes message) {
  if (const auto found = open_.find(id); found != open_.end()) {
    found->second->send(std::move(message));
  }
}

void Streams::close(StreamId id) {
  if (const auto found = open_.find(id); found != open_.end()) {
    found->second->close(websocket::close_code::normal);
  }
}

void Streams::stop() {
  for (const auto& [id, stream] : open_) {
    stream->close(websocket::close_code::going_away);
  }
  const Instant deadline = Network::now() + stream_stop_limit;
  while (!open_.empty() && Network::now() < deadline) {
    loop_->wait_until(deadline);
  }
  while (!open_.empty()) {
    forget(open_.begin()->first, StreamEnd::broken);
  }
}

void Streams::forget(StreamId id, StreamEnd end) {
  open_.erase(id);
  events_.closed(id, end);
}

}  // namespace chicane
