#include <deque>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "shared/io/network.hpp"
#include "shared/net/messages.hpp"
#include "tests/load/links.hpp"

namespace chicane {
namespace {

namespace net = boost::asio;
using boost::system::error_code;
using net::ip::tcp;

class WebSocketLinks final : public Links {
 public:
  WebSocketLinks(std::uint16_t http_port, Receiver receiver)
      : server_(net::ip::address_v4::loopback(), http_port), receiver_(std::move(receiver)) {}

  Status connect() override {
    const Link link = links_.size();
    WebSocket& socket = links_.emplace_back(WebSocketLink{WebSocket(context_)}).socket;
    try {
      socket.next_layer().connect(server_);
      socket.next_layer().set_option(tcp::no_delay(true));
    } catch (const boost::system::system_error& error) {
      return fail("cannot open a WebSocket: {}", error.code().message());
    }
    socket.binary(true);
    socket.async_handshake(fmt::format("127.0.0.1:{}", server_.port()), "/api/v1/ws",
                           [this, link](error_code error) { read_next(link, error); });
    return {};
  }

  Bytes binding(Link /*link*/) const override { return websocket_binding(""); }

  // It blocks only if the server reads nothing for minutes.
  void send(Link link, const SharedBytes& message, Delivery /*delivery*/) override {
    error_code seen_by_the_read;
    links_[link].socket.write(net::buffer(*message), seen_by_the_read);
  }

  void close(Link link) override {
    links_[link].closed = true;
    links_[link].socket.next_layer().close();
  }

  Status wait_until(Instant deadline) override {
    std::this_thread::sleep_for(deadline - Network::now());
    context_.restart();
    context_.poll();
    return status_;
  }

 private:
  using WebSocket = boost::beast::websocket::stream<tcp::socket, /*deflateSupported=*/false>;

  struct WebSocketLink {
    WebSocket socket;
    boost::beast::flat_buffer buffer;
    bool closed = false;
  };

  // NOLINTBEGIN(misc-no-recursion): a handler runs after the call that started it has returned.
  void read_next(Link link, error_code previous) {
    WebSocketLink& open = links_[link];
    if (open.closed) {
      return;
    }
    if (previous) {
      status_ = fail("a WebSocket broke: {}", previous.message());
      return;
    }
    open.buffer.clear();
    open.socket.async_read(open.buffer, [this, link, &open](error_code error, std::size_t size) {
      if (!error) {
        receiver_(link, {static_cast<const std::uint8_t*>(open.buffer.data().data()), size});
      }
      read_next(link, error);
    });
  }
  // NOLINTEND(misc-no-recursion)

  tcp::endpoint server_;
  Receiver receiver_;
  net::io_context context_{1};
  std::deque<WebSocketLink> links_;  // Their handlers point at them.
  Status status_;
};

}  // namespace

std::unique_ptr<Links> make_websocket_links(std::uint16_t http_port, Links::Receiver receiver) {
  return std::make_unique<WebSocketLinks>(http_port, std::move(receiver));
}

}  // namespace chicane
