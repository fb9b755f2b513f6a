#include "client/cli/tournament/child_process.hpp"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/cli/require.hpp"

namespace chicane {
namespace {

// As a shell reports them.
constexpr int not_started_status = 127;
constexpr int signal_status = 128;

constexpr unsigned termination_grace_s = 2;

int exit_status_of(int wait_status) {
  return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : signal_status + WTERMSIG(wait_status);
}

bool redirect(int descriptor, const std::filesystem::path& file, int flags) {
  constexpr mode_t anybody = 0666;  // Less the umask.
  const int opened = open(file.c_str(), flags, anybody);
  return opened >= 0 && dup2(opened, descriptor) >= 0;
}

/// In a process group of its own, with every signal as a new program expects it.
Result<pid_t> spawn_command(ChildCommand command) {
  constexpr int appending = O_WRONLY | O_CREAT | O_APPEND;
  if (!redirect(STDIN_FILENO, "/dev/null", O_RDONLY) ||
      !redirect(STDOUT_FILENO, command.output_file, appending) ||
      !redirect(STDERR_FILENO, command.error_file, appending) ||
      chdir(command.folder.c_str()) != 0) {
    return fail("{}", std::generic_category().message(errno));
  }
  closefrom(STDERR_FILENO + 1);
  for (const auto& [name, value] : command.environment) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): a forked process has one thread.
    setenv(name.c_str(), value.c_str(), 1);
  }
  std::vector<char*> words;
  words.reserve(command.words.size() + 1);
  for (std::string& word : command.words) {
    words.push_back(word.data());
  }
  words.push_back(nullptr);

  sigset_t signals;
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  pid_t id = 0;
  const int error = posix_spawnp(&id, words.front(), nullptr, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  return error == 0 ? Result<pid_t>(id) : fail("{}", std::generic_category().message(error));
}

/// Until the command ends, or has had its time to. Every signal is blocked.
int watch_command(pid_t command) {
  sigset_t awaited;
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGTERM, SIGALRM}) {
    sigaddset(&awaited, signal);
  }
  bool is_stopping = false;
  for (int signal = 0; signal != SIGALRM; signal = sigwaitinfo(&awaited, nullptr)) {
    int status = 0;
    for (pid_t ended = waitpid(-1, &status, WNOHANG); ended > 0;
         ended = waitpid(-1, &status, WNOHANG)) {
      if (ended == command) {
        return exit_status_of(status);
      }
    }
    if (signal == SIGTERM && !std::exchange(is_stopping, true)) {
      kill(-command, SIGTERM);
      alarm(termination_grace_s);
    }
  }
  return signal_status + SIGKILL;
}

/// proc(5): the file `stat` has the id, the name in brackets, the state, and then the parent's id.
std::vector<pid_t> own_children() {
  std::vector<pid_t> children;
  std::error_code ignored;
  for (const auto& process : std::filesystem::directory_iterator("/proc", ignored)) {
    std::ostringstream whole;
    whole << std::ifstream(process.path() / "stat").rdbuf();
    const std::string stat = whole.str();
    std::istringstream after_name(stat.substr(stat.rfind(')') + 1));
    char state = 0;
    pid_t parent = 0;
    pid_t id = 0;
    if (after_name >> state >> parent && parent == getpid() && std::istringstream(stat) >> id) {
      children.push_back(id);
    }
  }
  return children;
}

/// A generation at a time, since the children of each are handed to the keeper as it dies. An id
/// cannot pass to another process until its parent has waited for it.
void kill_descendants() {
  for (bool killed_any = true; killed_any;) {
    std::vector<pid_t> killed = own_children();
    std::erase_if(killed, [](pid_t child) { return kill(child, SIGKILL) != 0; });
    for (const pid_t child : killed) {
      waitpid(child, nullptr, 0);
    }
    killed_any = !killed.empty();
  }
}

/// The keeper's whole life. It shares the parent's objects, so it must run no destructor of theirs.
[[noreturn]] void keep(const ChildCommand& command, pid_t parent) {
  int status = not_started_status;
  try {
    setsid();  // So that a signal to the parent's group cannot end it before its work is done.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() == parent) {
      status = watch_command(require(spawn_command(command)));
      kill_descendants();
    }
  } catch (const std::exception& error) {
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", command.words.front().c_str(), error.what());
  }
  _exit(status);
}

}  // namespace

ChildProcess::ChildProcess(const ChildCommand& command) {
  // Whoever started this program may have ignored it, and Linux would then discard each status.
  std::signal(SIGCHLD, SIG_DFL);
  // The keeper must never run this program's handlers.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t parent = getpid();
  keeper_ = fork();
  if (keeper_ == 0) {
    keep(command, parent);
  }
  const int error = errno;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (keeper_ < 0) {
    give_up(fail("cannot start a process: {}", std::generic_category().message(error)));
  }
}

ChildProcess::~ChildProcess() {
  stop();
  while (!status_ && waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void ChildProcess::stop() {
  if (!has_ended()) {
    kill(keeper_, SIGTERM);
  }
}

bool ChildProcess::has_ended() {
  if (int status = 0; !status_ && waitpid(keeper_, &status, WNOHANG) == keeper_) {
    status_ = exit_status_of(status);
  }
  return status_.has_value();
}

std::string ChildProcess::describe_end() const {
  const int status = status_.value();
  if (status == not_started_status) {
    return "could not be run";
  }
  return status > signal_status ? fmt::format("was ended by signal {}", status - signal_status)
                                : fmt::format("ended with status {}", status);
}

std::filesystem::path program_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

}  // namespace chicane
