#include "shared/io/http_client.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <optional>
#include <system_error>

#include <curl/curl.h>

#include "shared/base/format.hpp"
#include "shared/io/url.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr long connect_limit_ms = 15'000;
constexpr long max_redirects = 5;

int status_of(CURL* handle) {
  long status = 0;
  curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
  return static_cast<int>(status);
}

struct ResponseBody {
  const FetchOptions* options = nullptr;
  CURL* handle = nullptr;
  std::size_t size = 0;
  Bytes bytes;
  std::optional<Error> refusal;
};

std::size_t receive_part(char* data, std::size_t /*one*/, std::size_t size, void* context) {
  ResponseBody& received = *static_cast<ResponseBody*>(context);
  const FetchOptions& options = *received.options;
  if (options.take_piece && status_of(received.handle) == 200) {
    if (const Status taken = options.take_piece({data, size}); !taken) {
      received.refusal = taken.error();
    }
    return received.refusal ? 0 : size;
  }
  const bool to_file = options.file != nullptr && status_of(received.handle) == 200;
  // A limit that is meant for a file would let an error's body fill the memory.
  const std::size_t max_bytes =
      options.file == nullptr || to_file ? options.max_bytes : FetchOptions().max_bytes;
  received.size += size;
  if (received.size > max_bytes) {
    received.refusal = fail("the answer is too long; expected at most {} bytes", max_bytes);
  } else if (!to_file) {
    received.bytes.insert(received.bytes.end(), data, data + size);
  } else if (std::fwrite(data, 1, size, options.file) != size || std::fflush(options.file) != 0) {
    received.refusal = fail("cannot store the answer: {}", std::generic_category().message(errno));
  }
  return received.refusal ? 0 : size;
}

int check_cancelled(void* options, curl_off_t /*to_receive*/, curl_off_t /*received*/,
                    curl_off_t /*to_send*/, curl_off_t /*sent*/) {
  return static_cast<const FetchOptions*>(options)->is_cancelled() ? 1 : 0;
}

auto headers_of(CURL* handle) {
  constexpr int last_request = -1;
  decltype(Fetched::headers) headers;
  curl_header* header = curl_easy_nextheader(handle, CURLH_HEADER, last_request, nullptr);
  while (header != nullptr) {
    headers[lower_case(header->name)] = header->value;
    header = curl_easy_nextheader(handle, CURLH_HEADER, last_request, header);
  }
  return headers;
}

void set_request(CURL* handle, const std::string& url, const FetchOptions& options) {
  curl_easy_setopt(handle, CURLOPT_URL, url.c_str());
  curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
  if (is_loopback_url(url)) {
    curl_easy_setopt(handle, CURLOPT_NOPROXY, "*");
  }
  curl_easy_setopt(handle, CURLOPT_USERAGENT, options.user_agent.c_str());
  if (options.is_cancelled) {
    curl_easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, &check_cancelled);
    curl_easy_setopt(handle, CURLOPT_XFERINFODATA, &options);
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    // libcurl would otherwise wait for a name server that does not answer.
    curl_easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L);
#endif
  }
  curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT_MS, connect_limit_ms);
  curl_easy_setopt(handle, CURLOPT_TIMEOUT_MS, static_cast<long>(options.time_limit.count()));
  // libcurl keeps the token from any other host that a redirect names.
  curl_easy_setopt(handle, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(handle, CURLOPT_MAXREDIRS, max_redirects);
  curl_easy_setopt(handle, CURLOPT_POSTREDIR, static_cast<long>(CURL_REDIR_POST_ALL));
  if (lower_case(url).starts_with("https")) {
    curl_easy_setopt(handle, CURLOPT_REDIR_PROTOCOLS_STR, "https");
  }
  if (!options.bearer_token.empty()) {
    curl_easy_setopt(handle, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(handle, CURLOPT_XOAUTH2_BEARER, options.bearer_token.c_str());
  }
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here changes the environment.
  if (const char* certificates = std::getenv("SSL_CERT_FILE")) {
    curl_easy_setopt(handle, CURLOPT_CAINFO, certificates);
  }
  if (!options.ca_file.empty()) {
    curl_easy_setopt(handle, CURLOPT_CAINFO, options.ca_file.c_str());
    curl_easy_setopt(handle, CURLOPT_CAPATH, static_cast<const char*>(nullptr));
  }
}

Result<Fetched> transfer(const char* method, const std::string& url, std::string_view type,
                         std::optional<ByteView> body, const FetchOptions& options) {
  if (printable(options.bearer_token) != options.bearer_token) {
    return fail("the token holds a control character; expected one line of text");
  }
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(nullptr, curl_slist_free_all);
  std::array<char, CURL_ERROR_SIZE> cause{};
  ResponseBody received{&options};
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(
      started == CURLE_OK ? curl_easy_init() : nullptr, curl_easy_cleanup);
  if (!handle) {
    return fail("{}: libcurl cannot start", url);
  }
  received.handle = handle.get();
  set_request(handle.get(), url, options);
  curl_easy_setopt(handle.get(), CURLOPT_ERRORBUFFER, cause.data());
  curl_easy_setopt(handle.get(), CURLOPT_WRITEFUNCTION, &receive_part);
  curl_easy_setopt(handle.get(), CURLOPT_WRITEDATA, &received);
  if (body) {
    curl_easy_setopt(handle.get(), CURLOPT_CUSTOMREQUEST, method);
    headers.reset(curl_slist_append(nullptr, fmt::format("Content-Type: {}", type).c_str()));
    curl_easy_setopt(handle.get(), CURLOPT_HTTPHEADER, headers.get());
    curl_easy_setopt(handle.get(), CURLOPT_POSTFIELDSIZE_LARGE,
                     static_cast<curl_off_t>(body->size()));
    // Given a null pointer, libcurl would read the body from stdin.
    curl_easy_setopt(handle.get(), CURLOPT_POSTFIELDS,
                     body->empty() ? "" : static_cast<const void*>(body->data()));
  }

  const CURLcode outcome = curl_easy_perform(handle.get());
  if (received.refusal) {
    return within(url, *received.refusal);
  }
  if (outcome != CURLE_OK) {
    return fail("{}: {}", url,
                printable(cause[0] != 0 ? cause.data() : curl_easy_strerror(outcome)));
  }
  curl_off_t retry_after_s = 0;
  curl_easy_getinfo(handle.get(), CURLINFO_RETRY_AFTER, &retry_after_s);
  return Fetched{url, status_of(handle.get()), std::move(received.bytes),
                 std::chrono::seconds(retry_after_s), headers_of(handle.get())};
}

}  // namespace

std::string_view Fetched::text() const {
  return {reinterpret_cast<const char*>(body.data()), body.size()};
}

Result<Fetched> http_get(const std::string& url, const FetchOptions& options) {
  return transfer("GET", url, {}, std::nullopt, options);
}

Result<Fetched> http_post(const std::string& url, std::string_view type, ByteView body,
                          const FetchOptions& options) {
  return transfer("POST", url, type, body, options);
}

Result<Fetched> http_patch(const std::string& url, std::string_view type, ByteView body,
                           const FetchOptions& options) {
  return transfer("PATCH", url, type, body, options);
}

}  // namespace chicane
