#include "client/capi/boundary.hpp"

#include <array>
#include <cstdio>

#include "client/join/join_options.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/simd_variable.hpp"

namespace chicane {
namespace {

/// Of a fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 4096> latest_error{};

void keep_error(const char* prefix, const char* text) {
  std::snprintf(latest_error.data(), latest_error.size(), "%s%s", prefix, text);
}

}  // namespace

chicane_status refuse(chicane_status status, const Error& error) {
  keep_error("", printable(error.message).c_str());
  return status;
}

chicane_status report_exception(const char* what) noexcept {
  keep_error("the system failed: ", what);
  return CHICANE_SYSTEM_ERROR;
}

chicane_status argument_status(const Status& checked) {
  return checked ? CHICANE_OK : refuse(CHICANE_BAD_ARGUMENT, checked.error());
}

Status prepare_api(std::uint32_t api_version) {
  if (api_version == 0) {
    return fail("`api_version` is 0; expected CHICANE_API_VERSION");
  }
  if (api_version > CHICANE_API_VERSION) {
    return fail("`api_version` is {}, which needs a later library; this one knows up to {}",
                api_version, CHICANE_API_VERSION);
  }
  static const Status simd = apply_simd_variable();
  return simd;
}

Result<std::string> driver_name(const char* name) {
  std::string given = text_or(name, JoinOptions().name);
  if (const Status checked = check_name(given); !checked) {
    return within("`name`", checked.error());
  }
  return given;
}

}  // namespace chicane

const char* chicane_error() {
  return chicane::latest_error.data();
}

const char* chicane_version() {
  return CHICANE_VERSION;
}
