// Stands between the launcher and mpirun, so that nothing is left behind however the launcher ends.
//
//     ringside-guard [--with-tmpdir] PROGRAM ARGUMENT...
//
// It runs the program with a scratch folder in RINGSIDE_SCRATCH. When the program ends, or a signal comes, or its own
// standard input is closed, it ends every process of its session and removes the folder.

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <span>
#include <thread>

namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::string_view scratchPrefix = "ringside-run-";
constexpr int couldNotStart = 127;

/// A lock that is kept lasts as long as the guard.
bool tryToLock(const fs::path& folder, bool keep) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    const bool locked = descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0;
    if (descriptor >= 0 && !keep) {
        close(descriptor);
    }
    return locked;
}

/// Those of guards that were killed themselves. A young one may only be waiting for its lock.
void removeAbandonedFolders(const fs::path& parent) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(parent, ignored)) {
        if (entry.path().filename().string().starts_with(scratchPrefix) &&
            fs::file_time_type::clock::now() - entry.last_write_time(ignored) > 1min && tryToLock(entry, false)) {
            fs::remove_all(entry, ignored);
        }
    }
}

/// Empty if none can be made.
fs::path makeScratch() {
    std::error_code ignored;
    const fs::path parent = access("/dev/shm", W_OK) == 0 ? "/dev/shm" : fs::temp_directory_path(ignored);
    removeAbandonedFolders(parent);
    std::string pattern = parent / (std::string(scratchPrefix) + "XXXXXX");
    if (!mkdtemp(pattern.data())) {
        return {};
    }
    tryToLock(pattern, true);
    return pattern;
}

bool isRunning(const fs::path& process) {
    std::string status;
    std::getline(std::ifstream(process / "stat"), status);
    const std::size_t nameEnd = status.rfind(") ");
    return nameEnd != std::string::npos && status[nameEnd + 2] != 'Z';
}

/// Returns whether any was still running. Ranks have process groups of their own, but stay in the session.
bool killSession() {
    bool any = false;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator("/proc", ignored)) {
        const std::string name = entry.path().filename();
        pid_t process = 0;
        std::from_chars(name.data(), name.data() + name.size(), process);
        if (process > 0 && process != getpid() && getsid(process) == getpid() && isRunning(entry)) {
            kill(process, SIGKILL);
            any = true;
        }
    }
    return any;
}

/// Asks the condition for a limited time, and returns its last answer.
template <typename Condition>
bool within(std::chrono::seconds patience, Condition holds) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(10ms);
    }
    return true;
}

pid_t start(std::span<char*> command, const sigset_t& blocked) {
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        sigprocmask(SIG_UNBLOCK, &blocked, nullptr);
        execv(command.front(), command.data());
        std::cerr << command.front() << " did not start: " << std::generic_category().message(errno) << '\n';
        _exit(couldNotStart);
    }
    return child;
}

/// Returns the child's exit status, as a shell gives it.
int watch(pid_t child, const sigset_t& signals) {
    // The input is the child's to read. Its end is reported without being asked for.
    std::array<pollfd, 2> watched{
        {{.fd = signalfd(-1, &signals, SFD_CLOEXEC), .events = POLLIN}, {.fd = STDIN_FILENO}}};
    while (poll(watched.data(), watched.size(), -1) < 0 && errno == EINTR) {
    }
    int status = 0;
    const auto hasEnded = [&] { return waitpid(child, &status, WNOHANG) == child; };
    if (!hasEnded()) {
        kill(child, SIGTERM);
        kill(child, SIGCONT);
        // With a host out of reach, mpirun never ends by itself.
        if (!within(3s, hasEnded)) {
            return 128 + SIGKILL;
        }
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int guard(std::span<char*> arguments) {
    const bool withTmpdir = !arguments.empty() && std::string_view(arguments.front()) == "--with-tmpdir";
    const std::span command = arguments.subspan(withTmpdir ? 1 : 0);
    // Only in a session of its own may it end all others there.
    if (command.empty() || getsid(0) != getpid()) {
        std::cerr << "This program is started by 'ringside sweep'.\n";
        return 2;
    }
    sigset_t signals{};
    sigemptyset(&signals);
    for (const int number : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) {
        sigaddset(&signals, number);
    }
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    // A child that is only stopped has not ended.
    struct sigaction onChild{};
    onChild.sa_flags = SA_NOCLDSTOP;
    sigaction(SIGCHLD, &onChild, nullptr);

    const fs::path scratch = makeScratch();
    if (!scratch.empty()) {
        setenv("RINGSIDE_SCRATCH", scratch.c_str(), 1);
        if (withTmpdir) {
            setenv("TMPDIR", scratch.c_str(), 1);
        }
    }
    const pid_t child = start(command, signals);
    const int status = child > 0 ? watch(child, signals) : couldNotStart;
    within(5s, [] { return !killSession(); });
    std::error_code ignored;
    fs::remove_all(scratch, ignored);
    return status;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return guard(std::span(argv, argc).subspan(1));
    } catch (const std::exception& error) {
        std::cerr << "ringside-guard: " << error.what() << '\n';
        return 2;
    }
}
