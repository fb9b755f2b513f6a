#include "shared/io/url.hpp"

#include <charconv>
#include <cstdint>

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <boost/url/url.hpp>

#include "shared/text/text.hpp"

namespace chicane {
namespace {

namespace urls = boost::urls;

/// Boost 1.81 gives this in place of an error when the host is followed by anything but a port.
bool has_rootless_path(const urls::url_view& url) {
  return !url.encoded_path().empty() && !url.is_path_absolute();
}

/// The library takes any digits for a port, and wraps the number round.
bool has_valid_port(const urls::url_view& url) {
  const std::string_view digits = url.port();
  std::uint16_t port = 0;
  return digits.empty() ||
         std::from_chars(digits.data(), digits.data() + digits.size(), port).ec == std::errc();
}

bool has_zero_byte(std::string_view text) {
  return text.find('\0') != std::string_view::npos;
}

/// With the scheme and the host in lower case.
std::optional<urls::url> parse_normalised(std::string text) {
  auto view = urls::parse_uri(text);
  // Boost 1.81 ends a name such as 192.0.2.7.example.org after its fourth number. With its first
  // digit escaped, it is read as a name: %31 is 1.
  if (view && view->host_type() == urls::host_type::ipv4 && has_rootless_path(*view)) {
    text.insert(view->encoded_host().data() - text.data(), "%3");
    view = urls::parse_uri(text);
  }
  if (!view || has_rootless_path(*view) || !has_valid_port(*view)) {
    return std::nullopt;
  }
  urls::url url(*view);
  url.normalize_scheme().normalize_authority();
  const bool is_http = url.scheme() == "http" || url.scheme() == "https";
  const bool has_host = !url.host().empty() && !has_zero_byte(url.host()) &&
                        url.host_type() != urls::host_type::ipvfuture;
  return is_http && has_host ? std::optional(std::move(url)) : std::nullopt;
}

}  // namespace

std::optional<HttpUrl> parse_http_url(std::string_view text) {
  const std::optional<urls::url> url = parse_normalised(std::string(text));
  if (!url || url->has_userinfo() || url->has_query() || url->has_fragment()) {
    return std::nullopt;
  }
  std::string authority(url->encoded_host());
  if (!url->port().empty() && url->port_number() != (url->scheme() == "http" ? 80 : 443)) {
    authority += fmt::format(":{}", url->port_number());
  }
  return HttpUrl{url->scheme(), url->host_address(), authority, std::string(url->encoded_path())};
}

std::optional<std::string> host_of(std::string_view authority) {
  const std::optional<HttpUrl> url = parse_http_url(fmt::format("http://{}", authority));
  return url && url->path.empty() ? std::optional(url->host) : std::nullopt;
}

bool is_loopback_url(std::string_view text) {
  constexpr std::uint8_t loopback_network = 127;
  const std::optional<urls::url> url = parse_normalised(std::string(text));
  // A host of another kind gives an address of all zeros.
  return url && (url->host() == "localhost" || url->host_ipv6_address().is_loopback() ||
                 url->host_ipv4_address().to_bytes()[0] == loopback_network);
}

std::optional<std::string> decode_url_path(std::string_view text) {
  const auto encoded = urls::make_pct_string_view(text);
  if (!encoded) {
    return std::nullopt;
  }
  std::string path = encoded->decode();
  return has_zero_byte(path) ? std::nullopt : std::optional(std::move(path));
}

std::optional<UrlQuery> decode_url_query(std::string_view text) {
  if (text.empty()) {
    return UrlQuery();  // The library would find one field, without a name.
  }
  if (!decode_url_path(text)) {
    return std::nullopt;
  }
  // Unlike the parser, this takes what browsers leave unescaped, such as brackets.
  urls::url url;
  url.set_encoded_query(text);
  urls::encoding_opts as_forms_do;
  as_forms_do.space_as_plus = true;
  UrlQuery query;
  for (const auto& field : url.encoded_params()) {
    query.emplace_back(field.key.decode(as_forms_do), field.value.decode(as_forms_do));
  }
  return query;
}

Result<std::string> extend_url(std::string_view base, const std::vector<std::string>& segments,
                               const UrlQuery& query) {
  std::optional<urls::url> url =
      parse_normalised(std::string(base.substr(0, base.find_last_not_of('/') + 1)));
  if (!url || url->has_query() || url->has_fragment()) {
    return fail("{} is no web address; expected one such as https://race.example.org/league",
                excerpt(base));
  }
  for (const std::string& segment : segments) {
    url->segments().push_back(segment);
  }
  // `params()` would leave a + as it is, and a server reads that as a space.
  for (const auto& [name, value] : query) {
    url->encoded_params().append(
        {urls::encode(name, urls::unreserved_chars), urls::encode(value, urls::unreserved_chars)});
  }
  return std::string(url->buffer());
}

}  // namespace chicane
