#include <algorithm>
#include <array>

#include "server/api/routes.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;
using NamedText = std::pair<std::string_view, std::string_view>;

constexpr std::array api_descriptions{NamedText
#include "embedded/openapi.inc"
};

constexpr std::string_view page_without_client = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Chicane</title>
<h1>Chicane</h1>
<p>This server is running without its browser client. To serve one, give its folder to
<code>--web</code>.</p>
<ul>
<li><a href="api/v1/rooms">Rooms</a>
<li><a href="api/v1/boards">Leaderboards</a>
<li><a href="api/v1/openapi.yaml">The API</a>
</ul>
)";

constexpr auto media_types = std::to_array<NamedText>({
    {".css", "text/css; charset=utf-8"},
    {".html", "text/html; charset=utf-8"},
    {".ico", "image/x-icon"},
    {".jpg", "image/jpeg"},
    {".js", "text/javascript; charset=utf-8"},
    {".json", "application/json"},
    {".map", "application/json"},
    {".mjs", "text/javascript; charset=utf-8"},
    {".png", "image/png"},
    {".svg", "image/svg+xml"},
    {".txt", "text/plain; charset=utf-8"},
    {".wasm", "application/wasm"},
    {".webmanifest", "application/manifest+json"},
    {".webp", "image/webp"},
    {".woff2", "font/woff2"},
});

std::string media_type_of(const fs::path& name) {
  const auto found = std::ranges::find(media_types, name.extension().string(), &NamedText::first);
  return std::string(found == media_types.end() ? "application/octet-stream" : found->second);
}

/// A regular file that is not hidden, and is still inside the folder when links are followed.
std::optional<fs::path> file_inside(const fs::path& folder, const std::string& name) {
  if (name.starts_with('/') || ('/' + name).find("/.") != std::string::npos) {
    return std::nullopt;
  }
  std::error_code no_folder;
  std::error_code no_file;
  const fs::path root = fs::canonical(folder, no_folder);
  const fs::path file = fs::canonical(root / name, no_file);
  const bool inside = !no_folder && !no_file && std::ranges::mismatch(root, file).in1 == root.end();
  return inside && fs::is_regular_file(file, no_file) ? std::optional(file) : std::nullopt;
}

std::string entity_tag_of(const fs::path& file) {
  std::error_code gone;
  const auto changed = fs::last_write_time(file, gone).time_since_epoch().count();
  return fmt::format("\"{:x}-{:x}\"", fs::file_size(file, gone),
                     static_cast<std::uint64_t>(changed));
}

HttpResponse web_file(const fs::path& folder, const HttpRequest& request) {
  std::string name = request.parameters.at("file");
  if (name.empty() || name.ends_with('/')) {
    name += "index.html";
  }
  const std::optional<fs::path> plain = file_inside(folder, name);
  if (!plain) {
    return name == "index.html" ? text_response(media_type_of(name), page_without_client)
                                : error_response(404, "there is nothing at " + request.path);
  }
  const auto packed = request.accepts_gzip ? file_inside(folder, name + ".gz") : std::nullopt;
  const fs::path file = packed.value_or(*plain);
  const std::string tag = entity_tag_of(file);
  HttpResponse response{
      .headers = {{"ETag", tag}, {"Cache-Control", "no-cache"}, {"Vary", "Accept-Encoding"}}};
  // The search also finds the tag in a list, and in its weak form.
  if (request.if_none_match == "*" || request.if_none_match.find(tag) != std::string::npos) {
    response.status = 304;
    return response;
  }
  response.type = media_type_of(name);
  response.file = file;
  if (packed) {
    response.headers.emplace_back("Content-Encoding", "gzip");
  }
  return response;
}

HttpHandler always(HttpResponse response) {
  return
      [response = std::move(response)](const HttpRequest&, const Reply& reply) { reply(response); };
}

}  // namespace

void add_standard_routes(Router& router) {
  router.add("GET", "/healthz", always(text_response("text/plain; charset=utf-8", "ok\n")));
  router.add("GET", "/api/v1/openapi.yaml",
             always(text_response("application/yaml", api_descriptions.front().second)));
}

void add_web_routes(Router& router, fs::path folder) {
  router.add("GET", "/{file...}",
             [folder = std::move(folder)](const HttpRequest& request, const Reply& reply) {
               reply(web_file(folder, request));
             });
}

}  // namespace chicane
