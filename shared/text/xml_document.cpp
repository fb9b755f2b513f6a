#include "shared/text/xml_document.hpp"

#include <algorithm>

#include "shared/text/text.hpp"

namespace chicane {

Result<XmlDocument> XmlDocument::parse(const TextFile& file) {
  const std::string& text = file.text;
  // The library spends tens of bytes on each.
  const auto is_mark = [](char letter) { return letter == '<' || letter == '='; };
  if (static_cast<std::size_t>(std::ranges::count_if(text, is_mark)) > max_xml_marks) {
    return fail("more than {} tags and attributes", max_xml_marks);
  }
  XmlDocument xml(file);
  // Without a byte-order mark, the declaration may say that the file is in ISO-8859-1.
  const pugi::xml_parse_result parsed =
      xml.document_.load_buffer(text.data(), text.size(), pugi::parse_default,
                                file.had_utf8_mark ? pugi::encoding_utf8 : pugi::encoding_auto);
  if (!parsed) {
    const bool cut_short =
        text.find('>', static_cast<std::size_t>(parsed.offset)) == std::string::npos;
    return fail("line {}: this is not valid XML: {}", xml.line_of(parsed.offset),
                cut_short ? "the file ends too soon" : lower_case(parsed.description()));
  }
  for (XmlElement next = xml.root().next_sibling(); next; next = next.next_sibling()) {
    if (next.type() == pugi::node_element) {
      return xml.error_at(next, fail("a second document starts here; expected one in a file"));
    }
  }
  return xml;
}

std::size_t XmlDocument::line_of(std::ptrdiff_t offset) const {
  return line_at(file_->text, std::min(static_cast<std::size_t>(offset), file_->text.size()));
}

Error XmlDocument::error_at(XmlElement element, const Error& error) const {
  return within(fmt::format("line {}", line_of(element.offset_debug())), error);
}

Result<double> XmlDocument::number(XmlElement element, std::string_view name,
                                   std::string_view text) const {
  if (const std::optional<double> value = parse_number(text)) {
    return *value;
  }
  return error_at(
      element, fail("{} is {}; expected a number{}", name, text.empty() ? "missing" : excerpt(text),
                    text.find(',') < text.size() ? " with a decimal point" : ""));
}

Status XmlDocument::check_utf8(XmlElement element, std::string_view text) const {
  return find_stray_byte(text) == std::string_view::npos
             ? Status()
             : file_->check_utf8(text, line_of(element.offset_debug()));
}

std::string xml_name(XmlElement element) {
  const std::string_view name = element.name();
  return lower_case(name.substr(name.find(':') + 1));
}

std::string_view xml_attribute(XmlElement element, std::string_view name) {
  for (const pugi::xml_attribute attribute : element.attributes()) {
    if (lower_case(attribute.name()) == name) {
      return trimmed(attribute.value());
    }
  }
  return {};
}

std::string_view xml_text(XmlElement element) {
  return trimmed(element.text().get());
}

XmlElement xml_child(XmlElement parent, std::string_view name) {
  return parent.find_child([&](XmlElement child) { return xml_name(child) == name; });
}

/// It does not recurse, so any depth is safe.
std::vector<XmlElement> xml_descendants(XmlElement top, std::string_view name) {
  std::vector<XmlElement> found;
  for (XmlElement at = top.first_child(); at;) {
    if (xml_name(at) == name) {
      found.push_back(at);
    } else if (at.first_child()) {
      at = at.first_child();
      continue;
    }
    while (at != top && !at.next_sibling()) {
      at = at.parent();
    }
    at = at == top ? XmlElement() : at.next_sibling();
  }
  return found;
}

}  // namespace chicane
