// The file is a version, every field in turn as little-endian numbers, and a digest of all that.

#include "server/archive/checkpoint_file.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "server/base/durable_files.hpp"

namespace chicane {
namespace {

/// It rises with any change to the fields.
constexpr std::uint32_t checkpoint_version = 2;
constexpr std::size_t max_checkpoint_bytes = std::size_t{64} << 20U;

// A structured binding stops compiling when its struct gains a field, so none can be forgotten.
template <class T, class... Types>
concept OneOf = (std::same_as<T, Types> || ...);

template <class T>
auto fields_of(T& value) {
  if constexpr (requires { value.fields(); }) {
    return value.fields();
  } else if constexpr (OneOf<T, Vec2, EntryLap, Sanction>) {
    auto& [a, b] = value;
    return std::tie(a, b);
  } else if constexpr (OneOf<T, TrackPoint, LoggedPenalty, LoggedIncident, EntryOwner, SavedHeat>) {
    auto& [a, b, c] = value;
    return std::tie(a, b, c);
  } else if constexpr (OneOf<T, LoggedContact, LoggedSafetyCar, LoggedWeather, SessionCheckpoint>) {
    auto& [a, b, c, d] = value;
    return std::tie(a, b, c, d);
  } else if constexpr (OneOf<T, Lap, Occasion>) {
    auto& [a, b, c, d, e] = value;
    return std::tie(a, b, c, d, e);
  } else if constexpr (OneOf<T, LoggedStop, LoggedStint>) {
    auto& [a, b, c, d, e, f, g] = value;
    return std::tie(a, b, c, d, e, f, g);
  } else {
    static_assert(OneOf<T, SessionLog>);
    auto& [a, b, c, d, e, f, g, h, i] = value;
    return std::tie(a, b, c, d, e, f, g, h, i);
  }
}

struct FieldWriter {
  template <Number T>
  void number(T& value) {
    append_little_endian(bytes, value);
  }
  void size(std::uint32_t& count) { number(count); }

  Bytes bytes;
};

struct FieldReader {
  template <Number T>
  void number(T& value) {
    failed = failed || rest.size() < sizeof(T);
    if (!failed) {
      value = from_little_endian<T>(rest);
      rest = rest.subspan(sizeof(T));
    }
  }
  /// Each element takes a byte at least.
  void size(std::uint32_t& count) {
    number(count);
    failed = failed || count > rest.size();
    count = failed ? 0 : count;
  }

  ByteView rest;
  bool failed = false;
};

/// Writes the value or reads it, as the stream does.
template <class Stream, class T>
void transfer_field(Stream& stream, T& value) {
  if constexpr (Number<T>) {
    stream.number(value);
  } else if constexpr (requires { value.has_value(); }) {
    std::uint8_t is_present = value ? 1 : 0;
    auto held = value.value_or(typename T::value_type{});
    stream.number(is_present);
    transfer_field(stream, held);
    value = is_present != 0 ? T(held) : T();
  } else if constexpr (requires { typename T::mapped_type; }) {
    std::vector<std::pair<typename T::key_type, typename T::mapped_type>> pairs(value.begin(),
                                                                                value.end());
    transfer_field(stream, pairs);
    value = T(pairs.begin(), pairs.end());
  } else if constexpr (requires { value.resize(0); }) {
    auto count = static_cast<std::uint32_t>(value.size());
    stream.size(count);
    value.resize(count);
    for (auto& element : value) {
      transfer_field(stream, element);
    }
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    std::apply([&](auto&... field) { (transfer_field(stream, field), ...); }, value);
  } else {
    auto fields = fields_of(value);
    transfer_field(stream, fields);
  }
}

}  // namespace

Status write_checkpoint(const std::filesystem::path& file, SessionCheckpoint& checkpoint) {
  FieldWriter writer;
  append_little_endian(writer.bytes, checkpoint_version);
  transfer_field(writer, checkpoint);
  return write_in_folder(file, concatenate({writer.bytes, content_id(writer.bytes)}),
                         Durability::cached);
}

Result<SessionCheckpoint> read_checkpoint(const std::filesystem::path& file, const Scene& scene) {
  const Result<Bytes> bytes = read_file(file, max_checkpoint_bytes);
  CHICANE_TRY(bytes);
  const ByteView whole = *bytes;
  const ByteView body = whole.first(whole.size() - std::min(whole.size(), sizeof(ContentId)));
  if (!std::ranges::equal(content_id(body), whole.subspan(body.size()))) {
    return fail("it is damaged");
  }
  FieldReader reader{body};
  std::uint32_t version = 0;
  reader.number(version);
  if (version != checkpoint_version) {
    return fail("it is of version {}; this Chicane reads version {}", version, checkpoint_version);
  }
  SessionCheckpoint checkpoint{Scorer(scene)};
  transfer_field(reader, checkpoint);
  if (reader.failed || !reader.rest.empty()) {
    return fail("it is malformed");
  }
  return checkpoint;
}

}  // namespace chicane
