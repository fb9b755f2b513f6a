#include "server/http/connection.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/read_size.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/vector_body.hpp>
#include <boost/beast/http/write.hpp>
#include <spdlog/spdlog.h>

#include "shared/base/format.hpp"
#include "shared/base/utc.hpp"

namespace chicane {
namespace {

namespace net = boost::asio;
namespace http = boost::beast::http;
using net::ip::tcp;
using SteadyClock = std::chrono::steady_clock;
using RequestParser = http::request_parser<http::vector_body<std::uint8_t>>;

constexpr std::size_t http_block_bytes = 64 << 10;
/// Closing with a request unread would reset the connection, and could lose the response.
constexpr std::chrono::seconds linger_limit{2};
/// Past this many at once, a connection that is over a limit is closed without a word.
constexpr long max_polite_refusals = 64;

std::string header_of(const RequestParser& parser, std::string_view name) {
  std::string joined;
  for (auto [field, end] = parser.get().equal_range(name); field != end; ++field) {
    joined.append(joined.empty() ? "" : ",").append(field->value());
  }
  return joined;
}

bool lists_gzip(const std::string& accept_encoding) {
  for (const auto& [name, parameters] : http::ext_list(accept_encoding)) {
    if (boost::beast::iequals(name, "gzip")) {
      const auto quality = parameters.begin();
      return quality == parameters.end() ||
             quality->second.find_first_not_of("0.") != std::string_view::npos;
    }
  }
  return false;
}

RequestHead head_of(const RequestParser& parser) {
  const auto& request = parser.get();
  RequestHead head{.method = request.method_string(),
                   .target = request.target(),
                   .is_http_1_0 = request.version() == 10,
                   .origin = header_of(parser, "Origin"),
                   .forwarded_for = header_of(parser, "X-Forwarded-For"),
                   .fleet = header_of(parser, fleet_header),
                   .authorization = header_of(parser, "Authorization"),
                   .if_none_match = header_of(parser, "If-None-Match"),
                   .expect = header_of(parser, "Expect"),
                   .accepts_gzip = lists_gzip(header_of(parser, "Accept-Encoding")),
                   .websocket_key = header_of(parser, "Sec-WebSocket-Key"),
                   .websocket_version = header_of(parser, "Sec-WebSocket-Version")};
  for (auto [field, end] = request.equal_range("Host"); field != end; ++field) {
    head.hosts.emplace_back(field->value());
  }
  if (request.count("Transfer-Encoding") > 0) {
    head.transfer_encoding = header_of(parser, "Transfer-Encoding");
  }
  if (const auto length = parser.content_length()) {
    head.content_length = *length;
  }
  head.wants_websocket = parser.upgrade() && parser.is_done() && head.method == "GET" &&
                         !head.is_http_1_0 &&
                         http::token_list(header_of(parser, "Upgrade")).exists("websocket");
  return head;
}

std::string head_text(const HttpResponse& response, std::uint64_t length, bool keep_alive) {
  http::response<http::empty_body> head;
  head.result(response.status);
  head.set(http::field::date, http_date(std::chrono::system_clock::now()));
  for (const auto& [name, value] : response.headers) {
    head.insert(name, printable(value));
  }
  if (response.status != 204 && response.status != 304) {
    head.content_length(length);
  }
  // A client of HTTP/1.0 needs to be told of either, and an Upgrade is for the next hop alone.
  head.set(http::field::connection, fmt::format("{}{}", keep_alive ? "keep-alive" : "close",
                                                head.count("Upgrade") > 0 ? ", upgrade" : ""));
  std::ostringstream text;
  text << head.base();
  return text.str();
}

/// Nothing without an error, and an exception if the client has gone.
std::optional<HttpResponse> refusal_for(const boost::system::error_code& error) {
  if (!error) {
    return std::nullopt;
  }
  if (error == http::error::end_of_stream ||
      error.category() != make_error_code(http::error::end_of_stream).category()) {
    throw boost::system::system_error(error);
  }
  return error_response(400, "the request is malformed: " + error.message());
}

/// Its size.
std::optional<std::uint64_t> open_regular(const std::filesystem::path& path, std::ifstream& file) {
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) {
    return std::nullopt;
  }
  file.open(path, std::ios::binary | std::ios::ate);
  const std::streamoff size = file.tellg();
  return file.seekg(0) ? std::optional<std::uint64_t>(size) : std::nullopt;
}

/// Any error of the socket, a time-out included, is an exception that ends the connection.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(ConnectionContext& shared, net::io_context& context, tcp::socket socket,
                 const Address& peer, Admission admission)
      : shared_(&shared),
        context_(&context),

        limits_(&shared.filter.limits()),
        socket_(std::move(socket)),
        watchdog_(context),
        peer_(peer),
        admission_(std::move(admission)),
        buffer_(limits_->header_bytes + http_block_bytes) {}

  net::awaitable<void> run() {
    if (admission_.refusal) {
      allow(linger_limit);
      co_await read_request_line();  // A refusal of HEAD has no body.
      co_await respond(*std::move(admission_.refusal), nullptr);
    } else {
      do {
        co_await exchange();
      } while (keep_alive_);
    }
    if (socket_.is_open()) {
      co_await linger();
    }
  }

 private:
  net::awaitable<void> linger() {
    allow(linger_limit);
    socket_.shutdown(tcp::socket::shutdown_send);
    buffer_.clear();
    while (true) {
      co_await socket_.async_read_some(buffer_.prepare(http_block_bytes), net::use_awaitable);
    }
  }

  /// Closes the socket after this time, unless it is called again before.
  void allow(SteadyClock::duration time) {
    watchdog_.expires_after(time);
    watchdog_.async_wait([weak = weak_from_this()](boost::system::error_code error) {
      const auto self = weak.lock();
      if (!error && self && self->watchdog_.expiry() <= SteadyClock::now()) {
        std::ignore = self->socket_.close(error);
      }
    });
  }

  /// Bytes earn time, but no more than the grace can be saved up.
  void allow_for(std::size_t moved_bytes) {
    const auto earned =
        std::chrono::microseconds(moved_bytes * 1'000'000 / limits_->least_bytes_per_s);
    allow(std::min<SteadyClock::duration>(watchdog_.expiry() + earned - SteadyClock::now(),
                                          limits_->body_grace));
  }

  net::awaitable<void> exchange() {
    keep_alive_ = false;
    RequestParser parser;
    std::optional<HttpResponse> response = co_await read_head(parser);
    if (response) {
      co_await respond(*std::move(response), nullptr);
      co_return;
    }
    const Permit answering = shared_->answering;
    const RequestHead head = head_of(parser);
    response = refusal_of_head(head);
    if (response) {
      co_await respond(*std::move(response), nullptr);
      co_return;
    }
    RoutedRequest routed =
        shared_->filter.examine(head, peer_, SteadyClock::now().time_since_epoch());
    response = std::move(routed.refusal);
    if (routed.request.is_from_fleet) {
      admission_.of_origin.reset();  // It counts against the client, and not the other server.
    }
    if (!response && shared_->stopping) {
      response = error_response(503, "the server is stopping");
    }
    if (!response && head.wants_websocket && routed.route->pattern == stream_path) {
      upgrade(head, routed);
      co_return;
    }
    if (!response && !parser.is_done()) {
      response = co_await read_body(parser, head, *routed.route);
    }
    keep_alive_ = parser.is_done() && parser.keep_alive();
    if (!response) {
      routed.request.body = std::move(parser.get().body());
      response = co_await ask(*routed.route, routed.request);
    }
    co_await respond(*std::move(response), routed.route);
  }

  /// Drops empty lines, and leaves the next one in the buffer. Nothing if it is too long. Any
  /// control character ends it, so that a client that speaks TLS is refused at once.
  net::awaitable<std::optional<std::span<char>>> read_request_line() {
    const auto is_line_break = [](char byte) { return byte == '\r' || byte == '\n'; };
    const auto is_control = [](unsigned char byte) { return byte < ' '; };
    std::size_t room = limits_->header_bytes;
    std::size_t length = 0;
    while (true) {
      for (; room > 0 && !unread().empty() && is_line_break(unread().front()); --room) {
        buffer_.consume(1);
      }
      const std::span<char> fresh = unread().subspan(length);
      length += std::ranges::find_if(fresh, is_control) - fresh.begin();
      head_only_ = std::string_view(unread().data(), length).starts_with("HEAD ");
      if (length >= room) {
        co_return std::nullopt;
      }
      if (length < buffer_.size()) {
        co_return unread().first(length);
      }
      const auto space = buffer_.prepare(boost::beast::read_size(buffer_, http_block_bytes));
      buffer_.commit(co_await socket_.async_read_some(space, net::use_awaitable));
    }
  }

  std::span<char> unread() { return {static_cast<char*>(buffer_.data().data()), buffer_.size()}; }

  net::awaitable<std::optional<HttpResponse>> read_head(RequestParser& parser) {
    parser.header_limit(limits_->header_bytes);
    parser.body_limit(std::numeric_limits<std::uint64_t>::max());  // Until the route is known.
    allow(limits_->header_time);
    const std::optional<std::span<char>> line = co_await read_request_line();
    if (!line) {
      co_return error_response(414, fmt::format("the target is too long; expected at most {} bytes",
                                                limits_->header_bytes));
    }
    if (auto refusal = settle_version(*line)) {
      co_return refusal;
    }
    boost::system::error_code error;
    co_await http::async_read_header(socket_, buffer_, parser,
                                     net::redirect_error(net::use_awaitable, error));
    if (error == http::error::header_limit) {
      co_return error_response(431,
                               fmt::format("the headers are too large; expected at most {} bytes",
                                           limits_->header_bytes));
    }
    co_return refusal_for(error);
  }

  net::awaitable<std::optional<HttpResponse>> read_body(RequestParser& parser,
                                                        const RequestHead& head,
                                                        const Route& route) {
    parser.body_limit(route.options.max_body_bytes);
    buffer_.reserve(http_block_bytes);
    allow(limits_->body_grace);
    if (head.expects_continue()) {
      const std::string go_on = fmt::format("HTTP/1.1 100 Continue\r\nDate: {}\r\n\r\n",
                                            http_date(std::chrono::system_clock::now()));
      co_await write(net::buffer(go_on));
    }
    Permit held;
    while (!parser.is_done()) {
      const std::size_t before = parser.get().body().size();
      boost::system::error_code error;
      co_await http::async_read_some(socket_, buffer_, parser,
                                     net::redirect_error(net::use_awaitable, error));
      if (error) {
        co_return error == http::error::body_limit ? body_too_large(route) : refusal_for(error);
      }
      held.reset();
      held = shared_->filter.hold_body_bytes(parser.get().body().size());
      if (!held) {
        co_return error_response(503, "the server is taking too many uploads; try again later");
      }
      allow_for(parser.get().body().size() - before);
    }
    co_return std::nullopt;
  }

  net::awaitable<HttpResponse> ask(const Route& route, HttpRequest& request) {
    const auto handle = [&](const Reply& reply) {
      try {
        route.handler(std::move(request), reply);
      } catch (const std::exception& error) {
        spdlog::error("{} {} failed: {}", route.method, route.pattern, error.what());
        reply(error_response(500, "the server failed; its log has the cause"));
      }
    };
    std::optional<HttpResponse> response = co_await await_reply(handle);
    co_return response ? *std::move(response)
                       : error_response(503, "the server took too long; try again later");
  }

  /// Nothing, if it does not come in time.
  net::awaitable<std::optional<HttpResponse>> await_reply(std::function<void(Reply)> start) {
    struct Awaited {
      explicit Awaited(net::io_context& context) : timer(context) {}
      net::steady_timer timer;
      std::optional<HttpResponse> response;
    };
    const auto awaited = std::make_shared<Awaited>(*context_);
    const auto reply = [executor = shared_->executor,
                        weak = std::weak_ptr(awaited)](HttpResponse given) {
      executor->post([weak, response = std::move(given)]() mutable {
        if (const auto still = weak.lock()) {
          still->response = std::move(response);
          still->timer.cancel();
        }
      });
    };
    start(reply);
    watchdog_.cancel();
    awaited->timer.expires_after(limits_->reply_time);
    boost::system::error_code answered;
    co_await awaited->timer.async_wait(net::redirect_error(net::use_awaitable, answered));
    co_return std::move(awaited->response);
  }

  net::awaitable<void> respond(HttpResponse response, const Route* route) {
    std::ifstream file;
    std::uint64_t length = response.body ? response.body->size() : 0;
    if (response.pieces) {
      length = response.pieces->bytes;
    } else if (!response.file.empty()) {
      if (const std::optional<std::uint64_t> size = open_regular(response.file, file)) {
        length = *size;
      } else {
        response = error_response(404, "there is no such file");
        length = response.body->size();
      }
    }
    shared_->filter.finish(response, route);
    const std::string head = head_text(response, length, keep_alive_);
    allow(limits_->body_grace);
    co_await write(net::buffer(head));
    if (head_only_ || length == 0) {
      co_return;
    }
    if (response.pieces) {
      co_await write_pieces(*response.pieces);
    } else if (response.file.empty()) {
      co_await write(net::buffer(*response.body));
    } else {
      co_await write_file(file, length);
    }
  }

  net::awaitable<void> write_pieces(const BodyInPieces& body) {
    for (std::uint64_t offset = 0; offset < body.bytes;) {
      const auto fetch = [&](const Reply& reply) {
        body.fetch(offset, [reply](SharedBytes piece) { reply({.body = std::move(piece)}); });
      };
      // The wait for a piece is not the client's doing.
      const SteadyClock::duration time_left = watchdog_.expiry() - SteadyClock::now();
      const std::optional<HttpResponse> piece = co_await await_reply(fetch);
      if (!piece || !piece->body || piece->body->empty()) {
        keep_alive_ = false;
        co_return;
      }
      allow(time_left);
      co_await write(net::buffer(*piece->body));
      offset += piece->body->size();
    }
  }

  net::awaitable<void> write_file(std::ifstream& file, std::uint64_t length) {
    file.exceptions(std::ios::failbit);
    std::vector<char> block(http_block_bytes);
    for (; length > 0; length -= block.size()) {
      block.resize(std::min<std::uint64_t>(length, block.size()));
      file.read(block.data(), static_cast<std::streamsize>(block.size()));
      co_await write(net::buffer(block));
    }
  }

  net::awaitable<void> write(net::const_buffer bytes) {
    while (bytes.size() > 0) {
      const std::size_t written = co_await socket_.async_write_some(bytes, net::use_awaitable);
      bytes += written;
      allow_for(written);
    }
  }

  void upgrade(const RequestHead& head, RoutedRequest& routed) {
    HttpResponse switching{.status = 101};
    shared_->filter.finish(switching, routed.route);
    if (routed.of_origin) {
      admission_.of_origin = std::move(routed.of_origin);
    }
    const bool is_ipv6 = socket_.local_endpoint().address().is_v6();
    // The filter's counts belong to this thread, so the admission comes back here to end.
    const auto give_back = [executor = shared_->executor](Admission* admission) {
      executor->post([ended = std::shared_ptr<Admission>(admission)] {});
    };
    const HttpRequest& request = routed.request;
    const bool names_room = !request.is_from_fleet && request.query.contains("room");
    shared_->upgrades({.socket = {socket_.release(), is_ipv6},
                       .key = head.websocket_key,
                       .version = head.websocket_version,
                       .origin = head.origin,
                       .real = request.address,
                       .room = names_room ? std::optional(request.query.at("room")) : std::nullopt,
                       .permit = Permit(new Admission(std::move(admission_)), give_back)});
  }

  ConnectionContext* shared_;
  net::io_context* context_;
  const HttpLimits* limits_;
  tcp::socket socket_;
  net::steady_timer watchdog_;
  Address peer_;
  Admission admission_;
  boost::beast::flat_buffer buffer_;
  // Of the request that is being answered.
  bool keep_alive_ = false;
  bool head_only_ = false;
};

}  // namespace

void serve_connection(ConnectionContext& shared, net::io_context& context, NativeSocket accepted,
                      const Address& peer) {
  tcp::socket socket(context, accepted.is_ipv6 ? tcp::v6() : tcp::v4(), accepted.handle);
  Admission admission = shared.filter.admit(peer);
  if (admission.refusal) {
    if (shared.refusing.use_count() > max_polite_refusals) {
      return;
    }
    admission.in_all = shared.refusing;
  }
  const auto connection = std::make_shared<HttpConnection>(shared, context, std::move(socket), peer,
                                                           std::move(admission));
  net::co_spawn(context.get_executor(), connection->run(),
                [connection](const std::exception_ptr&) {});
}

}  // namespace chicane
