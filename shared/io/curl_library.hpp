// libcurl, loaded on first use. It brings some thirty libraries with it, and linking them would
// add milliseconds to the start of every command, `verify` included.
#pragma once

#include <curl/curl.h>

#include "shared/base/result.hpp"

namespace chicane {

struct CurlLibrary {
  decltype(&curl_easy_init) open = nullptr;
  decltype(&curl_easy_cleanup) close = nullptr;
  decltype(&curl_easy_setopt) set = nullptr;
  decltype(&curl_easy_getinfo) get = nullptr;
  decltype(&curl_easy_perform) perform = nullptr;
  decltype(&curl_easy_strerror) describe = nullptr;
  decltype(&curl_slist_append) append = nullptr;
  decltype(&curl_slist_free_all) free_list = nullptr;
};

/// From any thread.
const Result<CurlLibrary>& load_curl();

}  // namespace chicane
