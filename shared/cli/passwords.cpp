#include "shared/cli/passwords.hpp"

#include <algorithm>
#include <cstdlib>

#include "shared/text/text.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {
namespace {

constexpr const char* token_variable = "CHICANE_ADMIN_TOKEN";
constexpr std::size_t least_token_bytes = 16;
constexpr std::size_t max_password_file_bytes = 4096;

}  // namespace

Result<std::string> load_password(const std::filesystem::path& file) {
  if (file.empty()) {
    return std::string();
  }
  Result<std::string> line = read_value_file(file, max_password_file_bytes);
  if (line && (line->empty() || line->find('\n') != std::string::npos)) {
    return fail("{}: not a password file; expected one line of text", file.string());
  }
  return line;
}

Result<std::string> load_admin_token(const std::filesystem::path& file) {
  const char* set = std::getenv(token_variable);  // NOLINT(concurrency-mt-unsafe): no thread yet.
  Result<std::string> token =
      file.empty() && set != nullptr ? std::string(trimmed(set)) : load_password(file);
  if (!token || token->empty()) {
    return token;
  }
  const bool fits_header = std::ranges::all_of(*token, [](char c) { return c > ' ' && c <= '~'; });
  if (token->size() < least_token_bytes || !fits_header) {
    return fail("{}: the admin token must be at least {} ASCII characters, without spaces",
                file.empty() ? token_variable : file.string(), least_token_bytes);
  }
  return token;
}

}  // namespace chicane
