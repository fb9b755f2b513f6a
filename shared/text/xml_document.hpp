// The one way to read XML, over pugixml. That library skips a DOCTYPE, and expands no entity but
// XML's own five, so a document can neither open another file nor grow as it is read.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include "shared/base/result.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {

/// Opening tags, closing tags and attributes together.
inline constexpr std::size_t max_xml_marks = 4'000'000;

using XmlElement = pugi::xml_node;

/// Names are asked for in lower case and without a prefix. The file's may be in any, and have one.
class XmlDocument {
 public:
  /// The file must outlive this. Errors start with "line N: ".
  static Result<XmlDocument> parse(const TextFile& file);

  XmlElement root() const { return document_.document_element(); }

  /// The error, with the element's line in front.
  Error error_at(XmlElement element, const Error& error) const;

  /// `text` comes from the element, and `name` says what it is.
  Result<double> number(XmlElement element, std::string_view name, std::string_view text) const;
  /// Fails if `text`, which comes from the element, is not UTF-8.
  Status check_utf8(XmlElement element, std::string_view text) const;

 private:
  explicit XmlDocument(const TextFile& file) : file_(&file) {}

  std::size_t line_of(std::ptrdiff_t offset) const;

  const TextFile* file_;
  pugi::xml_document document_;
};

/// In lower case, and without its prefix.
std::string xml_name(XmlElement element);

/// Trimmed, and empty if it is absent.
std::string_view xml_attribute(XmlElement element, std::string_view name);
std::string_view xml_text(XmlElement element);

/// The first of that name. One that is absent is false, and has no children.
XmlElement xml_child(XmlElement parent, std::string_view name);

/// Those of that name at any depth, in the file's order. It does not look inside them.
std::vector<XmlElement> xml_descendants(XmlElement top, std::string_view name);

}  // namespace chicane
