#include "server/http/message.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include <nlohmann/json.hpp>

namespace chicane {
namespace {

Status read_query_number(const HttpRequest& request, std::string_view name, std::uint32_t least,
                         std::uint32_t most, std::uint32_t& number) {
  const std::string_view text = request.query_value(name);
  if (text.empty()) {
    return {};
  }
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || stop != std::to_address(text.end()) || number < least ||
      number > most) {
    return fail("{} is '{}'; expected a whole number from {} to {}", name, text, least, most);
  }
  return {};
}

bool is_unsafe_in_download_name(char c) {
  const bool alphanumeric =
      (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  return !alphanumeric && c != '.' && c != '-';
}

}  // namespace

std::string_view HttpRequest::query_value(std::string_view name) const {
  const auto found = query.find(name);
  return found == query.end() ? std::string_view() : found->second;
}

HttpResponse text_response(std::string type, std::string_view text, int status) {
  return {status, std::move(type), std::make_shared<const Bytes>(text.begin(), text.end())};
}

HttpResponse json_response(const nlohmann::ordered_json& json, int status) {
  const std::string text = json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return text_response("application/json", text + '\n', status);
}

HttpResponse error_response(int status, std::string_view message) {
  return json_response({{"error", message}}, status);
}

HttpResponse as_download(HttpResponse response, std::string_view file_name) {
  std::string name(file_name);
  std::ranges::replace_if(name, is_unsafe_in_download_name, '_');
  response.headers.emplace_back("Content-Disposition", "attachment; filename=\"" + name + '"');
  return response;
}

HttpResponse as_immutable(HttpResponse response) {
  response.headers.emplace_back("Cache-Control", "max-age=31536000, immutable");
  return response;
}

Result<Paging> read_paging(const HttpRequest& request) {
  constexpr std::uint32_t furthest = std::numeric_limits<std::int32_t>::max();
  Paging paging;
  CHICANE_TRY(read_query_number(request, "offset", 0, furthest, paging.offset));
  CHICANE_TRY(read_query_number(request, "limit", 1, Paging::most, paging.limit));
  return paging;
}

}  // namespace chicane
