# Every library comes from the system. Each is listed with its Debian package, so that one message
# can say how to get all that are missing. `./run` installs the same packages.

set(missing_names "")
set(missing_packages "")

macro(chicane_require found name package)
  if(NOT ${found})
    list(APPEND missing_names "${name}")
    list(APPEND missing_packages ${package})
  endif()
endmacro()

# chicane_find_package(<Debian package> <name> [<version>])
macro(chicane_find_package package name)
  find_package(${name} ${ARGN} CONFIG QUIET)
  string(JOIN ">=" wanted ${name} ${ARGN})
  chicane_require(${name}_FOUND ${wanted} ${package})
endmacro()

# chicane_find_module(<Debian package> <name> <pkg-config module>) declares PkgConfig::<name>.
macro(chicane_find_module package name module)
  pkg_check_modules(${name} QUIET IMPORTED_TARGET ${module})
  chicane_require(${name}_FOUND ${module} ${package})
endmacro()

find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)
chicane_require(PKG_CONFIG_FOUND pkg-config pkg-config)

# For the C library.
chicane_find_package(libcli11-dev CLI11)
chicane_find_package(libflatbuffers-dev FlatBuffers)
chicane_find_package(libfmt-dev fmt)
chicane_find_package(nlohmann-json3-dev nlohmann_json)
chicane_find_package(libpugixml-dev pugixml)
chicane_find_package(libtomlplusplus-dev tomlplusplus)
chicane_find_module(libsodium-dev sodium libsodium)
chicane_find_module(libxxhash-dev xxhash libxxhash)
chicane_find_module(libzstd-dev zstd libzstd)
find_path(ASIO_INCLUDE_DIR asio.hpp)  # It ships no CMake package.
chicane_require(ASIO_INCLUDE_DIR Asio libasio-dev)

if(CHICANE_PROGRAMS)
  chicane_find_package(libboost1.81-dev Boost 1.81)
  chicane_find_package(libboost-url1.81-dev boost_url 1.81)
  chicane_find_package(libspdlog-dev spdlog)
  chicane_find_module(libcurl4-openssl-dev curl libcurl>=7.85)
  chicane_find_module(libpq-dev pq libpq)
  chicane_find_module(libsqlite3-dev sqlite sqlite3)
  chicane_find_module(libutf8proc-dev utf8proc libutf8proc)
  chicane_find_module(prometheus-cpp-dev prometheus prometheus-cpp-core)
endif()

if(missing_names)
  list(JOIN missing_names ", " names)
  list(JOIN missing_packages " " packages)
  message(FATAL_ERROR "Chicane needs these from the system, and cannot find them: ${names}.\n"
    "On Debian 12, install them and try again:\n"
    "  sudo apt-get install ${packages}\n")
endif()

if(NOT TARGET asio::asio)
  add_library(asio::asio INTERFACE IMPORTED)
  target_include_directories(asio::asio INTERFACE ${ASIO_INCLUDE_DIR})
  target_link_libraries(asio::asio INTERFACE Threads::Threads)
endif()
