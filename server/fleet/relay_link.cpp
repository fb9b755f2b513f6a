#include "server/fleet/relay_link.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/vector_body.hpp>
#include <unistd.h>

#include "server/fleet/relay_messages.hpp"
#include "shared/io/url.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

namespace net = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using net::ip::tcp;
using ResponseParser = http::response_parser<http::vector_body<std::uint8_t>>;

constexpr std::size_t response_block_bytes = 64 << 10;

}  // namespace

net::awaitable<HttpResponse> RelayLink::exchange(std::string address, std::string request,
                                                 ByteCount held) {
  try {
    allow(limits_->connect_time);
    co_await connect(std::move(address));
    host_.set_option(tcp::no_delay(true));
    allow(limits_->response_time);
    co_await net::async_write(host_, net::buffer(request), net::use_awaitable);
    co_return co_await read_response(std::move(held));
  } catch (const boost::system::system_error& error) {
    co_return timed_out_
        ? error_response(504, "the hosting server did not answer in time")
        : error_response(502, "the hosting server cannot be reached: " + error.code().message());
  }
}

// Asio looks names up one at a time, so an address in digits must not queue behind them.
net::awaitable<void> RelayLink::connect(std::string address) {
  const std::string host = host_of(address).value_or("");
  const std::string port = address.substr(address.rfind(':') + 1);
  error_code is_name;
  const net::ip::address ip = net::ip::make_address(host, is_name);
  if (!is_name) {
    const tcp::endpoint endpoint(ip, static_cast<std::uint16_t>(parse_number(port).value_or(0)));
    co_await host_.async_connect(endpoint, net::use_awaitable);
    co_return;
  }
  const auto endpoints = co_await resolver_.async_resolve(
      host, port, tcp::resolver::numeric_service, net::use_awaitable);
  if (timed_out_) {
    throw boost::system::system_error(net::error::timed_out);
  }
  co_await net::async_connect(host_, endpoints, net::use_awaitable);
}

bool RelayLink::adopt(const Upgrade& upgrade) {
  const auto [handle, is_ipv6] = upgrade.socket;
  permit_ = upgrade.permit;
  if (error_code error; client_.assign(is_ipv6 ? tcp::v6() : tcp::v4(), handle, error)) {
    ::close(handle);
    return false;
  }
  return true;
}

// Only a 101 joins the two. After any other answer, the client could send the host requests that
// nobody here has checked.
net::awaitable<void> RelayLink::answer_client(HttpResponse response) {
  std::string text = handshake_answer(response);
  const bool is_switching = response.status == 101;
  if (is_switching) {
    text.append(static_cast<const char*>(unread_.data().data()), unread_.size());
    unread_.clear();
    unread_.shrink_to_fit();
  }
  is_answering_ = true;
  allow(limits_->response_time);
  co_await net::async_write(client_, net::buffer(text), net::use_awaitable);
  if (is_switching) {
    watch_for_silence();
    copy(client_, host_, pipes_[0]);
    copy(host_, client_, pipes_[1]);
  }
}

void RelayLink::allow(std::chrono::milliseconds time) {
  watchdog_.expires_after(time);
  watchdog_.async_wait([weak = weak_from_this()](error_code error) {
    if (const auto self = weak.lock(); self && !error) {
      self->timed_out_ = true;
      self->resolver_.cancel();
      std::ignore = self->host_.close(error);
      if (self->is_answering_) {
        self->cut();
      }
    }
  });
}

net::awaitable<HttpResponse> RelayLink::read_response(ByteCount held) {
  ResponseParser parser;
  parser.body_limit(limits_->response_bytes);
  co_await http::async_read_header(host_, unread_, parser, net::use_awaitable);
  const std::size_t size =
      parser.is_done() ? 0 : parser.content_length().value_or(limits_->response_bytes);
  if (*held + size > limits_->response_bytes_in_all) {
    co_return relay_is_busy();
  }
  *held += size;
  const std::shared_ptr<Bytes> body(new Bytes, [held, size](const Bytes* bytes) {
    *held -= size;
    delete bytes;
  });
  unread_.reserve(std::min(size, response_block_bytes));
  while (!parser.is_done()) {
    co_await http::async_read_some(host_, unread_, parser, net::use_awaitable);
  }
  *body = std::move(parser.get().body());
  HttpResponse response{.status = static_cast<int>(parser.get().result_int()), .body = body};
  for (const auto& field : parser.get()) {
    add_relayed_header(response, field.name_string(), field.value());
  }
  co_return response;
}

// NOLINTBEGIN(misc-no-recursion): a handler runs after the call that started it has returned.
void RelayLink::copy(TcpSocket& from, TcpSocket& to, Pipe& pipe) {
  from.async_read_some(net::buffer(pipe), [self = shared_from_this(), &from, &to, &pipe](
                                              error_code error, std::size_t size) {
    if (error) {
      self->finish(to);
      return;
    }
    net::async_write(to, net::buffer(pipe, size),
                     [self, &from, &to, &pipe](error_code failed, std::size_t) {
                       self->has_moved_ = true;
                       if (!failed) {
                         self->copy(from, to, pipe);
                       }
                     });
  });
}

void RelayLink::watch_for_silence() {
  has_moved_ = false;
  watchdog_.expires_after(limits_->stream_silence);
  watchdog_.async_wait([weak = weak_from_this()](error_code error) {
    if (const auto self = weak.lock(); self && !error) {
      self->has_moved_ ? self->watch_for_silence() : self->cut();
    }
  });
}
// NOLINTEND(misc-no-recursion)

// One side has no more to say. The other gets what was sent before, and a moment to close too.
void RelayLink::finish(TcpSocket& other) {
  error_code ignored;
  std::ignore = other.shutdown(tcp::socket::shutdown_send, ignored);
  allow(limits_->connect_time);
}

void RelayLink::cut() {
  error_code ignored;
  std::ignore = host_.close(ignored);
  std::ignore = client_.close(ignored);
}

}  // namespace chicane
