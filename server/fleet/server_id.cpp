#include "server/fleet/server_id.hpp"

#include <spdlog/spdlog.h>

#include "server/base/durable_files.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::string_view id_file_name = "server.id";
constexpr std::string_view id_file_heading = "chicane-server-id 1 ";
constexpr std::size_t max_id_file_bytes = 256;
/// Short enough to type. Should two servers draw the same, the later one draws again.
constexpr std::size_t directory_id_bytes = 4;

}  // namespace

bool is_server_id(std::string_view text) {
  return text.size() == 2 * directory_id_bytes &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::string load_server_id(const std::filesystem::path& data) {
  if (const Result<Bytes> file = read_file(data / id_file_name, max_id_file_bytes)) {
    const std::string text(file->begin(), file->end());
    if (std::string_view line = text; line.starts_with(id_file_heading)) {
      line.remove_prefix(id_file_heading.size());
      if (const std::string_view id = trimmed(take_line(line)); is_server_id(id)) {
        return std::string(id);
      }
    }
  }
  return renew_server_id(data);
}

std::string renew_server_id(const std::filesystem::path& data) {
  const Secret random = random_secret();
  std::string id = format_hex(ByteView(random).first(directory_id_bytes));
  const std::string text = fmt::format("{}{}\n", id_file_heading, id);
  const Status saved = write_durable_file(data / id_file_name, Bytes(text.begin(), text.end()));
  if (!saved) {
    spdlog::error("directory: {}", printable(saved.error().message));
  }
  return id;
}

}  // namespace chicane
