if(CHICANE_CORE_ONLY)
  return()
endif()

chicane_library(text
  SOURCES csv.cpp csv_header.cpp csv_names.cpp csv_rows.cpp decimal_reader.cpp structured_text.cpp
    text.cpp text_file.cpp
  USES chicane_base PRIVATE chicane_files)
chicane_library(toml COLD SOURCES toml_hints.cpp toml_table.cpp
  USES chicane_text PRIVATE tomlplusplus::tomlplusplus)
chicane_library(xml COLD SOURCES xml_document.cpp USES chicane_text pugixml::pugixml)
