#include "shared/io/http_client.hpp"

#include <array>
#include <memory>
#include <regex>

#include <nlohmann/json.hpp>

#include "shared/base/format.hpp"
#include "shared/io/curl_library.hpp"

namespace chicane {
namespace {

constexpr long connect_limit_ms = 15'000;
constexpr long max_redirects = 5;
/// A longer body is no error message, and is not worth parsing.
constexpr std::size_t max_error_body_bytes = 4096;

constexpr std::size_t max_origin_bytes = 256;

struct Posting {
  std::string_view type;
  ByteView body;
};

struct Receipt {
  std::size_t max_bytes = 0;
  Bytes body;
  bool too_long = false;
};

std::size_t receive_part(char* data, std::size_t /*one*/, std::size_t size, void* context) {
  Receipt& receipt = *static_cast<Receipt*>(context);
  receipt.too_long = size > receipt.max_bytes - receipt.body.size();
  if (receipt.too_long) {
    return 0;
  }
  receipt.body.insert(receipt.body.end(), data, data + size);
  return size;
}

void set_request(const CurlLibrary& curl, CURL* handle, const std::string& url,
                 const FetchOptions& options) {
  curl.set(handle, CURLOPT_URL, url.c_str());
  curl.set(handle, CURLOPT_PROTOCOLS_STR, "http,https");
  if (is_loopback_url(url)) {
    curl.set(handle, CURLOPT_NOPROXY, "*");
  }
  curl.set(handle, CURLOPT_USERAGENT, "chicane");
  curl.set(handle, CURLOPT_NOSIGNAL, 1L);
  curl.set(handle, CURLOPT_CONNECTTIMEOUT_MS, connect_limit_ms);
  curl.set(handle, CURLOPT_TIMEOUT_MS, static_cast<long>(options.time_limit.count()));
  // libcurl keeps the token from any other host that a redirect names.
  curl.set(handle, CURLOPT_FOLLOWLOCATION, 1L);
  curl.set(handle, CURLOPT_MAXREDIRS, max_redirects);
  curl.set(handle, CURLOPT_POSTREDIR, static_cast<long>(CURL_REDIR_POST_ALL));
  curl.set(handle, CURLOPT_REDIR_PROTOCOLS_STR, url.starts_with("https") ? "https" : "http,https");
  if (!options.bearer_token.empty()) {
    curl.set(handle, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl.set(handle, CURLOPT_XOAUTH2_BEARER, options.bearer_token.c_str());
  }
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here changes the environment.
  if (const char* certificates = std::getenv("SSL_CERT_FILE")) {
    curl.set(handle, CURLOPT_CAINFO, certificates);
  }
}

Result<Fetched> transfer(const std::string& url, const Posting* posting,
                         const FetchOptions& options) {
  if (printable(options.bearer_token) != options.bearer_token) {
    return fail("the token holds a control character; expected one line of text");
  }
  const Result<CurlLibrary>& curl = load_curl();
  if (!curl) {
    return curl.error();
  }
  std::unique_ptr<curl_slist, decltype(curl->free_list)> headers(nullptr, curl->free_list);
  std::array<char, CURL_ERROR_SIZE> cause{};
  Receipt receipt{options.max_bytes};
  const std::unique_ptr<CURL, decltype(curl->close)> handle(curl->open(), curl->close);
  set_request(*curl, handle.get(), url, options);
  curl->set(handle.get(), CURLOPT_ERRORBUFFER, cause.data());
  curl->set(handle.get(), CURLOPT_WRITEFUNCTION, &receive_part);
  curl->set(handle.get(), CURLOPT_WRITEDATA, &receipt);
  if (posting != nullptr) {
    const ByteView body = posting->body;
    headers.reset(curl->append(nullptr, fmt::format("Content-Type: {}", posting->type).c_str()));
    curl->set(handle.get(), CURLOPT_HTTPHEADER, headers.get());
    curl->set(handle.get(), CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
    // Given a null pointer, libcurl would read the body from stdin.
    curl->set(handle.get(), CURLOPT_POSTFIELDS,
              body.empty() ? "" : static_cast<const void*>(body.data()));
  }

  const CURLcode outcome = curl->perform(handle.get());
  if (receipt.too_long) {
    return fail("{}: the answer is too long; expected at most {} bytes", url, options.max_bytes);
  }
  if (outcome != CURLE_OK) {
    return fail("{}: {}", url, printable(cause[0] != 0 ? cause.data() : curl->describe(outcome)));
  }
  long status = 0;
  curl->get(handle.get(), CURLINFO_RESPONSE_CODE, &status);
  return Fetched{url, static_cast<int>(status), std::move(receipt.body)};
}

}  // namespace

std::string_view Fetched::text() const {
  return {reinterpret_cast<const char*>(body.data()), body.size()};
}

Status Fetched::check() const {
  if (status / 100 == 2) {
    return {};
  }
  const auto json = nlohmann::json::parse(text().substr(0, max_error_body_bytes), nullptr, false);
  if (const auto error = json.find("error"); error != json.end() && error->is_string()) {
    return fail("{}: {} (HTTP {})", url, printable(error->get<std::string>()), status);
  }
  return fail("{}: the server answered HTTP {}", url, status);
}

std::string api_url(std::string_view server, std::string_view path) {
  while (server.ends_with('/')) {
    server.remove_suffix(1);
  }
  const bool has_scheme = server.find("://") != std::string_view::npos;
  return fmt::format("{}{}{}", has_scheme ? "" : "http://", server, path);
}

bool is_loopback_url(std::string_view url) {
  static const std::regex loopback(R"(https?://(localhost|127(\.\d+){3}|\[::1\])(:\d+)?)",
                                   std::regex::icase);
  const std::size_t authority_end = url.find_first_of("/?#", url.find("://") + 3);
  return std::regex_match(std::string(url.substr(0, std::min(authority_end, max_origin_bytes))),
                          loopback);
}

std::string url_encode(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const bool plain = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                       c == '-' || c == '_' || c == '.';
    encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<std::uint8_t>(c));
  }
  return encoded;
}

Result<Fetched> http_get(const std::string& url, const FetchOptions& options) {
  return transfer(url, nullptr, options);
}

Result<Fetched> http_post(const std::string& url, std::string_view type, ByteView body,
                          const FetchOptions& options) {
  const Posting posting{type, body};
  return transfer(url, &posting, options);
}

}  // namespace chicane
