#include "server/http/streams.hpp"

#include <deque>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_static_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <spdlog/spdlog.h>

#include "shared/base/utc.hpp"

namespace chicane {
namespace {

namespace net = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;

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

class Streams::Stream : public std::enable_shared_from_this<Stream> {
 public:
  Stream(Streams& streams, net::io_context& context, Upgrade upgrade)
      : streams_(&streams),
        upgrade_(std::move(upgrade)),
        socket_(context, upgrade_.socket.is_ipv6 ? net::ip::tcp::v6() : net::ip::tcp::v4(),
                upgrade_.socket.handle),
        work_(context, net::steady_timer::time_point::max()),
        close_limit_(context),
        rate_(streams.limits_.stream_messages) {
    const HttpLimits& limits = streams.limits_;
    socket_.set_option(websocket::stream_base::timeout{.handshake_timeout = limits.stream_silence,
                                                       .idle_timeout = limits.stream_silence,
                                                       .keep_alive_pings = true});
    socket_.set_option(websocket::stream_base::decorator([](websocket::response_type& response) {
      response.set(http::field::server, "chicane");
      response.set(http::field::date, http_date(std::chrono::system_clock::now()));
    }));
    socket_.binary(true);
    socket_.auto_fragment(false);
    socket_.read_message_max(max_client_message_bytes);
    socket_.control_callback([this](websocket::frame_type, boost::beast::string_view) {
      if (!is_within_rate()) {
        cut();
      }
    });
  }

  net::awaitable<void> run() {
    const auto handshake = handshake_of(upgrade_);
    co_await socket_.async_accept(handshake, net::use_awaitable);
    const StreamId id = ++streams_->last_id_;
    streams_->open_.emplace(id, this);
    net::co_spawn(work_.get_executor(), write_all(),
                  [self = shared_from_this()](const std::exception_ptr&) { self->cut(); });
    StreamEnd end = StreamEnd::broken;
    try {
      streams_->events_.opened(id, upgrade_.real, upgrade_.origin);
      end = co_await read_all(id);
    } catch (const std::exception& error) {
      spdlog::error("a WebSocket was ended: {}", error.what());
      cut();
    }
    streams_->forget(id, end);
  }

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
    work_.cancel();
  }

  void close(websocket::close_code code) {
    if (close_code_) {
      return;
    }
    close_code_ = code;
    work_.cancel();
    close_limit_.expires_after(streams_->limits_.stream_silence);
    close_limit_.async_wait([self = shared_from_this()](auto) { self->cut(); });
  }

 private:
  bool is_within_rate() { return rate_.take(std::chrono::steady_clock::now().time_since_epoch()); }

  /// Ends the connection at once, and with it both coroutines.
  void cut() {
    close_code_ = websocket::close_code::abnormal;
    boost::system::error_code ignored;
    std::ignore = socket_.next_layer().close(ignored);
    work_.cancel();
    close_limit_.cancel();
  }

  net::awaitable<StreamEnd> read_all(StreamId id) {
    // One byte more, so that it is the limit above that refuses a long message, with its reason.
    boost::beast::flat_static_buffer<max_client_message_bytes + 1> buffer;
    while (true) {
      boost::system::error_code error;
      buffer.clear();
      co_await socket_.async_read(buffer, net::redirect_error(net::use_awaitable, error));
      if (error) {
        cut();
        // A page that is reloaded closes with another code, and its driver comes back.
        const bool left = error == websocket::error::closed &&
                          socket_.reason().code == websocket::close_code::normal;
        co_return left || said_close_ ? StreamEnd::clean : StreamEnd::broken;
      }
      streams_->metrics_->websocket_in.count(buffer.size());
      if (socket_.got_text() || !is_within_rate()) {
        close(socket_.got_text() ? websocket::close_code::unknown_data
                                 : websocket::close_code::policy_error);
        co_return StreamEnd::broken;
      }
      if (!close_code_) {
        const auto* bytes = static_cast<const std::uint8_t*>(buffer.data().data());
        streams_->events_.received(id, ByteView(bytes, buffer.size()));
      }
    }
  }

  net::awaitable<void> write_all() {
    while (!close_code_ || !queue_.empty()) {
      if (queue_.empty()) {
        boost::system::error_code woken;
        co_await work_.async_wait(net::redirect_error(net::use_awaitable, woken));
        continue;
      }
      const SharedBytes message = std::move(queue_.front());
      queue_.pop_front();
      co_await socket_.async_write(net::buffer(*message), net::use_awaitable);
      backlog_bytes_ -= message->size() + queued_message_overhead_bytes;
      streams_->metrics_->websocket_out.count(message->size());
    }
    if (socket_.next_layer().is_open() && socket_.is_open()) {
      said_close_ = true;
      const websocket::close_reason reason(*close_code_);
      co_await socket_.async_close(reason, net::use_awaitable);
    }
  }

  Streams* streams_;
  Upgrade upgrade_;
  websocket::stream<net::ip::tcp::socket, /*deflateSupported=*/false> socket_;
  net::steady_timer work_;  // Never expires: cancelling it wakes the writer.
  net::steady_timer close_limit_;
  RateLimit rate_;
  std::deque<SharedBytes> queue_;
  std::size_t backlog_bytes_ = 0;
  std::optional<websocket::close_code> close_code_;
  bool said_close_ = false;
};

void Streams::open(net::io_context& context, Upgrade upgrade) {
  const auto stream = std::make_shared<Stream>(*this, context, std::move(upgrade));
  net::co_spawn(context.get_executor(), stream->run(), [stream](const std::exception_ptr&) {});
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

void Streams::close_all() {
  for (const auto& [id, stream] : open_) {
    stream->close(websocket::close_code::going_away);
  }
}

void Streams::abandon_all() {
  while (!open_.empty()) {
    forget(open_.begin()->first, StreamEnd::broken);
  }
}

void Streams::forget(StreamId id, StreamEnd end) {
  open_.erase(id);
  events_.closed(id, end);
}

}  // namespace chicane
