// Between our bytes and those of FlatBuffers.
#pragma once

#include <algorithm>

#include <flatbuffers/flatbuffers.h>

#include "shared/base/bytes.hpp"

namespace chicane {

using Builder = flatbuffers::FlatBufferBuilder;
using ByteField = flatbuffers::Vector<std::uint8_t>;

template <class Table>
Bytes finish_buffer(Builder& builder, flatbuffers::Offset<Table> root,
                    const char* identifier = nullptr) {
  builder.Finish(root, identifier);
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

/// Null if the buffer is malformed. FlatBuffers reads numbers in place, and only a vector's own
/// storage is sure to be aligned, so this takes no view.
template <class Table>
const Table* verified_root(const Bytes& bytes, const char* identifier = nullptr) {
  flatbuffers::Verifier verifier(bytes.data(), bytes.size());
  return verifier.VerifyBuffer<Table>(identifier) ? flatbuffers::GetRoot<Table>(bytes.data())
                                                  : nullptr;
}

inline flatbuffers::Offset<ByteField> write_bytes(Builder& builder, ByteView bytes) {
  return builder.CreateVector(bytes.data(), bytes.size());
}

inline Bytes read_bytes(const ByteField& field) {
  return {field.data(), field.data() + field.size()};
}

/// False if the field has another length.
inline bool read_exactly(const ByteField& field, std::span<std::uint8_t> into) {
  if (field.size() != into.size()) {
    return false;
  }
  std::copy_n(field.data(), into.size(), into.begin());
  return true;
}

/// As bytes, because the verifier does not check the alignment of a vector's elements.
inline flatbuffers::Offset<ByteField> write_hashes(Builder& builder,
                                                   std::span<const std::uint64_t> hashes) {
  Bytes bytes;
  for (const std::uint64_t hash : hashes) {
    append_little_endian(bytes, hash);
  }
  return write_bytes(builder, bytes);
}

/// Reuses the storage of `hashes`. The field holds a whole number of them.
inline void read_hashes(const ByteField& field, std::vector<std::uint64_t>& hashes) {
  hashes.clear();
  for (ByteView rest(field.data(), field.size()); !rest.empty();
       rest = rest.subspan(sizeof(std::uint64_t))) {
    hashes.push_back(from_little_endian<std::uint64_t>(rest));
  }
}

}  // namespace chicane
