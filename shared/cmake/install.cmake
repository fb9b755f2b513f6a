# What `cmake --install` installs. No file names the prefix, so an installation can be moved.

if(SKBUILD)
  # For pip. A wheel holds no links, so its library has no version in its name. It is built where it
  # runs, so it remembers the folders of libraries that are not the system's.
  set_property(TARGET chicane_c PROPERTY VERSION)
  set_property(TARGET chicane_c PROPERTY SOVERSION)
  set_property(TARGET chicane_c PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS chicane_c LIBRARY DESTINATION chicane)
  return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME chicane)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS chicane_c EXPORT Chicane INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES client/capi/chicane.h TYPE INCLUDE)

# For find_package. The library hides what it links, so its one target is the whole package.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Chicane)
install(EXPORT Chicane NAMESPACE Chicane:: FILE ChicaneConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(ChicaneConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/ChicaneConfigVersion.cmake DESTINATION ${package_folder})

# For pkg-config.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE relative_includedir)
configure_file(${CMAKE_CURRENT_LIST_DIR}/chicane.pc.in chicane.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/chicane.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT CHICANE_PROGRAMS)
  return()
endif()

install(TARGETS chicane chicane-server)
install(FILES docker/Caddyfile docker/chicane.toml docker/nginx.conf
  docker/nginx-http.conf DESTINATION share/chicane)
install(FILES docker/chicane.service DESTINATION lib/systemd/system)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/chicane)
install(DIRECTORY docs DESTINATION share/doc/chicane)
if(CHICANE_WEB)
  # The server looks for the page at ../share/chicane/web from its own folder.
  install(DIRECTORY ${PROJECT_BINARY_DIR}/web DESTINATION share/chicane)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/deb.cmake)
endif()
