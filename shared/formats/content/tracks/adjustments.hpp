// What the options change about a track, whatever its source.
#pragma once

#include <string>
#include <string_view>

#include "shared/formats/content/tracks/outline.hpp"
#include "shared/formats/content/tracks/track_options.hpp"

namespace chicane {

/// Whether the options make another road of the file's.
bool changes_road(const TrackOptions& options);

/// Up to that word, such as "Imola" for "Imola_left". The name stays if it lacks the word.
std::string name_before(const std::string& name, std::string_view word);

/// Tells a changed track from the one that its file describes, which may be known by that name.
std::string adjusted_name(std::string name, const TrackOptions& options);

/// Multiplies the road's lengths, heights and widths. Kerbs and run-off keep their sizes.
Status scale_outline(Outline& outline, const TrackOptions& options);

/// Replaces the widths, moves the start line and turns the lap round, as the options ask.
Status adjust_outline(Outline& outline, const TrackOptions& options, ImportLog& log);

/// For a file that has widths of its own, and for one that holds one lap.
void warn_of_unused_width(const TrackOptions& options, ImportLog& log);
void warn_of_unused_circuit(const TrackOptions& options, ImportLog& log);

}  // namespace chicane
