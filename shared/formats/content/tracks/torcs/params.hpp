// The syntax of TORCS's parameter files: nested sections of named numbers and texts.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "shared/text/xml_document.hpp"

namespace chicane {

/// A handle on one section. One that is absent is empty. A value that is wrong counts as absent,
/// and the first such is kept in `status`. Keys that nobody asks for are ignored, as in TORCS.
class ParamSection {
 public:
  /// Both must outlive every handle.
  ParamSection(const XmlDocument& xml, Status& status) : ParamSection(&xml, &status, xml.root()) {}

  explicit operator bool() const { return !element_.empty(); }
  std::string_view name() const { return xml_attribute(element_, "name"); }

  ParamSection section(std::string_view name) const;
  std::vector<ParamSection> sections() const;

  /// In metres and radians, whatever unit the file gives.
  std::optional<double> number(std::string_view key) const;
  std::optional<std::string_view> text(std::string_view key) const;

  /// The first entity that stands among its children for a file that is not opened, or nothing.
  std::string_view entity() const;

  /// With the section's line and name in front.
  Error error(const Error& cause) const;

 private:
  ParamSection(const XmlDocument* xml, Status* status, XmlElement element)
      : xml_(xml), status_(status), element_(element) {}

  XmlElement find(std::string_view tag, std::string_view key) const;
  void note_wrong(const Error& error) const;

  const XmlDocument* xml_;
  Status* status_;
  XmlElement element_;
};

}  // namespace chicane
