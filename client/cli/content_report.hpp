// What the commands say about a file's track and cars. `content` is from `recognise_content`.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "shared/cli/output.hpp"
#include "shared/formats/replay/known_content.hpp"

namespace chicane {

bool has_namesake(std::span<const Recognition> content);

/// `verified`, or `verified, with a warning` if there is a namesake.
std::string_view verified_heading(std::span<const Recognition> content);

/// An indented line for each namesake.
std::string namesake_lines(std::span<const Recognition> content);

/// The fields `content` and `warnings`.
Json content_json(std::span<const Recognition> content);

/// `a079d257… (the built-in gt)`: the whole id, and what it is the id of.
std::string describe_id(const Recognition& recognition);

}  // namespace chicane
