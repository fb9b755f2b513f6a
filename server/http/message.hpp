// Requests and responses as plain data, and the responses that every route needs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "shared/base/result.hpp"
#include "shared/net/transport.hpp"
#include "shared/net/udp/address.hpp"

namespace chicane {

using HttpFields = std::map<std::string, std::string, std::less<>>;

struct HttpRequest {
  std::string method;     // HEAD arrives as GET.
  std::string path;       // Decoded, and without the public URL's prefix.
  HttpFields parameters;  // What stood for each `{name}` of the route. It may be any text.
  HttpFields query;       // Decoded. Of a repeated name, the last.
  std::string bearer_token;
  std::string if_none_match;
  bool accepts_gzip = false;
  Bytes body;
  Address address;  // The client's own, also behind a trusted proxy.
  /// Another server has sent it or passed it on, and has given this one's token.
  bool is_from_fleet = false;

  /// Empty if it is absent.
  std::string_view query_value(std::string_view name) const;
};

/// A body that is fetched as the client takes it, so that one piece at a time is in memory.
struct BodyInPieces {
  using OnPiece = std::function<void(SharedBytes)>;

  std::uint64_t bytes = 0;
  /// It must not block, and may answer from any thread. Null cuts the response off.
  std::function<void(std::uint64_t offset, OnPiece)> fetch;
};

struct HttpResponse {
  int status = 200;
  std::string type;
  SharedBytes body;
  /// Streamed in place of the body. If it cannot be opened, the client gets 404.
  std::filesystem::path file;
  /// Without a Cache-Control here, the response is not cached.
  std::vector<std::pair<std::string, std::string>> headers;
  /// Sent in place of the body.
  std::optional<BodyInPieces> pieces;
};

HttpResponse text_response(std::string type, std::string_view text, int status = 200);
/// Takes the `Json` of shared/cli/output.hpp. Bytes that are not UTF-8 are replaced.
HttpResponse json_response(const nlohmann::ordered_json& json, int status = 200);
/// `{"error":message}`.
HttpResponse error_response(int status, std::string_view message);

/// Has a browser save the response under this name. Unsafe characters become `_`.
HttpResponse as_download(HttpResponse response, std::string_view file_name);
/// For what is named by its digest, and so may be cached for good.
HttpResponse as_immutable(HttpResponse response);

struct Paging {
  static constexpr std::uint32_t most = 500;

  std::uint32_t offset = 0;
  std::uint32_t limit = 50;
};

/// From `?offset=&limit=`. An error is the text of a 400.
Result<Paging> read_paging(const HttpRequest& request);

}  // namespace chicane
