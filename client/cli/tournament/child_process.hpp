// Runs a command that may misbehave, and leaves nothing of it behind.
//
// A keeper process stands between this program and the command. It adopts whatever the command
// orphans, even a daemon. When the command ends, or is to stop, the keeper kills them all. Linux
// also tells the keeper to stop if this program dies, however it dies.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace chicane {

struct ChildCommand {
  /// The program, which is looked for on PATH, and its arguments. No shell reads them.
  std::vector<std::string> words;
  std::filesystem::path folder;
  /// These are appended to, and may be one file. The command reads no input.
  std::filesystem::path output_file;
  std::filesystem::path error_file;
  /// On top of this program's own.
  std::map<std::string, std::string> environment;
};

class ChildProcess {
 public:
  /// A program that cannot be started ends at once, and its error file says why. Make one only on
  /// the main thread, since Linux takes the end of the thread for the end of the parent.
  explicit ChildProcess(const ChildCommand& command);
  /// Stops it, and waits until it has ended.
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Does not wait. The command gets SIGTERM, and SIGKILL 2 s later.
  void stop();

  /// Whether the command, and all that it started, are gone.
  bool has_ended();
  /// Once it has ended: `ended with status 1`, for example.
  std::string describe_end() const;

 private:
  pid_t keeper_ = 0;
  std::optional<int> status_;
};

/// The folder of this program's own file.
std::filesystem::path program_folder();

}  // namespace chicane
