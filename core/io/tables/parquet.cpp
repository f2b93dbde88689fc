#include "core/io/tables/parquet.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/io/storage/seekable_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>

namespace ringside {
namespace {

constexpr std::size_t mostParquetCells = 100'000'000;
constexpr std::size_t mostParquetBytes = std::size_t{512} << 20U;
constexpr rlim_t mostDuckDbBytes = rlim_t{2} << 30U;

/// DuckDB at work on one file. It is a process of its own, so that a damaged file cannot bring the window down.
class DuckDb {
public:
    /// The file is its standard input, so that no character of a path means anything to it.
    DuckDb(const std::string& program, const std::string& file, const std::string& sql) {
        std::array<int, 2> output{-1, -1};
        std::array<int, 2> errors{-1, -1};
        const bool hasPipes = pipe2(output.data(), O_CLOEXEC) == 0 && pipe2(errors.data(), O_CLOEXEC) == 0;
        m_pipes = {{{output[0], POLLIN, 0}, {errors[0], POLLIN, 0}}};

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, file.c_str(), O_RDONLY, 0);
        posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, errors[1], STDERR_FILENO);
        Names words{program, "-init", "/dev/null", "-batch", "-bail", "-c", sql};
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
        if (!hasPipes || posix_spawn(&m_process, program.c_str(), &actions, nullptr, arguments.data(), environ) != 0) {
            m_process = 0;
        }
        posix_spawn_file_actions_destroy(&actions);
        close(output[1]);
        close(errors[1]);
    }
    DuckDb(const DuckDb&) = delete;
    DuckDb& operator=(const DuckDb&) = delete;
    ~DuckDb() {
        if (m_process > 0) {
            kill(m_process, SIGKILL);
            waitpid(m_process, nullptr, 0);
        }
        for (const pollfd& pipe : m_pipes) {
            close(pipe.fd);
        }
    }

    bool hasStarted() const { return m_process > 0; }

    std::string output(const std::stop_token& stop) {
        const rlimit cap{mostDuckDbBytes, mostDuckDbBytes};
        prlimit(m_process, RLIMIT_DATA, &cap, nullptr);
        std::array<std::string, 2> texts;
        while (m_pipes[0].fd >= 0 || m_pipes[1].fd >= 0) {
            throwIfStopped(stop);
            if (poll(m_pipes.data(), m_pipes.size(), 20) > 0) {
                take(m_pipes[0], texts[0]);
                take(m_pipes[1], texts[1]);
            }
        }
        int status = 0;
        waitpid(std::exchange(m_process, 0), &status, 0);
        if (status != 0) {
            throw Error("the Parquet file cannot be read: {}", causeIn(texts[1]));
        }
        return std::move(texts[0]);
    }

private:
    static void take(pollfd& pipe, std::string& text) {
        if (pipe.revents == 0) {
            return;
        }
        std::array<char, 65536> piece{};
        const ssize_t size = read(pipe.fd, piece.data(), piece.size());
        if (size <= 0) {
            close(std::exchange(pipe.fd, -1));
        } else if (text.size() + static_cast<std::size_t>(size) > mostParquetBytes) {
            throw Error("as text, the Parquet file is over the limit of 512 MiB");
        } else {
            text.append(piece.data(), static_cast<std::size_t>(size));
        }
    }

    static std::string causeIn(std::string_view errors) {
        if (contains(errors, "Out of Memory") || contains(errors, "bad_alloc")) {
            return "it needs over the limit of 2 GiB of memory";
        }
        constexpr std::string_view label = "Error: ";
        const std::size_t start = errors.find(label);
        errors = start == std::string_view::npos ? "DuckDB gave up on it" : errors.substr(start + label.size());
        std::string cause = printable(errors.substr(0, std::min<std::size_t>(errors.find('\n'), 200)));
        if (const std::size_t path = cause.find(" '/dev/stdin'"); path != std::string::npos) {
            cause.erase(path, std::string_view(" '/dev/stdin'").size());
        }
        return cause;
    }

    pid_t m_process = 0;
    /// Its output, and its errors.
    std::array<pollfd, 2> m_pipes{};
};

std::string parquetQuery(std::optional<std::size_t> firstRows) {
    const std::string check = fmt::format(
        "SET VARIABLE checked = (SELECT CASE WHEN sum(num_values) > {} THEN error('it is over the limit of {}') END "
        "FROM parquet_metadata('/dev/stdin'));",
        mostParquetCells, countOf(mostParquetCells, "cell"));
    return fmt::format("SET autoinstall_known_extensions = false; SET threads = 2; SET temp_directory = ''; {} "
                       "COPY (FROM read_parquet('/dev/stdin') {}) TO '/dev/stdout' (FORMAT csv, HEADER true)",
                       firstRows ? "" : check, firstRows ? fmt::format("LIMIT {}", *firstRows) : "");
}

} // namespace

bool isParquet(const Input& input) {
    // A text could start so too, but the next byte begins a page's header, and is no letter.
    return input.head.starts_with("PAR1") && input.head.size() > 4 && static_cast<unsigned char>(input.head[4]) < ' ' &&
           input.head[4] != '\t' && input.head[4] != '\n';
}

std::string findDuckDb() {
    if (const char* chosen = std::getenv("RINGSIDE_DUCKDB")) {
        return access(chosen, X_OK) == 0 ? chosen : "";
    }
    std::error_code ignored;
    const char* path = std::getenv("PATH");
    const std::filesystem::path own = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
    const Names folders = unionOf({own, own.parent_path() / "libexec/ringside"}, split(path ? path : "", ':'));
    for (const std::string& folder : folders) {
        if (std::string program = folder + "/duckdb"; folder.starts_with('/') && access(program.c_str(), X_OK) == 0) {
            return program;
        }
    }
    return {};
}

std::string parquetAsCsv(const Input& input, std::optional<std::size_t> firstRows) {
    const std::string program = findDuckDb();
    if (program.empty()) {
        throw Error("Parquet files are read with DuckDB, which is not on the PATH; get it with 'pip install "
                    "duckdb-cli', or save the table as CSV");
    }
    const SeekableFile file(input.file, input.stop);
    DuckDb reader(program, file.path(), parquetQuery(firstRows));
    if (!reader.hasStarted()) {
        throw Error("cannot start {}, which reads Parquet files", program);
    }
    return reader.output(input.stop);
}

} // namespace ringside
