#include "shared/io/curl_library.hpp"

#include <dlfcn.h>

namespace chicane {
namespace {

constexpr const char* curl_file = "libcurl.so.4";

Result<CurlLibrary> open_curl() {
  void* const library = dlopen(curl_file, RTLD_LAZY);
  const auto find = [library]<class Function>(const char* name, Function& function) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    return function != nullptr;
  };
  CurlLibrary curl;
  decltype(&curl_global_init) start = nullptr;
  const bool found =
      library != nullptr && find("curl_global_init", start) && find("curl_easy_init", curl.open) &&
      find("curl_easy_cleanup", curl.close) && find("curl_easy_setopt", curl.set) &&
      find("curl_easy_getinfo", curl.get) && find("curl_easy_perform", curl.perform) &&
      find("curl_easy_strerror", curl.describe) && find("curl_slist_append", curl.append) &&
      find("curl_slist_free_all", curl.free_list);
  if (!found || start(CURL_GLOBAL_DEFAULT) != CURLE_OK) {
    return fail("cannot load {}, which HTTP needs; on Debian, install libcurl4", curl_file);
  }
  return curl;
}

}  // namespace

const Result<CurlLibrary>& load_curl() {
  static const Result<CurlLibrary> curl = open_curl();
  return curl;
}

}  // namespace chicane
