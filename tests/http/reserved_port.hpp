#pragma once

namespace chicane::test {

/// A free TCP port of 127.0.0.1, for a program that cannot pick its own. While this socket is bound
/// and does not listen, the port goes only to one that asks for it by number.
class ReservedPort {
 public:
  ReservedPort();
  ~ReservedPort();
  ReservedPort(const ReservedPort&) = delete;
  ReservedPort& operator=(const ReservedPort&) = delete;

  int number() const { return number_; }

 private:
  int socket_ = -1;
  int number_ = 0;
};

}  // namespace chicane::test
