#pragma once

#include <initializer_list>
#include <string_view>

#include <nlohmann/json.hpp>

#include "shared/base/result.hpp"

namespace chicane {

/// Keeps its keys in the order in which they were written.
using Json = nlohmann::ordered_json;

/// With its line end. Bytes that are not UTF-8 are replaced.
std::string json_line(const Json& object);

/// Writes that line to stdout, and flushes it.
void print_json(const Json& object);

/// Writes one line to stderr.
void print_warning(std::string_view message);

/// Fails if `output`, which `flag` named, is one of `inputs` under any name.
Status check_spares_inputs(std::string_view flag, std::string_view output,
                           std::initializer_list<std::string_view> inputs);

/// Flushes stdout, and fails if anything that was written to it has been lost.
Status finish_output();

}  // namespace chicane
