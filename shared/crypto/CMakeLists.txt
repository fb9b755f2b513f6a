# Plain data, so that it builds wherever the simulation does.
chicane_library(identity SOURCES identity.cpp USES chicane_base)

if(CHICANE_CORE_ONLY AND NOT CHICANE_BROWSER)
  return()
endif()

chicane_library(crypto SOURCES key_file.cpp keys.cpp member_token.cpp secret.cpp
  USES chicane_identity PRIVATE PkgConfig::sodium)

# A page has neither files nor UDP.
if(NOT CHICANE_BROWSER)
  target_sources(chicane_crypto PRIVATE key_store.cpp noise.cpp)
  target_link_libraries(chicane_crypto PRIVATE chicane_files chicane_text)
endif()

if(CHICANE_PROGRAMS AND NOT CHICANE_BROWSER)
  chicane_library(folded_name COLD SOURCES folded_name.cpp
    USES chicane_crypto PRIVATE PkgConfig::utf8proc)
endif()
